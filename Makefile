PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint benchmark

setup: .venv/.installed

# torch comes first and alone: otherwise a dependency's looser range may download a newer build.
.venv/.installed: setup.cfg constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt torch
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[dev]"
	touch $@

demo: setup
	$(BIN)/spacy-pasa analyze assets/samples/demo.txt --dct 2024-05-10

test: setup
	$(BIN)/python -m pytest -q

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: setup
	$(BIN)/python -m spacy_pasa.experiments.benchmark
