"""General bots play for what the game says."""

import pytest
from helpers import written

import deckwright
from deckwright.engine.players.bot_names import BotName, make_bot
from deckwright.kit.rng import Rng

# Seat 0 makes one choice. `safe` gives the sides the first scores; `risk` cuts the deck, and
# gives them the second if the card is lucky and otherwise the third.
ONE_CHOICE = """
ABOUT = About("One choice", {about})
class OneChoice(Game):
    def __init__(self, rules):
        super().__init__(seats={seats})
        self.cut = self.zone("cut", EVERYONE)
        self.totals = (0,) * {seats}
    def set_up(self): pass
    @move("safe")
    def safe(self):
        self.totals = {safe}
        self.end()
    @move("risk")
    def risk(self):
        self.totals = {lucky} if self.deck.draw(self.cut) & ({luck}) else {unlucky}
        self.end()
    def side_of(self, seat): return seat % len({safe})
    def score(self, seat): return self.totals[self.side_of(seat)]
    {more}
"""
USUAL = {"about": "", "seats": 4, "luck": "~DIAMONDS", "more": ""}
CASES = {
    "partners": ("risk", {"safe": (9, 10), "lucky": (10, 9), "unlucky": (0, 10)}),
    "three sides": (
        "risk",
        {"seats": 6, "safe": (9, 10, 0), "lucky": (10, 9, 9), "unlucky": (0, 10, 10)},
    ),
    "lowest wins": (
        "risk",
        {"about": "lowest_wins=True", "safe": (1, 0), "lucky": (9, 10), "unlucky": (99, 0)},
    ),
    "a long shot": (
        "risk",
        {"luck": "ACES", "safe": (99, 100), "lucky": (1, 0), "unlucky": (0, 100)},
    ),
    "a narrow win, against a likely landslide": (
        "safe",
        {"safe": (1, 0), "lucky": (500, 0), "unlucky": (0, 1)},
    ),
    "a shared win, against three whole ones in four": (
        "risk",
        {"safe": (50, 50), "lucky": (1, 0), "unlucky": (0, 50)},
    ),
    "a shared win, against one whole one in four": (
        "safe",
        {"luck": "DIAMONDS", "safe": (0, 0), "lucky": (90, 0), "unlucky": (0, 1)},
    ),
    "money, where a rare prize pays": (
        "risk",
        {"about": "plays_for='score'", "luck": "DIAMONDS"}
        | {"safe": (1, -1), "lucky": (400, -400), "unlucky": (-10, 10)},
    ),
    "money, where a likely win does not": (
        "safe",
        {"about": "plays_for='score'", "safe": (-1, 1), "lucky": (2, -2), "unlucky": (-300, 300)},
    ),
    "wins that go against the score": (
        "safe",
        {"safe": (0, 0), "lucky": (5, 0), "unlucky": (9, 0)}
        | {"more": "def wins(self, seat): return (self.cut.size == 0) == (seat % 2 == 0)"},
    ),
    "a patience that says when it is won": (
        "safe",
        {"seats": 1, "safe": (1,), "lucky": (5,), "unlucky": (9,)}
        | {"more": "def wins(self, seat): return self.cut.size == 0"},
    ),
    "a patience for points": (
        "risk",
        {"seats": 1, "safe": (1,), "lucky": (5,), "unlucky": (0,)},
    ),
    "points break a tie": ("risk", {"safe": (1, 0), "lucky": (9, 0), "unlucky": (8, 0)}),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("bot", ["search:300", "expert:300"])
def test_a_search_takes_the_better_payoff(tmp_path, case, bot):
    best, facts = CASES[case]
    game = written(tmp_path, ONE_CHOICE.format(**USUAL | facts))
    assert {deckwright.new_bot(bot, seed).choose(game) for seed in range(5)} == {best}


@pytest.mark.parametrize(
    "case", ["partners", "wins that go against the score", "money, where a likely win does not"]
)
def test_greedy_does_too_when_the_play_ends_the_game(tmp_path, case):
    best, facts = CASES[case]
    game = written(tmp_path, ONE_CHOICE.format(**USUAL | facts))
    assert {deckwright.new_bot("greedy", seed).choose(game) for seed in range(5)} == {best}


def test_partners_win_together(tmp_path):
    game = written(tmp_path, ONE_CHOICE.format(**USUAL | CASES["partners"][1]))
    game.play("safe")
    assert (game.result().winners, game.result().winning_sides) == ([1, 3], [1])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"about": "plays_for='money'"}, 'plays_for is "win" or "score", not \'money\''),
        ({"more": "side_of = lambda self, seat: 'us'"}, "number the sides from 0"),
    ],
)
def test_a_game_that_misdescribes_itself_is_refused(tmp_path, change, complaint):
    with pytest.raises(deckwright.RulesError, match=complaint):
        written(tmp_path, ONE_CHOICE.format(**USUAL | CASES["partners"][1] | change))


MATCH = """
DEALS = Number("deals", "How many?", default=1000, low=1, high=1000)
STEPS = []
class Match(Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.deals, self.length = Deals(self), DEALS.of(rules)
        self.points, self.cut = self.per_seat("points"), self.zone("cut", EVERYONE)
    def set_up(self): pass
    def finish(self, gain):
        STEPS.append(self.deals.number)
        self.points[self.turn] += gain
        self.end() if self.deals.number == self.length else self.deals.deal_again()
    @move("safe")
    def safe(self): self.finish(-1)
    @move("risk")
    def risk(self): self.finish(1 if self.deck.draw(self.cut) & HEARTS else -20)
    def score(self, seat): return self.points[seat]
"""


@pytest.mark.parametrize(("deals", "best"), [(1000, "safe"), (1, "risk")])
def test_a_search_values_the_standing_but_goes_for_the_win_in_the_last_deal(tmp_path, deals, best):
    game = written(tmp_path, MATCH, {"deals": deals})
    assert {deckwright.new_bot("search:200", seed).choose(game) for seed in range(5)} == {best}


def test_a_search_looks_no_further_than_the_deal(tmp_path):
    position = written(tmp_path, MATCH)._position
    bot = make_bot(BotName("search", 100), position.rulebook, position.rules)
    position.state.deals.pace()
    (steps := type(position.state).finish.__globals__["STEPS"]).clear()
    bot.choose(position.imagination(0), position.offers(), Rng(1))
    assert steps == [1] * bot.simulated
