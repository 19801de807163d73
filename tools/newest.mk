# Compiles and plays on the newest Python that the pinned mypy and librt support.

.PHONY: test-newest

NEWEST := 3.15
# The one on PATH, or else one from conda-forge.
NEWEST_PYTHON ?= $(or $(shell python$(NEWEST) -c 'import sys; print(sys.executable)' 2>/dev/null),build/python$(NEWEST)/bin/python)
CONDA := $(shell command -v micromamba || command -v mamba || command -v conda)

COMPILING_AND_PLAYING := \
	tests/engine/test_same_results.py \
	tests/engine/test_conformance.py::test_compiled_and_interpreted_games_and_bots_agree \
	tests/engine/test_compiling.py::test_a_game_under_way_moves_to_its_build_and_nothing_changes \
	tests/engine/test_compiling.py::test_a_long_run_brings_a_whole_build_which_is_used_from_then_on

test-newest: build/newest/installed
	DECKWRIGHT_CACHE="$(CURDIR)/build/newest/cache" \
		build/newest/bin/pytest -q -n auto $(COMPILING_AND_PLAYING)

build/newest/installed: pyproject.toml | $(NEWEST_PYTHON)
	rm -rf build/newest
	$(NEWEST_PYTHON) tools/install.py --newest test $(ZIG)
	@touch $@

build/python$(NEWEST)/bin/python:
	@test -n "$(CONDA)" || { echo "This needs python$(NEWEST) on PATH, or micromamba to fetch it."; exit 1; }
	$(CONDA) create --quiet --yes --prefix "$(CURDIR)/build/python$(NEWEST)" --override-channels --channel conda-forge python=$(NEWEST) pip
