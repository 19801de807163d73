"""What the server says a landing turns on."""

import pytest
from helpers import presented

import deckwright
from deckwright.kit.names import rank_named


@pytest.mark.parametrize(
    ("rules", "built", "unbuilt"),
    [
        ({}, "if-held", "if-held"),
        ({"built-ranks": "safe"}, "never", "if-held"),
        ({"landing": "sets"}, "always", "never"),
    ],
)
def test_the_risk_follows_the_rules(rules, built, unbuilt):
    game = deckwright.new_game("seven-minutes", rules, compiled=False)
    assert presented(game, 0)["outlook"]["risk"] == {"built": built, "unbuilt": unbuilt}


@pytest.mark.parametrize(
    ("rules", "built", "winning"),
    [
        ({}, [], [0, 1, 7]),
        ({"life-on-mars": False}, [], [0, 1]),
        ({"life-sets": 2}, ["K"], [0, 1]),
        ({"life-sets": 2}, ["4", "K"], [0, 1, 7]),
    ],
)
def test_seven_matches_win_only_where_life_can_be_found(rules, built, winning):
    game = deckwright.new_game("seven-minutes", rules, compiled=False)
    game._position.state.built = sum(map(rank_named, built))
    assert presented(game, 0)["outlook"]["winning_matches"] == winning
