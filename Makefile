BIN := .venv/bin
PYTHON ?= $(or $(wildcard $(BIN)/python),python3)
# With no C compiler on the machine, the ziglang extra brings one.
ZIG := $(if $(shell command -v cc || command -v gcc || command -v clang),,ziglang)
INSTALL = $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Deckwright needs Python 3.11 or newer: try make PYTHON=python3.11")' && \
	$(PYTHON) tools/install.py $(ZIG)
# uv leaves bytecode to the first import. If that kept none, every start would take seconds.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-slow compiled-games lint bench docs

play: .venv/installed
	$(BIN)/deckwright serve

test: WHICH = not slow
test-slow: WHICH = slow
test test-slow:
	$(MAKE) -j3 lint chromium compiled-games
	$(BIN)/pytest -q -n auto --dist worksteal -m "$(WHICH)"

test-slow: test-newest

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

.venv/installed: pyproject.toml
	@$(INSTALL)
	@touch $@

.venv/installed-dev: pyproject.toml
	@$(INSTALL) dev
	@touch $@ .venv/installed

-include tools/*.mk
