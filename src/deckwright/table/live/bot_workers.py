"""The processes in which bots think. People who are waiting get them first."""

import asyncio
import os

from ..analysis.bot_jobs import Snapshot, ask, bot_workers
from .hooks import BotJob

MOST_WORKERS = 4


class BotWorkers:
    """A priority cannot interrupt a long search, so tables with nobody at them think apart."""

    def __init__(self, seconds: float) -> None:
        size = min(MOST_WORKERS, os.cpu_count() or 1)
        self._watched = bot_workers(size, seconds)
        # Half of the processors are always free for people.
        self._unwatched = bot_workers(max(1, size // 2), seconds)

    async def for_people(self, job: BotJob, snapshot: Snapshot, playing: bool) -> list[str]:
        """Those who are `playing` come before those who only watch."""
        return await ask(self._watched, job, snapshot, priority=int(playing))

    async def for_nobody(
        self, job: BotJob, snapshot: Snapshot, pause: float, arrival: asyncio.Event
    ) -> list[str] | None:
        """Gives up, with None, when somebody arrives."""

        async def think() -> list[str]:
            # The pause comes first, since a new table's host is a moment away.
            await asyncio.sleep(pause)
            return await ask(self._unwatched, job, snapshot)

        thinking, arriving = asyncio.create_task(think()), asyncio.create_task(arrival.wait())
        try:
            await asyncio.wait((thinking, arriving), return_when=asyncio.FIRST_COMPLETED)
            return thinking.result() if thinking.done() else None
        finally:
            thinking.cancel()
            arriving.cancel()

    def close(self) -> None:
        self._watched.close()
        self._unwatched.close()
