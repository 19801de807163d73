# Holds pyproject.toml's lower bounds to the truth, with tests that use every library between them.

.PHONY: test-lowest

USING_EVERY_LIBRARY := \
	tests/engine/test_rules_files.py \
	tests/engine/test_same_results.py::test_a_file_may_have_its_own_names_accents_and_parts_that_come_with_an_option \
	tests/lab/test_long_runs.py tests/lab/test_reports.py tests/lab/test_studies.py \
	tests/learning \
	tests/studio/test_privacy.py \
	tests/table/test_durability.py tests/table/test_limits.py tests/table/test_playing.py \
	tests/terminal/test_bad_input.py tests/terminal/test_typed_input.py \
	tests/terminal/test_play_in_a_terminal.py

# A cache of its own, so that the oldest setuptools has to build the kit too.
test-lowest: build/lowest/installed chromium
	DECKWRIGHT_CACHE="$(CURDIR)/build/lowest/cache" \
		build/lowest/bin/pytest -q -n auto $(USING_EVERY_LIBRARY)

build/lowest/installed: pyproject.toml
	rm -rf build/lowest
	$(PYTHON) tools/install.py --lowest test
	@touch $@
