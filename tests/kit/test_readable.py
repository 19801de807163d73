"""A set of cards reads as cards, and a number as a number."""

import pytest
from helpers import DECK, written

import deckwright
from deckwright import kit

GAME = """
class Showing(Game):
    def __init__(self, rules):
        super().__init__(seats=1)
        self.hand, self.pile = self.zone("hand", EVERYONE), self.stack("pile", EVERYONE)
        self.last: Card = card_named("2D")
        self.stake, self.best, self.before = 16384, 1 << 26, 0
        self.seen, self.by_seat = set([8]), {{1: 16}}
        self.played: list[Card] = [2]
        self.bids: dict[Card, int] = {{4: 5}}
    def set_up(self): self.deck.give(card_named("AC") | card_named("QS"), self.hand)
    def score(self, seat): return 0
    @move("play", CARD)
    def play(self, card):
        {}
        self.before = card
SHOWN = Display("seen", "Seen", CARD), Display("by_seat", "By seat", CARD)
class Record:
    top = 8
def lowest(number): return number
"""


def playing(folder, statement, card):
    written(folder, GAME.format(statement), deck=DECK).play(f"play {card}")


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("card", "AC"),
        ("self.hand.cards, self.hand.size", "AC QS 2"),
        ("f'{self.last} for {self.stake}'", "2D for 16384"),
        ("[one for one in each(self.hand.cards)], list(each(card))", "[AC, QS] [AC]"),
        ("self.hand.cards & ~SPADES, card & HEARTS", "AC no cards"),
        ("{'best': card, 'next': self.last}, (card, 7)", "{'best': AC, 'next': 2D} (AC, 7)"),
        ("self.played, self.bids, self.before", "[2C] {3C: 5} no cards"),
        ("sorted(self.seen), self.by_seat, list(self.by_seat)", "[4C] {1: 5C} [1]"),
        ("100_000_000, [1 << 50], card & 1", "100000000 [1125899906842624] 1"),
        ("self.best, Record().top, lowest(7)", "67108864 8 7"),
        ("self.hand, self.pile", "<hand: AC QS> <pile: no cards>"),
    ],
)
def test_what_a_game_prints(tmp_path, capsys, printed, text):
    playing(tmp_path, f"print({printed})", "AC")
    assert capsys.readouterr().out == text + "\n"


@pytest.mark.parametrize(
    ("statement", "card", "cause"),
    [
        ("{}[100_000_000]", "QS", "KeyError: 100000000"),
        ("n = card; n = 1 << 30; raise ValueError(f'not {n}')", "AC", "not 1073741824"),
        ("raise ValueError(f'not {card}')", "AC", "ValueError: not AC"),
        ("int('10000 chips')", "AC", "'10000 chips'"),
    ],
)
def test_what_an_error_says(tmp_path, statement, card, cause):
    with pytest.raises(deckwright.RulesError, match=f"line 16: .*{cause}$"):
        playing(tmp_path, statement, card)


def test_a_key_that_is_made_of_a_card_stays_a_number(tmp_path, capsys):
    playing(tmp_path, "key = f'{card}{HEARTS & ACES}'; print(key.isdigit())", "QS")
    assert capsys.readouterr().out == "True\n"


def test_in_a_python_session():
    assert repr(kit.card_named("QS")) == "QS"
    assert str(kit.HEARTS & kit.FACE_CARDS | kit.JOKERS) == "JH QH KH JOKER JOKER2"
    assert str(list(kit.each(kit.ranks_of(kit.first(kit.SPADES))))) == "[AC, AD, AH, AS]"
