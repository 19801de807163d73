import runpy

import pytest
from helpers import FIXTURES, ROOT

from deckwright.games import BUILT_IN


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_seeded_game_matches_its_golden_playthrough(name):
    _, text = runpy.run_path(ROOT / "tools" / "write_playthroughs.py")["playthrough"](name)
    golden = (FIXTURES / "playthroughs" / f"{name}.txt").read_text(encoding="utf-8")
    assert text == golden, "if the change is meant, run tools/write_playthroughs.py"
