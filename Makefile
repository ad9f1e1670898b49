PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BARE := $(VENV)-bare
# Some tests wait for real processes, so three workers suit two cores.
PYTEST_FLAGS := -q -n 3 --dist worksteal

.PHONY: run test lint soak bench slow-game boot-test constraints

run: $(VENV)/.run  ## start the simulator; pass flags as ARGS="--bots 2"
	$(BIN)/tower sim $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest $(PYTEST_FLAGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: $(VENV)/.dev  ## the tests, with the abuse at full length
	SOAK=1 $(BIN)/pytest $(PYTEST_FLAGS)

bench: $(VENV)/.dev $(BARE)/.run  ## the figures of docs/figures.md; Linux only
	$(BARE)/bin/python -m compileall -q tower drivers games
	$(BARE)/bin/python -m benchmarks.startup
	$(BARE)/bin/python -m benchmarks.stops
	$(BARE)/bin/python -m benchmarks.endurance
	$(BIN)/python -m benchmarks.frames
	$(BIN)/python -m benchmarks.shimmer
	$(BIN)/python -m benchmarks.silence
	$(BIN)/python -m benchmarks.packing
	$(BIN)/python -m benchmarks.camera
	$(BIN)/python -m benchmarks.camera_match
	$(BIN)/python -m benchmarks.camera_games
	$(BIN)/python -m benchmarks.camera_cpu

slow-game: $(VENV)/.dev  ## a whole game with worn contacts on a tenth of a core; needs root
	$(BIN)/python -m benchmarks.slow_game

boot-test:  ## install into Debian under qemu, and boot it
	tests/boot/run

constraints: $(VENV)/.dev  ## move the installer to the newest libraries, and test them
	$(BIN)/pip install -q uv
	printf 'hatchling\nsetuptools\n' | $(BIN)/uv pip compile -q pyproject.toml - --extra pi --extra camera \
		--universal --python-version 3.11 --fork-strategy fewest --upgrade \
		--no-annotate --custom-compile-command 'make constraints' -o systemd/constraints.txt
	@# A Pi has no compiler, so each library needs a wheel for Bookworm's Python and for Trixie's.
	for python in 3.11 3.13; do \
		$(BIN)/uv pip compile -q systemd/constraints.txt --only-binary :all: --python-version $$python \
			--python-platform aarch64-manylinux_2_36 >/dev/null || exit; done
	$(BIN)/pip install -q -c systemd/constraints.txt -e ".[dev]"
	$(MAKE) test

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e ".[dev]"
	touch $@

# With no extras, and no pkg_resources, which comes with setuptools.
$(BARE)/.run: pyproject.toml
	$(PYTHON) -m venv $(BARE)
	$(BARE)/bin/pip install -q -e .
	$(BARE)/bin/pip uninstall -q -y setuptools
	touch $@
