"""A Dask cluster's workers. Each task carries the files that it needs, so none need be shared."""

import logging
import pickle
import re
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, cast

from ...jobs.supervisor import Supervisor, WorkerDied
from ...kit.errors import DeckwrightError, SetupError, quoted
from .folder import code_digest
from .workers import KILLED, T

EXAMPLE = "tcp://127.0.0.1:8786"
CONNECT_SECONDS = 5
WAIT_FOR_WORKERS_SECONDS = 30
SECONDS_BETWEEN_CHECKS = 2.0

_on_this_thread = threading.local()


class OtherRelease(DeckwrightError):
    """A worker was given a task by another version of Deckwright than its own."""


def _call_if_same_release(release: str, task: bytes) -> Any:
    """Compiled code holds the interpreter's lock, which would stop a Dask worker's heartbeat."""
    if not hasattr(_on_this_thread, "supervisor"):
        _on_this_thread.supervisor = Supervisor(1)
    return cast("Supervisor", _on_this_thread.supervisor).call(_check_and_call, release, task)


def _check_and_call(release: str, task: bytes) -> Any:
    """Every task is checked, since a worker may join at any time."""
    if release != code_digest():
        raise OtherRelease
    function, arguments = pickle.loads(task)
    return function(*arguments)


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address.strip().lower().removesuffix("/")
        self._deserted_since: float | None = None
        self._lock = threading.Lock()
        self._client = _connect(self._address)
        try:
            self._check_version()
            # Twice the threads, so that each has a task waiting.
            self.size: int = 2 * sum(self._client.nthreads().values())
        except BaseException:
            self.close()
            raise

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        # Dask sends a nested function whole. A name that a worker cannot import would kill it.
        def unpack(request: bytes) -> Any:
            return pickle.loads(request)()

        task = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        request = pickle.dumps(partial(_call_if_same_release, code_digest(), task))
        try:
            future = self._client.submit(unpack, request, pure=False)
            while True:
                # Even a finished task's result is lost with its worker, so no wait is endless.
                try:
                    return cast("T", future.result(timeout=SECONDS_BETWEEN_CHECKS))
                # Dask raises the second if its own wait is cancelled just as the time runs out.
                except (TimeoutError, UnboundLocalError):
                    if future.status == "error":
                        return cast("T", future.result())
                self._check_for_workers()
        except OtherRelease:
            raise self._other_release() from None
        except (ImportError, AttributeError):
            # A worker with an older Deckwright, or none, cannot even read the task.
            self._check_version()
            raise
        except KilledWorker:
            raise WorkerDied(KILLED, None) from None
        except (CancelledError, ClosedClientError, OSError):
            raise DeckwrightError(
                f"the Dask scheduler at {self._address} went away; run the same command to go on"
            ) from None

    def close(self) -> None:
        self._client.close()

    def _check_for_workers(self) -> None:
        """Dask itself would wait for new ones for ever."""
        lost = f"the Dask cluster at {self._address} has lost all its workers"
        with self._lock:
            if self._client.nthreads():
                self._deserted_since = None
            elif self._deserted_since is None:
                self._deserted_since = time.monotonic()
                wait = f"waiting {WAIT_FOR_WORKERS_SECONDS:g} seconds for another"
                print(f"Warning: {lost}; {wait}.", file=sys.stderr)
            elif time.monotonic() > self._deserted_since + WAIT_FOR_WORKERS_SECONDS:
                raise DeckwrightError(
                    f"{lost}; start some, and give the same command: a saved run goes on "
                    "from the games that it has finished"
                )

    def _check_version(self) -> None:
        cluster = f"the Dask cluster at {self._address}"
        try:
            self._client.wait_for_workers(1, timeout=WAIT_FOR_WORKERS_SECONDS)
        except TimeoutError:
            raise SetupError(
                f"{cluster} has no workers; start one with: dask worker {self._address}"
            ) from None
        try:
            digests = set(self._client.run(code_digest).values())
        except (ImportError, AttributeError):
            digests = set()
        if digests != {code_digest()}:
            raise self._other_release()

    def _other_release(self) -> SetupError:
        return SetupError(
            f"every worker of the Dask cluster at {self._address} needs this same version of "
            "Deckwright"
        )


def _connect(address: str) -> Any:
    # Given anything else, Dask guesses a host or a port, or fails to clean up after itself.
    form = re.fullmatch(r"((tcp|tls|wss?)://)?([\w.-]+|\[[0-9a-f:]+\]):([0-9]{1,5})", address)
    if form is None or not 0 < int(form[4]) < 2**16:
        raise SetupError(f"a scheduler's address is like {EXAMPLE}, not {quoted(address)}")
    try:
        from distributed import Client
    except ImportError:
        raise SetupError("--scheduler needs Dask: pip install 'deckwright[dask]'") from None
    # Dask logs tracebacks for what is reported here in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return cast("Any", Client)(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise SetupError(
            f"no Dask scheduler answers at {quoted(address)}; start one with `dask scheduler`, "
            "and give the address that it prints"
        ) from None
