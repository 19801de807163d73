"""Who plays the games: processes on this machine, a cluster, or this process itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from ...gamefiles.watching import call_on_same_files
from ...jobs.supervisor import WorkerDied
from ...kit.errors import DeckwrightError, RulesError
from .playing import GameFault
from .watchdog import Watchdog, ran_out_of_patience, watched

T = TypeVar("T")

# The exit statuses of a process that was ended from outside.
KILLED, TERMINATED = -9, -15
MOST_ATTEMPTS = 4


class Workers(Protocol):
    """A `Supervisor`, a `Cluster` or `ThisProcess`."""

    @property
    def size(self) -> int:
        """How many threads it takes to keep them busy."""

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Raises WorkerDied."""

    def close(self) -> None:
        """End all work, that in progress included."""


class ThisProcess:
    """For a caller that is a worker already."""

    size = 0

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        return function(*arguments)

    def close(self) -> None:
        pass


def call_through_deaths(workers: Workers, work: Callable[[Any, Watchdog], T], task: Any) -> T:
    """After a death, does the task again game by game: a second one is that game's doing.

    The `task` has the `run` that its games belong to.
    """
    for attempt in range(MOST_ATTEMPTS):
        try:
            answer: T = call_on_same_files(workers.call, watched, work, task, attempt > 0)
            return answer
        except WorkerDied as death:
            if attempt == 0 or death.exit_status in (KILLED, TERMINATED):
                continue
            hung = ran_out_of_patience(death.exit_status)
            cause = "a step never finished" if hung else "the game crashed its process"
            if death.progress is None:
                raise RulesError(
                    f"{task.run.source.rules.path}: {cause}; "
                    "with DECKWRIGHT_COMPILE=0 the error may name its line"
                ) from None
            luck, number = death.progress
            raise GameFault(replace(task.run, luck=luck), number, cause, True) from None
    raise DeckwrightError("worker processes keep being ended; the machine may be out of memory")
