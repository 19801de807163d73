"""Who plays the games: processes on this machine, or a cluster."""

import os
import threading
from dataclasses import replace
from typing import Protocol

from ...kit.errors import DeckwrightError
from .chunks import Chunk, GameFault, Rows, play_chunk
from .watchdog import ran_out_of_patience
from .worker import Answer, Task, Work, Worker, WorkerDied

# The exit statuses of a process that was ended from outside.
KILLED, TERMINATED = -9, -15
MOST_ATTEMPTS = 4


class Crew(Protocol):
    @property
    def size(self) -> int:
        """How many threads it takes to keep the crew busy."""

    def call(self, work: Work[Task, Answer], task: Task, careful: bool = False) -> Answer:
        """Raises WorkerDied."""

    def close(self) -> None:
        """End all work, that in progress included."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class LocalCrew:
    """Lends an idle worker to each thread that calls it."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._workers = [Worker() for _ in range(size)]
        self._idle = self._workers.copy()
        self._free = threading.Semaphore(size)

    def call(self, work: Work[Task, Answer], task: Task, careful: bool = False) -> Answer:
        with self._free:
            worker = self._idle.pop()
            try:
                return worker.call(work, task, careful)
            finally:
                self._idle.append(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


def play_through_deaths(crew: Crew, chunk: Chunk) -> Rows:
    """After a death, plays the chunk again game by game: a second one is that game's doing."""
    for attempt in range(MOST_ATTEMPTS):
        try:
            return crew.call(play_chunk, chunk, careful=attempt > 0)
        except WorkerDied as death:
            if death.game is not None and death.exit_status not in (KILLED, TERMINATED):
                luck, number = death.game
                hung = ran_out_of_patience(death.exit_status)
                cause = "a step never finished" if hung else "the game crashed its process"
                raise GameFault(replace(chunk.run, luck=luck), number, cause, True) from None
    raise DeckwrightError("worker processes keep being ended; the machine may be out of memory")
