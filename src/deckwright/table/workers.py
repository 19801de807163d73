"""Processes that think, so that the server never waits on a bot and outlives any that dies."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from ..kit.errors import DeckwrightError
from .limits import Refusal

T = TypeVar("T")

ATTEMPTS = 3


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def ask(self, job: object, seconds: float) -> tuple[bool, Any]:
        self._pipe.send(job)
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return cast("tuple[bool, Any]", self._pipe.recv())

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    # The pipe closes with the server, however that ends.
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer = True, function(*arguments)
            except DeckwrightError as error:
                answer = False, str(error)
            pipe.send(answer)


class Workers:
    """Up to `size` processes, each started when it is first needed."""

    def __init__(self, size: int, seconds: float) -> None:
        self._places = asyncio.Semaphore(size)
        self._seconds = seconds
        self._idle: list[_Worker] = []

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        async with self._places:
            for _ in range(ATTEMPTS):
                try:
                    worked, answer = await self._ask((function, arguments))
                except TimeoutError:
                    reason = f"the bot was stopped after thinking for {self._seconds:g} seconds"
                    raise Refusal("fault", reason) from None
                except (EOFError, OSError):
                    continue
                if not worked:
                    raise Refusal("fault", answer)
                return cast("T", answer)
        raise Refusal("fault", "the bot's process keeps dying")

    async def _ask(self, job: object) -> tuple[bool, Any]:
        worker = self._idle.pop() if self._idle else _Worker()
        try:
            answer = await asyncio.to_thread(worker.ask, job, self._seconds)
        except BaseException:
            worker.stop()
            raise
        self._idle.append(worker)
        return answer

    def stop(self) -> None:
        while self._idle:
            self._idle.pop().stop()
