"""What a worker process does: it runs each job that it is sent, and sends back the answer."""

import os
import pickle
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from ..engine.loading.loader import most_versions_loaded, stop_explaining
from ..kit.errors import DeckwrightError

# A process that has loaded this many versions of one game is replaced, which frees them.
MOST_VERSIONS = 8

_answers: IO[bytes] | None = None


def _send(message: object) -> None:
    if _answers is not None:
        _answers.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        _answers.flush()


def report(progress: object) -> None:
    """From inside a job: say how far it has got. This becomes its `Job.progress`."""
    _send(("progress", progress))


def _receive(pipe: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    """The pipe closes however the supervisor ends, and then no job is worth finishing."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(pipe))
    os._exit(0)


def serve(niceness: int) -> None:
    """What a job prints goes to standard error."""
    global _answers
    pipe, _answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # Unlike standard output, this takes any letter in any encoding.
    sys.stdout = sys.stderr
    stop_explaining()
    if hasattr(os, "nice"):
        os.nice(niceness)
    requests = SimpleQueue[bytes]()
    threading.Thread(target=_receive, args=(pipe, requests), daemon=True).start()
    with suppress(BrokenPipeError, KeyboardInterrupt, SystemExit):
        while True:
            function, arguments = pickle.loads(requests.get())
            try:
                answer = "answer", function(*arguments)
            except DeckwrightError as error:
                answer = "error", error
            except Exception as error:
                traceback.print_exc()
                answer = "error", DeckwrightError(f"{type(error).__name__}: {error}")
            sys.stderr.flush()
            _send((*answer, most_versions_loaded() >= MOST_VERSIONS))
    os._exit(0)
