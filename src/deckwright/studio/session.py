"""One game under design: what happens at each save, and what the designer may ask for."""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..engine.loading.loader import load
from ..engine.players.bot_names import SIMULATIONS, BotName
from ..engine.present.events import Json
from ..engine.present.faces.face import faces_of, picture_faults
from ..gamefiles.sources import GameSource, find_game, read_source
from ..jobs.supervisor import Supervisor
from ..kit.errors import DeckwrightError, SetupError, unknown
from ..kit.options import Value, value_text
from ..table.limits import Refusal
from . import answers
from .bots import AddedBots
from .card_changes import cards_to_keep
from .catalogue import VersionTables
from .compile_queue import CompileQueue
from .drafts import Draft, possible_changes, read_draft
from .faults import located
from .runs import BackgroundWork, cause_of
from .versions import SavedVersion, Versions
from .work import checking, playtesting, reports, training
from .work.playtesting import Entrant, EntrantFailed

SECONDS_TO_ADMIT = 60
SECONDS_TO_CHECK = 600
MOST_VALUES = 6
# After one save, so many earlier versions may turn out to fail before it is shown alone.
MOST_BASELINES = 3
USUAL_BOTS = "greedy"
# At their full strength, the searching bots would play too few games.
QUICK_SEARCH = BotName("search", 100)
KEPT_ANSWERS = ("diagnose", "cards", "train")


@dataclass(frozen=True)
class Admission:
    """What a first few games showed. `learned` has the files that the game read without naming."""

    learned: list[str]
    pictures: list[str]
    cards: list[Json]
    findings: list[Json]


class DesignSession:
    """`game` is a built-in name, or the full path of a file or folder."""

    tables: VersionTables

    def __init__(
        self, game: str, path: Path, folder: Path, records: Path, added: AddedBots
    ) -> None:
        self.game, self.path = game, path
        self.versions = Versions(folder, game, path)
        self.compile_queue = CompileQueue(self.versions, self._built)
        self.runs = {
            "check": BackgroundWork(self.changed, SECONDS_TO_CHECK),
            "playtest": BackgroundWork(self.changed, warm_up=playtesting.warm_up),
            **{
                kind: BackgroundWork(self.changed)
                for kind in ("vary", "ratings", "obstacle", *KEPT_ANSWERS)
            },
        }
        for kind in KEPT_ANSWERS:
            answers.restore(kind, self.runs[kind], self.versions)
        self.added = added
        # Those that the designer chose, even if the latest version cannot seat them.
        self.wanted_bots = USUAL_BOTS
        # The latest version as the table describes it, and what it changed from the baseline.
        self.described: Json | None = None
        self.changes: list[Json] = []
        # Why the files as they stand are not a version.
        self.error: Json | None = None
        self.listeners: set[asyncio.Event] = set()
        self._records = records
        self._trial_worker = Supervisor(1, SECONDS_TO_ADMIT)
        self._admitting: asyncio.Task[None] | None = None
        self._seen: str | None = None
        self._pictures: list[str] = []
        self._stop = asyncio.Event()

    @property
    def is_reading(self) -> bool:
        return self._admitting is not None

    def changed(self) -> None:
        for listener in self.listeners:
            listener.set()

    async def run(self) -> None:
        """Until `stop`."""
        building = asyncio.create_task(self.compile_queue.run())
        try:
            await asyncio.gather(self._watch_game(), self._watch_records())
        finally:
            for task in filter(None, (building, self._admitting)):
                task.cancel()
            for work in self.runs.values():
                work.close()
            self._trial_worker.close()

    def stop(self) -> None:
        self._stop.set()

    # Saves

    async def _watch_game(self) -> None:
        async for _ in possible_changes(
            self.path if self.path.is_dir() else self.path.parent, self._stop
        ):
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
            source, latest = find_game(self.game), self.versions.latest
            if latest and latest.rules_hash == source.rules_hash:
                # Only the cache knew of those whose names the code works out, and it may be gone.
                source.files.add_unless_written(latest.data or ())
            return read_draft(source, self._pictures)
        except (DeckwrightError, OSError) as error:
            is_there = os.path.exists(self.path)  # noqa: PTH110 (Path.exists can raise)
            return str(error) if is_there else f"{self.path} is gone. Save it again to go on."

    async def _take(self, draft: Draft | str) -> None:
        error = located(draft, {}) if isinstance(draft, str) else await self._admit(draft)
        if error and (latest := self.versions.latest) and not self.described:
            # The studio was started on a broken save, and has a good one from before.
            with suppress(DeckwrightError):
                self._begin(latest, await self._try(self.versions.source(latest)))
        if error:
            place = f"{error['file']}, line {error['line']}: " if error["line"] else ""
            print(f"That save cannot be played: {place}{error['message']}", flush=True)
        self.error, self._admitting = error, None
        self.changed()

    async def _admit(self, draft: Draft) -> Json | None:
        """Make a draft the latest version, or return its error."""
        try:
            self.versions.complete_latest(draft)
            if self.described and self._is_latest(draft):
                return None
            admission = await self._try(draft.source)
            self._pictures = admission.pictures
            draft.source.files.learn(admission.learned)
            draft = read_draft(draft.source, self._pictures)
            self.versions.complete_latest(draft)
            if not self._is_latest(draft):
                self.versions.add(draft, admission.cards)
            self._begin(self.versions.all[-1], admission)
        except OSError as error:
            return located(f"cannot keep a copy in {self.versions.folder}: {error.strerror}", {})
        except DeckwrightError as error:
            return located(cause_of(error), _python_texts(draft.source))
        return None

    def _is_latest(self, draft: Draft) -> bool:
        return self.versions.latest is not None and self.versions.latest.digest == draft.digest

    async def _try(self, source: GameSource) -> Admission:
        return await asyncio.wrap_future(self._trial_worker.submit(_admit_and_list_files, source))

    def _begin(self, version: SavedVersion, admission: Admission) -> None:
        self.described = self.tables.catalogue.serve(version).describe()
        self.tables.let_go()
        print(f"Version {version.number} is ready to play.", flush=True)
        for fault in picture_faults(self.tables.catalogue.serve(version).rulebook):
            print(fault, flush=True)
        source, early = self.versions.source(version), admission.findings
        self.runs["check"].start(
            _about(version), checking.check, source, early, meanwhile={"findings": early}
        )
        self.runs["obstacle"].clear()
        self.runs["vary"].cancel()
        self.playtest()
        self._measure_cards_again(version)

    def _built(self) -> None:
        latest, work = self.versions.latest, self.runs["obstacle"]
        has_failed = (
            latest
            and self.compile_queue.is_settled(latest)
            and not self.compile_queue.is_compiled(latest)
        )
        if latest and has_failed and work.status == "idle":
            work.start(_about(latest), checking.obstacle, self.versions.source(latest))
        self.changed()

    def texts(self, version: SavedVersion) -> dict[str, str]:
        with suppress(Refusal):
            return _python_texts(self.versions.source(version))
        return {}

    # What the designer asks for

    def playable(self) -> SavedVersion:
        if not (self.described and self.versions.latest):
            raise Refusal("conflict", "no version of the game can be played yet")
        return self.versions.latest

    def offered(self) -> dict[str, BotName]:
        """The bots that can play the latest version, by the names that the figures give them."""
        labels = self.described["bots"] if self.described else []
        bots = {label: self.added.by_label.get(label, BotName(label)) for label in labels}
        quick = {label: bot for label, bot in bots.items() if label not in SIMULATIONS}
        return {USUAL_BOTS: BotName(USUAL_BOTS), str(QUICK_SEARCH): QUICK_SEARCH} | quick

    @property
    def bots(self) -> str:
        return self.wanted_bots if self.wanted_bots in self.offered() else USUAL_BOTS

    def pin(self, number: int | None) -> None:
        before = self._baseline()
        self.versions.pin(number)
        if self.described and self._baseline() != before:
            self.playtest()
        self.changed()

    def choose_bots(self, label: str) -> None:
        self._offered_as(label)
        self.wanted_bots = label
        self.playtest()

    def _offered_as(self, label: str) -> BotName:
        self.playable()
        if label not in (offered := self.offered()):
            raise SetupError(unknown("bot", label, offered))
        return offered[label]

    def _baseline(self) -> tuple[SavedVersion | None, list[Json]]:
        """The first that is not known to fail, and those that were passed over for it."""
        passed = []
        for version in self.versions.baselines():
            if fault := self.versions.fault_of(version, self.bots):
                passed.append(_about(version) | {"fault": fault})
            elif self.texts(version):
                return version, passed
        return None, passed

    def playtest(self, tries: int = MOST_BASELINES) -> None:
        """With no `tries` left, the latest version is played alone."""
        latest, bots, (baseline, passed) = self.playable(), self.bots, self._baseline()
        compared = [baseline, latest] if baseline and tries else [latest]

        def then(error: DeckwrightError | None) -> None:
            label = error.label if isinstance(error, EntrantFailed) else None
            if error is None:
                self.versions.note_fault(latest, bots, None)
            elif label is None and len(compared) > 1:
                # A process that died does not say whose game it was playing.
                self.playtest(0)
            else:
                failed = compared[0] if label == compared[0].label else latest
                self.versions.note_fault(failed, bots, located(cause_of(error), self.texts(failed)))
                if failed != latest:
                    self.playtest(tries - 1)

        self.changes = self.versions.changes(baseline, latest) if baseline else []
        self.compile_queue.want(compared[::-1])
        entrants = [Entrant(each.label, self.versions.source(each), {}) for each in compared]
        about = {"baseline": baseline and baseline.number, "passed_over": passed}
        self.runs["playtest"].start(
            _about(latest) | about, playtesting.playtest, entrants, self.offered()[bots], then=then
        )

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
        if len(chosen) > MOST_VALUES:
            raise SetupError(
                f"up to {MOST_VALUES} values can be compared at once, and these are {len(chosen)}"
            )
        # The others are compared with the first, which is best the usual one.
        chosen.sort(key=lambda value: value != options[name].default)
        entrants = [
            Entrant(f"{name}={value_text(value)}", game.source, game.rulebook.settle({name: value}))
            for value in chosen
        ]
        about = _about(latest) | {"option": name}
        self.runs["vary"].start(about, playtesting.playtest, entrants, self.offered()[self.bots])

    def diagnose(self, effort: float | None) -> None:
        work = self.runs["diagnose"]
        is_current = work.found.get("answered") == self.playable().number
        self._ask("diagnose", {}, work.found if is_current else {}, reports.diagnose, effort)

    def measure_cards(self, effort: float | None, bots: str | None) -> None:
        """Without `bots`, the lab chooses them."""
        bot = self._offered_as(bots) if bots else None
        about, known = {"effort": effort, "bots": bots}, self.runs["cards"].found
        self._ask("cards", about, known, reports.cards, effort, bot)

    def _measure_cards_again(self, version: SavedVersion) -> None:
        """Once they have been asked for, they follow each save, until that is cancelled."""
        work = self.runs["cards"]
        if work.status not in ("idle", "cancelled") and work.about["version"] != version.number:
            bots = work.about["bots"]
            self.measure_cards(work.about["effort"], bots if bots in self.offered() else None)

    def _ask(
        self, kind: str, about: Json, meanwhile: Json, work: Callable[..., Json], *more: object
    ) -> None:
        latest = self.playable()
        arguments = self.versions.source(latest), self.versions.folder / "runs", *more
        then = partial(self._keep, kind)
        self.runs[kind].start(
            _about(latest) | about, work, *arguments, meanwhile=meanwhile, then=then
        )

    def _keep(self, kind: str, error: DeckwrightError | None) -> None:
        if error is None:
            answers.keep(kind, self.runs[kind], self.versions)

    def train(self, minutes: float) -> None:
        def then(error: DeckwrightError | None) -> None:
            self._keep("train", error)
            self._offer_trained_bots()

        latest = self.playable()
        source, out = self.versions.source(latest), self.added.policy_of(latest.number)
        arguments = source, 60 * minutes, out, self.added.policies()
        self.runs["train"].start(_about(latest), training.train, *arguments, then=then)

    def cancel(self, kind: str) -> None:
        self.runs[kind].cancel()
        if kind == "train":
            self._offer_trained_bots()

    def _offer_trained_bots(self) -> None:
        playing = self.offered()[self.bots]
        self.added.read_policies()
        self.tables.catalogue.offer_new_bots()
        self.described = self.tables.catalogue.serve(self.playable()).describe()
        if self.offered()[self.bots] != playing:
            self.playtest()
        self.changed()

    # People's games

    async def _watch_records(self) -> None:
        seen = None
        async for _ in possible_changes(self._records, self._stop):
            # A record is written beside its place and then renamed, which touches the folder.
            with suppress(OSError):
                if seen != (seen := self._records.stat().st_mtime_ns) and self.versions.all:
                    self.runs["ratings"].start({}, reports.ratings, self._records, self.versions)


def _about(version: SavedVersion) -> Json:
    return {"version": version.number}


def _admit_and_list_files(source: GameSource) -> Admission:
    findings = checking.admit(source)
    learned = [name for name in source.files.data if name in source.files.learned]
    rulebook = load(source, compiled=False)
    pictures = [face.art for face in faces_of(rulebook).values() if face.art]
    return Admission(learned, pictures, cards_to_keep(rulebook.card_list), findings)


def _python_texts(source: GameSource) -> dict[str, str]:
    """By the paths under which errors name them."""
    files = list(source.modules.values())
    for path in source.path.glob("look/*.py"):
        with suppress(SetupError):
            files.append(read_source(path))
    return {str(file.path): file.text for file in files}
