"""Sets of cards are integers. This makes them read as cards wherever a designer meets one."""

import re
from collections.abc import Callable
from functools import wraps
from types import GeneratorType
from typing import Any

from .cards import DIAMONDS, EVERY_CARD, HEARTS
from .names import cards_text

# No game counts this high, so a larger number is taken for cards.
SURELY_CARDS = HEARTS & -HEARTS
# The kit's names that are sets of cards, or return them.
CARD_NAMES = (
    *("NO_CARDS", "STANDARD_DECK", "JOKER", "SECOND_JOKER", "JOKERS", "FACE_CARDS"),
    *("CLUBS", "DIAMONDS", "HEARTS", "SPADES", "ACES", "JACKS", "QUEENS", "KINGS"),
    *("card_named", "rank", "each", "first", "highest", "lowest"),
    *("ranks_of", "suits_of", "paired", "of_a_kind"),
)


def _keeping_cards(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *operands, **named: _as_cards(operation(*operands, **named))


class CardSet(int):
    """What the kit hands out in a Python session. Games get plain integers, which are faster."""

    def __repr__(self) -> str:
        return cards_text(int(self)) if self >= 0 else f"all but {cards_text(~int(self))}"

    __and__ = __rand__ = _keeping_cards(int.__and__)
    __or__ = __ror__ = _keeping_cards(int.__or__)
    __xor__ = __rxor__ = _keeping_cards(int.__xor__)
    __invert__ = _keeping_cards(int.__invert__)


def _as_cards(value: Any) -> Any:
    if isinstance(value, GeneratorType):
        return map(CardSet, value)
    return CardSet(value) if isinstance(value, int) else value


def for_sessions(thing: Any) -> Any:
    """One of the kit's sets, or a function that returns them, in a form that prints as cards."""
    return wraps(thing)(_keeping_cards(thing)) if callable(thing) else CardSet(thing)


def plain(thing: Any) -> Any:
    """The reverse of `for_sessions`."""
    return thing.__wrapped__ if callable(thing) else int(thing)


def readable(value: Any, is_cards: bool = False) -> Any:
    """A value on its way into words. `is_cards` if the code shows that it is, or holds, cards."""
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(readable(item, is_cards) for item in value)
    if type(value) is dict:
        return {readable(key): readable(item) for key, item in value.items()}
    is_set = type(value) is int and (is_cards or SURELY_CARDS <= value <= EVERY_CARD)
    return CardSet(value) if is_set else value


def readable_text(text: str) -> str:
    """An error's message. A number that may or may not be a card is given both ways."""

    def spell(digits: re.Match[str]) -> str:
        number = int(digits[0])
        if SURELY_CARDS <= number <= EVERY_CARD:
            return cards_text(number)
        is_diamond = number.bit_count() == 1 and number & DIAMONDS
        return f"{number} (as a card, {cards_text(number)})" if is_diamond else digits[0]

    return re.sub(r"(?<![\w.,/-])[1-9][0-9]{3,16}(?![\w/]|[.,][0-9])", spell, text)
