"""Sets of cards are integers. This makes them read as cards wherever a designer meets one."""

from collections.abc import Callable
from typing import Any

from .card_list import CardList
from .declared_cards import DeclaredCards, declared_here
from .errors import RulesError

# Where the cards are in a value: it is CARDS itself, or (ITEMS, type), (KEYED, type of the keys,
# type of the values) or (PLACED, a type for each place of a tuple). None says that it has none.
Type = Any
CARDS, ITEMS, KEYED, PLACED = "cards", "items", "keyed", "placed"

STANDARD_SETS = (
    *("STANDARD_DECK", "JOKER", "SECOND_JOKER", "JOKERS", "FACE_CARDS"),
    *("CLUBS", "DIAMONDS", "HEARTS", "SPADES", "ACES", "JACKS", "QUEENS", "KINGS"),
)
# The kit's names that are sets of cards, or return them.
CARD_NAMES = (
    *("NO_CARDS", *STANDARD_SETS),
    *("card_named", "rank", "each", "first", "highest", "lowest"),
    *("ranks_of", "suits_of", "paired", "of_a_kind"),
)


def _keeping_cards(operation: Callable[..., Any]) -> Callable[..., Any]:
    def keeping(*operands: Any) -> Any:
        found = operation(*operands)
        return found if found is NotImplemented else card_set(found, owner_of(operands))

    return keeping


class CardSet(int):
    """What the kit hands out in a Python session. Games get plain integers, which are faster."""

    # Whose cards they are, unless that is left to the code that is running.
    owner: DeclaredCards | None = None

    def __repr__(self) -> str:
        line = (self.owner or declared_here()).card_list.line
        return line(int(self)) if self >= 0 else f"all but {line(~int(self))}"

    def __reduce__(self) -> tuple[Any, ...]:
        return (int if self.owner and self.owner.has_decks else CardSet), (int(self),)

    __and__ = __rand__ = _keeping_cards(int.__and__)
    __or__ = __ror__ = _keeping_cards(int.__or__)
    __xor__ = __rxor__ = _keeping_cards(int.__xor__)
    __invert__ = _keeping_cards(int.__invert__)


def card_set(cards: Any, owner: DeclaredCards | None) -> CardSet:
    found = CardSet(cards)
    found.owner = owner
    return found


def owner_of(values: tuple[object, ...]) -> DeclaredCards | None:
    owners = [each.owner for each in values if isinstance(each, CardSet) and each.owner]
    if any(owner.card_list is not owners[0].card_list for owner in owners):
        raise RulesError(
            "these sets are of different lists of cards; a game has either the standard deck, or "
            "the kit.Decks at the top of its file"
        )
    return owners[0] if owners else None


def readable(value: Any, declared: Type, card_list: CardList | None = None) -> Any:
    """A value on its way into words, with the parts that are declared as cards reading so."""

    def inner(part: Any, its_type: Type) -> Any:
        return readable(part, its_type, card_list)

    if declared == CARDS and type(value) is int:
        return card_set(value, DeclaredCards(card_list=card_list) if card_list else declared_here())
    match declared, value:
        case [kind, keys, items], dict() if kind == KEYED:
            return {inner(key, keys): inner(item, items) for key, item in value.items()}
        case [kind, *places], tuple() if kind == PLACED and len(places) == len(value):
            return tuple(map(inner, value, places))
        case [kind, items], _ if kind == ITEMS and type(value) in (list, tuple, set, frozenset):
            return type(value)(inner(item, items) for item in value)
    return value
