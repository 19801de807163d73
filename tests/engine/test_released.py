"""Games, and files in the style of the first release, play as they did in it."""

import json

import pytest
from fixtures.released.fingerprints import HERE, TABLES, fingerprint
from helpers import refusal

import deckwright

RELEASED = json.loads((HERE / "fingerprints.json").read_text())


@pytest.mark.parametrize("index", range(len(TABLES)), ids=[name for name, _ in TABLES])
def test_deals_moves_views_and_observations_are_as_released(index):
    assert fingerprint(*TABLES[index]) == RELEASED[index]


def test_a_games_own_why_not_still_gives_the_reason():
    game = deckwright.new_game(HERE / "crazy_eights.py", seed=1, compiled=False)
    assert refusal(game, "pass") == "draw before you pass"
