"""A file that a game or a bot reads, as it was at one moment."""

import hashlib
import os
import shutil
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ..kit.errors import SetupError
from .cache import cache_folder

# A larger file is not held in memory, so each worker needs its own copy.
LARGEST_CARRIED = 50_000_000
# A file that is younger could be edited again without a change in its times.
SETTLED_NANOSECONDS = 3 * 10**9
SECONDS_A_COPY_IS_KEPT = 90 * 24 * 60 * 60
MISSING = ""


@dataclass(frozen=True)
class DataFile:
    """`name` is its path within the folder. One like `levels/*.csv` stands for a list of names."""

    name: str
    digest: str
    data: bytes | None = field(default=None, repr=False, compare=False)

    @staticmethod
    def of(name: str, data: bytes) -> "DataFile":
        return DataFile(name, hashlib.sha256(data).hexdigest(), data)

    @property
    def is_listing(self) -> bool:
        return is_listing(self.name)


def is_listing(name: str) -> bool:
    return name.rpartition("/")[2].startswith("*")


def is_litter(name: str) -> bool:
    """Editors and spreadsheets keep their locks, swap files and backups beside the real ones."""
    return name.startswith((".", "#", "~$", "__pycache__")) or name.endswith(("~", ".tmp"))


def listed(folder: Path, pattern: str) -> list[str]:
    inner, slash, last = pattern.rpartition("/")
    with suppress(OSError):
        return sorted(
            inner + slash + path.name
            for path in (folder / inner).iterdir()
            if path.suffix == last[1:] and path.is_file() and not is_litter(path.name)
        )
    return []


def read_data_file(folder: Path, name: str) -> DataFile:
    if is_listing(name):
        return DataFile(name, digest_at(folder, name))
    with suppress(OSError):
        if (folder / name).is_file() and (folder / name).stat().st_size <= LARGEST_CARRIED:
            return DataFile.of(name, (folder / name).read_bytes())
    return DataFile(name, digest_at(folder, name))


def digest_at(folder: Path, name: str) -> str:
    """Of what is on the disk now."""
    if is_listing(name):
        return hashlib.sha256(repr(listed(folder, name)).encode()).hexdigest()
    try:
        found = (folder / name).stat()
        if not stat.S_ISREG(found.st_mode):
            return MISSING
        times = found.st_mtime_ns, found.st_ctime_ns
        if max(times) > time.time_ns() - SETTLED_NANOSECONDS:
            return _digest(folder / name)
        return _settled_digest(folder / name, *times, found.st_ino, found.st_size)
    except OSError:
        return MISSING


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@lru_cache(4096)
def _settled_digest(path: Path, *stamp: int) -> str:
    return _digest(path)


def room_for_copy(digest: str) -> Path:
    """A folder in the cache for one version's files. Those long unused are cleared away."""
    copies = cache_folder() / "versions"
    with suppress(OSError):
        # The files may be private where they came from.
        copies.mkdir(0o700, parents=True, exist_ok=True)
        (copies / digest[:24]).mkdir(exist_ok=True)
        os.utime(copies / digest[:24])
        for copy in copies.iterdir():
            if copy.stat().st_mtime < time.time() - SECONDS_A_COPY_IS_KEPT:
                shutil.rmtree(copy)
    return copies / digest[:24]


def lay_out(copy: Path, files: Iterable[DataFile], home: Path) -> None:
    """Make the folder `copy` hold these files. One too large to carry comes from `home`."""
    with suppress(OSError):
        copy.mkdir(parents=True, exist_ok=True)
    for file in files:
        if file.is_listing or digest_at(copy, file.name) == file.digest:
            continue
        path = copy / file.name
        # Several workers may be making the same copy.
        partial = path.with_name(f".{path.name}.{os.urandom(8).hex()}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if file.digest == MISSING:
                path.unlink(missing_ok=True)
                continue
            if file.data is not None:
                partial.write_bytes(file.data)
            elif digest_at(home, file.name) == file.digest:
                partial.symlink_to(home / file.name)
            else:
                raise SetupError(
                    f"{home / file.name} is missing or different on a worker, and is too large "
                    f"to send: the limit is {LARGEST_CARRIED // 1_000_000} MB"
                )
            partial.replace(path)
        except OSError as error:
            raise SetupError(
                f"cannot write {path} ({error.strerror}); "
                "set DECKWRIGHT_CACHE to a folder that you can write to"
            ) from None
