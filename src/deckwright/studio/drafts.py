"""A game's files as they stood at one save, and noticing the next one."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..engine.present.faces.pictures import PictureFolder, picture_name
from ..gamefiles.data_files import LARGEST_CARRIED, MISSING, is_litter
from ..gamefiles.sources import GameSource
from ..kit.errors import SetupError

MOST_LOOK_FILES = 500
MOST_LOOK_BYTES = 20_000_000
# An editor's writes that come this close together are one save.
QUIET_MS = 80
# Some file systems send no events, and a folder that was replaced is no longer watched.
LOOK_AGAIN_MS = 2_000


@dataclass(frozen=True)
class Draft:
    """A version of the game, with its rules page, its pictures and the rest of its look.

    `files` go by their path from the folder that holds the game. `data` names those that the game
    reads, as `source.files` does.
    """

    source: GameSource
    files: dict[str, bytes]
    data: Sequence[str]

    @property
    def digest(self) -> str:
        return digest_of(self.files)


def digest_of(files: Mapping[str, bytes]) -> str:
    whole = hashlib.sha256()
    for name, data in sorted(files.items()):
        whole.update(repr((name, len(data))).encode() + data)
    return whole.hexdigest()


def read_draft(source: GameSource, pictures: Sequence[str]) -> Draft:
    """`pictures` are the files that its cards were last seen to name."""
    files = {file.path: file.text.encode() for file in source.modules.values()}
    if page := source.rules_page():
        files[source.rules.path.with_suffix(".md")] = page.encode()
    files |= dict(_look_files(source.path / "look") if source.in_folder else ())
    folder = PictureFolder(source)
    for name in pictures:
        # A card does without a picture that cannot be read, and says why.
        with suppress(SetupError):
            files[folder.folder / picture_name(name)] = folder.picture(name).data
    data = source.files.data
    for file in data.values():
        path = source.files.home / file.name
        if file.data is not None:
            files[path] = file.data
        elif file.digest != MISSING and not file.is_listing:
            raise SetupError(
                f"{path} is too large to keep with each version: "
                f"the limit is {LARGEST_CARRIED // 1_000_000} MB"
            )
    names = {path: path.relative_to(source.path.parent).as_posix() for path in files}
    return Draft(source, {names[path]: files[path] for path in files}, list(data))


def _look_files(folder: Path) -> Iterator[tuple[Path, bytes]]:
    count = size = 0
    for path in sorted(folder.rglob("*")):
        if any(map(is_litter, path.relative_to(folder).parts)):
            continue
        if not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
            continue
        count, size = count + 1, size + path.stat().st_size
        if count > MOST_LOOK_FILES or size > MOST_LOOK_BYTES:
            raise SetupError(
                f"{folder} is too large: the limit is {MOST_LOOK_FILES} files, "
                f"of {MOST_LOOK_BYTES // 1_000_000} MB in all"
            )
        yield path, path.read_bytes()


async def possible_changes(folder: Path, stop: asyncio.Event) -> AsyncIterator[None]:
    """Yields at once, and then whenever the files in a folder or in its look may have changed."""
    from watchfiles import awatch

    while not stop.is_set():
        yield
        folders = [folder, *filter(Path.is_dir, [folder / "look"])]
        with suppress(OSError, RuntimeError):
            async for _ in awatch(
                *folders,
                step=QUIET_MS,
                recursive=False,
                stop_event=stop,
                rust_timeout=LOOK_AGAIN_MS,
                yield_on_timeout=True,
            ):
                yield
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), LOOK_AGAIN_MS / 1000)
