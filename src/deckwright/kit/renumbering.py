"""Giving the cards in a game's variables other numbers, along with those in its zones."""

from collections import deque
from typing import Any, Final, final

from .cards import NO_CARDS, each, first
from .game import Game
from .numbering import Numbering
from .per_seat import PerSeat
from .readable import CARDS, KEYED, PLACED
from .variables import SCALARS, attributes_of
from .zones import SET

# A compiled build gives the name `int` another meaning.
WHOLE_NUMBER = type(0)  # noqa: UP003


def renumber_variables(game: Game, numbering: Numbering) -> None:
    """For a copy of a game, whose variables are its own."""
    kit = game.kit
    for part in kit.parts:
        part.renumber(numbering)
    if kit.card_variables:
        _Renumberer(game, numbering).attributes(game, kit.card_variables)


def follow_shown_cards(source: Game, copy: Game) -> None:
    """Renumber the variables of a copy whose zones show the same cards, as other copies of them."""
    numbering = Numbering(source.kit.table, source.kit.cards)
    for theirs, ours in zip(source.kit.zones, copy.kit.zones, strict=True):
        rest = ours.shown
        for card in each(theirs.shown if theirs.shape == SET else NO_CARDS):
            numbering.see(card, first(rest), NO_CARDS)
            rest ^= first(rest)
        for place in range(len(theirs.order)):
            if theirs.order[place] > 0 and theirs.order[place] & theirs.shown:
                numbering.see(theirs.order[place], ours.order[place], NO_CARDS)
    renumber_variables(copy, numbering)


def renumbered(game: Game, numbering: Numbering, value: Any, declared: Any) -> Any:
    """The same for one value, which is a copy of one of the game's."""
    return _Renumberer(game, numbering).value(value, declared)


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
            after = self.value(before, shape)
            if after is not before and after != before:
                if owner is self._game:
                    setattr(owner, name, after)
                else:
                    setter(owner, name, after)

    def value(self, value: Any, declared: Any) -> Any:
        if isinstance(value, SCALARS):
            if declared == CARDS and type(value) is WHOLE_NUMBER:
                return self._numbering.of(value)
            return value
        if isinstance(value, tuple):
            return self._tuple(value, declared)
        if isinstance(value, frozenset):
            return frozenset([self.value(item, _inside(declared)) for item in value])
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
        return make(type(value), [self.value(value[n], shapes[n]) for n in range(len(shapes))])

    def _change(self, value: Any, declared: Any) -> None:
        inside = _inside(declared)
        changed: Any = value
        if isinstance(value, dict):
            keys = declared[1] if _is_a(declared, KEYED) else None
            pairs = [(self.value(key, keys), self.value(value[key], inside)) for key in value]
            changed.clear()
            for key, item in pairs:
                changed[key] = item
        elif isinstance(value, set):
            items = [self.value(item, inside) for item in value]
            changed.clear()
            changed.update(items)
        elif isinstance(value, list | deque | PerSeat):
            for place, item in enumerate(list(changed)):
                changed[place] = self.value(item, inside)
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
