import gc
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("helpers", "table.serving", "table.browsing", "studio.designing")

# Every game shares one compiled kit. `test_compiling.py` covers the whole build.
os.environ.setdefault("DECKWRIGHT_BUILD", "split")

# Each process that imports NumPy would start threads that no test needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Tests start hundreds of processes. With no bytecode kept, each would compile every library anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# A runner that was started in the background, or by nohup, would pass on its deafness to signals.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=15,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")

# `make test` leaves these to `make test-slow`, since they take minutes between them.
SLOW = (
    "test_a_long_run_brings_a_whole_build",
    "test_games_that_share_a_deal_count_once",
    "test_twenty_below_as_published",
    "test_compiled_and_interpreted_games_and_bots_agree[hearts]",
    "test_rows_can_be_dealt_to_and_counters_summed",
    "test_generated_games_are_the_same_both_ways[2",
    "test_the_tutorials_edits_in_the_studio",
    "test_the_pages_command_makes_the_report_again",
    "test_the_command_prints_findings_that_its_own_repeat_command",
    "test_a_cluster_gives_the_same_report",
    "test_diagnose_flaws.py",
    "TestManyTrainings",
    "test_a_policy_travels_to_a_cluster",
    "studio/test_saves.py",
    "studio/test_page.py",
    "test_company_browser.py",
    "table/test_learning.py",
    "test_the_life_of_a_build",
    "test_intervals_cover_the_truth",
)


def pytest_collection_finish():
    """The libraries just loaded would otherwise lengthen every pause to collect garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if any(name in item.nodeid for name in SLOW):
            item.add_marker(pytest.mark.slow)
