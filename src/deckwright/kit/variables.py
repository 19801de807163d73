"""Copying and comparing a game's variables, whatever they hold."""

import math
from collections import defaultdict, deque
from collections.abc import Callable
from copy import copy, deepcopy
from enum import Enum
from types import ModuleType, SimpleNamespace
from typing import Any, Final, TypeVar, final

from .errors import RulesError
from .zones import Zone

T = TypeVar("T")

# Two games can share one of these. A compiled build gives the name `int` another meaning.
SCALARS = (type(0), type(None), str, float, Enum)  # noqa: UP003


@final
class Copier:
    """Copies the variables of the game `source` for the game `target`.

    What two of them share in the one game, they share in the other. A zone becomes the target's
    own. The objects at the top level of the rules stay as they are.
    """

    def __init__(self, source: Any, target: Any) -> None:
        self._source: Final = source
        self._target: Final = target
        self._copies: Final[dict[object, object]] = {}
        self._name: str = ""

    def variable(self, name: str, value: T) -> T:
        self._name = name
        copied: T = self._copy(value)
        return copied

    def _copy(self, value: Any) -> Any:
        if isinstance(value, SCALARS):
            return value
        known = self._copies.get(id(value))
        if known is not None:
            return known
        if type(value) is list:
            return self._list(value)
        if type(value) is dict:
            return self._fill_dictionary(value, {})
        if isinstance(value, tuple | frozenset):
            return self._tuple(value)
        if isinstance(value, Zone):
            return self._target.kit.zones[value.index]
        if isinstance(value, list | dict | set | deque):
            return self._collection(value)
        return self._other(value)

    def _list(self, value: list[object]) -> list[object]:
        twin = self._copies[id(value)] = value.copy()
        for place in range(len(twin)):
            if not isinstance(twin[place], SCALARS):
                twin[place] = self._copy(twin[place])
        return twin

    def _fill_dictionary(self, value: dict[object, object], twin: Any) -> Any:
        self._copies[id(value)] = twin
        for key, item in value.items():
            twin[self._copy(key)] = self._copy(item)
        return twin

    def _tuple(self, value: Any) -> Any:
        items = [self._copy(item) for item in value]
        if all(new is old for new, old in zip(items, value, strict=True)):
            return value
        return frozenset(items) if isinstance(value, frozenset) else _like(value, items)

    def _collection(self, value: Any) -> Any:
        """A set, a deque, or a kind of list or dictionary such as a Counter."""
        twin = self._copies[id(value)] = value.copy() if type(value) is set else copy(value)
        if isinstance(value, dict):
            twin.clear()
            self._fill_dictionary(value, twin)
        elif not all(isinstance(item, SCALARS) for item in value):
            twin.clear()
            fill = getattr(twin, "update" if isinstance(value, set) else "extend")
            fill([self._copy(item) for item in value])
        # A class of the game's own may extend a collection, and have attributes too.
        is_own = type(value).__module__ in self._target.kit.modules
        return self._fill_attributes(value, twin) if is_own else twin

    def _other(self, value: Any) -> Any:
        for ours, theirs in zip(_parts(self._source), _parts(self._target), strict=True):
            if value is ours:
                return theirs
        kind: Any = type(value)
        kit = self._target.kit
        if id(value) in kit.constants or is_declaration(value) or kind is object:
            return value
        if callable(value):
            owner = getattr(value, "__self__", None)
            if owner is not None and not isinstance(owner, ModuleType):
                return getattr(self._copy(owner), value.__name__)
            # A function that was made within another may hold on to the game that made it.
            if "<" not in getattr(value, "__qualname__", "<"):
                return value
        elif kind.__module__ in kit.modules or kind is SimpleNamespace:
            return self._fill_attributes(value, kind.__new__(kind))
        elif kind.__hash__ is None:
            twin = self._copies[id(value)] = deepcopy(value)
            return twin
        elif kind.__hash__ is not object.__hash__:
            # By Python's convention, what is hashed by its contents never changes.
            return value
        what = "function" if callable(value) else kind.__name__
        raise RulesError(f"self.{self._name} holds a {what}, which cannot be copied for the bots")

    def _fill_attributes(self, value: Any, twin: Any) -> Any:
        self._copies[id(value)] = twin
        setter: Any = object.__setattr__
        for name, item in attributes_of(value).items():
            setter(twin, name, self._copy(item))
        return twin


def _like(value: Any, items: list[object]) -> object:
    """A tuple of the same class, which may be a named one."""
    make: Any = tuple.__new__
    return make(type(value), items)


def _parts(game: Any) -> list[object]:
    return [game, *game.kit.counters, *game.kit.parts]


def is_from_kit(value: object) -> bool:
    """True of the objects of every compiled copy of the kit too."""
    return type(value).__module__.rpartition(".")[0].endswith(".kit")


def is_declaration(value: object) -> bool:
    """Such as an option or a `Values`. The rules cannot change one, as they can an `Rng`."""
    return is_from_kit(value) and type(value).__name__ != "Rng"


def attributes_of(thing: Any) -> dict[str, object]:
    """Like `vars`, and also for a compiled object or one with slots."""
    found: dict[str, object] = dict(getattr(thing, "__dict__", {}))
    for kind in type(thing).__mro__:
        for name in (*getattr(kind, "__mypyc_attrs__", ()), *getattr(kind, "__slots__", ())):
            if name not in ("__dict__", "__weakref__") and hasattr(thing, name):
                found[name] = getattr(thing, name)
    return found


def frozen(value: object, describe: Callable[[Any], object] | None = None) -> object:
    """What a value holds now, in a form that can be hashed and that later changes leave alone.

    Collections become tuples and frozensets. `describe` gives the contents of any other object.
    """
    if isinstance(value, SCALARS):
        return _comparable(value)
    return _frozen(value, describe or _contents, [])


def _comparable(scalar: object) -> object:
    """Not-a-number differs from itself, and so would always seem to have changed."""
    return "nan" if isinstance(scalar, float) and math.isnan(scalar) else scalar


def _frozen(value: Any, describe: Callable[[Any], object], within: list[object]) -> object:
    if isinstance(value, SCALARS):
        return _comparable(value)
    if any(outer is value for outer in within):
        return "itself"
    within = [*within, value]
    if isinstance(value, dict):
        return tuple([_frozen(pair, describe, within) for pair in _entries(value)])
    if isinstance(value, set | frozenset):
        return frozenset([_frozen(item, describe, within) for item in value])
    if isinstance(value, list | tuple | deque):
        return tuple([_frozen(item, describe, within) for item in value])
    return _frozen(describe(value), describe, within)


def _entries(value: Any) -> list[object]:
    """Without those that a `defaultdict` gains merely by being read."""
    if isinstance(value, defaultdict) and value.default_factory is not None:
        default = value.default_factory()
        return [pair for pair in value.items() if pair[1] != default]
    return list(value.items())


def _contents(thing: Any) -> object:
    if is_from_kit(thing) or hasattr(thing, "kit"):
        return type(thing).__name__, getattr(thing, "name", ""), getattr(thing, "owner", -1)
    if callable(thing):
        return getattr(thing, "__name__", "a function")
    attributes = attributes_of(thing)
    if attributes:
        return attributes
    # Python's usual text for an object gives its address, which differs in every copy.
    text = repr(thing)
    return type(thing).__name__ if " at 0x" in text else text
