"""One game under design: what happens at each save, and what the designer may ask for."""

import asyncio
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..engine.players.bot_names import BotName
from ..engine.present.events import Json
from ..jobs.supervisor import Supervisor
from ..kit.errors import DeckwrightError, SetupError, unknown
from ..kit.options import Value, value_text
from ..table.limits import Refusal
from .builder import Builder
from .catalogue import VersionTables
from .drafts import Draft, read_draft, stirrings
from .faults import located
from .runs import Runner, cause_of
from .versions import Version, Versions
from .work import checking, playtesting, reports
from .work.playtesting import Entrant

SECONDS_TO_ADMIT = 60
SECONDS_TO_CHECK = 600
BOTS = {
    "greedy": BotName("greedy"),
    "search:100": BotName("search", 100),
    "random": BotName("random"),
}


class Session:
    """`game` is a built-in name, or the full path of a file or folder."""

    tables: VersionTables

    def __init__(
        self, game: str, path: Path, folder: Path, records: Path, hosted: Mapping[str, BotName]
    ) -> None:
        self.game, self.path = game, path
        self.versions = Versions(folder)
        self.builder = Builder(self.versions, self._built)
        self.runs = {
            "check": Runner(self.changed, SECONDS_TO_CHECK),
            "playtest": Runner(self.changed, warm_up=playtesting.warm_up),
            **{kind: Runner(self.changed) for kind in ("vary", "diagnose", "ratings", "obstacle")},
        }
        self.hosted = hosted
        self.bots = "greedy"
        # The latest version as the table describes it, and what it changed from the baseline.
        self.described: Json | None = None
        self.changes: list[Json] = []
        # Why the files as they stand are not a version.
        self.error: Json | None = None
        self.listeners: set[asyncio.Event] = set()
        self._records = records
        self._doorman = Supervisor(1, SECONDS_TO_ADMIT)
        self._admitting: asyncio.Task[None] | None = None
        self._seen: str | None = None
        self._stop = asyncio.Event()

    @property
    def is_reading(self) -> bool:
        return self._admitting is not None

    def changed(self) -> None:
        for listener in self.listeners:
            listener.set()

    async def run(self) -> None:
        """Until `stop`."""
        building = asyncio.create_task(self.builder.run())
        try:
            await asyncio.gather(self._watch_game(), self._watch_records())
        finally:
            for task in filter(None, (building, self._admitting)):
                task.cancel()
            for runner in self.runs.values():
                runner.close()
            self._doorman.close()

    def stop(self) -> None:
        self._stop.set()

    # Saves

    async def _watch_game(self) -> None:
        async for _ in stirrings(self.path if self.path.is_dir() else self.path.parent, self._stop):
            draft = await asyncio.to_thread(self._read)
            seen = draft if isinstance(draft, str) else draft.digest
            if seen != self._seen:
                self._seen = seen
                if self._admitting:
                    self._admitting.cancel()
                self._admitting = asyncio.create_task(self._take(draft))
                self.changed()

    def _read(self) -> Draft | str:
        """Or why there is nothing to read."""
        try:
            return read_draft(self.game)
        except (DeckwrightError, OSError) as error:
            is_there = os.path.exists(self.path)  # noqa: PTH110 (Path.exists can raise)
            return str(error) if is_there else f"{self.path} is gone. Save it again to go on."

    async def _take(self, draft: Draft | str) -> None:
        latest = self.versions.latest
        is_latest = latest and not isinstance(draft, str) and draft.digest == latest.digest
        error = None
        if isinstance(draft, str):
            error = located(draft, {})
        elif not (is_latest and self.described):
            error = await self._admit(draft, latest if is_latest else None)
        if error and latest and not self.described:
            # The studio was started on a broken save, and has a good one from before.
            with suppress(DeckwrightError):
                await self._try(latest)
                self._begin(latest)
        if error:
            place = f"{error['file']}, line {error['line']}: " if error["line"] else ""
            print(f"That save cannot be played: {place}{error['message']}", flush=True)
        self.error, self._admitting = error, None
        self.changed()

    async def _admit(self, draft: Draft, known: Version | None) -> Json | None:
        """Make a draft the latest version, or return its error."""
        version = None
        try:
            version = known or self.versions.stage(draft)
            await self._try(version)
            if not known:
                self.versions.accept(version)
            self._begin(self.versions.numbered(version.number))
        except OSError as error:
            return located(f"cannot keep a copy in {self.versions.folder}: {error.strerror}", {})
        except DeckwrightError as error:
            return located(cause_of(error), self.texts(version) if version else {})
        return None

    async def _try(self, version: Version) -> None:
        await asyncio.wrap_future(
            self._doorman.submit(checking.admit, self.versions.source(version))
        )

    def _begin(self, version: Version) -> None:
        self.described = self.tables.catalogue.serve(version).describe()
        self.tables.let_go()
        print(f"Version {version.number} is ready to play.", flush=True)
        self.runs["check"].start(_about(version), checking.check, self.versions.source(version))
        self.runs["obstacle"].clear()
        self.runs["vary"].cancel()
        self.playtest()

    def _built(self) -> None:
        latest, runner = self.versions.latest, self.runs["obstacle"]
        has_failed = (
            latest and self.builder.is_settled(latest) and not self.builder.is_compiled(latest)
        )
        if latest and has_failed and runner.status == "idle":
            runner.start(_about(latest), checking.obstacle, self.versions.source(latest))
        self.changed()

    def texts(self, version: Version) -> dict[str, str]:
        """A version's Python, by the paths under which errors name it."""
        with suppress(Refusal, OSError):
            source = self.versions.source(version)
            return {str(file.path): file.text for file in source.modules.values()} | {
                str(path): path.read_text(encoding="utf-8", errors="replace")
                for path in source.path.glob("look/*.py")
            }
        return {}

    # What the designer asks for

    def playable(self) -> Version:
        if not (self.described and self.versions.latest):
            raise Refusal("conflict", "no version of the game can be played yet")
        return self.versions.latest

    def pin(self, number: int | None) -> None:
        before = self.versions.baseline
        self.versions.pin(number)
        if self.described and self.versions.baseline != before:
            self.playtest()
        self.changed()

    def playtest(self, bots: str | None = None) -> None:
        latest, baseline = self.playable(), self.versions.baseline
        if baseline and not self.texts(baseline):
            baseline = None
        self._bot(bots or self.bots)
        self.bots = bots or self.bots
        compared = [baseline, latest] if baseline else [latest]
        self.changes = self.versions.changes(baseline, latest) if baseline else []
        self.builder.want(compared[::-1])
        entrants = [Entrant(each.label, self.versions.source(each), {}) for each in compared]
        about = _about(latest) | {"baseline": baseline and baseline.number}
        self.runs["playtest"].start(about, playtesting.playtest, entrants, self._bot(self.bots))

    def _bot(self, label: str) -> BotName:
        offered = {**self.hosted, **BOTS}
        if label not in offered:
            raise SetupError(unknown("bot", label, offered))
        return offered[label]

    def vary(self, name: str, values: Sequence[Value]) -> None:
        latest = self.playable()
        game = self.tables.catalogue.serve(latest)
        options = {option.name: option for option in game.rulebook.options}
        if name not in options:
            raise SetupError(unknown("option", name, options))
        read: list[Value] = [options[name].read(value) for value in values]
        chosen = list(dict.fromkeys(read))
        if len(chosen) < 2:
            raise SetupError("a comparison needs two different values or more")
        # The others are compared with the first, which is best the usual one.
        chosen.sort(key=lambda value: value != options[name].default)
        entrants = [
            Entrant(f"{name}={value_text(value)}", game.source, game.rulebook.settle({name: value}))
            for value in chosen
        ]
        about = _about(latest) | {"option": name}
        self.runs["vary"].start(about, playtesting.playtest, entrants, self._bot(self.bots))

    def diagnose(self) -> None:
        latest = self.playable()
        source, out = self.versions.source(latest), self.versions.folder / "runs"
        self.runs["diagnose"].start(_about(latest), reports.diagnose, source, out)

    # People's games

    async def _watch_records(self) -> None:
        seen = None
        async for _ in stirrings(self._records, self._stop):
            # A record is written beside its place and then renamed, which touches the folder.
            with suppress(OSError):
                if seen != (seen := self._records.stat().st_mtime_ns) and self.versions.all:
                    self.runs["ratings"].start({}, reports.ratings, self._records, self.versions)


def _about(version: Version) -> Json:
    return {"version": version.number}
