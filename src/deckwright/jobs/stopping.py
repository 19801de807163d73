"""Ctrl-C, SIGTERM and a closed terminal stop a command in one way: by one KeyboardInterrupt."""

import os
import signal
import sys
import time
from collections.abc import Callable
from types import FrameType

# Signals this close together are one request: a key that repeats, or a shell that passes one on.
SECONDS_OF_ONE_REQUEST = 2
# With its terminal gone, nobody could interrupt a command that is stuck.
SECONDS_AFTER_HANG_UP = 10
SECONDS_BETWEEN_TRIES = 0.02
STATUS_OF_A_SIGNAL = 128


def run_until_stopped(command: Callable[[], None]) -> None:
    """Run it as the whole program. A later request, while it is tidying up, ends it at once."""
    request = _Request()
    try:
        request.listen()
        try:
            command()
        finally:
            request.can_interrupt = False
    except BaseException as error:
        # Whatever else an interruption has caused is no news.
        if request.status is None or (isinstance(error, SystemExit) and not error.code):
            raise
    else:
        if not request.is_pending:
            return
    sys.exit(request.status)


class _Request:
    def __init__(self) -> None:
        self.status: int | None = None
        self.can_interrupt = True
        self.is_pending = False
        self._heard_at = 0.0

    def listen(self) -> None:
        _handle(signal.SIGINT, self._hear)
        _handle(signal.SIGTERM, self._hear)
        if sys.platform != "win32":
            _handle(signal.SIGHUP, _hang_up)

    def _hear(self, number: int, frame: FrameType | None) -> None:
        if self.status is None:
            self.status, self._heard_at = STATUS_OF_A_SIGNAL + number, time.monotonic()
            sys.unraisablehook = self._dropped
            self._interrupt(number, frame)
        elif time.monotonic() > self._heard_at + SECONDS_OF_ONE_REQUEST:
            os._exit(self.status)

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        """A library that is interrupted as it loads may print a traceback, or carry on."""
        self.is_pending = False
        if not self.can_interrupt:
            return
        if sys.platform == "win32" or not _is_importing(frame):
            raise KeyboardInterrupt
        self._try_again()

    def _dropped(self, unraisable: "sys.UnraisableHookArgs") -> None:
        """Python cannot raise from a finaliser."""
        if unraisable.exc_type is KeyboardInterrupt:
            self._try_again()

    def _try_again(self) -> None:
        if sys.platform != "win32":
            self.is_pending = True
            signal.signal(signal.SIGALRM, self._interrupt)
            signal.setitimer(signal.ITIMER_REAL, SECONDS_BETWEEN_TRIES)


def _handle(number: int, handler: Callable[[int, FrameType | None], None]) -> None:
    """One that is ignored, as under nohup, stays so."""
    if signal.getsignal(number) != signal.SIG_IGN:
        signal.signal(number, handler)


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None


def _hang_up(*_: object) -> None:
    """As SIGTERM, which the servers know too."""
    import faulthandler

    nowhere = os.open(os.devnull, os.O_WRONLY)
    faulthandler.dump_traceback_later(SECONDS_AFTER_HANG_UP, file=nowhere, exit=True)
    for stream in (1, 2):
        try:
            os.write(stream, b"")
        except OSError:
            os.dup2(nowhere, stream)
    signal.raise_signal(signal.SIGTERM)
