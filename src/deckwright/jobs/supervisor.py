"""Runs jobs in worker processes, so that a hang, a crash or Ctrl-C costs only a process."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from ..kit.errors import DeckwrightError
from . import worker

T = TypeVar("T")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class WorkerDied(DeckwrightError):
    """`progress` is the last that its job reported."""

    def __init__(self, exit_status: int, progress: Any = None) -> None:
        super().__init__(exit_status, progress)
        self.exit_status, self.progress = exit_status, progress

    def __str__(self) -> str:
        return f"a worker process died, with exit status {self.exit_status}"


class Job(Future[T]):
    """`cancel` also stops one that has begun. `priority` may be changed while it waits."""

    def __init__(self, request: bytes, priority: int) -> None:
        super().__init__()
        self.request, self.priority = request, priority
        self.progress: Any = None


class Supervisor:
    """Up to `size` processes, each started when it is needed, and again after a death.

    A job is stopped after `seconds`, and gets so many `attempts` if its process dies.
    """

    def __init__(
        self, size: int, seconds: float | None = None, attempts: int = 1, niceness: int = 0
    ) -> None:
        self.size = size
        self._seconds, self._attempts, self._niceness = seconds, attempts, niceness
        self._threads = ThreadPoolExecutor(size)
        self._lock = threading.Lock()
        self._waiting: list[Job[Any]] = []
        self._begun: dict[Job[Any], subprocess.Popen[bytes]] = {}
        self._idle: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def submit(self, function: Callable[..., T], *arguments: object, priority: int = 0) -> Job[T]:
        """Of the waiting jobs, the oldest with the highest priority goes first."""
        job = Job[T](pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL), priority)
        job.add_done_callback(self._stop)
        with self._lock:
            if not self._closed:
                self._waiting.append(job)
                self._threads.submit(self._run_next)
                return job
        job.cancel()
        return job

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        return self.submit(function, *arguments).result()

    def close(self) -> None:
        """Cancel every job, and end every process."""
        with self._lock:
            self._closed = True
            jobs = [*self._waiting, *self._begun]
        for job in jobs:
            job.cancel()
        self._threads.shutdown()
        while self._idle:
            _end(self._idle.pop())

    def _stop(self, job: Any) -> None:
        with self._lock:
            if job in self._begun:
                self._begun.pop(job).kill()

    def _run_next(self) -> None:
        with self._lock:
            job = max(self._waiting, key=lambda job: job.priority)
            self._waiting.remove(job)
        timer = threading.Timer(self._seconds or 0, self._time_out, [job])
        if self._seconds:
            timer.start()
        for attempts_left in reversed(range(self._attempts)):
            # A job that was cancelled or timed out takes no result.
            with suppress(InvalidStateError):
                try:
                    job.set_result(self._attempt(job))
                except Exception as error:
                    if not (attempts_left and isinstance(error, WorkerDied)):
                        job.set_exception(error)
        timer.cancel()

    def _time_out(self, job: Job[Any]) -> None:
        with suppress(InvalidStateError):
            job.set_exception(
                DeckwrightError(f"stopped after thinking for {self._seconds:g} seconds")
            )

    def _attempt(self, job: Job[Any]) -> Any:
        with self._lock:
            if job.done():
                raise InvalidStateError
            if self._closed:
                raise CancelledError
            process = self._begun[job] = self._idle.pop() if self._idle else self._start()
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            pickle.dump(job.request, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            while (message := pickle.load(process.stdout))[0] == "progress":
                job.progress = message[1]
        except Exception:
            message = "died", None
        with self._lock:
            is_sound = self._begun.pop(job, None) and message[0] != "died"
        if not is_sound:
            raise WorkerDied(_end(process), job.progress)
        kind, answer, is_spent = message
        if is_spent:
            _end(process)
        else:
            self._idle.append(process)
        if kind == "error":
            raise answer
        return answer

    def _start(self) -> "subprocess.Popen[bytes]":
        """Unlike `multiprocessing`, this does not import the user's script again."""
        paths = os.pathsep.join(path or os.curdir for path in sys.path)
        program = f"from {worker.__name__} import serve; serve({self._niceness})"
        return subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
            # Out of reach of Ctrl-C, which the parent deals with.
            process_group=None if sys.platform == "win32" else 0,
        )


def _end(process: "subprocess.Popen[bytes]") -> int:
    # Leaving the block closes the pipes, and waits.
    with suppress(OSError), process:
        process.kill()
    return process.wait()
