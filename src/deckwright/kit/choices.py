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
        self._keep(self._as_bits(choice), reason)

    def without(self, choice: int, reason: str = "") -> None:
        self._keep(~self._as_bits(choice), reason)

    def prefer(self, choice: int, reason: str = "") -> None:
        """Only these, unless that would leave nothing: as in following suit."""
        bits = self._as_bits(choice)
        self._keep(bits if bits & self.left else -1, reason)

    def between(self, low: int, high: int, reason: str = "") -> None:
        """Only the seats or numbers from `low` to `high`, both included."""
        self._keep(_below(high + 1) & ~_below(low), reason)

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
        self._takes = takes
        if takes == CARD:
            self.left = self._cards
        elif takes in (RANK, SUIT):
            self.left = STANDARD_DECK
        else:
            self.left = self._seats if takes == SEAT else 1 if takes == NOTHING else _below(64)

    def offered(self, takes: int) -> int:
        """One bit for each move that is left."""
        if takes == RANK:
            return rank_bits(self.left)
        return suit_bits(self.left) if takes == SUIT else self.left

    def ask_about(self, choice: int) -> None:
        self.asked = choice
        self._unrefused = 1 if self._takes == NOTHING else self._as_bits(choice)
        self._keep(-1, "this game is played without {card}")

    def explain(self, reason: str) -> None:
        self.reason, self.lacks_reason = reason, False

    def reset(self, wording: bool) -> None:
        self.wording, self.lacks_reason = wording, False
        self.asked = self._unrefused = 0
        self.reason = self.prompted = self.reminded = ""

    def _as_bits(self, choice: int) -> int:
        if self._takes < SEAT:
            return choice
        return 1 << choice if 0 <= choice <= LARGEST_NUMBER else 0

    def _keep(self, bits: int, reason: str) -> None:
        self.left &= bits
        if self._unrefused and not self._unrefused & self.left:
            self._refuse(reason)

    def _refuse(self, reason: str) -> None:
        self._unrefused = 0
        self.reason, self.lacks_reason = reason, reason == REASON_TO_FOLLOW


def _below(limit: int) -> int:
    return (1 << max(0, min(limit, LARGEST_NUMBER + 1))) - 1
