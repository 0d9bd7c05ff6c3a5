# Each target makes the environment that it needs, beside this file.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bounds

demo: .venv/.firth
	$(BIN)/firth demo

test: .venv/.dev
	$(BIN)/pytest -q

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Kernels check no bounds. Here they do, with a cache of their own so that each is compiled anew.
bounds: .venv/.dev
	rm -rf .venv/checked-kernels
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=.venv/checked-kernels \
		$(BIN)/pytest -q tests/kernels tests/text tests/counting tests/weighting tests/factorize \
		tests/comparison/test_statistics.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.firth: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
