"""What a move may name. One statement both rules choices out and says why."""

from typing import Final, final

from .card_table import CardTable
from .cards import Cards, first
from .errors import RulesError
from .moves import (
    CARD,
    LARGEST_NUMBER,
    NO_LIMIT,
    NOTHING,
    NUMBER,
    RANK,
    SEAT,
    SUIT,
    WORD,
    WORDS,
    Offers,
    number_error,
)

# The engine passes this in place of a reason that takes work, and supplies that only if it is due.
REASON_TO_FOLLOW = "..."
FIRST_WORD = (1 << WORD) - 1
# One bit for all the numbers outside the first word. It lasts until a statement rules them out.
OTHER_NUMBERS = FIRST_WORD + 1
FAR = 1 << 60


@final
class Hearing:
    """One run of a move's choices, in which no `prefer` may bar the cards that are `named`."""

    def __init__(self, named: Cards, lists_statements: bool) -> None:
        self.named: Cards = named
        self.lists_statements: Final = lists_statements
        # What each statement allows.
        self.statements: Final[list[Cards]] = []
        # For each preference that the named cards are not in, the choices that were.
        self.passed_over: list[Cards] = []
        # A preference that needs no telling, since a trick does that as the card is played.
        self.suit_led: Cards = -1

    def again(self, named: Cards) -> "Hearing":
        """For another move. Most get no further than this one hearing, which then costs little."""
        self.named, self.suit_led = named, -1
        if self.passed_over:
            self.passed_over = []
        return self


@final
class Choices:
    """Starts as every card, rank, suit, seat or number. A refusal gets the first reason that fits.

    Cards, ranks and suits are given as sets of cards, and seats and numbers one at a time. In a
    reason, {card}, {rank}, {suit}, {seat} and {number} stand for the choice that was refused.
    """

    def __init__(self, table: CardTable, cards: Cards, seats: int) -> None:
        self._table: Final = table
        self.in_game: Cards = cards
        self._ranked: Final[Cards] = table.ranked & (-1 if table.is_standard else cards)
        self._suited: Final[Cards] = table.suited & (-1 if table.is_standard else cards)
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
        # The OTHER_NUMBERS that are left: those from `_low` to `_high`, but for the `_struck`.
        self._low: int = 0
        self._high: int = 0
        self._struck: list[int] = []
        self._is_bounded: bool = False
        # While this is a number out of range, a statement that allows it is refused.
        self.forbidden: int = 0
        self.hearing: Hearing | None = None

    def only(self, choice: int, reason: str = "") -> None:
        if self._takes == NUMBER and choice >= 0:
            self.between(choice, choice, reason)
        else:
            self._keep(as_bits(self._takes, choice), reason)

    def without(self, choice: int, reason: str = "") -> None:
        if self._takes == NUMBER and choice >= WORD:
            self._struck.append(choice)
        self._keep(~as_bits(self._takes, choice), reason)

    def prefer(self, choice: int, reason: str = "") -> None:
        """Only these, unless that would leave nothing: as in following suit."""
        hearing = self.hearing
        if hearing is not None:
            self._hear_preference(hearing, choice)
        elif self._takes != NUMBER:
            self._keep(preferring(self.left, as_bits(self._takes, choice)), reason)
        elif self._has_number(choice):
            self.between(choice, choice, reason)

    def between(self, low: int, high: int, reason: str = "") -> None:
        """Only the seats or numbers from `low` to `high`, both included."""
        bits = span(self._takes, low, high)
        if self._takes == NUMBER:
            if self.forbidden < 0 and low < 0:
                raise number_error(low)
            if 0 < self.forbidden <= high:
                raise number_error(high)
            self._low, self._high = max(self._low, low), min(self._high, high)
            self._is_bounded = True
            if self._low <= self._high and (self._low < 0 or self._high >= WORD):
                bits |= OTHER_NUMBERS
        self._keep(bits, reason)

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

    def start(self, takes: int, up_to: int = NO_LIMIT) -> None:
        self._takes, self.left = takes, self.everything(takes)
        if takes == NUMBER:
            self._low, self._high, self._is_bounded = -FAR, FAR, False
            if self._struck:
                self._struck = []
            if up_to != NO_LIMIT:
                self.between(0, up_to)

    def everything(self, takes: int) -> int:
        if takes == CARD:
            return self.in_game
        if takes == RANK:
            return self._ranked
        if takes == SUIT:
            return self._suited
        if takes == NUMBER:
            return FIRST_WORD | OTHER_NUMBERS
        return self._seats if takes == SEAT else 1

    def out_of_range(self) -> int:
        """A number that the stated bounds allow and no move can name, or 0 if there is none."""
        if not self.left & OTHER_NUMBERS or not self._is_bounded:
            return 0
        if self._low < 0:
            return self._low
        return self._high if self._high > LARGEST_NUMBER else 0

    def add_numbers_to(self, offers: Offers, index: int) -> None:
        offers.add(index, self.left & FIRST_WORD)
        if self.left & OTHER_NUMBERS and self._is_bounded:
            for place in range(1, WORDS):
                start = place * WORD
                bits = span(NUMBER, self._low - start, self._high - start)
                for number in self._struck:
                    bits &= ~as_bits(NUMBER, number - start)
                offers.add_numbers(index, place, bits)

    def ask_about(self, choice: int) -> None:
        """A card is refused when the last of its copies is."""
        takes, self.asked = self._takes, choice
        if takes == CARD:
            self._unrefused = self._table.copies(choice)
        else:
            self._unrefused = 1 if takes in (NOTHING, NUMBER) else as_bits(takes, choice)
        if takes == NUMBER:
            self._keep(-1, f"the number can be at most {self._high}")
        else:
            named = "{rank}" if takes == RANK else "{suit}" if takes == SUIT else "{card}"
            self._keep(-1, f"this game is played without {named}")

    def explain(self, reason: str) -> None:
        self.reason, self.lacks_reason = reason, False

    def reset(self, wording: bool) -> None:
        self.wording, self.lacks_reason = wording, False
        self.asked = self._unrefused = self.forbidden = 0
        self.reason = self.prompted = self.reminded = ""

    def _keep(self, bits: int, reason: str) -> None:
        self.left &= bits
        if self._unrefused:
            self._follow_asked(reason)
        hearing = self.hearing
        if hearing is not None and hearing.lists_statements:
            hearing.statements.append(bits)

    def _hear_preference(self, hearing: Hearing, preferred: Cards) -> None:
        if hearing.lists_statements:
            hearing.statements.append(preferred)
        if preferred & hearing.named:
            self.left = preferring(self.left, preferred)
        elif preferred != hearing.suit_led:
            hearing.passed_over.append(self.left & preferred)

    def _follow_asked(self, reason: str) -> None:
        kept = self._unrefused & self.left
        if self._takes == NUMBER:
            kept = 1 if self._has_number(self.asked) else 0
        if not kept:
            self._unrefused = 0
            self.reason, self.lacks_reason = reason, reason == REASON_TO_FOLLOW
        elif self._takes == CARD:
            self.asked = first(kept)

    def _has_number(self, number: int) -> bool:
        if number < WORD:
            return self.left & as_bits(NUMBER, number) != 0
        is_within = self._low <= number <= min(self._high, LARGEST_NUMBER)
        return is_within and self.left & OTHER_NUMBERS != 0 and number not in self._struck


def as_bits(takes: int, choice: int) -> int:
    if takes < SEAT:
        return choice
    return 1 << choice if 0 <= choice < WORD else 0


def preferring(left: int, preferred: int) -> int:
    kept = left & preferred
    # `kept or left`, with no branch to mispredict.
    return kept | left & -(0 if kept else 1)


def span(takes: int, low: int, high: int) -> int:
    """Those of the numbers that lie in the first word."""
    if takes < SEAT:
        raise RulesError("between is for a move that takes a SEAT or a NUMBER; for cards, use only")
    below = (1 << max(0, min(low, WORD))) - 1
    return (1 << max(0, min(high, WORD - 1) + 1)) - 1 & ~below
