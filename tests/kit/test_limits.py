"""What the kit cannot do is refused with its line. Nothing is clipped or wrapped in silence."""

import pytest
from helpers import written

import deckwright
from deckwright import kit
from deckwright.engine.loading.loader import load
from deckwright.kit.driver import MOST_STEPS

GAME = """
def short_deck() -> Cards: return STANDARD_DECK & ~FACE_CARDS
class Limits(Game):
    def __init__(self, rules: Rules) -> None:
        {init}
    def set_up(self) -> None: pass
    def score(self, seat: int) -> float: return 0
    @move("bid", NUMBER)
    def bid(self, number: int) -> None: self.turn = number
    @bid.choices
    def bids(self, numbers: Choices) -> None:
        {first}
        {second}
    @move("pass")
    def wait(self) -> None: pass
"""


def game_with(folder, first="pass", second="pass", init="super().__init__(2)"):
    return written(folder, GAME.format(init=init, first=first, second=second))


@pytest.mark.parametrize(
    ("statement", "number"),
    [
        ("between(0, 251)", 251),
        ("between(300, 400)", 400),
        ("between(-3, 3)", -3),
        ("only(251)", 251),
    ],
)
def test_a_number_that_no_move_can_name_is_refused(tmp_path, statement, number):
    game = game_with(tmp_path, "numbers.without(2)", f"numbers.{statement}")
    with pytest.raises(deckwright.RulesError, match=f"line 14: .*0 to 250.* allows {number};"):
        game.legal_moves()


@pytest.mark.parametrize(
    ("first", "second", "bids"),
    [
        ("between(1, 1000)", "between(0, 3)", [1, 2, 3]),
        ("between(0, 1000)", "require(False)", []),
        ("between(100, 70)", "without(100)", []),
        ("without(0)", "without(100)", list(range(1, 62))),
    ],
)
def test_one_that_is_ruled_out_anyway_is_no_fault(tmp_path, first, second, bids):
    game = game_with(tmp_path, f"numbers.{first}", f"numbers.{second}")
    assert game.legal_moves() == [*(f"bid {number}" for number in bids), "pass"]


def test_a_compiled_game_refuses_such_a_number_at_the_same_line(tmp_path):
    game_with(tmp_path, "numbers.between(0, 1 + 299 * self.turn)")
    assert load(tmp_path / "written.py", compiled=True).compiled
    game = deckwright.new_game(tmp_path / "written.py", compiled=True)
    assert game.legal_moves() == ["bid 0", "bid 1", "pass"]
    game.play("bid 1")
    with pytest.raises(deckwright.RulesError, match=r"line 13: .* allows 300;"):
        game.legal_moves()


@pytest.mark.parametrize(
    "init",
    [
        "super().__init__(2, STANDARD_DECK * 2)",
        "super().__init__(2, cards=3 * (STANDARD_DECK | JOKERS))",
        "super().__init__(2, STANDARD_DECK + STANDARD_DECK)",
        "deck = short_deck() * 2; super().__init__(2, deck)",
        "deck = short_deck(); deck *= 2; super().__init__(2, deck)",
        "deck = short_deck(); deck += deck; super().__init__(2, deck)",
        "super().__init__(2, STANDARD_DECK | JOKER * 4)",
    ],
)
def test_a_second_copy_of_a_card_is_refused(tmp_path, init):
    with pytest.raises(deckwright.RulesError, match="line 6: a set holds each card at most once"):
        game_with(tmp_path, init=init)


@pytest.mark.parametrize(
    ("deck", "size"),
    [("STANDARD_DECK * 1 + JOKER * True", 53), ("STANDARD_DECK & ~first(ACES) | JOKER", 52)],
)
def test_a_deck_with_one_of_each_card_is_not(tmp_path, deck, size):
    assert len(game_with(tmp_path, init=f"super().__init__(2, {deck})").record()["deck"]) == size


@pytest.mark.parametrize(
    ("init", "words"),
    [
        ("super().__init__(2, ~FACE_CARDS)", "cards that do not exist"),
        ("super().__init__(2); self.zone('pile', EVERYONE, 2)", "owner is a seat from 0 to 1"),
        ("super().__init__(2); Rng(0).below(1 << 40)", "Rng.below takes a limit"),
    ],
)
def test_other_values_out_of_range(tmp_path, init, words):
    with pytest.raises(deckwright.RulesError, match=f"line 6: .*{words}"):
        game_with(tmp_path, init=init)


def test_a_turn_for_no_seat_is_refused(tmp_path):
    game = game_with(tmp_path)
    game.play("bid 2")
    with pytest.raises(deckwright.RulesError, match=r"self\.turn is 2, and the seats are 0 to 1"):
        game.legal_moves()


def test_sums_have_no_limit():
    worth = kit.Values(lambda card: 100 * kit.rank_number(card))
    two, three, five, king = map(kit.card_named, ["2C", "3C", "5C", "KC"])
    hand = two | three | five | king
    assert [worth.can_make(total, hand) for total in (500, 600, 2300)] == [True, False, True]
    assert worth.parts_of(500, hand) == two | three | five


def test_a_game_stops_at_the_step_limit_and_its_record_opens(tmp_path):
    game = game_with(tmp_path)
    for _ in range(MOST_STEPS):
        game.play("pass")
    with pytest.raises(deckwright.RulesError, match="not ended after 10,000 moves"):
        game.play("pass")
    game.save(tmp_path / "long.json")
    assert len(deckwright.load_record(tmp_path / "long.json", compiled=False).moves) == MOST_STEPS
