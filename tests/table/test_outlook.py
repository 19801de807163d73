"""What the server says a landing turns on."""

import pytest

import deckwright
from deckwright.table.live.outlook import outlook


@pytest.mark.parametrize(
    ("rules", "built", "unbuilt"),
    [
        ({}, "if-held", "if-held"),
        ({"built-ranks": "safe"}, "never", "if-held"),
        ({"landing": "sets"}, "always", "never"),
    ],
)
def test_the_risk_follows_the_rules(rules, built, unbuilt):
    view = deckwright.new_game("seven-minutes", rules, compiled=False).view(0)
    assert outlook(view)["outlook"]["risk"] == {"built": built, "unbuilt": unbuilt}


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
    view = deckwright.new_game("seven-minutes", rules, compiled=False).view(0)
    view["variables"]["built"] = built
    assert outlook(view)["outlook"]["winning_matches"] == winning
