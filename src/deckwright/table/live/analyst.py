"""Hints, replays and reviews: work that people ask for, and so must be rationed."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Coroutine
from dataclasses import asdict
from typing import Any

from ...engine.present.events import Json
from ...jobs.supervisor import Job
from ...kit.errors import DeckwrightError, IllegalMove
from ..analysis.bot_jobs import Snapshot, answer_to, ask, bot_workers, hint, packed_replay
from ..analysis.review import review
from ..limits import Allowance, Limits, Refusal
from ..requests import Hint
from .archive import Archive
from .client import Client
from .room import FAULT, Room
from .table import Table

REMEMBERED_REVIEWS = 200
SECONDS_TO_WAIT = 2

log = logging.getLogger("deckwright.table")


class Analyst:
    """Has workers of its own, so that no amount of analysis holds up a bot's move."""

    def __init__(self, limits: Limits, archive: Archive) -> None:
        self._archive = archive
        self._limits = limits
        self._allowance = Allowance(limits.analyses, "hints and reviews")
        self._quick = bot_workers(1, limits.seconds_to_think)
        self._slow = bot_workers(1, limits.seconds_to_review)
        self._quick_jobs: set[asyncio.Task[Any]] = set()
        self._reviews: OrderedDict[tuple[str, bool], Job[Json]] = OrderedDict()

    def send_hint(self, room: Room, client: Client, seat: int, asked: Hint) -> None:
        table = room.table
        with table.trying(seat, asked.steps) as play:
            if play:
                raise IllegalMove("that play is already complete")
        self._admit_quick(client.address)
        plan = next(filter(None, (hooks.called_plan(table) for hooks in room.hooks)), None)
        self._start_quick(self._hint(table.snapshot(seat), asked, client, seat, plan))

    async def replay(self, table: Table, address: str, you: int | None = None) -> bytes:
        self._admit_quick(address)
        job = self._start_quick(ask(self._quick, packed_replay, self._finished(table), you))
        return bytes(await job)

    async def review(self, table: Table, address: str) -> Json:
        """Waits only a moment, since a proxy cuts off a request that stays silent for long."""
        key, job = self._review_job(table, address)
        # One that everybody has given up on goes behind those that are waited for.
        job.priority += 1
        # Awaiting the job itself would cancel it for all, as soon as one gave up.
        finished, loop = asyncio.Event(), asyncio.get_running_loop()
        job.add_done_callback(lambda _: loop.call_soon_threadsafe(finished.set))
        try:
            await asyncio.wait_for(finished.wait(), SECONDS_TO_WAIT)
            return {"done": 1, "review": await answer_to(job)}
        except TimeoutError:
            return {"done": round(job.progress or 0, 2), "review": None}
        except Refusal:
            self._reviews.pop(key, None)
            raise
        finally:
            job.priority -= 1

    def stop(self) -> None:
        for job in self._quick_jobs:
            job.cancel()
        self._quick.close()
        self._slow.close()

    def _finished(self, table: Table) -> Snapshot:
        return Snapshot(table.game.source, table.game.is_compiled, self._archive.record(table))

    def _review_job(self, table: Table, address: str) -> tuple[tuple[str, bool], Job[Json]]:
        key = table.id, table.game.is_compiled
        if key not in self._reviews:
            self._allowance.spend(address)
            waiting = sum(not job.done() for job in self._reviews.values())
            if waiting >= self._limits.waiting_reviews:
                raise Refusal("busy", "the server is busy reviewing other games; try again soon")
            self._reviews[key] = self._slow.submit(review, self._finished(table))
            if len(self._reviews) > REMEMBERED_REVIEWS:
                self._reviews.popitem(last=False)
        return key, self._reviews[key]

    def _admit_quick(self, address: str) -> None:
        self._allowance.spend(address)
        if len(self._quick_jobs) >= self._limits.waiting_hints:
            raise Refusal("busy", "the server is busy with other hints; try again soon")

    def _start_quick(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        job = asyncio.create_task(work)
        self._quick_jobs.add(job)
        job.add_done_callback(self._quick_jobs.discard)
        return job

    async def _hint(
        self, snapshot: Snapshot, asked: Hint, client: Client, seat: int, plan: str | None
    ) -> None:
        try:
            # A table may be waiting for a hint, and only its reader for a replay.
            advice = await ask(self._quick, hint, snapshot, asked.steps, plan, priority=1)
        except DeckwrightError as error:
            log.error("No hint could be given: %s", error)
            client.send({"type": "refused", "to": "hint", "code": "fault", "reason": FAULT})
            return
        # In a round, the device may have been handed to another who could take it for their own.
        if snapshot.chooser is None or client.seat == seat:
            answer = {"type": "hint", "number": asked.number, "after": asked.steps}
            client.send(answer | asdict(advice))
