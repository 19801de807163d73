"""The optional turn clock: how long a person has left before a bot makes that play."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from ...engine.present.events import Json
from .table import NEXT_GAMES, Table

# The note that has a table's seconds for each play.
CLOCK = "clock"


@dataclass
class _Countdown:
    """One person's time for a play, or the longer wait for them to arrive."""

    play: object
    is_waiting: bool
    # As it was when the timer last stopped.
    seconds: float
    timer: asyncio.TimerHandle | None = None
    has_run_out: bool = False

    @property
    def left(self) -> float:
        if self.timer is None:
            return self.seconds
        return max(0, self.timer.when() - asyncio.get_running_loop().time())

    def run(self, on_time: Callable[[], None]) -> None:
        self.timer = self.timer or asyncio.get_running_loop().call_later(self.seconds, on_time)

    def stop(self) -> None:
        if self.timer:
            self.seconds = self.left
            self.timer.cancel()
            self.timer = None

    def describe(self) -> Json:
        left = round(self.left, 1)
        return (
            {"left": None, "starts_in": left}
            if self.is_waiting
            else {"left": left, "starts_in": None}
        )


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
        # By seat, for each person whom the table is waiting for.
        self._countdowns: dict[int, _Countdown] = {}

    def has_run_out(self, seat: int) -> bool:
        return seat in self._countdowns and self._countdowns[seat].has_run_out

    def reach(self, seats: Iterable[int], deal: int) -> bool:
        """Returns whether that is news."""
        deal = min(deal, self._table.deal)
        behind = [seat for seat in seats if self._reached[seat] < deal]
        for seat in behind:
            self._reached[seat] = deal
        return bool(behind)

    def follow(self, attended: bool) -> None:
        """Each play gets its time once. With no player there, a game must not play itself out."""
        table, seconds = self._table, self._table.notes.get(CLOCK) or 0
        earlier, self._countdowns = self._countdowns, {}
        for seat in table.awaited if seconds else ():
            if not table.occupants[seat].holder:
                continue
            play = table.number, table.details.turned, table.occupants[seat].name, seconds
            is_waiting = self._reached[seat] < table.deal
            kept = earlier.get(seat)
            if kept and (kept.play, kept.is_waiting) == (play, is_waiting):
                self._countdowns[seat] = earlier.pop(seat)
            else:
                allowed = self._seconds_to_arrive if is_waiting else seconds
                self._countdowns[seat] = _Countdown(play, is_waiting, allowed)
        for countdown in earlier.values():
            countdown.stop()
        for seat, countdown in self._countdowns.items():
            if attended:
                countdown.run(partial(self._run_out, seat))
            else:
                countdown.stop()

    def stop(self) -> None:
        for countdown in self._countdowns.values():
            countdown.stop()

    def describe(self) -> Json | None:
        table = self._table
        if not (seconds := table.notes.get(CLOCK)):
            return None
        running = {
            seat: countdown.describe()
            for seat, countdown in self._countdowns.items()
            if countdown.timer and not table.occupants[seat].standing_in
        }
        first = running.get(table.to_act) if table.to_act is not None else None
        return {
            "seconds": seconds,
            **(first or {"left": None, "starts_in": None}),
            "seconds_to_arrive": self._seconds_to_arrive,
            "running": [{"seat": seat, **times} for seat, times in running.items()],
            "missed": table.last_missed,
        }

    def _run_out(self, seat: int) -> None:
        countdown = self._countdowns[seat]
        if countdown.is_waiting:
            self.reach([seat], self._table.deal)
        else:
            countdown.has_run_out = True
        self._on_time()
