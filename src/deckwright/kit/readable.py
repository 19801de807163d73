"""Sets of cards are integers. This makes them read as cards wherever a designer meets one."""

from collections.abc import Callable
from functools import wraps
from types import GeneratorType
from typing import Any

from .names import cards_text

# Where the cards are in a value: it is CARDS itself, or (ITEMS, type), (KEYED, type of the keys,
# type of the values) or (PLACED, a type for each place of a tuple). None says that it has none.
Type = Any
CARDS, ITEMS, KEYED, PLACED = "cards", "items", "keyed", "placed"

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


def readable(value: Any, declared: Type) -> Any:
    """A value on its way into words, with the parts that are declared as cards reading so."""
    if declared == CARDS and type(value) is int:
        return CardSet(value)
    match declared, value:
        case [kind, keys, items], dict() if kind == KEYED:
            return {readable(key, keys): readable(item, items) for key, item in value.items()}
        case [kind, *places], tuple() if kind == PLACED and len(places) == len(value):
            return tuple(map(readable, value, places))
        case [kind, items], _ if kind == ITEMS and type(value) in (list, tuple, set, frozenset):
            return type(value)(readable(item, items) for item in value)
    return value
