"""A hint's reason says what the search found, no more, and nothing that the seat cannot know."""

import random

import pytest
from helpers import DECK, stack_deck

import deckwright
from deckwright.engine import advice
from deckwright.engine.advice import advise
from deckwright.engine.loading.loader import load
from deckwright.engine.loading.looks import look_of
from deckwright.engine.players.appraisal import Appraisal, Lead
from deckwright.engine.players.bot_names import BotName
from deckwright.engine.players.plans import plans_under
from deckwright.engine.present.choices import buttons_of
from deckwright.engine.present.lesson import course_of
from deckwright.kit import Sight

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
    assert found.reason == (
        "At once: score +3. “Right” puts your chance of winning at about 100%, "
        "against 0% for “Left”."
    )


def test_a_low_score_is_told_with_its_own_sign(tmp_path):
    found = advised(tmp_path, 20, 70, "score", lowest_wins=True)
    assert "“Left” expects a score of about 20.0, against 70.0 for “Right”." in found.reason


def test_equal_gambles_are_not_told_apart_and_promise_no_gain(tmp_path):
    found = advised(tmp_path, RED, BLACK)
    assert found.reason.endswith(("look about equal.", "but the search cannot be sure."))
    assert "At once" not in found.reason


def test_moves_that_hardly_differ_are_called_equal_and_get_no_figures(tmp_path):
    found = advised(tmp_path, f"0.1 + ({RED})", f"0.11 + ({RED})", "score")
    assert found.reason == "“Right” and “Left” look about equal."


def reason_for_line(slug, deck, before, play, plan=None):
    game = deckwright.new_game(slug, deck=deck, compiled=False)
    for move in before:
        game.play(move)
    start = game._position.copy()
    game.play(play)
    return advice.reason_for(start, game._position.moves[len(start.moves) :], plan)


def test_twenty_below_gives_reasons_in_its_own_terms():
    lesson = course_of(load("twenty-below", compiled=False))
    deck, moves = lesson.lesson.deck.split(), lesson.moves

    def reason(until, play):
        return reason_for_line("twenty-below", deck, moves[: moves.index(until)], play)

    assert reason("take 9H", "take 9H 4H 5H").startswith("This gains 4 points: 9 for your pile")
    assert reason("take 5H", "take 5H 5C").endswith("the board pays for all of it.")
    assert reason("thaw 2D", "thaw 2D").startswith("This thaws two more cards")
    assert "the core holds about" in reason("core AH", "core AH")
    cold = "2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AS 2S 3S 4S 5S 6S 7S 8S 9S"
    deck = stack_deck(["2D 3D 4D 5D 6D", "", "", ""], 5, ("", 8), (f"AH {cold}", 24))
    turns = ["pass", *["pass", "pass"] * 19]
    assert reason_for_line("twenty-below", deck, turns, "thaw 2D") == (
        "This thaws the last ice, so you get first call on the core."
    )


def test_seven_minutes_gives_the_reason_that_fits_the_plan():
    deck = stack_deck(["9C 9D 9S 3C 4C 5C 6C", "9H", ""], 7)
    assert reason_for_line("seven-minutes", deck, ["plan 9 1"], "build 9 4", "clean") == (
        "These are the last 9s, so that rank can no longer match."
    )
    assert "held than built" in reason_for_line("seven-minutes", deck, ["plan 9 1"], "pass", "life")


def test_no_reason_speaks_of_a_draw_once_only_the_landing_cards_are_left():
    rules = {"players": 5, "hand-size": 9}
    deck = stack_deck(["9C 9D", "9H", "", "", ""], 9)
    game = deckwright.new_game("seven-minutes", rules, deck=deck, compiled=False)
    start = game._position.copy()
    game.play("plan 9 1")
    assert "No card is left to draw" in advice.reason_for(start, game._position.moves, "life")
    assert "a larger set" in advice.reason_for(start, game._position.moves, "clean")
    start = game._position.copy()
    game.play("again")
    assert "draw" not in advice.reason_for(start, game._position.moves[2:], "life")


def test_a_play_that_begins_with_a_forced_step_is_compared_where_it_has_a_choice(monkeypatch):
    monkeypatch.setitem(advice.SIMULATIONS, False, 30)
    deck = stack_deck(["9C 9D 9H 9S 3C", "3D", ""], 5)
    game = deckwright.new_game("seven-minutes", {"hand-size": 5}, deck=deck, compiled=False)
    for line in ("plan 3 1", "build 9 4", "again"):
        game.play(line)
    assert game.legal_moves() == ["plan 3"]
    reason = advise(game, "clean").reason
    assert "no other move" not in reason
    assert reason.count("“Ask ") == 2


def test_a_crews_scores_within_three_hundredths_are_about_equal(monkeypatch):
    position = deckwright.new_game("seven-minutes", seed=1, compiled=False)._position
    found = Appraisal(position, BotName("search", 30), seed=1)
    better, worse = found.best_first()[:2]
    monkeypatch.setattr(found, "scale", lambda *_: 0.3)
    for size, is_close in ((0.02, True), (0.04, False)):
        monkeypatch.setattr(found, "lead", lambda *_, size=size: Lead(size, 0.001))
        assert advice.are_close(found, better, worse) == is_close


@pytest.mark.parametrize("slug", ["twenty-below", "seven-minutes"])
def test_every_play_under_any_rules_has_a_reason_or_none(slug):
    rulebook, rng, told = load(slug, compiled=False), random.Random(1), []
    look = look_of(rulebook)
    for seed in range(25):
        rules = {option.name: rng.choice(option.values[:3]) for option in rulebook.options}
        game = deckwright.new_game(slug, rules, seed=seed, compiled=False)
        plans = [plan.name for plan, _ in plans_under(rulebook, game.rules)] or [""]
        while (seat := game.to_move) is not None:
            start = game._position.copy()
            while game._position.settled == start.settled:
                game.play(rng.choice(game.legal_moves()))
            sight = Sight(start.outline(seat), game.rules, seat, rng.choice(plans))
            told.append(look.reason(sight, game.moves[start.settled :]))
    assert all(text.endswith(".") for text in told if text)
    assert sum(map(bool, told)) > len(told) / 2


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
    assert "“" in advise(game).reason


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
        assert f"The plan: {plan.title}." in advise(game, plan.name).reason
