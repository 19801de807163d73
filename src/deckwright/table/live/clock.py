"""The optional turn clock: how long a person has left before a bot makes that play."""

import asyncio
from collections.abc import Callable

from ...engine.present.events import Json
from .table import Table

# The note that has a table's seconds for each play.
CLOCK = "clock"


class TurnClock:
    def __init__(self, table: Table, on_time: Callable[[], None]) -> None:
        self._table = table
        self._on_time = on_time
        self._timing: object = None
        self._timer: asyncio.TimerHandle | None = None
        self.has_run_out = False
        # The latest play that a bot made for want of time.
        self.missed: Json | None = None

    def follow(self, attended: bool) -> None:
        """Start afresh at each play. With no player there, a game must not play itself out."""
        table = self._table
        seat, seconds = table.to_act, table.notes.get(CLOCK)
        occupant = None if seat is None else table.occupants[seat]
        timing = None
        if seconds and attended and occupant and occupant.holder and not occupant.played_by:
            timing = table.number, table.details.turned, seconds
        if timing == self._timing:
            return
        self.stop()
        self._timing = timing
        if timing:
            self._timer = asyncio.get_running_loop().call_later(timing[-1], self._run_out)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timing, self._timer, self.has_run_out = None, None, False

    def describe(self) -> Json | None:
        seconds = self._table.notes.get(CLOCK)
        if not seconds:
            return None
        now = asyncio.get_running_loop().time()
        left = round(max(0, self._timer.when() - now), 1) if self._timer else None
        return {"seconds": seconds, "left": left, "missed": self.missed}

    def _run_out(self) -> None:
        self.has_run_out = True
        self._on_time()
