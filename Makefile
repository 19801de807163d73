PYTHON ?= python3
BIN := .venv/bin
# With no C compiler on the machine, the ziglang extra brings one.
ZIG := $(if $(shell command -v cc || command -v gcc || command -v clang),,ziglang)

.PHONY: play test compiled-games lint bench docs

play: .venv/installed
	$(BIN)/deckwright serve

test:
	$(MAKE) -j3 lint chromium compiled-games
	$(BIN)/pytest -q -n auto --dist worksteal

compiled-games: .venv/installed-dev
	$(BIN)/python tools/compile_games.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

docs: .venv/installed-dev
	$(BIN)/python tools/write_docs.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Deckwright needs Python 3.11 or newer: try make PYTHON=python3.11")'
	@echo "[1/3] Making a Python environment in .venv (first use only)"
	@$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@$(BIN)/python tools/install.py $(ZIG)
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	@$(BIN)/python tools/install.py dev $(ZIG)
	@touch $@ .venv/installed

-include tools/*.mk
