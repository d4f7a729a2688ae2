# Each target sets up what it needs in $(VENV). It takes Python 3.11 or later, and GCC or Clang.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NATIVE := PYTHONPATH=scripts $(BIN)/python -m native
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
ISA := $(BIN)/python -c "import noripan; print(noripan.isa())"

# Debian's and Ubuntu's packages for C#, ARM and Windows.
PLATFORM_TOOLS := mono-mcs mono-runtime gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf \
	libc6-dev-armhf-cross qemu-user gcc-mingw-w64-x86-64-win32 wine wine64
# From conda-forge: Emscripten, which brings Clang, clang-cl and Node, and an S3 server. Programs on PATH come first.
EMSCRIPTEN := $(abspath build/emscripten)
SEAWEEDFS := $(abspath build/seaweedfs)
WITH_TOOLS := PATH="$$PATH:$(EMSCRIPTEN)/bin:$(SEAWEEDFS)/bin"
FUZZ_CASES ?= 5000
MODULES := $(wildcard src/noripan/*/*.pyx src/noripan/_core/*.pxd)

.PHONY: demo test test-baseline lint test-checked test-platforms fuzz bench bench-quick bench-platforms \
	kernels bundle lib wasm unity bindings clean

demo: $(VENV)/.run
	$(BIN)/python examples/five_games.py
	$(BIN)/python examples/million_maps.py

test: lint kernels
	$(PYTEST)
	[ "$$($(ISA))" = baseline ] || $(MAKE) test-baseline

# The tests of the kernels again, with no vector instructions beyond those that every CPU has.
test-baseline: export NORIPAN_ISA := baseline
test-baseline: kernels
	[ "$$($(ISA))" = baseline ] || { echo "NORIPAN_ISA=baseline did not take effect" >&2; exit 1; }
	$(PYTEST) tests -m "not subprocess" --ignore tests/cli --ignore tests/reference --ignore tests/runs \
		-k "not (test_jit or test_fuzz_readers)"

lint: $(VENV)/.test
	$(BIN)/ruff check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint kernels $(MODULES)
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The same tests, on kernels built with bounds checks and sanitizers. The usual build stays in place.
test-checked: $(VENV)/.test
	NORIPAN_CHECKED=1 $(NATIVE) package --out build/checked
	PYTHONPATH=build/checked ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" \
	$(BIN)/pytest tests -m "not subprocess" --capture=sys

# Every platform that `make test` cannot check. It installs the tools that are missing.
test-platforms: kernels $(EMSCRIPTEN)/bin/emcc $(SEAWEEDFS)/bin/weed
	dpkg -s $(PLATFORM_TOOLS) >/dev/null 2>&1 || $$([ "$$(id -u)" = 0 ] || echo sudo) sh -c \
		'apt-get update && apt-get install --yes --no-install-recommends $(PLATFORM_TOOLS)'
	$(BIN)/pip install --quiet pyinstaller ziglang
	$(WITH_TOOLS) $(BIN)/pytest tests/embedding/test_csharp.py tests/release/test_csharp.py \
		tests/embedding/cross_platforms.py tests/embedding/frozen.py tests/embedding/windows_wheel.py tests/runs/s3.py \
		$(ARGS)

# Random arguments, failing allocations and damaged files, at each instruction level under the sanitizers.
fuzz: $(VENV)/.test
	NORIPAN_CHECKED=1 $(NATIVE) lib --out build/fuzz
	$(CC) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -Ibuild/fuzz tests/c/fuzz*.c \
		build/fuzz/libnoripan.a -lm -o build/fuzz/fuzz
	build/fuzz/fuzz 0 $(FUZZ_CASES)
	NORIPAN_ISA=baseline build/fuzz/fuzz $(FUZZ_CASES) $(FUZZ_CASES) >/dev/null

bench: $(VENV)/.bench kernels
	$(BIN)/python benchmarks/run.py $(ARGS)

bench-quick: $(VENV)/.bench kernels
	$(BIN)/python benchmarks/run.py --quick $(ARGS)

bench-platforms: lib wasm
	$(WITH_TOOLS) $(BIN)/python benchmarks/platforms.py $(ARGS)

kernels: $(VENV)/.test
	$(NATIVE) extension

bundle: $(VENV)/.tools
	$(NATIVE) bundle --out $(or $(OUT),build/bundle)

wasm: $(VENV)/.tools $(if $(shell command -v emcc),,$(EMSCRIPTEN)/bin/emcc)
	$(WITH_TOOLS) CC=emcc $(NATIVE) lib --out $(or $(OUT),build/wasm)

# CC chooses the platform of the next two.
lib: $(VENV)/.tools
	$(NATIVE) lib --out $(or $(OUT),build/c)

unity: $(VENV)/.tools
	$(NATIVE) unity --out $(or $(OUT),build/unity/com.noripan.engine)

bindings: $(VENV)/.tools
	$(NATIVE) bindings

clean:
	rm -rf build dist out $(VENV) src/noripan/*/*.so src/noripan/*/*.pyd src/noripan/_native

$(EMSCRIPTEN)/bin/emcc:
	@command -v micromamba >/dev/null || { echo "put Emscripten's emcc on PATH, or micromamba to install it" >&2; exit 1; }
	micromamba create --yes --quiet --prefix $(EMSCRIPTEN) --channel conda-forge emscripten=4.0.9

$(SEAWEEDFS)/bin/weed:
	micromamba create --yes --quiet --prefix $(SEAWEEDFS) --channel conda-forge seaweedfs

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
