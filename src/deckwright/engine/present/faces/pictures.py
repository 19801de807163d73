"""The pictures that a list of cards names. Only those in the game's own folder are read."""

import hashlib
import os
from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath, PureWindowsPath

from ....gamefiles.sources import GameSource
from ....kit.errors import SetupError, quoted

MEDIA_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".gif": "image/gif",
}
LARGEST_PICTURE = 10_000_000
MOST_BYTES = 100_000_000


@dataclass(frozen=True)
class Picture:
    """`key` is a digest of the contents, so an edited picture has a new address."""

    key: str
    media_type: str
    data: bytes = field(repr=False)

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"


class PictureFolder:
    def __init__(self, source: GameSource) -> None:
        self.folder = source.path if source.in_folder else source.path.parent
        self._read: dict[str, Picture] = {}

    def picture(self, cell: str) -> Picture:
        """The error says why it cannot be shown, and names no path of this machine."""
        name = picture_name(cell)
        if name not in self._read:
            try:
                data = self._contents(name)
            except SetupError as error:
                raise SetupError(f"the picture {quoted(cell)} {error}") from None
            except OSError:
                raise SetupError(f"the picture {quoted(cell)} cannot be read") from None
            key = hashlib.sha256(data).hexdigest()[:16]
            self._read[name] = Picture(key, MEDIA_TYPES[Path(name).suffix.lower()], data)
        return self._read[name]

    def _contents(self, name: str) -> bytes:
        if Path(name).suffix.lower() not in MEDIA_TYPES:
            raise SetupError(f"must be a file that ends in {', '.join(MEDIA_TYPES)}")
        if "://" in name or PureWindowsPath(name).anchor or ".." in PurePosixPath(name).parts:
            raise SetupError("must be in the game's folder, and named by its path from there")
        path = Path(os.path.realpath(self.folder / name))
        if not path.is_relative_to(self.folder.resolve()):
            raise SetupError("is a link that leads out of the game's folder")
        if not path.is_file():
            raise SetupError("is not in the game's folder")
        size = path.stat().st_size
        if size > LARGEST_PICTURE:
            raise SetupError(f"is too large: the limit is {LARGEST_PICTURE // 10**6} MB")
        if size + sum(len(each.data) for each in self._read.values()) > MOST_BYTES:
            raise SetupError(f"takes the pictures past their limit of {MOST_BYTES // 10**6} MB")
        return path.read_bytes()


def picture_name(cell: str) -> str:
    """A list that was made on Windows works elsewhere too."""
    return cell.replace("\\", "/").removeprefix("./")
