"""A process that runs a game's code, so that a hang, a crash or Ctrl-C costs only that process.

Unlike `multiprocessing`, it does not import the user's script again.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar, cast

from .watchdog import Watchdog

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Work = Callable[[Task, Watchdog], Answer]


class WorkerDied(Exception):
    """`game` is the luck and number of the last game that a careful task began."""

    def __init__(self, exit_status: int, game: tuple[int, int] | None) -> None:
        super().__init__(exit_status, game)
        self.exit_status, self.game = exit_status, game


class WorkerClosed(Exception):
    """The run is over, and takes no more work."""


class Worker:
    """Starts its process on first use, and again after a death."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def call(self, work: Work[Task, Answer], task: Task, careful: bool = False) -> Answer:
        process = self._running()
        assert process.stdin is not None
        assert process.stdout is not None
        game = None
        try:
            _send(process.stdin, (work, task, careful))
            kind, content = pickle.load(process.stdout)
            while kind == "game":
                game = content
                kind, content = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self._process = None
            status = _end(process)
            raise (WorkerClosed() if self._closed else WorkerDied(status, game)) from None
        if kind == "error":
            raise content
        return cast("Answer", content)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            process = self._process
        if process is not None:
            _end(process)

    def _running(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise WorkerClosed
            if self._process is None:
                paths = os.pathsep.join(path or os.curdir for path in sys.path)
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
                    # Out of reach of Ctrl-C, which the parent deals with.
                    process_group=None if sys.platform == "win32" else 0,
                )
            return self._process


def _end(process: "subprocess.Popen[bytes]") -> int:
    process.kill()
    status = process.wait()
    for pipe in (process.stdin, process.stdout):
        if pipe is not None:
            with suppress(OSError):
                pipe.close()
    return status


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def serve() -> None:
    """The worker's side. Whatever a game prints goes to standard error."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt, SystemExit):
        while True:
            work, task, careful = pickle.load(requests)
            watchdog = Watchdog(lambda game: _send(answers, ("game", game)), careful)
            try:
                answer = "answer", work(task, watchdog)
            except Exception as error:
                answer = "error", error
            watchdog.rest()
            sys.stdout.flush()
            _send(answers, answer)
    os._exit(0)
