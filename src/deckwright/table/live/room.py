"""A table in use: it tells its clients of every change, and makes the moves that no person does."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial

from ...engine.present.events import Json
from ...engine.present.shapes import View
from ...jobs.supervisor import Supervisor
from ...kit.errors import DeckwrightError, RulesError
from ..analysis.bot_jobs import ask, bot_play
from ..limits import Refusal
from . import states
from .archive import Archive
from .client import Client
from .hooks import Hooks
from .table import Table

# Seconds between moves that no person makes.
PAUSES = {"slow": 2.0, "normal": 1.1, "fast": 0.5, "instant": 0.02}
FINALE_PAUSES = 2
DEAL_PAUSES = 4
RETRY_SECONDS = 3
LONGEST_RETRY_SECONDS = 60
FAULT = "the game's code or its bot ran into a fault; the server's console has the details"

log = logging.getLogger("deckwright.table")


class Room:
    def __init__(
        self,
        table: Table,
        workers: Supervisor,
        archive: Archive,
        hooks: Sequence[Hooks],
        on_idle: Callable[["Room"], None],
    ) -> None:
        self.table = table
        self.clients: list[Client] = []
        self.hooks = hooks
        self._workers = workers
        self._archive = archive
        self._on_idle = on_idle
        self._running: asyncio.Task[None] | None = None
        self._trouble: str | None = None

    @property
    def is_idle(self) -> bool:
        return not self.clients and self._running is None

    def enter(self, client: Client) -> None:
        seats = self.table.seats_of(client.holder)
        # A shared device shows nobody's hand until one of its players asks.
        client.seat = seats[0] if len(seats) == 1 else None
        self.clients.append(client)
        self.table.game.start_compiling()
        self._tell_of_presence()
        self.wake()

    def leave(self, client: Client) -> None:
        self.clients.remove(client)
        self._tell_of_presence()
        self._release_if_idle()

    def close(self) -> None:
        if self._running:
            self._running.cancel()
        for client in self.clients:
            client.close()

    def changed(self) -> None:
        self.broadcast()
        self.wake()

    def wake(self) -> None:
        if self._running is None:
            self._running = asyncio.create_task(self._run())

    def broadcast(self) -> None:
        described = self._describe()
        for client in self.clients:
            self.update(client, described)

    def _tell_of_presence(self) -> None:
        """The game has not changed, so those who have a view of it need no new one worked out."""
        described = self._describe()
        for client in self.clients:
            if client.view is None:
                self.update(client, described)
            else:
                self._send(client, described, client.view | {"events": [], "log": []})

    def update(self, client: Client, described: Json | None = None) -> None:
        try:
            view = self.view_for(client)
        except RulesError as error:
            log.error("Table %s cannot be shown: %s", self.table.id, error)
            client.send({"type": "refused", "code": "fault", "reason": FAULT, "fatal": True})
            client.close()
            return
        self._send(client, described or self._describe(), view)

    def _send(self, client: Client, described: Json, view: View | None) -> None:
        table, since = self.table, client.since
        client.since = view["event_count"] if view else 0
        client.view = view
        you: Json = {
            "seats": table.seats_of(client.holder),
            "seat": client.seat,
            "host": client.holder == table.details.host,
        }
        for hooks in self.hooks:
            you |= hooks.private(table, client)
        client.send(
            {
                "type": "state",
                "number": table.number,
                "table": described,
                "you": you,
                "since": since,
                "view": view,
            }
        )

    def view_for(self, client: Client) -> View | None:
        alone = len(self.table.seats_of(client.holder)) == 1
        return states.view_for(self.table, client.seat, client.since, as_you=alone)

    def _describe(self) -> Json:
        present = [client.holder for client in self.clients]
        watching = sum(not self.table.seats_of(holder) for holder in present)
        extra: Json = {"watching": watching, "trouble": self._trouble}
        for hooks in self.hooks:
            extra |= hooks.public(self.table)
        return states.describe(self.table, present) | extra

    async def _run(self) -> None:
        retry = RETRY_SECONDS
        while True:
            try:
                if not await self._advance():
                    break
            except DeckwrightError as error:
                self._report(error)
                if not self.clients:
                    break
                await asyncio.sleep(retry)
                retry = min(2 * retry, LONGEST_RETRY_SECONDS)
        self._running = None
        self._release_if_idle()

    async def _advance(self) -> bool:
        """Do one thing that needs no person. Returns whether to look for another."""
        table = self.table
        seat = table.to_act
        if seat is None:
            if table.phase == "finished":
                await self._archive.keep(table)
            self._clear_trouble()
            return False
        if any(hooks.holds(table) for hooks in self.hooks):
            return False
        bot = table.occupants[seat].played_by
        before = table.number, table.details.turned, bot
        steps: list[str] = []
        if table.phase == "finale" and bot:
            await asyncio.sleep(FINALE_PAUSES * self._pause())
        elif table.phase == "playing" and (steps := table.forced_play()):
            await asyncio.sleep(self._pause())
        elif bot:
            steps = await self._bot_play(seat, bot)
        else:
            self._clear_trouble()
            return False
        if before == (table.number, table.details.turned, table.occupants[seat].played_by):
            self._act(seat, steps)
        return True

    async def _bot_play(self, seat: int, bot: str) -> list[str]:
        clock = asyncio.get_running_loop().time
        due = clock() + self._pause()
        table = self.table
        usual = partial(bot_play, kind=bot, seed=table.occupants[seat].seed)
        way = next(filter(None, (hooks.bot_play(table, seat) for hooks in self.hooks)), usual)
        steps = way if isinstance(way, list) else await ask(self._workers, way, table.snapshot())
        await asyncio.sleep(due - clock())
        return steps

    def _act(self, seat: int, steps: list[str]) -> None:
        table, occupant = self.table, self.table.occupants[seat]
        if table.phase == "finale":
            table.amend(turned=table.details.turned + 1)
        else:
            if occupant.standing_in and not occupant.stood_in:
                table.amend_occupant(seat, stood_in=True)
            table.play(steps)
        self._trouble = None
        self.broadcast()

    def _pause(self) -> float:
        """The table goes at the pace of its slowest player, and rests on each deal's result."""
        seated = [client for client in self.clients if self.table.seats_of(client.holder)]
        speeds = [client.speed for client in seated or self.clients] or ["normal"]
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
