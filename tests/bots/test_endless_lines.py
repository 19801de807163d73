"""A line of play that never ends neither stops a bot nor keeps it thinking."""

import pytest
from helpers import untrained_policy, written

import deckwright
from deckwright.bots.playout_limit import LONGEST_PLAYOUT
from deckwright.engine.api import Bot
from deckwright.engine.players.bot_names import BotName
from deckwright.kit import driver
from deckwright.training.survey import survey

# After `stray`, or with a club at the bottom of the deck, seat 1 can only go round in circles.
MAZE = """
class Maze(Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.stage, self.points, self.cut = "start", 0, self.zone("cut")
    def set_up(self):
        self.deck.draw(to=self.cut)
    @move("leave", stage="start")
    def leave(self):
        if {lost}:
            return self.stray()
        self.points = 1
        self.end()
    @move("stray", stage="start")
    def stray(self): self.stage, self.turn = "lost", 1
    @move("left", stage="lost")
    def left(self): pass
    @move("right", stage="lost")
    def right(self): pass
    def score(self, seat): return 0 if seat else self.points
"""


@pytest.fixture
def steps(monkeypatch):
    """Every move that any game or simulation makes."""
    made, choice = [], driver.Verb.choice
    monkeypatch.setattr(driver.Verb, "choice", lambda *given: made.append(1) or choice(*given))
    return made


@pytest.mark.parametrize("bot", ["greedy", "search:200", "expert:200"])
def test_a_bot_takes_the_way_out(tmp_path, bot, steps):
    game = written(tmp_path, MAZE.format(lost=False))
    assert deckwright.new_bot(bot, 1).choose(game) == "leave"
    assert 0 < len(steps) < 5 * LONGEST_PLAYOUT


@pytest.mark.parametrize("bot", ["greedy", "search:100000", "expert"])
def test_a_bot_soon_gives_up_where_nothing_ends(tmp_path, bot, steps):
    game = written(tmp_path, MAZE.format(lost=False))
    game.play("stray")
    assert deckwright.new_bot(bot, 1).choose(game) in ("left", "right")
    assert 0 < len(steps) < 3 * LONGEST_PLAYOUT


def test_a_game_that_sometimes_never_ends_can_be_learnt(tmp_path, monkeypatch):
    monkeypatch.setattr("deckwright.bots.learned.contest.MOST_STEPS", 200)
    monkeypatch.setenv("DECKWRIGHT_COMPILE", "0")
    game = written(tmp_path, MAZE.format(lost="self.cut.cards & CLUBS"))
    policy = untrained_policy(tmp_path / "written.py")
    assert Bot(BotName("guided", 4, policy=policy), 1).choose(game) in ("leave", "stray")


def test_a_game_that_never_ends_cannot(tmp_path, monkeypatch):
    monkeypatch.setattr("deckwright.training.survey.FEWEST_GAMES", 0)
    rulebook = written(tmp_path, MAZE.format(lost=True))._position.rulebook
    with pytest.raises(deckwright.RulesError, match="has not ended after 10,000 moves"):
        survey(rulebook, {})
