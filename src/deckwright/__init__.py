"""Deckwright: play, simulate and playtest card games."""

from importlib import import_module

# Importing `typing` would double the time in which Ctrl-C still prints a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .engine.api import Bot, Game, Result, Seat, load_record, new_bot, new_game
    from .environments import batched_env, env
    from .kit.errors import (
        DeckwrightError,
        IllegalMove,
        RecordError,
        RulesError,
        SetupError,
        UnreadableMove,
    )

__all__ = [
    "Bot",
    "DeckwrightError",
    "Game",
    "IllegalMove",
    "RecordError",
    "Result",
    "RulesError",
    "Seat",
    "SetupError",
    "UnreadableMove",
    "batched_env",
    "env",
    "load_record",
    "new_bot",
    "new_game",
]


def __getattr__(name: str) -> object:
    # Imported late, so that `deckwright --help` does not wait for the engine.
    if name not in __all__:
        raise AttributeError(f"module 'deckwright' has no attribute {name!r}")
    if name in ("batched_env", "env"):
        home = import_module("deckwright.environments")
    elif not hasattr(home := import_module("deckwright.kit.errors"), name):
        home = import_module("deckwright.engine.api")
    globals()[name] = found = getattr(home, name)
    return found


def __dir__() -> list[str]:
    return __all__
