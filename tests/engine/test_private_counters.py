"""Twins that differ in one private number alone look the same to all who do not see it."""

import json

import pytest

import deckwright
from deckwright.engine.advice import advise
from deckwright.engine.api import position_of
from deckwright.engine.present.forecast import forecast_of
from deckwright.engine.present.presenter import present
from deckwright.kit.journal import SPECTATOR

NAMES = ["Ada", "Bo", "Cy", "Di"]
PURSES = """
from deckwright import kit

ABOUT = kit.About("Purses", "Keep your chips.")
RICHEST = kit.Display("richest", "Richest", kit.SEAT)
LOOK = kit.Look(
    notice=lambda sight: f"Seat 1 has {sight.game.chips[1]}.",
    counters={"chips": lambda sight, seat: f"{sight.game.chips[seat]} of {sum(sight.game.chips)}"},
    extras=lambda sight: {"purses": list(sight.game.chips)},
    caution=lambda sight, move: f"Against {sight.game.chips[-3]}?",
    forecast=lambda sight, worlds: kit.Forecast(str(next(worlds).chips[1]), [], ""),
)


class Purses(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=4)
        self.deals = kit.Deals(self)
        self.chips = self.per_seat("chips", SIGHT)
        self.spent = 0

    def side_of(self, seat):
        return seat % 2

    @property
    def richest(self):
        return list(self.chips).index(max(self.chips))

    def set_up(self):
        if self.deals.number == 1:
            self.chips.fill(5)
            self.chips[1] = SECRET

    @kit.move("spend", kit.NUMBER, "Spend some chips")
    def spend(self, chips):
        self.chips[self.turn] -= chips
        self.spent += 1
        self.turn = self.left_of(self.turn)
        if self.spent == 6:
            self.end()
        elif self.spent % 2 == 0:
            self.deals.deal_again()

    @spend.choices
    def amounts(self, chips):
        chips.between(0, 1, f"seat 1 has {self.chips[1]}")
        chips.prompt(f"The most is {max(self.chips)}.")

    def score(self, seat):
        return SCORE
"""
OWN = "self.chips[seat] + self.chips[(seat + 2) % 4]"
# It reads seat 1's chips for every seat, and yet nearly always comes to the same.
BONUS = "10 if self.chips[1] == 3 and seat % 2 else 0"


def purses(folder, sight, secret, score=OWN):
    file = folder / str(secret) / "purses.py"
    file.parent.mkdir()
    text = PURSES.replace("SIGHT", sight).replace("SECRET", str(secret))
    file.write_text(text.replace("SCORE", score))
    return deckwright.new_game(file, seed=1, compiled=False)


def all_told(game, viewer):
    position, seat = position_of(game), None if viewer == SPECTATOR else viewer
    told = [game.view(seat), present(position, viewer, NAMES), forecast_of(position, viewer)]
    if game.to_move == seat:
        with pytest.raises(deckwright.IllegalMove) as refusal:
            game.play("spend 9")
        told.append(str(refusal.value))
    return json.dumps(told, allow_nan=False)


@pytest.mark.parametrize("score", [OWN, BONUS])
@pytest.mark.parametrize(
    ("sight", "seers"),
    [
        ("seen_by=kit.OWNER", [1]),
        ("kit.OWNER", [1]),
        ("seen_by=kit.OWNER, by_side=True", [1, 3]),
        ("seen_by=kit.SIDE", [1, 3]),
        ("seen_by=kit.OTHERS", [0, 2, 3]),
        ("seen_by=kit.NOBODY", []),
    ],
)
def test_only_those_who_see_a_counter_can_tell_twins_apart(tmp_path, sight, seers, score):
    twins = [purses(tmp_path, sight, secret, score) for secret in (3, 40)]
    viewers = [*range(4), SPECTATOR]
    while twins[0].to_move is not None:
        differs = [v for v in viewers if all_told(twins[0], v) != all_told(twins[1], v)]
        assert differs == seers
        for game in twins:
            game.play("spend 0")
    view = present(position_of(twins[1]), SPECTATOR, NAMES)
    assert view["counters"]["chips"][1] == 40
    assert all(None not in row["totals"] for row in view["sheet"])


def test_a_hidden_number_is_a_question_mark_and_never_a_wrong_figure(tmp_path):
    game = purses(tmp_path, "seen_by=kit.SIDE", 40)
    game.play("spend 1"), game.play("spend 0")
    view = present(position_of(game), 0, NAMES)
    assert view["counters"] == {"chips": [4, None, 5, None]}
    assert view["scores"] == [9, None, 9, None]
    assert view["standing"][:2] == [
        {"value": 9, "known": "whole"},
        {"value": None, "known": "none"},
    ]
    assert view["tallies"][0]["texts"] == ["4", "?", "5", "?"]
    assert (view["sheet"][0]["totals"], view["notice"], view["facts"]) == ([9, None], "", [])
    assert "After deal 1: Ada and Cy 9, Bo and Di ?" in str(view["log"])


def test_a_hint_gives_no_figure_that_rests_on_a_hidden_number(tmp_path):
    reasons = [advise(purses(tmp_path, "kit.OWNER", secret)).reason for secret in (3, 40)]
    assert reasons == ["", ""]


def test_a_sight_that_does_not_exist_is_refused(tmp_path):
    with pytest.raises(deckwright.RulesError, match=r"kit\.EVERYONE, OWNER.*not 'owner'"):
        purses(tmp_path, "shown='owner'", 3)
