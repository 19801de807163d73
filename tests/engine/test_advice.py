"""A hint's reason says what the search found, no more, and nothing that the seat cannot know."""

import random

import pytest
from helpers import DECK, stack_deck

import deckwright
from deckwright.engine import advice
from deckwright.engine.advice import advise
from deckwright.engine.players.plans import plans_under
from deckwright.engine.present.choices import buttons_of

CHOICE = """
from deckwright import kit

ABOUT = kit.About("Choice", plays_for={plays_for!r}, lowest_wins={lowest_wins})

class Choice(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.turned = self.zone("turned", kit.EVERYONE)
        self.won = 0

    def set_up(self):
        pass

    @kit.move("left")
    def left(self):
        self.won = {left}
        self.end()

    @kit.move("right")
    def right(self):
        self.won = {right}
        self.end()

    def score(self, seat):
        return 1 if seat else self.won
"""
RED = "4 if self.deck.draw(to=self.turned) & (kit.HEARTS | kit.DIAMONDS) else 0"
BLACK = RED.replace("HEARTS", "CLUBS").replace("DIAMONDS", "SPADES")


def advised(folder, left, right, plays_for="win", lowest_wins=False):
    path = folder / "choice.py"
    path.write_text(CHOICE.format(**locals()))
    return advise(deckwright.new_game(path, seed=1, compiled=False))


def test_a_clear_lead_comes_with_its_gain_and_the_next_best(tmp_path):
    found = advised(tmp_path, 0, 3)
    assert found.steps == ["right"]
    assert found.reason.startswith(
        "At once: score +3. “Right” puts your chance of winning at about 100%. "
        "Next best is “Left”, at 0%. The gap is clear: over 150 imagined deals it is 100%, "
        "give or take"
    )


def test_a_low_score_is_told_with_its_own_sign(tmp_path):
    found = advised(tmp_path, 20, 70, "score", lowest_wins=True)
    assert "“Left” expects a score of about 20.0. Next best is “Right”, at 70.0." in found.reason


def test_equal_gambles_are_not_told_apart_and_promise_no_gain(tmp_path):
    found = advised(tmp_path, RED, BLACK)
    assert "could not tell them apart" in found.reason
    assert "At once" not in found.reason


@pytest.mark.parametrize("slug", ["twenty-below", "seven-minutes", "hearts", "crazy-eights"])
def test_hidden_cards_change_no_byte_of_a_hint(slug, monkeypatch):
    monkeypatch.setitem(advice.SIMULATIONS, False, 30)
    deck = random.Random(2).sample(DECK, len(DECK))
    game = deckwright.new_game(slug, deck=deck, compiled=False)
    view = game.view(game.to_move)
    seen = {card for zone in view["zones"] for card in zone["cards"]}
    hidden = [card for card in deck if card not in seen]
    other = [card if card in seen else hidden.pop() for card in deck]
    twin = deckwright.new_game(slug, deck=other, compiled=False)
    assert (twin.view(twin.to_move), other != deck) == (view, True)
    assert advise(twin) == advise(game)
    assert "imagined deal" in advise(game).reason


@pytest.mark.parametrize(
    ("slug", "hands", "moves", "buttons"),
    [
        (
            "seven-minutes",
            ["9C 9D 2C 3C 4C 5C 6C", "9H", ""],
            ["plan 9", "ask 1", "build 9", "size 2", "pass"],
            ["Plan {}", "Ask {}", "Build {}", "Lay down {}", "End turn"],
        ),
        ("spades", ["", "", "", ""], ["bid 0", "bid 3"], ["Nil", "Bid {}"]),
    ],
)
def test_a_play_is_told_in_the_words_of_its_buttons(slug, hands, moves, buttons):
    game = deckwright.new_game(slug, deck=stack_deck(hands, 7), compiled=False)
    for move in moves:
        game.play(move)
    assert buttons_of(game._position.rewound(0), game._position.moves) == buttons


def test_a_hint_follows_the_plan_that_was_called(monkeypatch):
    monkeypatch.setitem(advice.SIMULATIONS, False, 30)
    game = deckwright.new_game("seven-minutes", seed=1, compiled=False)
    plans = plans_under(game._position.rulebook, game.rules)
    assert len(plans) == 2
    for plan, _ in plans:
        assert f"The plan: {plan.title}. " in advise(game, plan.name).reason
