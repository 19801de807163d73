"""Writing a file whole, or not at all."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def replace_text(path: Path, text: str, mode: int = 0o666) -> None:
    replace_bytes(path, text.encode(), mode)


def replace_bytes(path: Path, data: bytes, mode: int = 0o666) -> None:
    with replacing(path, mode) as partial:
        partial.write_bytes(data)


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yields a file to fill, which then takes the place of `path` in one step.

    A crash or a full disk leaves the old file as it was. A symbolic link stays, and the file that
    it leads to is replaced.
    """
    with suppress(FileNotFoundError):
        kind = path.stat().st_mode
        if not (stat.S_ISREG(kind) or stat.S_ISDIR(kind)):
            raise OSError(errno.EINVAL, "it is not an ordinary file")
    path = Path(os.path.realpath(path))
    make_folder(path.parent)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(mode, exist_ok=False)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def make_folder(path: Path, mode: int = 0o777) -> None:
    """It may exist already, or be named by a symbolic link that leads nowhere yet."""
    Path(os.path.realpath(path)).mkdir(mode, parents=True, exist_ok=True)


def clear_partial_files(folder: Path) -> None:
    """Those that a kill left behind. Nobody else may be writing to the folder."""
    with suppress(OSError):
        for partial in folder.glob(".*.partial"):
            partial.unlink()
