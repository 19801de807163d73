"""Who plays the games: processes on this machine, or a cluster."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol, TypeVar

from ...jobs.supervisor import WorkerDied
from ...kit.errors import DeckwrightError
from .chunks import Chunk, GameFault, Rows, play_chunk
from .watchdog import ran_out_of_patience, watched

T = TypeVar("T")

# The exit statuses of a process that was ended from outside.
KILLED, TERMINATED = -9, -15
MOST_ATTEMPTS = 4
KEEP_DYING = "worker processes keep being ended; the machine may be out of memory"


class Workers(Protocol):
    """A `Supervisor`, or a `Cluster`."""

    @property
    def size(self) -> int:
        """How many threads it takes to keep them busy."""

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Raises WorkerDied."""

    def close(self) -> None:
        """End all work, that in progress included."""


def cause_of(death: WorkerDied) -> str:
    hung = ran_out_of_patience(death.exit_status)
    return "a step never finished" if hung else "the game crashed its process"


def play_through_deaths(workers: Workers, chunk: Chunk) -> Rows:
    """After a death, plays the chunk again game by game: a second one is that game's doing."""
    for attempt in range(MOST_ATTEMPTS):
        try:
            rows: Rows = workers.call(watched, play_chunk, chunk, attempt > 0)
            return rows
        except WorkerDied as death:
            if death.progress is not None and death.exit_status not in (KILLED, TERMINATED):
                luck, number = death.progress
                cause = cause_of(death)
                raise GameFault(replace(chunk.run, luck=luck), number, cause, True) from None
    raise DeckwrightError(KEEP_DYING)
