"""A game that skips its journal until one is needed is the same as one that always kept it."""

import random
import shutil
import textwrap
from collections import Counter

import pytest
from helpers import DECK, FIXTURES, all_views, play, play_at_random, random_steps, refusal

import deckwright
from deckwright.batch.stepping import NOISE_PER_CARD, shuffled
from deckwright.engine.api import deal
from deckwright.engine.loading import reloading
from deckwright.engine.loading.loader import load
from deckwright.engine.play.dealer import dealer_of
from deckwright.engine.play.position import Position
from deckwright.engine.present.views import view_of
from deckwright.games import BUILT_IN

COUNTING = """
    from deckwright.kit import *

    class Counting(Game):
        def __init__(self, rules):
            super().__init__(seats=2)
            self.row_of_cards = self.row("row", [[0, 1]])
            self.deals = Deals(self)
            self.said = []
            self.last = 0

        def set_up(self):
            self.deck.deal(2, to=[self.row_of_cards])

        @move("say", NUMBER)
        def say(self, number):
            self.last = number
            self.said.append(number)
            if number == 1:
                raise ValueError("not one")
            if number == 2:
                self.deals.deal_again()
                self.last = 0
            if number == 3:
                self.show_everything()
                self.end()

        @say.choices
        def sayable(self, numbers):
            numbers.between(0, 5 + len(self.said))
            numbers.require(self.last != 4)

        def score(self, seat):
            return float("inf") if self.last == 2 else count(self.row_of_cards.face_up)
"""


@pytest.fixture
def quick(monkeypatch):
    """Deals an interpreted game as a compiled one is dealt."""

    def new_game(name, rules=None, **settings):
        rulebook = load(name, compiled=False)
        with monkeypatch.context() as patch:
            patch.setattr(dealer := dealer_of(rulebook, rules), "skips_journal", True)
            game = deal(rulebook, rules, **settings)
        assert not has_journal(game)
        assert game._dealer is dealer
        return game

    return new_game


@pytest.fixture
def counting(tmp_path):
    path = tmp_path / "counting.py"
    path.write_text(textwrap.dedent(COUNTING))
    return path


def has_journal(game):
    return isinstance(game._now, Position)


@pytest.mark.parametrize(
    "name", [*BUILT_IN, FIXTURES / "every_sight.py"], ids=lambda n: str(n)[-14:]
)
def test_it_plays_and_ends_as_a_game_with_a_journal(quick, name):
    for seed in range(2):
        slow, game = deckwright.new_game(name, seed=seed, compiled=False), quick(name, seed=seed)
        for move in random_steps(slow, seed, 150):
            assert (game.to_move, game.legal_moves()) == (slow.to_move, slow.legal_moves())
            game = game.copy()
            game.play(move)
        assert (game.moves, game.result(), repr(game)) == (slow.moves, slow.result(), repr(slow))
        assert not has_journal(game)
        assert (game.record(), all_views(game)) == (slow.record(), all_views(slow))


@pytest.mark.parametrize("settings", [{"seed": 3}, {"deck": DECK}, {}], ids=str)
def test_a_compiled_game_and_its_copies_go_their_own_ways(settings):
    game = play_at_random(deckwright.new_game("crazy-eights", **settings), 0, most=5)
    twins = [game.copy()]
    game.view(0)
    twins += [game.copy(), deckwright.load_record(game.record()).copy()]
    for seed, twin in enumerate(twins):
        play_at_random(twin, seed)
        assert has_journal(twin) != twin.compiled
        result = twin.result()
        slow = play_at_random(deckwright.load_record(game.record(), compiled=False), seed)
        assert (result, twin.record()) == (slow.result(), slow.record())
    assert len(game.moves) == 5


def test_loose_text_refusals_and_withdrawing_work_without_a_journal(quick):
    def begun():
        return play(quick("twenty-below", seed=20), "take 9D")

    assert play(begun(), "7c 2h").moves == ["take 9D", "pay 7C", "pay 2H"]
    slow = play(deckwright.new_game("twenty-below", seed=20, compiled=False), "take 9D")
    for move in ("pay KC", "pass", "", None, ["pay 7C"]):
        game = begun()
        with pytest.raises(deckwright.IllegalMove) as caught:
            game.play(move)
        assert (str(caught.value), game.record()) == (refusal(slow, move), slow.record())
    game = begun()
    game.withdraw()
    assert game.legal_moves() == ["take 9D", "pass"]


@pytest.mark.parametrize(
    ("move", "fault"), [("say 1", "line 20: ValueError: not one"), ("say 2", "must be finite")]
)
def test_a_fault_in_the_rules_is_reported_at_once_and_changes_nothing(quick, counting, move, fault):
    game = play(quick(counting, seed=1), "say 0")
    before = game.legal_moves()
    with pytest.raises(deckwright.RulesError, match=fault):
        game.play(move)
    assert (game.moves, game.legal_moves()) == (["say 0"], before)


def test_a_seat_with_no_move_is_the_rules_fault(quick, counting):
    with pytest.raises(deckwright.RulesError, match=r"counting\.py: .* no legal move"):
        play(quick(counting, seed=1), "say 4").legal_moves()


def test_cards_that_are_turned_up_at_the_end_count(quick, counting):
    assert play(quick(counting, seed=1), "say 3").result().scores == [2, 2]


def test_a_game_does_not_inherit_a_list_that_the_last_one_changed(quick, counting):
    for _ in range(3):
        assert len(play(quick(counting, seed=1), "say 0").legal_moves()) == 7


def test_a_deal_with_no_seed_can_come_out_in_any_order():
    rng = random.Random(0)
    orders = Counter(tuple(shuffled(0b111, rng.randbytes(3 * NOISE_PER_CARD))) for _ in range(1200))
    assert len(orders) == 6
    assert all(150 < times < 250 for times in orders.values())


@pytest.mark.parametrize(
    "name", ["seven-minutes", FIXTURES / "every_sight.py"], ids=["crew", "match"]
)
def test_a_view_is_whole_and_the_callers_own_however_often_it_is_asked_for(name):
    game = deckwright.new_game(name, seed=2, compiled=False)
    for step, _ in enumerate(random_steps(game, 2, 40)):
        if step == 20:
            game.seats = ["Ada", "Bo", "Cy", "Di"][: len(game.seats)]
        seat = step % 2
        view = (game.copy() if step % 3 else game).view(seat)
        assert view == view_of(game._position, seat, [each.name for each in game.seats])
        for entry in (*view["events"], *view["log"]):
            for value in entry.values():
                if isinstance(value, list | dict):
                    value.clear()
            entry.clear()


def test_a_new_game_notices_an_edit_to_files_that_it_had_stopped_reading(tmp_path, monkeypatch):
    monkeypatch.setattr(reloading, "SETTLED_NANOSECONDS", 0)
    folder = shutil.copytree(load("go-fish").source.path, tmp_path / "copy")
    assert (
        deckwright.new_game(folder, seed=1).record() == deckwright.new_game(folder, seed=1).record()
    )
    (folder / "rules.py").write_text("print('no game')")
    with pytest.raises(deckwright.SetupError, match="is not a game"):
        deckwright.new_game(folder)
