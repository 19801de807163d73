"""A match says where it ends, and the bots and their figures go by that."""

import math

import pytest
from helpers import play, stack_deck, written

import deckwright
from deckwright.engine.players.appraisal import Appraisal
from deckwright.engine.players.bot_names import BotName

# Each deal is a cut of the deck, and a red card scores a point for seat 0, a black one for seat 1.
RACE = """
ABOUT = About("Race", lowest_wins={lowest_wins})
class Race(Game):
    def __init__(self, rules):
        super().__init__(seats=2, cards=FACE_CARDS)
        self.deals = Deals(self, {finish})
        self.points, self.cut = self.per_seat("points"), self.zone("cut", EVERYONE)
    def set_up(self): pass
    @move("cut")
    def cut_deck(self):
        self.points[0 if self.deck.draw(self.cut) & (HEARTS | DIAMONDS) else 1] += {point}
        self.end() if {ending} else self.deals.deal_again()
    def score(self, seat): return self.points[seat]
"""
USUAL = {"lowest_wins": False, "point": 1, "ending": "self.deals.is_at_finish()"}


def race(folder, finish, **changes):
    return written(folder, RACE.format(**USUAL | changes, finish=finish))


def chance_at(game, ours, theirs):
    """That of seat 0, before the next cut."""
    position = game._position
    state = position.state
    state.points[0], state.points[1], state.turn = ours, theirs, 0
    state.deals.number = abs(ours + theirs) + 1
    return Appraisal(position, BotName("search", 400), seed=1).chance(position.offers().nth(0))


def true_chance(we_need, they_need):
    cuts = we_need + they_need - 1
    return sum(math.comb(cuts, won) for won in range(we_need, cuts + 1)) / 2**cuts


@pytest.mark.parametrize(
    ("finish", "changes"),
    [
        ("target=15", {}),
        ("length=29", {}),
        ("floor=-15", {"point": -1, "lowest_wins": True}),
        ("target=15, floor=-100, length=1000", {}),
    ],
)
def test_a_lead_counts_for_more_near_the_finish(tmp_path, finish, changes):
    game, point = race(tmp_path, finish, **changes), changes.get("point", 1)
    for ours, theirs in ((2, 0), (12, 10), (5, 9), (14, 13)):
        found = chance_at(game, point * ours, point * theirs)
        assert found == pytest.approx(true_chance(15 - ours, 15 - theirs), abs=0.06)


def test_a_match_that_does_not_say_is_taken_to_be_as_long_as_usual(tmp_path):
    game = race(tmp_path, "", ending="self.deals.number == 29")
    assert chance_at(game, 2, 0) == pytest.approx(true_chance(13, 15), abs=0.03)
    assert chance_at(game, 12, 10) == pytest.approx(true_chance(3, 5), abs=0.05)


GAMBLE = """
class Gamble(Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.deals, self.points = Deals(self, target=20), self.per_seat("points")
    def set_up(self): self.turn = 0
    @move("give", SEAT)
    def give(self, seat):
        self.points[seat] += 3
        self.end() if self.deals.is_at_finish() else self.deals.deal_again()
    @give.choices
    def rivals(self, seats): seats.between(1, 2)
    def score(self, seat): return self.points[seat]
"""


@pytest.mark.parametrize("bot", ["greedy", "search:50"])
def test_general_bots_keep_the_leader_from_the_line(tmp_path, bot):
    game = written(tmp_path, GAMBLE)
    points = game._position.state.points
    points[0], points[1], points[2] = 14, 15, 3
    assert {deckwright.new_bot(bot, seed).choose(game) for seed in range(6)} == {"give 2"}


@pytest.mark.parametrize(
    ("finish", "complaint"),
    [
        ("target='100'", "target is a score, such as 100, not '100'"),
        ("floor=float('nan')", "floor is a score"),
        ("length=0", "whole number of deals from 1 up, not 0"),
        ("length=2.5", "whole number of deals"),
        ("target=5, floor=5", "floor must lie below its target"),
        ("", "has not said where it ends"),
    ],
)
def test_a_finish_that_makes_no_sense_is_refused(tmp_path, finish, complaint):
    with pytest.raises(deckwright.RulesError, match=complaint):
        race(tmp_path, finish).play("cut")


def greedy(game):
    return deckwright.new_bot("greedy", 1).choose(game)


THREE_TRICKS = "AC AD KD 5C 6C 7C 4D 5H 6H 7H 3S 4S 5S"
WEAK = "QC 9C 7C 10D 9D 6D JH 9H 7H 6H 9S 7S 4S"


@pytest.mark.parametrize(
    ("hand", "rivals", "ours", "bid"),
    [
        pytest.param(THREE_TRICKS, 0, 0, 3, id="as usual"),
        pytest.param(THREE_TRICKS, 400, 380, 3, id="they fall short"),
        pytest.param(THREE_TRICKS, 460, 460, 4, id="to pass them"),
        pytest.param(THREE_TRICKS, 460, 200, 5, id="to set them"),
        pytest.param(THREE_TRICKS, 460, 490, 3, id="ahead anyway"),
        pytest.param(WEAK, 0, 0, 1, id="weak"),
        pytest.param(WEAK, 460, 400, 0, id="nil"),
    ],
)
def test_spades_greedy_bids_by_the_standing(hand, rivals, ours, bid):
    game = deckwright.new_game("spades", deck=stack_deck(["", "", "", hand], 13), compiled=False)
    points = game._position.state.points
    points[0], points[1] = rivals, ours
    assert greedy(play(game, "bid 3", "bid 3", "bid 3")) == f"bid {bid}"


@pytest.mark.parametrize(
    ("standing", "drops_it"),
    [((90, 20, 50, 30), False), ((80, 20, 50, 30), True), ((90, 40, 50, 30), True)],
    ids=["it would lose", "the match goes on", "it wins"],
)
def test_hearts_greedy_keeps_the_queen_from_a_player_whom_it_would_put_out(standing, drops_it):
    hands = ["AC AD", "2C 2D", "3C 3D", "4C QS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS 2H"]
    rules = {"length": "to-100", "passing": "none"}
    game = deckwright.new_game("hearts", rules, deck=stack_deck(hands, 13), compiled=False)
    for seat, points in enumerate(standing):
        game._position.state.earlier_points[seat] = points
    play(game, *[f"play {card}" for card in ["2C", "3C", "4C", "AC", "AD", "2D", "3D"]])
    assert (greedy(game) == "play QS") == drops_it
