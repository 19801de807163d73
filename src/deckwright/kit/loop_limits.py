"""Stopping rules that would never return. The engine plants these calls in a game's code."""

from typing import final

from .errors import EndlessLoop

MOST_LAPS = 100_000
DEEPEST_RECURSION = 200


def lap(laps: int) -> int:
    """Count one more pass through a loop."""
    if laps >= MOST_LAPS:
        raise EndlessLoop(f"this loop seems endless: it has gone round {MOST_LAPS:,} times")
    return laps + 1


@final
class Recursion:
    """Compiled code has no limit of its own on recursion, and would crash."""

    def __init__(self) -> None:
        self._depth = 0

    def enter(self) -> None:
        if self._depth >= DEEPEST_RECURSION:
            raise EndlessLoop(f"this seems to call itself for ever: it is {self._depth} calls deep")
        self._depth += 1

    def leave(self) -> None:
        self._depth -= 1
