import pytest
from helpers import ROOT, play_at_random

import deckwright
from deckwright.check.proofreader import proofread
from deckwright.engine.loading.loader import load

MATCHES = {"scopa": {"target": 5}, "president.py": {"target": 3}, "golf.py": {"holes": 2}}
MATCHES |= {"stowaway": {}, "weathervane": {}}
SHORT = {**MATCHES, "leduc.py": {}, "allotment": {}}
every_match = pytest.mark.parametrize("name", MATCHES)
every_example = pytest.mark.parametrize("name", SHORT)


def test_no_example_is_left_out():
    games = [
        *ROOT.glob("examples/*.py"),
        *(rules.parent for rules in ROOT.glob("examples/*/rules.py")),
    ]
    assert {game.name for game in games} == set(SHORT)


@every_example
def test_check_finds_nothing(name):
    rulebook = load(ROOT / "examples" / name, compiled=False)
    assert proofread(rulebook, SHORT[name], 6, seed=1).findings == []


@every_match
def test_a_full_match_ends_under_random_play(name):
    game = play_at_random(deckwright.new_game(ROOT / "examples" / name, seed=1, compiled=False), 1)
    assert game.result().winners
    assert game.view(None)["deal"]["number"] > 1


@every_match
def test_its_page_has_the_rules(name):
    assert "## Scoring" in load(ROOT / "examples" / name, compiled=False).source.rules_page()
