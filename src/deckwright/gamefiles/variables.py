"""Which of a game's attributes are variables, and so are copied, and which stay as they are."""

import ast
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from types import ModuleType
from typing import Any

from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.variables import SCALARS, Copier, attributes_of, is_from_kit
from .card_types import CardTypes

COLLECTIONS = (list, tuple, set, frozenset, deque, dict)
CHANGING_METHODS = (
    *("append", "appendleft", "extend", "insert", "add", "update", "setdefault"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "reverse", "rotate", "sort"),
)


def variables_of(game: Game) -> list[str]:
    """The variables that an interpreted game has now. It may gain more as it is played."""
    defaults = [
        name
        for owner in own_classes(game)
        for name, value in vars(owner).items()
        if isinstance(value, SCALARS) and not name.startswith("__") and not name.isupper()
    ]
    return [
        name
        for name in dict.fromkeys([*defaults, *vars(game)])
        if name not in (*game.kit.fixed, "seats", "turn") and not is_cached(game, name)
    ]


def is_cached(thing: object, attribute: str) -> bool:
    return isinstance(getattr(type(thing), attribute, None), cached_property)


def own_classes(game: Game) -> Sequence[type]:
    """The game's class and its bases, without the kit's."""
    return type(game).__mro__[: type(game).__mro__.index(Game)]


def fixed_attributes(blank: Game, rules: object, text: str) -> frozenset[str]:
    """What need not be copied, such as the list of hands, and what cannot be.

    `text` is the source of the rules. Should one of these change after all, no figures are given.
    """
    (assigned, edited), fixed = changed_attributes(text), {"kit", "deck"}
    for name, value in vars(blank).items():
        if name in fixed or isinstance(value, SCALARS):
            continue
        is_idle = value is rules or not any(map(_is_data, everything_in([value])))
        is_changed = name in assigned or (name in edited and isinstance(value, COLLECTIONS))
        if (is_idle and not is_changed) or not can_be_copied(blank, value):
            fixed.add(name)
    return frozenset(fixed)


def _is_data(value: object) -> bool:
    if isinstance(value, COLLECTIONS):
        return not value
    return not is_from_kit(value) and not isinstance(value, Game) and not callable(value)


def can_be_copied(game: Game, value: object) -> bool:
    try:
        Copier(game, game).variable("", value)
    except (RulesError, TypeError):
        return False
    return True


def everything_in(values: Iterable[Any], modules: Sequence[str] = ()) -> Iterator[object]:
    """These and all that they hold. With `modules`, also keys and their objects' attributes."""
    waiting, seen = list(values), {}
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen[id(value)] = value
        yield value
        if isinstance(value, dict):
            waiting += [*value, *value.values()] if modules else value.values()
        elif isinstance(value, COLLECTIONS):
            waiting += value
        elif isinstance(value, Game):
            continue
        elif (value if isinstance(value, type) else type(value)).__module__ in modules:
            waiting += attributes_of(value).values()


def constants_of(modules: Sequence[ModuleType]) -> dict[object, object]:
    """The objects that these modules hold, by id. Rules may compare them with `is`."""
    top_level = [
        value
        for module in modules
        for name, value in vars(module).items()
        if not name.startswith("__")
    ]
    return {
        id(value): value
        for value in everything_in(top_level, [module.__name__ for module in modules])
        if not isinstance(value, SCALARS + COLLECTIONS)
    }


def card_variables(text: str) -> dict[str, int]:
    """The variables that the rules' source declares to hold sets of cards, and at what depth."""
    return CardTypes(ast.parse(text)).card_attributes


@lru_cache(maxsize=64)
def changed_attributes(text: str) -> tuple[set[str], set[str]]:
    """The attributes that this code assigns outside `__init__`, and those that it edits."""
    assigned, edited = set(), set()
    for function in ast.walk(ast.parse(text)):
        if not isinstance(function, ast.FunctionDef) or function.name == "__init__":
            continue
        for node in ast.walk(function):
            match node:
                case ast.Attribute(attr=name, ctx=ast.Store() | ast.Del()):
                    assigned.add(name)
                case ast.Subscript(value=ast.Attribute(attr=name), ctx=ast.Store() | ast.Del()):
                    edited.add(name)
                case ast.Attribute(value=ast.Attribute(attr=name), attr=method):
                    if method in CHANGING_METHODS:
                        edited.add(name)
    return assigned, edited
