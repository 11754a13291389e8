BIN := .venv/bin
PYTHON ?= python$(shell cat .python-version)

.PHONY: build test lint lint-python lint-sql docs

build: .venv/installed
	$(BIN)/dbt build

test: .venv/installed
	$(BIN)/pytest -n auto --dist loadgroup

lint: lint-python lint-sql

lint-python: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-sql: .venv/installed
	$(BIN)/sqlfluff lint --processes 0 models tests analysis

docs: build
	$(BIN)/dbt docs generate
	$(BIN)/dbt docs serve

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(PIP_FLAGS) --constraint constraints.txt --editable '.[dev]'
	touch $@
