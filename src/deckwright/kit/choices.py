"""What a move may name. One statement both rules choices out and says why."""

from typing import Final, final

from .cards import STANDARD_DECK, Cards, rank_bits
from .moves import CARD, LARGEST_NUMBER, NOTHING, RANK, SEAT, SUIT, suit_bits

# The engine passes this in place of a reason that takes work, and supplies that only if it is due.
REASON_TO_FOLLOW = "..."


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

    def only(self, choice: int, reason: str = "") -> None:
        self._keep(as_bits(self._takes, choice), reason)

    def without(self, choice: int, reason: str = "") -> None:
        self._keep(~as_bits(self._takes, choice), reason)

    def prefer(self, choice: int, reason: str = "") -> None:
        """Only these, unless that would leave nothing: as in following suit."""
        self._keep(preferring(self.left, as_bits(self._takes, choice)), reason)

    def between(self, low: int, high: int, reason: str = "") -> None:
        """Only the seats or numbers from `low` to `high`, both included."""
        self._keep(span(low, high), reason)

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
        return self._seats if takes == SEAT else 1 if takes == NOTHING else span(0, LARGEST_NUMBER)

    def ask_about(self, choice: int) -> None:
        self.asked = choice
        self._unrefused = 1 if self._takes == NOTHING else as_bits(self._takes, choice)
        self._keep(-1, "this game is played without {card}")

    def explain(self, reason: str) -> None:
        self.reason, self.lacks_reason = reason, False

    def reset(self, wording: bool) -> None:
        self.wording, self.lacks_reason = wording, False
        self.asked = self._unrefused = 0
        self.reason = self.prompted = self.reminded = ""

    def _keep(self, bits: int, reason: str) -> None:
        self.left &= bits
        if self._unrefused and not self._unrefused & self.left:
            self._refuse(reason)

    def _refuse(self, reason: str) -> None:
        self._unrefused = 0
        self.reason, self.lacks_reason = reason, reason == REASON_TO_FOLLOW


def as_bits(takes: int, choice: int) -> int:
    if takes < SEAT:
        return choice
    return 1 << choice if 0 <= choice <= LARGEST_NUMBER else 0


def preferring(left: int, preferred: int) -> int:
    kept = left & preferred
    # `kept or left`, with no branch to mispredict.
    return kept | left & (kept - 1) >> 63


def span(low: int, high: int) -> int:
    below = (1 << max(0, min(low, LARGEST_NUMBER + 1))) - 1
    return (1 << max(0, min(high, LARGEST_NUMBER) + 1)) - 1 & ~below


def moves_left(takes: int, left: int) -> int:
    """One bit for each move."""
    if takes == RANK:
        return rank_bits(left)
    return suit_bits(left) if takes == SUIT else left
