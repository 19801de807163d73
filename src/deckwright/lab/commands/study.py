"""What every command shares: its settings, its runs, and the folder that its report goes to."""

import json
import math
import operator
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TypedDict

from ...engine.loading.loader import load
from ...engine.loading.rules_files import chosen_rules
from ...engine.play.seeds import checked_seed
from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName, bot_names, make_bot, read_local_bot_name
from ...engine.records import record_format
from ...gamefiles.sources import GameSource, find_game
from ...jobs.supervisor import Supervisor, usable_cores
from ...kit.errors import RulesError, SetupError, quoted, unknown
from ...kit.options import Rules, Value, settle_rules, tidy_name
from ..experiments.folder import GamesMissing, RunFolder, RunIdentity, code_digest, digest
from ..experiments.simulator import FailedGame, Simulator
from ..experiments.watchdog import patience
from ..experiments.workers import Workers
from ..figures.tally import Tally
from ..questions.endless import endless_flaw
from ..questions.flaws import Flaw, examples_of
from ..reports.omissions import Omission, note_on_omissions, omission, usual_omissions
from ..reports.provenance import note_on_releases, note_on_reuse
from ..reports.report import Report
from ..reports.rows import ROW_FORMATS, write_rows
from ..reports.words import MATCHES, NUMBERING
from ..setup import GameSetup, setup_of
from ..variants import as_list, changed_options, pairs_of, rules_label

MOST_GAMES = 1_000_000_000
MOST_WORKERS = 256
# A match lasts several deals, so by default a study plays this many times fewer.
MATCH_DISCOUNT = 4
RUNS_FOLDER = Path("deckwright-runs")

GameName = str | PathLike[str] | GameSource
Bots = str | Iterable[str]


@dataclass(frozen=True)
class Inside:
    """As `out`: a folder within this one, named after the run."""

    parent: Path


class Settings(TypedDict, total=False):
    """Keyword arguments that every study takes."""

    rules: Mapping[str, object] | None
    preset: str | None
    seed: int
    workers: int | None
    scheduler: str | None
    out: str | PathLike[str] | Inside | None
    rows: str
    progress: bool


def whole_number(name: str, typed: int, least: int, most: int) -> int:
    try:
        if least <= operator.index(typed) <= most:
            return operator.index(typed)
    except TypeError:
        pass
    raise SetupError(f"{name} is a whole number from {least} to {most:,}, not {quoted(typed)}")


def deals_for(games: int, run: Run) -> int:
    """Rounded up, since a deal is played from every seat when seats rotate."""
    return max(2, math.ceil(whole_number("games", games, 2, MOST_GAMES) / run.games_per_deal))


@contextmanager
def claimed(out: str | PathLike[str] | None, identity: RunIdentity) -> Iterator[RunFolder | None]:
    if out is None:
        yield None
        return
    with closing(RunFolder(Path(out).expanduser(), identity)) as folder:
        yield folder


def save_report(report: Report, folder: RunFolder) -> None:
    report.folder = folder.path
    for example in report.examples:
        folder.write(example.file, record_format.as_text(example.record))
    folder.write("results.json", json.dumps(report.data, indent=2) + "\n")
    folder.write("report.html", report.html())


def _lead_with(endless: Flaw, report: Report, simulator: Simulator) -> None:
    points = [*endless.points, f"Try next: {endless.next}"]
    if watch := endless.watch:
        folder = simulator.folder
        path = folder.path / watch["file"] if folder else simulator.save_fault(watch["record"])
        points.append(f"Watch: deckwright replay {shlex.quote(str(path))}")
        report.examples[:0] = examples_of([endless])
    report.findings.insert(0, replace(endless, points=points))


def _version_of(source: GameSource) -> str:
    """A built-in game's code belongs to a release, and its own number says if it is the same."""
    if source.built_in:
        return f"{source.name} {load(source, compiled=False).about.version}"
    return source.version


def _is_on_disk(source: GameSource) -> bool:
    try:
        return find_game(source.name) == source
    except SetupError:
        return False


class Study:
    """Checks its input on the interpreted game, so that a mistake is refused before any work."""

    def __init__(self, question: str, game: GameName, settings: Settings) -> None:
        for name in settings.keys() - Settings.__optional_keys__:
            raise TypeError(f"{question}() got an unexpected keyword argument {name!r}")
        self.question = question
        self.rulebook = rulebook = load(game, compiled=False)
        self.title = rulebook.about.title
        self.seed = checked_seed(settings.get("seed", 1))
        self.command = ""
        self._destination = RUNS_FOLDER
        given = settings.get("rules") or {}
        if not isinstance(given, Mapping):
            raise SetupError("rules are a mapping from each option's name to its value")
        settled, named = settle_rules(rulebook.options, given), set(map(tidy_name, given))
        # The options that were set, as against left at their defaults.
        self.chosen = chosen_rules(rulebook, preset=settings.get("preset")) | {
            name: value for name, value in settled.items() if tidy_name(name) in named
        }
        self.sources = [rulebook.source]
        self._settings = settings
        # Every bot that was named, under whichever argument.
        self._named: list[BotName] = []
        self._omissions: list[Omission] = []
        self._row_format = tidy_name(settings.get("rows", ROW_FORMATS[0]))
        if self._row_format not in ROW_FORMATS:
            raise SetupError(unknown("format of rows", self._row_format, ROW_FORMATS))
        workers = settings.get("workers")
        self._workers = whole_number(
            "workers",
            min(usable_cores(), MOST_WORKERS) if workers is None else workers,
            1,
            MOST_WORKERS,
        )
        patience()

    def include(self, older: GameSource, asked: Mapping[str, Value]) -> None:
        """Let the command and the folder stand for an older version too, with the rules `asked`."""
        self.sources.insert(0, older)
        self.chosen = dict(asked)

    def bots(self, typed: Bots) -> list[BotName]:
        names = as_list(typed)
        bots = [read_local_bot_name(name, bot_names(self.rulebook)) for name in names or [""]]
        self._named += bots
        return bots

    def run(
        self, bots: Sequence[BotName], change: Rules | None = None, rotate: bool = False
    ) -> Run:
        """Partners get one of `bots` for their whole side, unless there are more bots than sides.

        The last fills the sides, or the seats, that are left.
        """
        rules = self.rulebook.settle({**self.chosen, **(change or {})})
        for bot in bots:
            if bot.policy:
                # One that was trained for other rules is refused before any work.
                make_bot(bot, self.rulebook, rules)
        setup = setup_of(self.rulebook, rules)
        seats = len(setup.seats)
        if len(set(bots[seats - 1 :])) > 1:
            raise SetupError(f"this table has {seats} seats, and {len(bots)} bots were named")
        places = setup.sides if len(bots) <= len(setup.sides) else setup.seats
        by_seat = {
            seat: bots[min(at, len(bots) - 1)] for at, p in enumerate(places) for seat in p.seats
        }
        mixed = any(len({by_seat[seat] for seat in side.seats}) > 1 for side in setup.sides)
        if rotate and mixed and not setup.even:
            raise SetupError(
                "sides of unequal size can change places only if each has one kind of bot; "
                f"name {len(setup.sides)} bots at most"
            )
        seated = [by_seat[seat] for seat in range(seats)]
        sides = tuple(side.seats for side in setup.sides) if setup.partners else ()
        return Run(self.rulebook.source, None, rules, seated, self.seed, bool(rotate), sides=sides)

    def contest(self, bot: BotName, field: BotName) -> Run:
        """A team has no opponents. Otherwise `bot` plays each deal once as every side."""
        return self.run([bot]) if self.setup().team else self.run([bot, field], rotate=True)

    def setup(self, run: Run | None = None) -> GameSetup:
        if run is None:
            return setup_of(self.rulebook, self.rulebook.settle(self.chosen))
        return setup_of(load(run.source, compiled=False), run.rules)

    def usual(self, games: int, run: Run) -> int:
        return games // MATCH_DISCOUNT if self.setup(run).match else games

    def rules_in_words(self, rules: Rules) -> str:
        return rules_label(changed_options(self.rulebook, rules))

    @property
    def _rule_flags(self) -> list[str]:
        return [word for pair in sorted(pairs_of(self.chosen)) for word in ("--rule", pair)]

    def leaves_out(self, what: str, *flags: str) -> None:
        """Something that this very command would look at, with other flags."""
        game, words = self.rulebook.source.name, [*self._rule_flags, *flags]
        self._omissions.append(omission(what, self.question, game, words))

    @contextmanager
    def simulator(self, bots: Sequence[BotName], words: Sequence[str]) -> Iterator[Simulator]:
        """`words` are the arguments, beyond the shared ones, that decide this study's games."""
        source = self.rulebook.source
        seated = ["--bots", ",".join(map(str, bots))] if bots else []
        words = [*self._rule_flags, *seated, *words, "--seed", str(self.seed)]
        names = [each.name for each in self.sources]
        self.command = shlex.join(["deckwright", self.question, *names, *words])
        built_in = [each.version for each in self.sources if each.built_in]
        identity = RunIdentity(
            digest(self.question, words),
            self.command,
            digest(code_digest(), built_in),
            lambda: [*map(_version_of, self.sources), *(bot.version for bot in self._named)],
            self._former_key(words, bots),
        )
        mark = digest(identity.key, identity.release, identity.versions())[:6]
        name = f"{tidy_name(source.stem)}-{self.question}-{mark}"
        out, shown = self._settings.get("out"), self._settings.get("progress", True)
        if isinstance(out, Inside):
            out = out.parent / name
        self._destination = RUNS_FOLDER / name if out is None else Path(out)
        with ExitStack() as stack:
            workers = stack.enter_context(closing(self._start_workers()))
            folder = stack.enter_context(claimed(out, identity))
            simulator = stack.enter_context(
                closing(Simulator(self.rulebook, workers, folder, shown))
            )
            try:
                yield simulator
            except FailedGame as failed:
                if failed.record is None:
                    raise RulesError(str(failed)) from None
                path = simulator.save_fault(failed.record)
                raise RulesError(f"{failed}\n{failed.hint}: deckwright replay {path}") from None
            except KeyboardInterrupt:
                if folder and shown:
                    print(
                        f"\nStopped. The games so far are saved in {folder.path}; "
                        "run the same command to go on.",
                        file=sys.stderr,
                    )
                raise

    def conduct(
        self, bots: Sequence[BotName], words: Sequence[str], measure: Callable[[Simulator], Report]
    ) -> Report:
        """Games that another release saved are used only if they make the whole report."""
        with self.simulator(bots, words) as simulator:
            folder = simulator.folder
            if folder and folder.from_another_release:
                with suppress(GamesMissing):
                    return measure(simulator)
                folder.set_aside()
            if folder and folder.set_aside_in and simulator.show_progress:
                print(
                    f"The games that were saved here have been moved to {folder.set_aside_in}, "
                    "since the game, a bot or Deckwright has changed. Starting afresh.",
                    file=sys.stderr,
                )
            return measure(simulator)

    def finish(
        self,
        report: Report,
        simulator: Simulator,
        tallies: Mapping[str, Tally],
        endless: Flaw | None = None,
    ) -> Report:
        """Add what every report says, and save it with a row for each game of `tallies`.

        It is headed by any `endless` games, which are looked for in the tallies if none is given.
        """
        folder = simulator.folder
        if endless := endless or endless_flaw(tallies, simulator):
            _lead_with(endless, report, simulator)
        rows = [] if self._row_format == ROW_FORMATS[0] else ["--rows", self._row_format]
        if all(map(_is_on_disk, self.sources)):
            saving = shlex.join([*rows, "--out", str(self._destination)])
            report.command = f"{self.command} {saving}"
        setups = [tally.setup for tally in tallies.values()]
        if any(setup.match for setup in setups):
            is_or_can = "is" if all(setup.match for setup in setups) else "can be"
            report.basis += f"\nA game here {is_or_can} a whole match, of several deals."
            report.method.append(MATCHES)
        if not all(setup.team for setup in setups):
            report.method.append(NUMBERING)
        if note := folder and note_on_releases(folder):
            report.findings.append(note)
            report.method.append(note.detail)
        game = self.rulebook.source.name
        omissions = [*self._omissions, *usual_omissions(self.question, game, self._rule_flags)]
        report.omitted = note_on_omissions(omissions)
        report.data |= {
            "compiled": load(self.rulebook.source).compiled,
            "game": self.rulebook.source.name,
            "seed": self.seed,
            "command": self.command,
            "findings": [finding.as_json() for finding in report.findings],
            "not_looked_at": [each.as_json() for each in omissions],
        }
        if folder:
            # It is not among the findings, which are the same however the games were come by.
            if note := note_on_reuse(folder):
                report.remarks.append(note)
            write_rows(folder, tallies, self._row_format)
            save_report(report, folder)
        return report

    def _former_key(self, words: Sequence[str], bots: Sequence[BotName]) -> str | None:
        """The key in version 1 of a run's folder, which took no account of data files."""
        game: list[object] = []
        files = [bot.own.files for bot in self._named if bot.own]
        for source in self.sources:
            if source.built_in:
                game += [source.name, load(source, compiled=False).about.version]
            else:
                game += [file.text for file in source.modules.values()]
                files.append(source.files)
        if any(not name.startswith("look/") for each in files for name in each.data):
            return None
        # Such code may work out a file's name, which only playing would show.
        if any("__file__" in text for each in files for text in each.code.values()):
            return None
        players = [bot.own.file.text for bot in bots if bot.own]
        players += [bot.version for bot in self._named if bot.policy]
        return digest(self.question, game, words, players)

    def _start_workers(self) -> Workers:
        if (address := self._settings.get("scheduler")) is None:
            return Supervisor(self._workers)
        from ..experiments.cluster import Cluster

        return Cluster(address)
