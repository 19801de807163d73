"""Choosing among more numbers than a menu could list."""

import shutil
from pathlib import Path


def test_a_number_that_is_typed_is_that_number(run, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "guess_the_price.py", tmp_path)
    done = run("play guess_the_price.py --seats Ann,Bo", "\n2\n100\n\n100\npass\n")
    assert "bid 10 to 250 Pass" in done.words
    assert "A price is at least 10." in done.words
    assert "bid 10 to 99, 101 to 250" in done.words
    assert "100 is taken" in done.words
