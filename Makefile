PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: demo test lint install

# Resolves a news item with the bundled model, then trains a tiny ranker and predicts with it.
demo: install
	$(BIN)/slovene-coref resolve fixtures/novica.txt --to terminal
	$(BIN)/allennlp train fixtures/mention_ranker/experiment.jsonnet -s runs/demo --force \
		--include-package slovene_coref > /dev/null 2>&1 || { cat runs/demo/out.log; exit 1; }
	$(BIN)/allennlp predict runs/demo/model.tar.gz fixtures/given_mentions.jsonl \
		--include-package slovene_coref

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml constraints.txt $(wildcard packaging/*/patches/* packaging/*/*.toml)
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) ./packaging/allennlp ./packaging/allennlp-models --editable ".[train,plot,serve,spacy,stanza,ray,dev]"
	touch $@
