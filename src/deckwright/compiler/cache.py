"""The folders of the cache. Each appears by one rename, so whole or not at all."""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

SIZES = "sizes.json"
DAY = 24 * 60 * 60


def is_intact(folder: Path) -> bool:
    """A cache cleaner or a full disk may cut a library short, which would crash the process."""
    try:
        sizes = json.loads((folder / SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def is_newer_than(path: Path, seconds: float) -> bool:
    """False if there is no such file."""
    try:
        return path.stat().st_mtime > time.time() - seconds
    except OSError:
        return False


def make_once(folder: Path, fill: Callable[[Path], None]) -> None:
    """Have an empty folder filled and put in place, unless this or another process has done so."""
    if is_intact(folder):
        return
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if is_intact(folder):
            return
        for abandoned in [folder, *folder.parent.glob(f"{folder.name}.partial-*")]:
            shutil.rmtree(abandoned, ignore_errors=True)
        partial = Path(tempfile.mkdtemp(prefix=f"{folder.name}.partial-", dir=folder.parent))
        try:
            fill(partial)
            sizes = {
                path.relative_to(partial).as_posix(): path.stat().st_size
                for path in partial.rglob("*")
                if path.is_file() and path.suffix != ".pyc" and path.name != SIZES
            }
            (partial / SIZES).write_text(json.dumps(sizes), encoding="utf-8")
            partial.rename(folder)
        finally:
            shutil.rmtree(partial, ignore_errors=True)


def mark_as_used(folder: Path) -> None:
    with suppress(OSError):
        os.utime(folder)


def evict(parent: Path, pattern: str, keep: int) -> None:
    """Remove all but the folders last used, and what builds that were killed have left."""
    # Another process may be removing them too.
    with suppress(OSError):
        found = sorted(parent.glob(pattern), key=lambda path: path.stat().st_mtime)
        for path in [path for path in found if not path.suffix][:-keep]:
            shutil.rmtree(path, ignore_errors=True)
            path.with_suffix(".lock").unlink(missing_ok=True)
        for path in parent.glob("*.partial-*"):
            if path.stat().st_mtime < time.time() - DAY:
                shutil.rmtree(path, ignore_errors=True)
