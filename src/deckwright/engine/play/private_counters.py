"""Keeping a counter off the screens of those who do not see it. Bots read it as any other."""

from collections.abc import Callable
from typing import TypeVar

from ...kit.game import Game
from ...kit.journal import REFEREE, SPECTATOR

T = TypeVar("T")


def unless_private(game: Game, viewer: int | None, work_out: Callable[[], T]) -> T | None:
    """What a game or its look works out for a screen, or None if that read a number kept from it.

    A viewer of None is a spectator.
    """
    kit = game.kit
    if _sees_all(game, viewer):
        return work_out()
    bit = 1 << (SPECTATOR if viewer is None else viewer)
    kit.watch_counters()
    try:
        found = work_out()
    except Exception:
        # Failing for some numbers and not for others would tell of them too.
        if kit.reads_seen_by() & bit:
            raise
        return None
    return found if kit.reads_seen_by() & bit else None


def counters_seen(game: Game, viewer: int) -> dict[str, list[int | None]]:
    sees_all = _sees_all(game, viewer)
    return {
        counter.name: list(counter.numbers) if sees_all else counter.as_seen(viewer)
        for counter in game.kit.counters
        if counter.shown
    }


def hides_a_number(game: Game, viewer: int) -> bool:
    counters = () if _sees_all(game, viewer) else game.kit.counters
    return any(None in counter.as_seen(viewer) for counter in counters)


def zero_private(outline: Game, viewer: int) -> None:
    for counter in () if _sees_all(outline, viewer) else outline.kit.counters:
        for seat, number in enumerate(counter.as_seen(viewer)):
            counter.numbers[seat] = number or 0


def _sees_all(game: Game, viewer: int | None) -> bool:
    return not game.kit.has_private_counters or game.kit.over or viewer == REFEREE
