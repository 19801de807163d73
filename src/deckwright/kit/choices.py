"""What a move may name. One statement both rules choices out and says why."""

from typing import Final, final

from .cards import STANDARD_DECK, Cards, rank_bits
from .errors import RulesError
from .moves import CARD, LARGEST_NUMBER, NOTHING, NUMBER, RANK, SEAT, SUIT, suit_bits

# The engine passes this in place of a reason that takes work, and supplies that only if it is due.
REASON_TO_FOLLOW = "..."
EVERY_NUMBER = (1 << LARGEST_NUMBER + 1) - 1
# One bit for all the numbers that no move can name. It lasts until a statement rules them out.
OUT_OF_RANGE = EVERY_NUMBER + 1


@final
class Choices:
    """Starts as every card, rank, suit, seat or number. A refusal gets the first reason that fits.

    Cards, ranks and suits are given as sets of cards, and seats and numbers one at a time. In a
    reason, {card}, {rank}, {suit}, {seat} and {number} stand for the choice that was refused.
    """

    def __init__(self, cards: Cards, seats: int) -> None:
        self._cards: Final = cards
        self._seats: Final = (1 << seats) - 1
        self._takes: int = NOTHING
        # The cards still allowed, or else a bit for each seat or number.
        self.left: Cards = 0
        # The choice that is being explained, for reasons to mention.
        self.asked: int = 0
        self._unrefused: int = 0
        self.reason: str = ""
        self.lacks_reason: bool = False
        self.wording: bool = False
        self.prompted: str = ""
        self.reminded: str = ""
        # While this is set, a statement that allows a number out of range is refused.
        self.strict: bool = False

    def only(self, choice: int, reason: str = "") -> None:
        if self.strict and choice > LARGEST_NUMBER:
            raise _out_of_range(choice)
        self._keep(only_bits(self._takes, choice), reason)

    def without(self, choice: int, reason: str = "") -> None:
        self._keep(~as_bits(self._takes, choice), reason)

    def prefer(self, choice: int, reason: str = "") -> None:
        """Only these, unless that would leave nothing: as in following suit."""
        self._keep(preferring(self.left, as_bits(self._takes, choice)), reason)

    def between(self, low: int, high: int, reason: str = "") -> None:
        """Only the seats or numbers from `low` to `high`, both included."""
        if self.strict and (low < 0 or high > LARGEST_NUMBER):
            raise _out_of_range(low if low < 0 else high)
        self._keep(span(self._takes, low, high), reason)

    def require(self, condition: object, reason: str = "") -> None:
        """Nothing at all, unless the condition holds."""
        self._keep(-1 if condition else 0, reason)

    def prompt(self, text: str) -> None:
        """What the seat is told in this stage. The first move to give a prompt has its way."""
        if self.wording and not self.prompted:
            self.prompted = text

    def reminder(self, text: str) -> None:
        """The reason against every move that does not belong to this stage."""
        if self.wording and not self.reminded:
            self.reminded = text

    # What the kit uses.

    def start(self, takes: int) -> None:
        self._takes, self.left = takes, self.everything(takes)

    def everything(self, takes: int) -> int:
        if takes == CARD:
            return self._cards
        if takes in (RANK, SUIT):
            return STANDARD_DECK
        if takes == NUMBER:
            return EVERY_NUMBER | OUT_OF_RANGE
        return self._seats if takes == SEAT else 1

    def ask_about(self, choice: int) -> None:
        self.asked = choice
        self._unrefused = 1 if self._takes == NOTHING else as_bits(self._takes, choice)
        self._keep(-1, "this game is played without {card}")

    def explain(self, reason: str) -> None:
        self.reason, self.lacks_reason = reason, False

    def reset(self, wording: bool) -> None:
        self.wording, self.lacks_reason, self.strict = wording, False, False
        self.asked = self._unrefused = 0
        self.reason = self.prompted = self.reminded = ""

    def _keep(self, bits: int, reason: str) -> None:
        self.left &= bits
        if self._unrefused and not self._unrefused & self.left:
            self._refuse(reason)

    def _refuse(self, reason: str) -> None:
        self._unrefused = 0
        self.reason, self.lacks_reason = reason, reason == REASON_TO_FOLLOW


def _out_of_range(number: int) -> RulesError:
    advice = "limit it with max(0, ...)" if number < 0 else "count in larger steps, such as tens"
    return RulesError(
        f"a move's number runs from 0 to {LARGEST_NUMBER}, and this allows {number}; {advice}"
    )


def only_bits(takes: int, choice: int) -> int:
    # As one conditional expression, mypyc would make a Python object of the result.
    if takes == NUMBER and choice > LARGEST_NUMBER:
        return OUT_OF_RANGE
    return as_bits(takes, choice)


def as_bits(takes: int, choice: int) -> int:
    if takes < SEAT:
        return choice
    return 1 << choice if 0 <= choice <= LARGEST_NUMBER else 0


def preferring(left: int, preferred: int) -> int:
    kept = left & preferred
    # `kept or left`, with no branch to mispredict.
    return kept | left & (kept - 1) >> 63


def span(takes: int, low: int, high: int) -> int:
    if takes < SEAT:
        raise RulesError("between is for a move that takes a SEAT or a NUMBER; for cards, use only")
    below = (1 << max(0, min(low, LARGEST_NUMBER + 1))) - 1
    within = (1 << max(0, min(high, LARGEST_NUMBER) + 1)) - 1 & ~below
    if low <= high and (low < 0 or high > LARGEST_NUMBER):
        return within | OUT_OF_RANGE
    return within


def moves_left(takes: int, left: int) -> int:
    """One bit for each move."""
    if takes == RANK:
        return rank_bits(left)
    if takes == NUMBER:
        return left & EVERY_NUMBER
    return suit_bits(left) if takes == SUIT else left
