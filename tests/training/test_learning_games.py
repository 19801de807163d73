"""Short, repeatable trainings on games whose right play is known."""

from collections import Counter

import pytest
from helpers import FIXTURES, ROOT

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.engine.players.policy_format import opened
from deckwright.training import survey
from deckwright.training.brief import train_briefly

# Settling loses by a point. The gamble wins three times in four, but scores less on average.
GAMBLE = """
ABOUT = About("Gamble", plays_for="{aim}")

class Gamble(Game):
    def __init__(self, rules):
        super().__init__(seats=4)
        self.cut = self.zone("cut", EVERYONE)
        self.ours = self.theirs = 0

    def set_up(self):
        pass

    def side_of(self, seat):
        return seat % 2

    @move("settle")
    def settle(self):
        self.ours, self.theirs = 9, 10
        self.end()

    @move("gamble")
    def gamble(self):
        self.ours, self.theirs = (0, 10) if self.deck.draw(to=self.cut) & DIAMONDS else (10, 9)
        self.end()

    def score(self, seat):
        return self.theirs if seat % 2 else self.ours
"""
# Spite costs a point, and the rival three.
SPITE = """
ABOUT = About("Spite", plays_for="score")

class Spite(Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.harm = 0

    def set_up(self):
        pass

    @move("harm", NUMBER)
    def hurt(self, harm):
        self.harm = harm
        self.end()

    @hurt.choices
    def harms(self, numbers):
        numbers.between(0, 1)

    def score(self, seat):
        return -self.harm * (3 if seat else 1)
"""
# Seat 0 sees a card and may only call high or low. Its partner must then name the colour.
SIGNAL = """
ABOUT = About("Signal", cooperative=True)

class Signal(Game):
    def __init__(self, rules):
        super().__init__(seats=2, cards=ACES & (HEARTS | SPADES))
        self.secret = self.zone("secret", OWNER, 0)
        self.stage, self.is_right = "calling", False

    def set_up(self):
        self.deck.draw(to=self.secret)

    @move("call", NUMBER, stage="calling")
    def call(self, number):
        self.stage, self.turn = "naming", 1

    @call.choices
    def calls(self, numbers):
        numbers.between(0, 1)

    @move("name", SUIT, stage="naming")
    def name(self, suit):
        self.is_right = self.secret.shows_any(suit)
        self.end()

    def score(self, seat):
        return self.is_right
"""


def learnt(folder, body, decisions):
    path = folder / "game.py"
    path.write_text("from deckwright.kit import *\n" + body)
    rulebook = load(path, compiled=False)
    file = train_briefly(rulebook.source, False, rulebook.settle(), decisions, seed=1)
    (folder / "policy").write_bytes(file.data)
    return path, folder / "policy"


@pytest.fixture(params=["table", "model"])
def kind(request, monkeypatch):
    monkeypatch.setattr("deckwright.training.learners.DECISIONS_A_STEP", 64)
    if request.param == "model":
        monkeypatch.setattr(survey, "MOST_SITUATIONS", 0)
    return request.param


def shares(bot, game, tries):
    made = Counter(deckwright.new_bot(bot, seed).choose(game) for seed in range(tries))
    return Counter({move: times / tries for move, times in made.items()})


def test_a_betting_game_is_learnt_with_its_bluffs(tmp_path):
    path, policy = learnt(tmp_path, (FIXTURES / "kuhn.py").read_text(), 30_000)

    def bets(card, *moves, bot="trained", tries=80):
        first = next(other for other in ("JS", "QS") if other != card)
        rest = {"JS", "QS", "KS"} - {first, card}
        game = deckwright.new_game(path, deck=[first, card, *rest], compiled=False)
        for move in moves:
            game.play(move)
        return shares(f"{bot}:{policy}", game, tries)["bet"]

    # The second player's equilibrium is unique.
    assert bets("JS", "pass") == pytest.approx(1 / 3, abs=0.15)
    assert bets("QS", "bet") == pytest.approx(1 / 3, abs=0.15)
    assert bets("JS", "bet") < 0.02
    assert bets("KS", "bet") > 0.98
    assert 0.1 < bets("JS", "pass", bot="guided:30", tries=24) < 0.7


@pytest.mark.parametrize(("aim", "right"), [("win", "gamble"), ("score", "settle")])
def test_it_plays_for_what_the_game_is_played_for(tmp_path, kind, aim, right):
    path, policy = learnt(tmp_path, GAMBLE.format(aim=aim), 5_000)
    game = deckwright.new_game(path, seed=1, compiled=False)
    assert shares(f"trained:{policy}", game, 20)[right] >= 0.9
    assert shares(f"guided:60:{policy}", game, 5)[right] >= 0.8


def test_the_lead_guides_a_training_but_the_score_has_the_last_word(tmp_path, kind, monkeypatch):
    # Unlearning the spite takes a training of about 1,000 steps.
    monkeypatch.setattr("deckwright.training.learners.DECISIONS_A_STEP", 16)
    path, policy = learnt(tmp_path, SPITE, 16_000 if kind == "model" else 200)
    game = deckwright.new_game(path, seed=1, compiled=False)
    assert shares(f"trained:{policy}", game, 10)["harm 0"] == 1


def test_a_table_invents_a_signal_and_a_model_reads_one(tmp_path, kind):
    truthful = "numbers.without(0 if self.secret.cards & HEARTS else 1)"
    body = SIGNAL if kind == "table" else SIGNAL.replace("(0, 1)", f"(0, 1); {truthful}")
    path, policy = learnt(tmp_path, body, 2_000 if kind == "table" else 8_000)
    for bot in ("trained", "guided:60"):
        wins = 0
        for seed in range(12):
            game = deckwright.new_game(path, seed=seed, compiled=False)
            player = deckwright.new_bot(f"{bot}:{policy}", seed)
            while game.to_move is not None:
                game.play(player.choose(game))
            wins += game.result().scores[0]
        assert wins >= 11, bot


@pytest.mark.parametrize(
    ("game", "expected"), [(ROOT / "examples/leduc.py", "table"), ("hearts", "model")]
)
def test_a_small_game_gets_a_table_and_a_large_one_a_model(game, expected):
    rulebook = load(game, compiled=False)
    assert survey.survey(rulebook, rulebook.settle()).kind == expected


def test_a_compiled_training_is_the_interpreted_one(monkeypatch):
    monkeypatch.setattr("deckwright.training.brief.ROUNDS", 2)
    monkeypatch.setattr("deckwright.training.learners.DECISIONS_A_STEP", 100)
    for game in ("twenty-below", "hearts"):
        rulebook = load(game, compiled=True)
        assert rulebook.compiled
        files = [
            train_briefly(rulebook.source, compiled, rulebook.settle(), 200, seed=1)
            for compiled in (True, False)
        ]
        assert opened(files[0]).header == opened(files[1]).header
        assert files[0].digest == files[1].digest


# A card is cut and buried. Only a collection remembers whether it was red.
REMEMBERED = """
class Note:
    red = False

class Remembered(Game):
    def __init__(self, rules):
        super().__init__(seats=1, cards=ACES)
        self.buried, self.is_right = self.zone("buried"), False

    def set_up(self):
        red = bool(self.deck.draw(to=self.buried) & (HEARTS | DIAMONDS))
        {remember}

    @move("guess", NUMBER)
    def guess(self, red):
        self.is_right = red == bool(self.buried.cards & (HEARTS | DIAMONDS))
        self.end()

    @guess.choices
    def guesses(self, numbers):
        numbers.between(0, 1)

    def score(self, seat):
        return self.is_right
"""


@pytest.mark.parametrize(
    ("kind", "remember"),
    [
        ("model", "self.seen = [0, int(red)]"),
        ("table", "self.seen = {'cut': [{'red'} if red else set()]}"),
        ("table", "self.seen = Note(); self.seen.red = red"),
        ("table", "self.seen = ([red], 0)"),
    ],
    ids=["list", "nested", "object", "tuple"],
    indirect=["kind"],
)
def test_a_policy_reads_what_collections_hold(tmp_path, kind, remember):
    body = REMEMBERED.format(remember=remember)
    path, policy = learnt(tmp_path, body, 200 if kind == "table" else 8_000)
    for top, right in (("AH", "guess 1"), ("AS", "guess 0")):
        deck = sorted(["AC", "AD", "AH", "AS"], key=lambda card: card != top)
        game = deckwright.new_game(path, deck=deck, compiled=False)
        assert shares(f"trained:{policy}", game, 10)[right] >= 0.9


def test_state_that_cannot_be_copied_is_not_trained_on(tmp_path):
    body = "CUTS = []" + REMEMBERED.format(remember="CUTS.append(red)")
    with pytest.raises(deckwright.RulesError, match="CUTS"):
        learnt(tmp_path, body, 100)
