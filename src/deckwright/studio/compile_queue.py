"""Compiling versions in the background, one at a time, while they are already in use."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from ..engine.loading.loader import build_state, compiling_is_wanted
from ..kit.errors import DeckwrightError
from .versions import SavedVersion, Versions

SECONDS_BETWEEN_LOOKS = 0.1


class CompileQueue:
    """A build that has begun is never stopped by a save, since the first one makes the kit too."""

    def __init__(self, versions: Versions, changed: Callable[[], None]) -> None:
        self._versions = versions
        self._changed = changed
        self._waiting: list[SavedVersion] = []
        self._settled: dict[int, bool] = {}
        self._wanted = asyncio.Event()

    def is_compiled(self, version: SavedVersion) -> bool:
        return self._settled.get(version.number, False)

    def is_settled(self, version: SavedVersion) -> bool:
        return version.number in self._settled or not compiling_is_wanted()

    def want(self, versions: list[SavedVersion]) -> None:
        """These, in place of any that still wait."""
        self._waiting = versions
        self._wanted.set()

    def want_later(self, version: SavedVersion) -> None:
        if version not in self._waiting and not self.is_settled(version):
            self.want([*self._waiting, version])

    async def run(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            while self._waiting:
                version = self._waiting.pop(0)
                if not self.is_settled(version):
                    self._settled[version.number] = await self._build(version)
                    self._changed()

    async def _build(self, version: SavedVersion) -> bool:
        with suppress(DeckwrightError, OSError):
            source = self._versions.source(version)
            while (state := await asyncio.to_thread(build_state, source)) == "compiling":
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            return state == "compiled"
        return False
