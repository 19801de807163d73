"""A table in use: it tells its clients of every change, and makes the moves that no person does."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Raw
from msgspec.json import decode

from ...engine.present.events import Json
from ...engine.present.shapes import View
from ...engine.records.record_format import STAND_IN
from ...kit.errors import DeckwrightError, GameTooLong, RulesError
from ..analysis.bot_jobs import bot_play
from ..encoding import encode
from ..limits import Limits, Refusal
from ..storage.store import AWAY, LATE
from . import states
from .archive import Archive
from .bot_workers import BotWorkers
from .client import Client
from .clock import TurnClock
from .hooks import Hooks
from .series import Series
from .table import Table

# Seconds between moves that no person makes.
PAUSES = {"slow": 2.0, "normal": 1.1, "fast": 0.5, "instant": 0.02}
FINALE_PAUSES = 2
DEAL_PAUSES = 4
RETRY_SECONDS = 3
LONGEST_RETRY_SECONDS = 60
FAULT = "the game's code or its bot ran into a fault; the server's console has the details"

log = logging.getLogger("deckwright.table")


class _Planned(NamedTuple):
    """A play that no person makes. `bot` had the seat when it was thought of."""

    seat: int
    bot: str | None
    steps: list[str]
    stand_in: str | None = None


class Room:
    def __init__(
        self,
        table: Table,
        workers: BotWorkers,
        archive: Archive,
        hooks: Sequence[Hooks],
        limits: Limits,
        on_idle: Callable[["Room"], None],
        in_series: Callable[[Series], list["Room"]],
    ) -> None:
        self.table = table
        self.clients: list[Client] = []
        self.hooks = hooks
        self._public = [each for each in hooks if type(each).public is not Hooks.public]
        self._private = [each for each in hooks if type(each).private is not Hooks.private]
        self._workers = workers
        self._archive = archive
        self._on_idle = on_idle
        self._in_series = in_series
        self._running: asyncio.Task[None] | None = None
        self._trouble: str | None = None
        self.clock = TurnClock(table, limits.seconds_to_arrive, self._on_time)
        self._arrival = asyncio.Event()

    @property
    def is_idle(self) -> bool:
        return not self.clients and self._running is None

    @property
    def players(self) -> list[Client]:
        return [client for client in self.clients if self.table.seats_of(client.holder)]

    @property
    def series_rooms(self) -> list["Room"]:
        """This room, and those of the other tables in its series that are open."""
        return self._in_series(self.table.series)

    def enter(self, client: Client) -> None:
        self._show_to_seat(client)
        self.clients.append(client)
        self._arrival.set()
        self.table.game.start_compiling()
        self.refresh()
        self.wake()

    def leave(self, client: Client) -> None:
        self.clients.remove(client)
        self.refresh()
        self._release_if_idle()

    def reseat(self) -> None:
        """After a seat has changed hands, each client sees only what it still may."""
        for client in self.clients:
            if self.table.seats_of(client.holder) != client.seats:
                self._show_to_seat(client)
        self.changed()

    def _show_to_seat(self, client: Client) -> None:
        client.seats, client.since = self.table.seats_of(client.holder), 0
        self.clock.reach(client.seats, deal=1)
        # A shared device shows nobody's hand until one of its players asks.
        client.seat = client.seats[0] if len(client.seats) == 1 else None

    def close(self) -> None:
        self.clock.stop()
        if self._running:
            self._running.cancel()
        for client in self.clients:
            client.close()

    def changed(self) -> None:
        self.broadcast()
        self.wake()

    def _on_time(self) -> None:
        self.refresh()
        self.wake()

    def wake(self) -> None:
        if self._running is None:
            self._running = asyncio.create_task(self._run())

    def broadcast(self) -> None:
        described, viewing = self._describe(), states.Viewing(self.table)
        for client in self.clients:
            self._update(client, described, viewing)

    def refresh(self) -> None:
        """The game has not changed, so those who have a view of it need no new one worked out."""
        described, viewing = self._describe(), states.Viewing(self.table)
        for client in self.clients:
            if client.view is None:
                self._update(client, described, viewing)
            else:
                view = decode(client.view) | {"events": [], "log": []}
                self._send(client, described, view | {"sheet": view["sheet"] and []})

    def update(self, client: Client) -> None:
        self._update(client, self._describe(), states.Viewing(self.table))

    def update_seat(self, seat: int) -> None:
        """Of a change of mind, nobody else is told anything."""
        for client in self.clients:
            if client.seat == seat:
                self.update(client)

    def _update(self, client: Client, described: Raw, viewing: states.Viewing) -> None:
        try:
            view = viewing.view_for(client)
        except RulesError as error:
            log.error("Table %s cannot be shown: %s", self.table.id, error)
            client.send({"type": "refused", "code": "fault", "reason": FAULT, "fatal": True})
            client.close()
            return
        self._send(client, described, view)

    def _send(self, client: Client, described: Raw, view: View | None) -> None:
        table, since = self.table, client.since
        client.since = view["event_count"] if view else 0
        client.view = Raw(encode(view)) if view else None
        you: Json = {
            "seats": table.seats_of(client.holder),
            "seat": client.seat,
            "host": client.holder == table.details.host,
        }
        for hooks in self._private:
            you |= hooks.private(table, client)
        client.send(
            {
                "type": "state",
                "number": table.told_number,
                "table": described,
                "you": you,
                "since": since,
                "view": client.view,
            }
        )

    def view_for(self, client: Client) -> View | None:
        return states.Viewing(self.table).view_for(client)

    def _describe(self) -> Raw:
        self.clock.follow(attended=bool(self.players))
        present = [client.holder for client in self.clients]
        watching = sum(not self.table.seats_of(holder) for holder in present)
        extra: Json = {"watching": watching, "trouble": self._trouble}
        extra["clock"] = self.clock.describe()
        for hooks in self._public:
            extra |= hooks.public(self.table)
        return Raw(encode(states.describe(self.table, present) | extra))

    async def _run(self) -> None:
        retry = RETRY_SECONDS
        while True:
            try:
                if not await self._advance_within_limit():
                    break
            except DeckwrightError as error:
                self._report(error)
                if not self.clients:
                    break
                await asyncio.sleep(retry)
                retry = min(2 * retry, LONGEST_RETRY_SECONDS)
        self._running = None
        self._release_if_idle()

    async def _advance_within_limit(self) -> bool:
        try:
            return await self._advance()
        except GameTooLong:
            self.table.stop()
            self.broadcast()
            return True

    async def _advance(self) -> bool:
        """Do one thing that needs no person. Returns whether to look for another."""
        table = self.table
        if not table.awaited:
            if table.phase == "finished":
                await self._archive.keep(table)
            self._clear_trouble()
            return False
        if any(hooks.holds(table) for hooks in self.hooks):
            return False
        clock = asyncio.get_running_loop().time
        before, planned = (table.number, table.details.turned), []
        due = clock() + self._pause() * (FINALE_PAUSES if table.phase == "finale" else 1)
        for seat in table.awaited:
            bot = self._bot_for(seat)
            if table.phase == "finale":
                planned += [_Planned(seat, bot, [])] if bot else []
            elif steps := table.forced_play(seat):
                planned.append(_Planned(seat, bot, steps))
            elif bot:
                stand_in, thought = self._why_stand_in(seat), await self._bot_play(seat, bot)
                if thought is None or before != (table.number, table.details.turned):
                    return True
                planned.append(_Planned(seat, bot, thought, stand_in))
        if not planned:
            self._clear_trouble()
            return False
        # The bots of a round choose at the same moment, however long each of them has thought.
        await asyncio.sleep(due - clock())
        if before == (table.number, table.details.turned):
            self._act(planned)
        return True

    def _bot_for(self, seat: int) -> str | None:
        return STAND_IN if self.clock.has_run_out(seat) else self.table.occupants[seat].played_by

    async def _bot_play(self, seat: int, bot: str) -> list[str] | None:
        """None if it is to be asked again, now that somebody is waiting for it."""
        table = self.table
        usual = partial(bot_play, name=table.bot(bot), seed=table.occupants[seat].seed)
        way = next(filter(None, (hooks.bot_play(table, seat) for hooks in self.hooks)), usual)
        if isinstance(way, list):
            return way
        if self.clients:
            return await self._workers.for_people(way, table.snapshot(seat), bool(self.players))
        self._arrival.clear()
        snapshot = table.snapshot(seat)
        return await self._workers.for_nobody(way, snapshot, self._pause(), self._arrival)

    def _why_stand_in(self, seat: int) -> str | None:
        """None if the bot is playing a seat of its own."""
        occupant = self.table.occupants[seat]
        if occupant.standing_in or self.table.misses_bot(seat):
            return AWAY
        return None if occupant.bot else LATE

    def _act(self, planned: list[_Planned]) -> None:
        table = self.table
        # Meanwhile a person may have chosen, or taken their seat back.
        due = [p for p in planned if p.seat in table.awaited and p.bot == self._bot_for(p.seat)]
        for seat, _, steps, stand_in in due:
            if table.phase == "finale":
                table.amend(turned=table.details.turned + 1)
            else:
                table.play(seat, steps, stand_in)
        if due:
            self._trouble = None
            self.broadcast()

    def _pause(self) -> float:
        """The table goes at the pace of its slowest player, and rests on each deal's result."""
        speeds = [client.speed for client in self.players or self.clients] or ["normal"]
        return max(PAUSES[speed] for speed in speeds) * (
            DEAL_PAUSES if self.table.dealt_again else 1
        )

    def _report(self, error: DeckwrightError) -> None:
        log.error("Table %s cannot go on: %s", self.table.id, error)
        # A fault in a game's code can name hidden cards, so only the console gets its text.
        is_storage = isinstance(error, Refusal) and error.code == "storage"
        self._trouble = str(error) if is_storage else FAULT
        self.broadcast()

    def _clear_trouble(self) -> None:
        if self._trouble:
            self._trouble = None
            self.broadcast()

    def _release_if_idle(self) -> None:
        if self.is_idle:
            self._on_idle(self)
