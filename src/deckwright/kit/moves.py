"""Kinds of move, and the moves that one step offers."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bits import bit_count, lowest_index, nth_bit
from .cards import ACES, CLUBS, DIAMONDS, HEARTS, SPADES, Cards, rank_bits, real_cards
from .errors import RulesError
from .rng import Rng

# A verb's index and a choice's, in one number. Only the three functions below know how.
Move = int

NOTHING = 0
CARD = 1
RANK = 2
SUIT = 3
SEAT = 4
NUMBER = 5

VERB_BITS = 5
MOST_VERBS = 1 << VERB_BITS
MOST_CHOICES = 256
# The length of a table that has a place for every move.
MOVE_NUMBERS = MOST_VERBS * MOST_CHOICES
LARGEST_NUMBER = 61


def pack_move(verb: int, choice: int) -> Move:
    """From a verb's index and a choice's.

    Seeds and stored policies depend on the numbers of the moves with the first 64 choices. So the
    two bits that the other choices need lie above the verb, and moves do not sort by verb.
    """
    return (choice & 192) << VERB_BITS | verb << 6 | choice & 63


def verb_index(move: Move) -> int:
    return move >> 6 & MOST_VERBS - 1


def choice_index(move: Move) -> int:
    return move >> VERB_BITS & 192 | move & 63


def suit_bits(cards: Cards) -> int:
    """One bit for each suit that occurs among these cards."""
    black = (1 if cards & CLUBS else 0) | (8 if cards & SPADES else 0)
    return black | (2 if cards & DIAMONDS else 0) | (4 if cards & HEARTS else 0)


@final
class Verb:
    """A kind of move, such as `Verb("take", CARD, "Capture a card")`."""

    def __init__(self, name: str, takes: int = NOTHING, help: str = "") -> None:
        self.name: Final = name
        self.takes: Final = takes
        self.help: Final = help
        self.index: int = -1

    def __repr__(self) -> str:
        return f"Verb({self.name!r})"

    def move(self, choice: int = 0) -> Move:
        """This verb with a card, rank, suit, seat or number, as a strategy returns it."""
        return pack_move(self.index, lowest_index(self.bits(choice)))

    def bits(self, choice: int) -> int:
        """One bit for each move that `choice` stands for."""
        takes = self.takes
        if takes == CARD:
            return real_cards(choice)
        if takes == NOTHING:
            return 1
        if takes == RANK:
            return rank_bits(choice)
        if takes == SUIT:
            return suit_bits(choice)
        if choice < 0 or choice > LARGEST_NUMBER:
            raise RulesError("a move's number runs from 0 to 61")
        return 1 << choice

    def choice(self, move: Move) -> int:
        """The card, rank, suit, seat or number that a move of this verb names."""
        takes, index = self.takes, choice_index(move)
        if takes == CARD:
            return 1 << index
        if takes == RANK:
            return ACES << index
        if takes == SUIT:
            return CLUBS << 13 * index
        return index


@final
class Offers:
    """The legal moves of one step: a bit set of choices for each verb."""

    def __init__(self) -> None:
        self.total: int = 0
        self.verbs: int = 0
        self.narrowed: bool = False
        self._choices: Final = vec[i64]([0] * MOST_VERBS)

    def has(self, verb: Verb) -> bool:
        return self.verbs >> verb.index & 1 == 1

    def cards(self, verb: Verb) -> Cards:
        """The cards on offer with a verb that takes a card, or all those of its ranks."""
        bits = self.bits(verb.index)
        return bits * ACES if verb.takes == RANK else bits

    def numbers(self, verb: Verb) -> list[int]:
        """The seats or numbers on offer with a verb, lowest first."""
        bits = self.bits(verb.index)
        return [number for number in range(LARGEST_NUMBER + 1) if bits >> number & 1]

    def allows(self, move: Move) -> bool:
        return (
            0 <= move < MOVE_NUMBERS and self.bits(verb_index(move)) >> choice_index(move) & 1 == 1
        )

    def random(self, rng: Rng) -> Move:
        """Any one of the moves, each as likely as the next."""
        return self.nth(rng.pick(self.total))

    def random_of(self, verb: Verb, rng: Rng) -> Move:
        """Any one of the moves of a verb that is on offer."""
        return pack_move(verb.index, lowest_index(rng.one_of(self.bits(verb.index))))

    def nth(self, skipped: int) -> Move:
        verbs = self.verbs
        while verbs:
            index = lowest_index(verbs)
            bits = self._choices[index]
            if skipped < bit_count(bits):
                return pack_move(index, lowest_index(nth_bit(bits, skipped)))
            skipped -= bit_count(bits)
            verbs &= verbs - 1
        raise RulesError("the seat to move has no legal move")

    def moves(self) -> list[Move]:
        return [self.nth(skipped) for skipped in range(self.total)]

    def bits(self, index: int) -> int:
        return self._choices[index] if self.verbs >> index & 1 else 0

    def clear(self) -> None:
        self.total = 0
        self.verbs = 0
        self.narrowed = False

    def add(self, index: int, bits: int) -> None:
        before = self.bits(index)
        self._choices[index] = before | bits
        self.verbs |= min(bits, 1) << index
        self.total += bit_count(bits & ~before)

    def keep_only(self, verbs: int) -> None:
        """Strike out every move of the other verbs."""
        struck = self.verbs & ~verbs
        while struck:
            self.total -= bit_count(self._choices[lowest_index(struck)])
            struck &= struck - 1
        self.verbs &= verbs
        self.narrowed = True
