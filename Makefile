PYTHON ?= python3
CORES ?= 4
# Further arguments for Snakemake, such as ARGS="--config offline=true".
ARGS ?=

BIN := .venv/bin
SOURCES := Snakefile workflow

.PHONY: run test test-faults test-kernels lint pins

run: .venv/.installed
	$(BIN)/python -m snakemake --cores $(CORES) $(ARGS)

test: .venv/.installed-dev
	$(BIN)/python -m pytest

test-faults: .venv/.installed-dev
	$(BIN)/python -m pytest -m slow

# Compiled kernels check no bounds, and plain Python is what a debugger runs.
test-kernels: .venv/.installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m pytest tests/tree tests/model
	NUMBA_DISABLE_JIT=1 $(BIN)/python -m pytest tests/tree --ignore-glob 'tests/tree/test_large*.py'

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check $(SOURCES)
	$(BIN)/python -m snakemake --lint

# Needs uv.
pins:
	uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate \
		--output-file requirements.txt
	uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --constraint requirements.txt --output-file requirements-dev.txt

.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	touch $@
