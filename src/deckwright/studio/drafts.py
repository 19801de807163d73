"""A game's files as they stood at one save, and noticing the next one."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..gamefiles.sources import GameSource, find_game
from ..kit.errors import SetupError

MOST_LOOK_FILES = 500
MOST_LOOK_BYTES = 20_000_000
# An editor's writes that come this close together are one save.
QUIET_MS = 80
# Some file systems send no events, and a folder that was replaced is no longer watched.
LOOK_AGAIN_MS = 2_000


@dataclass(frozen=True)
class KeptSource(GameSource):
    """Errors and records name the designer's own file. Its look and page come from the copy."""

    copy: Path

    @property
    def path(self) -> Path:
        return self.copy / super().path.name

    def rules_page(self) -> str:
        folder = self.path if self.in_folder else self.copy
        page = folder / self.rules.path.with_suffix(".md").name
        return page.read_text(encoding="utf-8-sig", errors="replace") if page.is_file() else ""


@dataclass(frozen=True)
class Draft:
    """`files` go by their path from the folder that holds the game."""

    source: GameSource
    files: dict[str, bytes]

    @property
    def digest(self) -> str:
        whole = hashlib.sha256()
        for name, data in sorted(self.files.items()):
            whole.update(repr((name, len(data))).encode() + data)
        return whole.hexdigest()


def read_draft(game: str) -> Draft:
    source = find_game(game)
    files = {file.path: file.text.encode() for file in source.modules.values()}
    if page := source.rules_page():
        files[source.rules.path.with_suffix(".md")] = page.encode()
    files |= dict(_look_files(source.path / "look") if source.in_folder else ())
    home = source.path.parent
    return Draft(source, {path.relative_to(home).as_posix(): data for path, data in files.items()})


def _look_files(folder: Path) -> Iterator[tuple[Path, bytes]]:
    count = size = 0
    for path in sorted(folder.rglob("*")):
        # Editors keep their swap files and backups beside the real ones.
        is_litter = path.name.endswith(("~", ".tmp")) or any(
            part.startswith((".", "#", "__pycache__")) for part in path.relative_to(folder).parts
        )
        if is_litter or not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
            continue
        count, size = count + 1, size + path.stat().st_size
        if count > MOST_LOOK_FILES or size > MOST_LOOK_BYTES:
            raise SetupError(
                f"{folder} is too large: the limit is {MOST_LOOK_FILES} files, "
                f"of {MOST_LOOK_BYTES // 1_000_000} MB in all"
            )
        yield path, path.read_bytes()


async def stirrings(folder: Path, stop: asyncio.Event) -> AsyncIterator[None]:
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
