PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BARE := $(VENV)-bare

.PHONY: run test lint soak bench boot-test

run: $(VENV)/.run  ## start the simulator; pass flags as ARGS="--bots 2"
	$(BIN)/tower sim $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -q -n 2

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: $(VENV)/.dev  ## the tests, with the abuse at full length
	SOAK=1 $(BIN)/pytest -q -n 2

bench: $(VENV)/.dev $(BARE)/.run  ## the figures of docs/figures.md; Linux only
	$(BARE)/bin/python -m compileall -q tower drivers games
	$(BARE)/bin/python -m benchmarks.startup
	$(BARE)/bin/python -m benchmarks.stops
	$(BARE)/bin/python -m benchmarks.frames
	$(BARE)/bin/python -m benchmarks.endurance
	$(BIN)/python -m benchmarks.packing
	$(BIN)/python -m benchmarks.camera

boot-test:  ## install into Debian under qemu, and boot it
	tests/boot/run

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e ".[dev]"
	touch $@

# As on a Pi: no extras, and no pkg_resources, which comes with setuptools.
$(BARE)/.run: pyproject.toml
	$(PYTHON) -m venv $(BARE)
	$(BARE)/bin/pip install -q -e .
	$(BARE)/bin/pip uninstall -q -y setuptools
	touch $@
