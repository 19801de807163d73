"""State that the kit does not copy, such as a global, in a form that shows when it has changed.

A change would carry over to the next game, and from a bot's imagined games to the real one.
"""

import inspect
import itertools
import pickle
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from types import CellType, FunctionType, ModuleType
from typing import Any

from ..kit.game import Game
from ..kit.variables import attributes_of, frozen, is_declaration, is_from_kit
from .variables import constants_of, is_cached

# In a compiled game, the default arguments that could change, by name.
DEFAULTS = "_DEFAULT_ARGUMENTS"

_CHANCE = "a generator of random numbers"

Snapshot = dict[str, object]


class Cause(Enum):
    STATE = "the value of {} changes during play, and the kit cannot copy it"
    OBJECT = "{} holds an object that the kit cannot copy"
    LINK = "{} holds on to a variable that changes, and the kit cannot copy that link"
    CHANCE = "the rules draw random numbers from {}"
    UNKNOWN = "{} differs when a game is played again with the same deck and moves"


@dataclass(frozen=True)
class StateChange:
    name: str
    cause: Cause

    @property
    def explanation(self) -> str:
        return self.cause.value.format(self.name)


def first_change(before: Snapshot, after: Snapshot) -> StateChange | None:
    for name in {**after, **before}:
        if (now := after.get(name, ...)) != before.get(name, ...):
            is_chance = isinstance(now, tuple) and now[:1] == (_CHANCE,)
            return StateChange(name, Cause.CHANCE if is_chance else Cause.STATE)
    return None


def shared_chance() -> Snapshot:
    return {"Python's random module": (_CHANCE, random.getstate())}


def default_argument(parameter: str, function: str) -> str:
    return f"the default argument {parameter} of {function}()"


class RulesModules:
    """The module of a game's rules, and those that it imports from beside it. Made once loaded."""

    def __init__(self, modules: Sequence[ModuleType]) -> None:
        self._modules = modules
        self.names = frozenset(module.__name__ for module in modules)
        self.constants = constants_of(modules)
        self.state_when_loaded = self.state()

    def state(self) -> Snapshot:
        """What the globals hold now, and the modules' classes and functions."""
        found: dict[str, list[object]] = {}
        for module in self._modules:
            prefix = "" if module is self._modules[0] else f"{module.__name__}."
            for name, value in self._named_values(f"the global {prefix}", vars(module)):
                # The methods of two classes may have one name.
                found.setdefault(name, []).append(frozen(value, self._contents))
        return {name: each[0] if len(each) == 1 else tuple(each) for name, each in found.items()}

    def attributes(self, game: Game, names: frozenset[str]) -> Snapshot:
        """What these hold now. It is the same for two games whose rules have left them alone."""
        return {f"self.{n}": frozen(getattr(game, n, None), self._contents) for n in sorted(names)}

    def _named_values(self, prefix: str, holder: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
        for name, value in list(holder.items()):
            if isinstance(value, staticmethod | classmethod):
                value = value.__func__
            if name == DEFAULTS:
                yield from value.items()
            elif isinstance(value, FunctionType):
                if value.__module__ in self.names:
                    yield from _function_values(value)
            elif name.startswith("__") or inspect.isdatadescriptor(value):
                continue
            elif isinstance(value, type):
                if value.__module__ in self.names and prefix.startswith("the global"):
                    inner = f"the class attribute {value.__name__}."
                    yield from self._named_values(inner, _class_values(value))
            elif not callable(value) or type(value).__module__ in self.names:
                yield prefix + name, value

    def _contents(self, thing: Any) -> object:
        """For an object that is no collection."""
        kind = type(thing).__name__
        if isinstance(thing, ModuleType | type) or hasattr(type(thing), "copy_variables"):
            return kind
        if is_declaration(thing):
            # Zones come here too: the kit copies their cards, so only which zone it is matters.
            return kind, getattr(thing, "name", ""), getattr(thing, "owner", -1)
        if is_from_kit(thing):
            return _CHANCE, thing.state
        if isinstance(thing, FunctionType):
            return thing.__name__, _closed_over(thing) if thing.__module__ in self.names else {}
        if type(thing).__module__ in self.names:
            held = attributes_of(thing).items()
            return kind, {name: value for name, value in held if not is_cached(thing, name)}
        return _foreign_contents(thing)


def _foreign_contents(thing: Any) -> object:
    if inspect.isgenerator(thing):
        return inspect.getgeneratorstate(thing), inspect.getgeneratorlocals(thing)
    if callable(thing):
        return getattr(thing, "__name__", "")
    if isinstance(thing, itertools.count):
        return repr(thing)
    try:
        saved = pickle.dumps(thing).hex()
    except Exception:
        return type(thing).__name__
    return (_CHANCE, saved) if "random" in type(thing).__module__ else saved


def _class_values(owner: type) -> dict[str, Any]:
    # The enum module keeps caches of its own under names such as `_value2member_map_`.
    return {
        name: value
        for name, value in vars(owner).items()
        if isinstance(value, FunctionType) or not (name.startswith("_") and name.endswith("_"))
    }


def _function_values(function: FunctionType) -> Iterator[tuple[str, object]]:
    code, title = function.__code__, function.__name__
    positional = code.co_varnames[: code.co_argcount]
    defaults = zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False)
    for name, value in (*defaults, *(function.__kwdefaults__ or {}).items()):
        yield default_argument(name, title), value
    for name, value in vars(function).items():
        yield f"{title}.{name}", value
    for name, value in _closed_over(function).items():
        yield f"the variable {name} that {title}() keeps", value


def _closed_over(function: FunctionType) -> dict[str, object]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells if cell != CellType()}
