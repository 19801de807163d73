"""The optional turn clock: how long a person has left before a bot makes that play."""

import asyncio
from collections.abc import Callable, Iterable

from ...engine.present.events import Json
from .table import NEXT_GAMES, Table

# The note that has a table's seconds for each play.
CLOCK = "clock"


class TurnClock:
    """A person who has not yet seen the deal in play gets a longer wait before their time starts.

    They may be reading the last deal's result, or not have come to the rematch yet.
    """

    def __init__(self, table: Table, seconds_to_arrive: float, on_time: Callable[[], None]) -> None:
        self._table = table
        self._seconds_to_arrive = seconds_to_arrive
        self._on_time = on_time
        # By seat: the latest deal that its person has come to.
        self._reached = [0 if table.details.origin in NEXT_GAMES else 1] * len(table.occupants)
        self._timed_play: object = None
        self._is_waiting = False
        # Seconds of the longer wait, or else of the play, when the timer last stopped.
        self._left: float = 0
        self._timer: asyncio.TimerHandle | None = None
        self.has_run_out = False

    def reach(self, seats: Iterable[int], deal: int) -> bool:
        """Returns whether that is news."""
        deal = min(deal, self._table.deal)
        behind = [seat for seat in seats if self._reached[seat] < deal]
        for seat in behind:
            self._reached[seat] = deal
        return bool(behind)

    def follow(self, attended: bool) -> None:
        """Each play gets its time once. With no player there, a game must not play itself out."""
        table = self._table
        seat, seconds = table.to_act, table.notes.get(CLOCK)
        play, is_waiting = None, False
        if seconds and seat is not None and table.occupants[seat].holder:
            play = table.number, table.details.turned, table.occupants[seat].name, seconds
            is_waiting = self._reached[seat] < table.deal
        if (play, is_waiting) != (self._timed_play, self._is_waiting):
            self.stop()
            self._timed_play, self._is_waiting, self.has_run_out = play, is_waiting, False
            self._left = self._seconds_to_arrive if is_waiting else seconds or 0
        if not attended:
            self.stop()
        elif play and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(self._left, self._run_out)

    def stop(self) -> None:
        if self._timer:
            self._left = self._seconds_left(self._timer)
            self._timer.cancel()
            self._timer = None

    def describe(self) -> Json | None:
        table = self._table
        seat, seconds = table.to_act, table.notes.get(CLOCK)
        if not seconds:
            return None
        left = None
        if self._timer and seat is not None and not table.occupants[seat].standing_in:
            left = round(self._seconds_left(self._timer), 1)
        return {
            "seconds": seconds,
            "left": None if self._is_waiting else left,
            "seconds_to_arrive": self._seconds_to_arrive,
            "starts_in": left if self._is_waiting else None,
            "missed": table.last_missed,
        }

    def _seconds_left(self, timer: asyncio.TimerHandle) -> float:
        return max(0, timer.when() - asyncio.get_running_loop().time())

    def _run_out(self) -> None:
        if self._is_waiting and self._table.to_act is not None:
            self.reach([self._table.to_act], self._table.deal)
        else:
            self.has_run_out = True
        self._on_time()
