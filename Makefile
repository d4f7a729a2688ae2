# Each target sets up what it needs in $(VENV). It takes Python 3.11 or later, and GCC or Clang.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NATIVE := PYTHONPATH=scripts $(BIN)/python -m native

.PHONY: demo test lint test-checked bench kernels lib clean

demo: $(VENV)/.run
	$(BIN)/python examples/million_maps.py

test: lint kernels
	$(BIN)/pytest

lint: $(VENV)/.test
	$(BIN)/ruff check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint kernels
	$(BIN)/mypy

# The same tests, on kernels built with bounds checks and sanitizers. The usual build stays in place.
test-checked: $(VENV)/.test
	NORIPAN_CHECKED=1 $(NATIVE) package --out build/checked
	PYTHONPATH=build/checked ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" \
	$(BIN)/pytest tests -m "not subprocess" --capture=sys

bench: $(VENV)/.bench kernels
	$(BIN)/pytest benchmarks/test_races.py --benchmark-quiet --benchmark-min-rounds=3 $(ARGS)

kernels: $(VENV)/.test
	$(NATIVE) extension

lib: $(VENV)/.test
	$(NATIVE) lib

clean:
	rm -rf build dist out $(VENV) src/noripan/_core/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml $(shell find kernels bindings/c -type f) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@

$(VENV)/.bench: $(VENV)/.test
	$(BIN)/pip install --quiet --editable ".[bench]"
	touch $@
