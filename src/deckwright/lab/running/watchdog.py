"""Ends a worker process whose game is stuck. Compiled code would never run a signal handler."""

import faulthandler
import os
import signal
import sys
from collections.abc import Callable

# Seconds allowed between pulses: a fixed part, and a part for each simulation of a bot.
COMPILED_PATIENCE = 5.0, 0.01
INTERPRETED_PATIENCE = 60.0, 0.3


class Watchdog:
    """A `careful` one reports each game before it starts, so that a death can be traced to it."""

    def __init__(self, report: Callable[[tuple[int, int]], None], careful: bool) -> None:
        self.careful = careful
        self._report = report
        self._parent = os.getppid()
        self._seconds = 0.0

    def allow(self, simulations: int, compiled: bool) -> None:
        fixed, each = COMPILED_PATIENCE if compiled else INTERPRETED_PATIENCE
        self._seconds = fixed + each * simulations

    def begin(self, luck: int, number: int) -> None:
        if self.careful:
            self._report((luck, number))
        self.pulse()

    def pulse(self) -> None:
        if os.getppid() != self._parent:
            raise SystemExit
        if sys.platform == "win32":
            faulthandler.dump_traceback_later(10 * self._seconds, exit=True)
        else:
            # Processor time, so that a busy or sleeping machine raises no false alarm.
            signal.setitimer(signal.ITIMER_PROF, self._seconds)

    def rest(self) -> None:
        if sys.platform == "win32":
            faulthandler.cancel_dump_traceback_later()
        else:
            signal.setitimer(signal.ITIMER_PROF, 0)


def ran_out_of_patience(exit_status: int) -> bool:
    return exit_status == (1 if sys.platform == "win32" else -signal.SIGPROF)
