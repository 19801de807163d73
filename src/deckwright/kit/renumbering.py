"""Giving the cards in a game's variables other numbers, along with those in its zones."""

from collections import deque
from typing import Any, Final, final

from .game import Game, PerSeat
from .numbering import Numbering
from .readable import CARDS, KEYED, PLACED
from .variables import SCALARS, attributes_of

# A compiled build gives the name `int` another meaning.
WHOLE_NUMBER = type(0)  # noqa: UP003


def renumber_variables(game: Game, numbering: Numbering) -> None:
    """For a copy of a game, whose variables are its own."""
    kit = game.kit
    for part in kit.parts:
        part.renumber(numbering)
    if kit.card_variables:
        _Renumberer(game, numbering).attributes(game, kit.card_variables)


@final
class _Renumberer:
    """`declared` says where the cards are in a value, as `readable.py` describes."""

    def __init__(self, game: Game, numbering: Numbering) -> None:
        self._game: Final = game
        self._numbering: Final = numbering
        # What two variables share is changed only once.
        self._done: Final[dict[object, object]] = {}

    def attributes(self, owner: object, declared: dict[str, Any]) -> None:
        setter: Any = object.__setattr__
        for name, shape in declared.items():
            before = getattr(owner, name, None)
            after = self._value(before, shape)
            if after is not before and after != before:
                if owner is self._game:
                    setattr(owner, name, after)
                else:
                    setter(owner, name, after)

    def _value(self, value: Any, declared: Any) -> Any:
        if isinstance(value, SCALARS):
            if declared == CARDS and type(value) is WHOLE_NUMBER:
                return self._numbering.of(value)
            return value
        if isinstance(value, tuple):
            return self._tuple(value, declared)
        if isinstance(value, frozenset):
            return frozenset([self._value(item, _inside(declared)) for item in value])
        if id(value) not in self._done and id(value) not in self._game.kit.constants:
            self._done[id(value)] = value
            self._change(value, declared)
        return value

    def _tuple(self, value: Any, declared: Any) -> Any:
        shapes = [_inside(declared)] * len(value)
        if hasattr(value, "_fields"):
            shapes = [self._game.kit.card_fields.get(name) for name in value._fields]
        elif _is_a(declared, PLACED) and len(declared) == len(value) + 1:
            shapes = list(declared[1:])
        make: Any = tuple.__new__
        return make(type(value), [self._value(value[n], shapes[n]) for n in range(len(shapes))])

    def _change(self, value: Any, declared: Any) -> None:
        inside = _inside(declared)
        changed: Any = value
        if isinstance(value, dict):
            keys = declared[1] if _is_a(declared, KEYED) else None
            pairs = [(self._value(key, keys), self._value(value[key], inside)) for key in value]
            changed.clear()
            for key, item in pairs:
                changed[key] = item
        elif isinstance(value, set):
            items = [self._value(item, inside) for item in value]
            changed.clear()
            changed.update(items)
        elif isinstance(value, list | deque | PerSeat):
            for place, item in enumerate(list(changed)):
                changed[place] = self._value(item, inside)
        elif type(value).__module__ in self._game.kit.modules and value is not self._game:
            fields = self._game.kit.card_fields
            self.attributes(value, {name: fields.get(name) for name in attributes_of(value)})


def _is_a(declared: Any, kind: str) -> bool:
    return isinstance(declared, tuple) and declared[0] == kind


def _inside(declared: Any) -> Any:
    """What the items of a collection hold, or the values of a dictionary."""
    if not isinstance(declared, tuple) or (_is_a(declared, PLACED) and len(set(declared[1:])) != 1):
        return None
    return declared[-1]
