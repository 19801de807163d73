"""Ends a worker process whose game is stuck. Compiled code would never run a signal handler."""

import faulthandler
import math
import os
import signal
import sys
from collections.abc import Callable
from typing import Any

from ...jobs.worker import report
from ...kit.errors import EndlessLoop, SetupError, quoted

# Seconds of processor time allowed between pulses.
PATIENCE = 5.0
SECONDS_PER_SIMULATION = 0.01
INTERPRETER_ALLOWANCE = 6


def patience() -> float:
    typed = os.environ.get("DECKWRIGHT_PATIENCE") or str(PATIENCE)
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 1e6:
        raise SetupError(f"DECKWRIGHT_PATIENCE is a number of seconds, not {quoted(typed)}")
    return seconds


class Watchdog:
    """A `careful` one reports each game before it starts, so that a death can be traced to it."""

    def __init__(self, careful: bool) -> None:
        self.careful = careful
        self._parent = os.getppid()
        self._seconds = 0.0
        self._compiled = True

    def allow(self, simulations: int, compiled: bool) -> None:
        seconds = patience() + SECONDS_PER_SIMULATION * simulations
        self._seconds = seconds if compiled else seconds * INTERPRETER_ALLOWANCE
        self._compiled = compiled
        if sys.platform != "win32":
            signal.signal(signal.SIGVTALRM, self._interrupt)

    def begin(self, luck: int, number: int) -> None:
        if self.careful:
            report((luck, number))
        self.pulse()

    def pulse(self) -> None:
        if os.getppid() != self._parent:
            raise SystemExit
        if sys.platform == "win32":
            faulthandler.dump_traceback_later(10 * self._seconds, exit=True)
            return
        # Processor time, so that a busy or sleeping machine raises no false alarm. Interpreted
        # code is first interrupted, which names its line.
        signal.setitimer(signal.ITIMER_VIRTUAL, 0 if self._compiled else self._seconds)
        signal.setitimer(signal.ITIMER_PROF, self._seconds * (1 if self._compiled else 2))

    def rest(self) -> None:
        if sys.platform == "win32":
            faulthandler.cancel_dump_traceback_later()
        else:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _interrupt(self, *_: object) -> None:
        raise EndlessLoop(
            f"this was still running after {self._seconds:g} seconds "
            "(if it is meant to be that slow, raise DECKWRIGHT_PATIENCE)"
        )


def watched(work: Callable[[Any, Watchdog], Any], task: object, careful: bool = False) -> Any:
    """The job that a worker process is given."""
    watchdog = Watchdog(careful)
    try:
        return work(task, watchdog)
    finally:
        watchdog.rest()


def ran_out_of_patience(exit_status: int) -> bool:
    return exit_status == (1 if sys.platform == "win32" else -signal.SIGPROF)
