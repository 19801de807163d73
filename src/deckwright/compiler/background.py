"""Making a build while the game is already being played."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from .builds import Build
from .toolchain import CannotCompile, python_command, python_environment

NICENESS = 10
SECONDS_TO_TIDY_UP = 5


class BackgroundBuild:
    """In a process, because a thread cannot be told to stop its compiler. It ends with this one.

    `done` is called from another thread, when the build is made or has proved impossible.
    """

    def __init__(self, build: Build, done: Callable[[], None] = lambda: None) -> None:
        self._process = subprocess.Popen(
            python_command("background"),
            env=python_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        atexit.register(self.stop)
        self._thread = threading.Thread(target=self._attend, args=(build, done), daemon=True)
        self._thread.start()

    def wait(self) -> bool:
        """False if it was stopped."""
        self._thread.join()
        return self._process.returncode == 0

    def stop(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(SECONDS_TO_TIDY_UP)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _attend(self, build: Build, done: Callable[[], None]) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as tether:
            pickle.dump(build, tether)
            tether.flush()
            self._process.wait()
        atexit.unregister(self.stop)
        if self._process.wait() == 0:
            done()


def main() -> None:
    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise SystemExit(1)

    def end_with_the_parent() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32":
        os.nice(NICENESS)
    build: Build = pickle.load(sys.stdin.buffer)
    threading.Thread(target=end_with_the_parent, daemon=True).start()
    # Whoever loads the game next is told why.
    with suppress(CannotCompile):
        build.make()
