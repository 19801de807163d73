"""Work for the page: each kind has a process of its own, and only its latest run counts."""

import asyncio
import time
from collections.abc import Callable

from ..engine.present.events import Json
from ..jobs.supervisor import Job, Supervisor, WorkerDied
from ..kit.errors import DeckwrightError

NICENESS = 5
SECONDS_BETWEEN_LOOKS = 0.2


def cause_of(error: BaseException) -> str:
    if isinstance(error, WorkerDied):
        return f"the game ended or crashed its process (exit status {error.exit_status})"
    return str(error)


class BackgroundWork:
    """`status` is idle, running, done, failed or cancelled. `found` is all that is known so far.

    Stopping a run ends its process. `warm_up` is a job that gets the next one's ready meanwhile.
    """

    def __init__(
        self,
        changed: Callable[[], None],
        seconds: float | None = None,
        warm_up: Callable[[], None] | None = None,
    ) -> None:
        self._changed = changed
        self._warm_up = warm_up
        self._workers = Supervisor(2 if warm_up else 1, seconds, niceness=NICENESS)
        self._job: Job[Json] | None = None
        self._following: asyncio.Task[None] | None = None
        self.status = "idle"
        self.about: Json = {}
        self.found: Json = {}
        self.error = ""

    def start(
        self,
        about: Json,
        work: Callable[..., Json],
        *arguments: object,
        meanwhile: Json | None = None,
        then: Callable[[DeckwrightError | None], None] = lambda _: None,
    ) -> None:
        """`meanwhile` is shown until the work reports. `then` follows its end or its failure."""
        self.clear()
        self.status, self.about = "running", about | {"began": time.time()}
        self.found = meanwhile or {}
        self._job = self._workers.submit(work, *arguments)
        self._following = asyncio.create_task(self._follow(self._job, then))

    def cancel(self) -> None:
        """What has come in so far stays on show."""
        if self.status == "running":
            assert self._job is not None
            assert self._following is not None
            self._following.cancel()
            self._job.cancel()
            self.status = "cancelled"
            self._changed()

    def clear(self) -> None:
        self.cancel()
        self.status, self.about, self.found, self.error = "idle", {}, {}, ""
        self._changed()

    def close(self) -> None:
        self.cancel()
        self._workers.close()

    async def _follow(self, job: Job[Json], then: Callable[[DeckwrightError | None], None]) -> None:
        while not job.done():
            if job.progress and job.progress is not self.found:
                if self._warm_up and not self.found:
                    self._workers.submit(self._warm_up)
                self.found = job.progress
                self._changed()
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        try:
            self.found, self.status = job.result(), "done"
        except DeckwrightError as error:
            self.found, self.error, self.status = {}, cause_of(error), "failed"
            then(error)
        else:
            then(None)
        self._changed()
