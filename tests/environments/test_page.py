import pytest
from helpers import run_page


def test_the_pages_code_runs():
    assert sum(run_page("learning.md")["returns"].values()) == pytest.approx(1)
