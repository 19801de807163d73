"""A file that `deckwright train` wrote, as it was when read."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

from ...gamefiles.sources import full_path
from ...kit.errors import SetupError

LARGEST_FILE = 200_000_000


@dataclass(frozen=True)
class PolicyFile:
    """It carries its data, so that a worker on another machine can play it."""

    path: Path
    data: bytes = field(repr=False)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def read_policy_file(typed: str | PathLike[str]) -> PolicyFile:
    path = full_path(typed)
    try:
        with path.open("rb") as stream:
            file = PolicyFile(path, stream.read(LARGEST_FILE + 1))
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None
    if len(file.data) > LARGEST_FILE:
        raise SetupError(f"{path} is too large for a policy: the limit is 200 MB")
    return file
