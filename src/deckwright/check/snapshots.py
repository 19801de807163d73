"""A game's state at one moment, inside the kit and outside it, in a form that compares."""

import random
import sys
from collections import deque
from dataclasses import dataclass
from enum import Enum
from types import ModuleType

from ..kit.game import Game, Part, PerSeat
from ..kit.rng import Rng
from ..kit.zones import Zone

DEEPEST = 5
# Subclasses of these never change either.
_PLAIN = (int, float, str, bytes, frozenset, Enum, type(None))


@dataclass(frozen=True)
class Moment:
    """`facts` are what every seat is told, each under its name in plain words."""

    layout: tuple[tuple[int, ...], ...]
    facts: dict[str, object]
    events: int
    turn: int
    unfinished: bool
    over: bool
    deal: int


def moment_of(game: Game) -> Moment:
    kit = game.kit
    facts: dict[str, object] = {f"self.{name}": getattr(game, name) for name in kit.variables}
    facts |= {f"the counter {each.name}": list(each.numbers) for each in kit.counters}
    for part in kit.parts:
        name = next((f"self.{name}" for name, value in vars(game).items() if value is part), "")
        for field, value in vars(part).items():
            if not field.startswith("_") and _is_plain(value):
                facts[f"{name or type(part).__name__}.{field}"] = value
    facts |= {"whose turn it is": game.turn, "whether the play goes on": kit.unfinished}
    layout = tuple((zone.held, zone.shown, *zone.order) for zone in kit.zones)
    deal = kit.deals.number if kit.deals else 1
    events = kit.journal.length()
    return Moment(layout, facts, events, game.turn, kit.unfinished, kit.over, deal)


def outside_state(game: Game) -> dict[str, object]:
    """All that the rules could change and the kit would not copy, by name."""
    copied = {*game.kit.variables, "turn", "kit"}
    state = {
        f"self.{name}": _frozen(value)
        for name, value in vars(game).items()
        if name not in copied or not _is_plain(value)
    }
    for owner in type(game).__mro__[: type(game).__mro__.index(Game)]:
        holders = {f"{owner.__name__}.": owner, "the global ": sys.modules[owner.__module__]}
        for prefix, holder in holders.items():
            for name, value in vars(holder).items():
                if not name.startswith("__") and not callable(value):
                    state[prefix + name] = _frozen(value)
    return state


def outside_chance() -> object:
    return random.getstate()


def _is_plain(value: object) -> bool:
    return all(map(_is_plain, value)) if isinstance(value, tuple) else isinstance(value, _PLAIN)


@dataclass(frozen=True)
class GeneratorState:
    state: object


def _frozen(value: object, depth: int = 0) -> object:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, Rng):
        return GeneratorState(value.state)
    if type(value) is random.Random:
        return GeneratorState(value.getstate())
    is_ours = isinstance(value, Zone | PerSeat | Part | Game | ModuleType)
    if is_ours or depth == DEEPEST or type(value).__module__.startswith("deckwright.kit"):
        return id(value)
    if isinstance(value, list | tuple | set | deque | bytearray):
        return [_frozen(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {key: _frozen(item, depth + 1) for key, item in value.items()}
    return _frozen(vars(value), depth + 1) if hasattr(value, "__dict__") else repr(value)
