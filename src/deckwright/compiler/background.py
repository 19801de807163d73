"""Making builds in the background, while their games are already being played.

A program that wants a build leaves a request in the cache. One process works through the requests,
the newest first, and ends when none is left. It outlives the program, so that a short script does
not throw its build away. It drops a request that is removed, or is not renewed in half an hour.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..gamefiles.cache import cache_folder
from .builds import Build, using_the_cache
from .cache import is_newer_than
from .layout import kit_name
from .toolchain import CannotCompile, python_command, python_environment

if TYPE_CHECKING:
    from filelock import BaseFileLock

REQUEST_SECONDS = 30 * 60
# A full disk or a lack of memory may pass, so such a failure is remembered only for a while.
FAILURE_SECONDS = 60 * 60
SECONDS_TO_START = 20
SECONDS_BETWEEN_LOOKS = 0.5


def request(build: Build) -> bool:
    """See that a build is on its way. True if this took a new request, or a new process.

    Raises CannotCompile if the build is known to fail.
    """
    queue = _queue(build.whole)
    path = queue / f"{build.label}.request"
    with using_the_cache():
        if is_newer_than(failure := _failure_note(build), FAILURE_SECONDS):
            reason = failure.read_text(encoding="utf-8")
            raise CannotCompile(f"{reason}; delete {failure} to try again")
        try:
            os.utime(path)
            is_new = False
        except FileNotFoundError:
            build.require_compiler()
            queue.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_bytes(pickle.dumps((Path.cwd(), build)))
            draft.replace(path)
            is_new = True
        return _start_unless_running(queue) or is_new


def cancel_requests() -> None:
    """Stop the background builds of this version of Deckwright, and wait until they have gone."""
    for queue in filter(Path.is_dir, map(_queue, (False, True))):
        for path in queue.glob("*.request"):
            path.unlink(missing_ok=True)
        with _lock(queue):
            pass


def _queue(whole: bool) -> Path:
    """Each kind has its own, so that an edit is not kept waiting by a whole build."""
    return cache_folder() / f"requests-{'whole' if whole else 'split'}{kit_name()}"


def _failure_note(build: Build) -> Path:
    """A build serves any data, but it may have failed because of one version's."""
    return _queue(build.whole) / f"{build.label}-{build.source.version[:12]}.failed"


def _lock(queue: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(queue / "running.lock")


def _start_unless_running(queue: Path) -> bool:
    with suppress(TimeoutError), _lock(queue).acquire(timeout=0):
        # A new process takes a moment to reach the lock.
        if is_newer_than(queue / "starting", SECONDS_TO_START):
            return False
        (queue / "starting").touch()
        process = subprocess.Popen(
            [*python_command("background"), str(queue)],
            cwd=queue,
            env=python_environment() | {"DECKWRIGHT_CACHE": str(queue.parent)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        threading.Thread(target=process.wait, daemon=True).start()
        return True
    return False


def main() -> None:
    queue = Path(sys.argv[1])
    # A request may arrive just as the lock is let go, so the queue is looked at once more.
    while queue.is_dir():
        with _lock(queue).acquire(timeout=SECONDS_TO_START):
            (queue / "starting").unlink(missing_ok=True)
            while path := _newest_request(queue):
                _fulfil(path)
        if not _newest_request(queue):
            return


def _newest_request(queue: Path) -> Path | None:
    times = {}
    for path in queue.glob("*.request"):
        with suppress(FileNotFoundError):
            if is_newer_than(path, REQUEST_SECONDS):
                times[path] = path.stat().st_mtime
            else:
                path.unlink()
    return max(times, key=times.__getitem__, default=None)


def _fulfil(path: Path) -> None:
    finished = threading.Event()

    def end_when_unwanted() -> None:
        while is_newer_than(path, REQUEST_SECONDS):
            time.sleep(SECONDS_BETWEEN_LOOKS)
            if finished.is_set():
                return
        if not finished.is_set():
            # The compilers end with this process.
            os._exit(1)

    threading.Thread(target=end_when_unwanted, daemon=True).start()
    try:
        # A game may read files from the folder in which its program runs.
        folder, build = pickle.loads(path.read_bytes())
        with suppress(OSError):
            os.chdir(folder)
        _make_or_note_failure(build)
    finally:
        finished.set()
        path.unlink(missing_ok=True)


def _make_or_note_failure(build: Build) -> None:
    try:
        build.make()
    except Exception as error:
        # A game that is refused, and a compiler that fails, have left their own notes.
        if not build.is_settled and build.has_compiler:
            with suppress(OSError):
                _failure_note(build).write_text(str(error) or repr(error), encoding="utf-8")
