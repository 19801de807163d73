"""The studio's table offers each version as a game of its own, so that no table's rules change."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import cast

from ..engine.loading.loader import load
from ..engine.loading.looks import look_folder
from ..engine.players.bot_names import BotName
from ..engine.present.events import Json
from ..gamefiles.rulebook import Rulebook, forget
from ..table.catalogue import Catalogue, ServedGame, log
from ..table.limits import Refusal
from ..table.live.open_tables import OpenTables
from ..table.offered_bots import objection
from .compile_queue import CompileQueue
from .versions import SavedVersion, Versions


class ServedVersion(ServedGame):
    """Only workers import its build, since a process can never let one go."""

    def __init__(self, slug: str, version: SavedVersion, catalogue: "VersionCatalogue") -> None:
        super().__init__(slug, catalogue.versions.source(version), catalogue.hosted)
        self.version = version
        self.is_played = False
        self._catalogue = catalogue
        self._description: Json | None = None

    @property
    def fastest(self) -> Rulebook:
        return load(self.source, compiled=False)

    @property
    def is_compiled(self) -> bool:
        return self._catalogue.compile_queue.is_compiled(self.version)

    def start_compiling(self) -> None:
        self._catalogue.compile_queue.want_later(self.version)

    def describe_afresh(self) -> None:
        self._description = None

    def describe(self) -> Json:
        """Remembered, so that listing an old version does not load it again."""
        if self._description is None:
            self._description = super().describe()
            for label, name in self.hosted.items():
                if reason := objection(name, self.rulebook, self.usual_rules()):
                    log.warning("The bot %s cannot play %s: %s", label, self.slug, reason)
        is_latest = self.version.number == len(self._catalogue.versions.all)
        return self._description | {"superseded": not is_latest}


class VersionCatalogue(Catalogue):
    """`games` holds the latest version, and those that a table has used."""

    def __init__(
        self,
        stem: str,
        versions: Versions,
        compile_queue: CompileQueue,
        hosted: Mapping[str, BotName],
    ) -> None:
        self.hosted = hosted
        self.games = {}
        self.slug = re.sub("[^a-z0-9]+", "-", stem.lower()).strip("-") or "game"
        self.versions = versions
        self.compile_queue = compile_queue

    def serve(self, version: SavedVersion) -> ServedGame:
        slug = f"{self.slug}-v{version.number}"
        if slug not in self.games:
            self.games[slug] = ServedVersion(slug, version, self)
            if version == self.versions.latest:
                self.games = {slug: self.games[slug]} | self.games
        return self.games[slug]

    def by_slug(self, slug: str) -> ServedGame:
        """The game's plain name means its latest version."""
        if slug == self.slug and self.versions.latest:
            return self.serve(self.versions.latest)
        if numbered := re.fullmatch(rf"{self.slug}-v([0-9]{{1,6}})", slug):
            return self.serve(self.versions.numbered(int(numbered[1])))
        return super().by_slug(slug)

    def by_record(self, record: Json) -> ServedGame:
        if version := self.versions.of_record(record):
            return self.serve(version)
        raise Refusal("missing", "that game's rules are no version that this studio has kept")

    def offer_new_bots(self) -> None:
        for game in self.games.values():
            cast("ServedVersion", game).describe_afresh()

    def look_folder(self, slug: str) -> Path | None:
        return look_folder(self.games[slug].source) if slug in self.games else None

    def unload_all_but(self, in_use: Collection[str]) -> None:
        """A version that nobody played is not even listed any more."""
        for slug, game in list(self.games.items()):
            assert isinstance(game, ServedVersion)
            if game.version.number != len(self.versions.all) and slug not in in_use:
                if game.is_played:
                    game.describe()
                else:
                    del self.games[slug]
                forget(game.source)
                with suppress(Refusal):
                    # The version may have gained a file since this was read.
                    game.source = self.versions.source(self.versions.numbered(game.version.number))


class VersionTables(OpenTables):
    catalogue: VersionCatalogue

    def let_go(self) -> None:
        """Put away every room with nobody in it, and the versions that no room still needs."""
        for table_id, room in list(self._rooms.items()):
            cast("ServedVersion", room.table.game).is_played = True
            if room.is_idle:
                del self._rooms[table_id]
                self._idle.pop(table_id, None)
        in_use = {room.table.game.slug for room in self._rooms.values()}
        self.catalogue.unload_all_but(in_use)
