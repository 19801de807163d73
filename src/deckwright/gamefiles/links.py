"""Attributes that hold on to a variable, as `self.add = self.log.append` does.

Each deal replaces the variable with a copy, and such an attribute goes on using the original.
"""

import gc
from collections.abc import Iterator, MappingView
from functools import partial
from types import BuiltinMethodType, FunctionType, MethodType

from ..kit.game import Game
from ..kit.variables import SCALARS, frozen
from .variables import changed_attributes, everything_in, variables_of

WRAPPERS = (MethodType, BuiltinMethodType, MappingView)


class Link:
    def __init__(self, game: Game, holder: str, variable: str, part: object) -> None:
        self.holder = holder
        self._game, self._variable, self._part = game, variable, part
        self._at_first = frozen(part)

    def is_broken(self) -> bool:
        """Whether play has changed the original, or the copy."""
        copies = map(frozen, _parts_of(self._game, self._variable))
        return frozen(self._part) != self._at_first or self._at_first not in copies


def links_in(blank: Game, text: str) -> list[Link]:
    """`text` is the source of the rules. A variable that they assign afresh has no link."""
    variables = {
        id(part): name
        for name in variables_of(blank)
        if name not in changed_attributes(text)[0]
        for part in _parts_of(blank, name)
    }
    return [
        Link(blank, holder, variables[id(part)], part)
        for holder in sorted(blank.kit.fixed)
        for wrapper in everything_in([getattr(blank, holder)])
        for part in _wrapped(wrapper)
        if id(part) in variables and id(part) not in blank.kit.constants
    ]


def _parts_of(game: Game, variable: str) -> Iterator[object]:
    parts = everything_in([getattr(game, variable, None)], tuple(game.kit.modules))
    return (part for part in parts if not isinstance(part, (*SCALARS, Game)))


def _wrapped(thing: object) -> list[object]:
    if isinstance(thing, FunctionType):
        return [*gc.get_referents(*(thing.__closure__ or ())), *(thing.__defaults__ or ())]
    if isinstance(thing, partial):
        return [*_wrapped(thing.func), *thing.args, *thing.keywords.values()]
    return gc.get_referents(thing) if isinstance(thing, WRAPPERS) else []
