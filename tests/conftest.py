import gc
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from deckwright.compiler.background import cancel_requests
from deckwright.engine.loading.loader import compiling_is_wanted, load
from deckwright.games import BUILT_IN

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


def pytest_sessionstart(session):
    """Tests expect the built-in games to be compiled from their first move."""
    if compiling_is_wanted() and not hasattr(session.config, "workerinput"):
        for game in BUILT_IN:
            load(game, compiled=True)


def pytest_sessionfinish(session):
    if not hasattr(session.config, "workerinput"):
        cancel_requests()


def pytest_collection_finish():
    """The libraries just loaded would otherwise lengthen every pause to collect garbage."""
    gc.freeze()
    gc.set_threshold(20_000)
