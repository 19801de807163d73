"""The kit's functions whose answers depend on the list of cards, for code that is interpreted.

A compiled game calls those of `cards.py`, or with a deck of its own the methods of its table.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from . import cards, names
from .card_list import CardList
from .card_table import table_of
from .declared_cards import DeclaredCards, declared_here
from .readable import CARD_NAMES, STANDARD_SETS, card_set, owner_of

_OF_SETS = ("count", "each", "first")
_OF_RANKS = ("rank", "rank_number", "ranks_of", "suits_of", "paired", "of_a_kind")
_OF_NAMES = ("card_name", "card_named", "cards_text", "rank_name", "suit_name")
_STANDARD = {name: getattr(cards, name) for name in (*_OF_SETS, *_OF_RANKS, "highest", "lowest")}
_STANDARD |= {name: getattr(names, name) for name in _OF_NAMES}
_STANDARD |= {"count": cards.count_standard, "each": cards.each_standard}
LIST_FUNCTIONS = tuple(_STANDARD)


def for_list(name: str, card_list: CardList) -> Callable[..., Any]:
    found: Callable[..., Any] = (
        _STANDARD[name] if card_list.is_standard else getattr(table_of(card_list), name)
    )
    return found


def _as_declared(name: str, declared: DeclaredCards) -> Callable[..., Any]:
    if not declared.has_decks and name not in _OF_SETS:
        declared.close(f"kit.{name} has been used for the standard deck")
    return for_list(name, declared.card_list)


def for_game(declared: DeclaredCards) -> dict[str, Any]:
    """Plain integers, and functions that follow the game's decks as they are declared."""

    def following(name: str) -> Callable[..., Any]:
        return lambda *given, **named: _as_declared(name, declared)(*given, **named)

    sets = {name: getattr(cards, name) for name in ("NO_CARDS", *STANDARD_SETS)}
    return sets | {name: wraps(_STANDARD[name])(following(name)) for name in LIST_FUNCTIONS}


def for_sessions() -> dict[str, Any]:
    """Sets that print as cards, and functions that serve whichever cards are meant."""
    standard = DeclaredCards()
    found: dict[str, Any] = {
        name: card_set(getattr(cards, name), standard) for name in STANDARD_SETS
    }
    found["NO_CARDS"] = card_set(cards.NO_CARDS, None)
    return found | {name: _for_session(name) for name in LIST_FUNCTIONS}


def _for_session(name: str) -> Callable[..., Any]:
    @wraps(_STANDARD[name])
    def function(*given: Any, **named: Any) -> Any:
        declared = owner_of(given) or declared_here()
        found = _as_declared(name, declared)(*given, **named)
        if name == "each":
            return (card_set(card, declared) for card in found)
        return card_set(found, declared) if name in CARD_NAMES else found

    return function
