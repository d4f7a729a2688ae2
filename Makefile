# Each target sets up what it needs in $(VENV). It takes Python 3.11 or later, and GCC or Clang.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NATIVE := PYTHONPATH=scripts $(BIN)/python -m native
# The tests run Numba's code too briefly to repay its full optimization.
PYTEST := NUMBA_OPT=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
ISA := $(BIN)/python -c "import noripan; print(noripan.isa())"

# Debian's and Ubuntu's packages for C#, ARM, Windows and the browser.
PLATFORM_TOOLS := mono-mcs mono-runtime gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf \
	libc6-dev-armhf-cross qemu-user gcc-mingw-w64-x86-64-win32 wine wine64 chromium
# From conda-forge: Emscripten, which brings Clang, clang-cl and Node, an S3 server and .NET. Programs on PATH come first.
EMSCRIPTEN := $(abspath build/emscripten)
SEAWEEDFS := $(abspath build/seaweedfs)
DOTNET := $(abspath build/dotnet)
WITH_TOOLS := PATH="$$PATH:$(EMSCRIPTEN)/bin:$(SEAWEEDFS)/bin:$(DOTNET)/lib/dotnet" \
	DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
# The desktops of `make packages`, which Zig builds for from any machine. Linux needs only glibc 2.17.
ZIG := $(abspath $(BIN))/python -m ziglang
DESKTOPS ?= x86_64-linux-gnu.2.17 x86_64-windows-gnu aarch64-macos x86_64-macos
GYM := build/tile-match-gym
JS := bindings/js
FUZZ_CASES ?= 5000
KERNEL_TESTS := tests
# The part of them that `make test` repeats at the baseline level: the hashes, and the kernels with most vector code.
VECTOR_TESTS := tests/embedding/test_conformance.py tests/grid tests/maps/test_scatter.py tests/match3/test_scan.py \
	tests/match3/test_model.py tests/crossword/test_layout.py tests/crossword/test_fill.py
MODULES := $(wildcard src/noripan/*/*.pyx src/noripan/_core/*.pxd)

.PHONY: demo test test-baseline lint test-checked test-platforms fuzz bench bench-quick bench-platforms \
	docs kernels bundle lib wasm unity nuget js playground packages bindings clean

demo: $(VENV)/.run
	$(BIN)/python examples/five_games.py
	$(BIN)/python examples/million_maps.py

test: lint kernels
	$(PYTEST) -m "not rebuilds"
	[ "$$($(ISA))" = baseline ] || $(MAKE) test-baseline KERNEL_TESTS="$(VECTOR_TESTS)"

# The tests of the kernels again, with no vector instructions beyond those that every CPU has.
test-baseline: export NORIPAN_ISA := baseline
test-baseline: kernels
	[ "$$($(ISA))" = baseline ] || { echo "NORIPAN_ISA=baseline did not take effect" >&2; exit 1; }
	$(PYTEST) $(KERNEL_TESTS) -m "not subprocess and not rebuilds" --ignore tests/cli --ignore tests/reference --ignore tests/runs \
		-k "not (test_jit or test_fuzz_readers)"

lint: $(VENV)/.test
	$(BIN)/ruff check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint kernels $(MODULES) & $(BIN)/mypy && wait $$!
	$(BIN)/lint-imports --no-cache

# The same tests, on kernels built with bounds checks and sanitizers. The usual build stays in place.
test-checked: $(VENV)/.test
	NORIPAN_CHECKED=1 $(NATIVE) package --out build/checked
	PYTHONPATH=build/checked ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" \
	$(BIN)/pytest tests -m "not subprocess and not rebuilds" --capture=sys

# Every platform that `make test` cannot check. It installs the tools that are missing.
test-platforms: js $(SEAWEEDFS)/bin/weed $(DOTNET)/lib/dotnet/dotnet
	dpkg -s $(PLATFORM_TOOLS) >/dev/null 2>&1 || $$([ "$$(id -u)" = 0 ] || echo sudo) sh -c \
		'apt-get update && apt-get install --yes --no-install-recommends $(PLATFORM_TOOLS)'
	$(BIN)/pip install --quiet pyinstaller ziglang playwright
	cd $(JS) && npm run --silent lint
	$(MAKE) test-baseline
	$(WITH_TOOLS) $(BIN)/pytest tests/embedding/test_csharp.py tests/release/test_csharp.py tests/hosts/*.py \
		tests/embedding/cross_platforms.py tests/embedding/frozen.py tests/embedding/windows_wheel.py tests/runs/s3.py \
		tests/embedding/test_bundle.py tests/core/test_packaging.py $(ARGS)

# Random arguments, failing allocations and damaged files, at each instruction level under the sanitizers.
fuzz: $(VENV)/.test
	NORIPAN_CHECKED=1 $(NATIVE) lib --out build/fuzz
	$(CC) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -Ibuild/fuzz tests/c/fuzz*.c \
		build/fuzz/libnoripan.a -lm -o build/fuzz/fuzz
	build/fuzz/fuzz 0 $(FUZZ_CASES)
	NORIPAN_ISA=baseline build/fuzz/fuzz $(FUZZ_CASES) $(FUZZ_CASES) >/dev/null

# tile-match-gym pins Numba 0.59, so it has an environment of its own, and is left out after Python 3.12.
bench bench-quick: export NORIPAN_TILE_MATCH_PYTHON ?= $(shell ls $(abspath $(GYM))/bin/python 2>/dev/null)
bench: $(VENV)/.bench kernels lib $(GYM)/.installed
	$(WITH_TOOLS) $(BIN)/python benchmarks/run.py $(ARGS)

bench-quick: $(VENV)/.bench kernels $(GYM)/.installed
	$(WITH_TOOLS) $(BIN)/python benchmarks/run.py --quick $(ARGS)

bench-platforms: lib wasm
	$(WITH_TOOLS) $(BIN)/python benchmarks/platforms.py $(ARGS)

docs: kernels
	$(BIN)/python scripts/reference.py $(or $(OUT),build/docs)

kernels: $(VENV)/.test
	$(NATIVE) extension

bundle: $(VENV)/.tools
	$(NATIVE) bundle --out $(or $(OUT),build/bundle)

wasm: $(VENV)/.tools $(if $(shell command -v emcc),,$(EMSCRIPTEN)/bin/emcc)
	$(WITH_TOOLS) CC=emcc $(NATIVE) lib --out $(or $(OUT),build/wasm)

# CC chooses the platform of the next three.
lib: $(VENV)/.tools
	$(NATIVE) lib --out $(or $(OUT),build/c)

unity: $(VENV)/.tools
	$(NATIVE) unity --out $(or $(OUT),build/unity/com.noripan.engine)

nuget: $(VENV)/.tools $(if $(shell command -v dotnet),,$(DOTNET)/lib/dotnet/dotnet)
	$(NATIVE) nuget --out build/nuget
	$(WITH_TOOLS) dotnet pack bindings/dotnet --disable-build-servers --output $(or $(OUT),build/packages)

js: wasm kernels $(JS)/node_modules/.package-lock.json
	$(NATIVE) typescript
	cd $(JS) && npm run --silent build
	cp build/wasm/noripan.wasm LICENSE $(JS)/dist
	$(BIN)/python scripts/web_data.py

playground: js
	cd $(JS) && npx vite build playground --base ./ --outDir $(abspath build/playground) --emptyOutDir
	cd $(JS) && npx vite preview playground --outDir $(abspath build/playground) --host 127.0.0.1

# The Unity and NuGet packages with a library for each desktop, and the npm package.
packages: js $(if $(shell command -v dotnet),,$(DOTNET)/lib/dotnet/dotnet)
	$(BIN)/pip install --quiet ziglang
	set -e; for target in $(DESKTOPS); do export CC="$(ZIG) cc -target $$target" AR="$(ZIG) ar"; \
		$(NATIVE) unity --out build/packages/com.noripan.engine; $(NATIVE) nuget --out build/nuget; done
	$(WITH_TOOLS) dotnet pack bindings/dotnet --disable-build-servers --output build/packages
	cd $(JS) && npm pack --silent --ignore-scripts --pack-destination $(abspath build/packages)

bindings: $(VENV)/.tools
	$(NATIVE) bindings

clean:
	rm -rf build dist out $(VENV) src/noripan/*/*.so src/noripan/*/*.pyd src/noripan/_native
	rm -rf $(JS)/node_modules $(JS)/dist $(JS)/playground/data $(JS)/src/native.g.ts

$(EMSCRIPTEN)/bin/emcc:
	@command -v micromamba >/dev/null || { echo "put Emscripten's emcc on PATH, or micromamba to install it" >&2; exit 1; }
	micromamba create --yes --quiet --prefix $(EMSCRIPTEN) --channel conda-forge emscripten=4.0.9

$(SEAWEEDFS)/bin/weed:
	micromamba create --yes --quiet --prefix $(SEAWEEDFS) --channel conda-forge seaweedfs

$(DOTNET)/lib/dotnet/dotnet:
	@command -v micromamba >/dev/null || { echo "put the .NET SDK's dotnet on PATH, or micromamba to install it" >&2; exit 1; }
	micromamba create --yes --quiet --prefix $(DOTNET) --channel conda-forge dotnet-sdk

$(GYM)/.installed:
	$(PYTHON) -m venv $(GYM)
	$(GYM)/bin/pip install --quiet tile-match-gym || rm -r $(GYM)/bin
	touch $@

$(JS)/node_modules/.package-lock.json: $(JS)/package-lock.json
	cd $(JS) && npm ci --silent

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# Only what the build needs, so that a cross compiler in CC never builds the Python package.
$(VENV)/.tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -c "import tomllib; print(*tomllib.load(open('$<', 'rb'))['build-system']['requires'], sep='\n')" >$@.txt
	$(BIN)/pip install --quiet --requirement $@.txt
	touch $@

$(VENV)/.run: pyproject.toml $(shell find kernels bindings/c -type f) $(MODULES) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@

$(VENV)/.bench: $(VENV)/.test
	$(BIN)/pip install --quiet --editable ".[bench]"
	touch $@
