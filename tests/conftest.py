import os
import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("helpers")

# Every game shares one compiled kit. `test_compiling.py` covers the whole build.
os.environ.setdefault("DECKWRIGHT_BUILD", "split")

# A runner that was started in the background would pass on its deafness to Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)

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
