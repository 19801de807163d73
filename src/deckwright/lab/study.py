"""What every study shares: its settings, its runs, and the folder that its report goes to."""

import json
import math
import operator
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypedDict

from ..engine.loading.loader import load
from ..engine.loading.rules_files import chosen_rules
from ..engine.play.seeds import checked_seed
from ..engine.players.batches import Run
from ..engine.players.bot_names import BotName, bot_names, make_bot, read_local_bot_name
from ..engine.records import record_format
from ..gamefiles.sources import GameSource, find_game
from ..jobs.supervisor import Supervisor, usable_cores
from ..kit.errors import SetupError, quoted, unknown
from ..kit.options import Rules, Value, settle_rules, tidy_name
from .experiments.folder import GamesMissing, RunFolder, code_digest, digest
from .experiments.watchdog import patience
from .experiments.workers import Workers
from .reports.parts import Finding
from .reports.report import Report
from .reports.rows import ROW_FORMATS, write_rows
from .reports.words import MATCHES, NUMBERING
from .shape import Shape, shape_of
from .simulator import Simulator
from .tally import Tally
from .variants import as_list, changed_options, pairs_of, rules_label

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
def claimed(
    out: str | PathLike[str] | None, key: str, command: str, code: str = ""
) -> Iterator[RunFolder | None]:
    if out is None:
        yield None
        return
    with closing(RunFolder(Path(out).expanduser(), key, command, code)) as folder:
        yield folder


def save_report(report: Report, folder: RunFolder) -> None:
    report.folder = folder.path
    for example in report.examples:
        folder.write(example.file, record_format.as_text(example.record))
    folder.write("results.json", json.dumps(report.data, indent=2) + "\n")
    folder.write("report.html", report.html())


def _note_on_versions(folder: RunFolder) -> Finding | None:
    begun = (
        "This run was begun with another version of Deckwright, whose bots may play differently."
    )
    if folder.from_another_version:
        detail = (
            f"{begun} None of this version's games is mixed in, and the saved files are unchanged. "
            "To play it with this version, choose another folder with --out."
        )
        headline = "All of these games were played by another version."
        return Finding("other-version", "", "warning", headline, detail)
    if kept := folder.runs_set_aside():
        detail = (
            f"{begun} Every game here was played afresh by this version. What the other one "
            f"saved is kept beside this report, in {', '.join(kept)}."
        )
        headline = "Another version's games were set aside."
        return Finding("started-afresh", "", "note", headline, detail)
    return None


def _identity(source: GameSource) -> list[object]:
    if source.built_in:
        return [source.name, load(source, compiled=False).about.version]
    return [file.text for file in source.modules.values()]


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
        # What the files of all the trained bots held, wherever they were named.
        self._policies: list[str] = []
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
        self._policies += [bot.policy.digest for bot in bots if bot.policy]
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
        shape = shape_of(self.rulebook, rules)
        seats = len(shape.seats)
        if len(set(bots[seats - 1 :])) > 1:
            raise SetupError(f"this table has {seats} seats, and {len(bots)} bots were named")
        places = shape.sides if len(bots) <= len(shape.sides) else shape.seats
        by_seat = {
            seat: bots[min(at, len(bots) - 1)] for at, p in enumerate(places) for seat in p.seats
        }
        mixed = any(len({by_seat[seat] for seat in side.seats}) > 1 for side in shape.sides)
        if rotate and mixed and not shape.even:
            raise SetupError(
                "sides of unequal size can change places only if each has one kind of bot; "
                f"name {len(shape.sides)} bots at most"
            )
        seated = [by_seat[seat] for seat in range(seats)]
        sides = tuple(side.seats for side in shape.sides) if shape.partners else ()
        return Run(self.rulebook.source, False, rules, seated, self.seed, bool(rotate), sides=sides)

    def shape(self, run: Run) -> Shape:
        return shape_of(load(run.source, compiled=False), run.rules)

    def usual(self, games: int, run: Run) -> int:
        return games // MATCH_DISCOUNT if self.shape(run).match else games

    def rules_in_words(self, rules: Rules) -> str:
        return rules_label(changed_options(self.rulebook, rules))

    @contextmanager
    def simulator(self, bots: Sequence[BotName], words: Sequence[str]) -> Iterator[Simulator]:
        """`words` are the arguments, beyond the shared ones, that decide this study's games."""
        source = self.rulebook.source
        rules = [word for pair in sorted(pairs_of(self.chosen)) for word in ("--rule", pair)]
        seated = ["--bots", ",".join(map(str, bots))] if bots else []
        words = [*rules, *seated, *words, "--seed", str(self.seed)]
        names = [each.name for each in self.sources]
        self.command = shlex.join(["deckwright", self.question, *names, *words])
        texts = [file.text for each in self.sources for file in each.modules.values()]
        game = [fact for each in self.sources for fact in _identity(each)]
        files = [bot.own.file.text for bot in bots if bot.own]
        key = digest(self.question, game, words, [*files, *self._policies])
        code = digest(code_digest(), texts)
        name = f"{tidy_name(source.stem)}-{self.question}-{digest(key, code)[:6]}"
        out, shown = self._settings.get("out"), self._settings.get("progress", True)
        if isinstance(out, Inside):
            out = out.parent / name
        self._destination = RUNS_FOLDER / name if out is None else Path(out)
        with ExitStack() as stack:
            workers = stack.enter_context(closing(self._start_workers()))
            folder = stack.enter_context(claimed(out, key, self.command, code))
            simulator = stack.enter_context(
                closing(Simulator(load(source), workers, folder, shown))
            )
            try:
                yield simulator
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
        """Games that another version saved are used only if they make the whole report."""
        with self.simulator(bots, words) as simulator:
            try:
                return measure(simulator)
            except GamesMissing:
                assert simulator.folder is not None
                kept = simulator.folder.set_aside()
            if simulator.show_progress:
                print(
                    f"Another version's games were moved to {kept}. Starting afresh, so that two "
                    "versions' bots are not mixed.",
                    file=sys.stderr,
                )
            return measure(simulator)

    def finish(self, report: Report, simulator: Simulator, tallies: Mapping[str, Tally]) -> Report:
        """Add what every report says, and save it with a row for each game of `tallies`."""
        rows = ["--rows", self._row_format] * (self._row_format != ROW_FORMATS[0])
        if all(map(_is_on_disk, self.sources)):
            saving = shlex.join([*rows, "--out", str(self._destination)])
            report.command = f"{self.command} {saving}"
        shapes = [tally.shape for tally in tallies.values()]
        if any(shape.match for shape in shapes):
            is_or_can = "is" if all(shape.match for shape in shapes) else "can be"
            report.basis += f"\nA game here {is_or_can} a whole match, of several deals."
            report.method.append(MATCHES)
        if not all(shape.team for shape in shapes):
            report.method.append(NUMBERING)
        if note := simulator.folder and _note_on_versions(simulator.folder):
            report.findings.append(note)
            report.method.append(note.detail)
        report.data |= {
            "compiled": simulator.rulebook.compiled,
            "game": self.rulebook.source.name,
            "seed": self.seed,
            "command": self.command,
            "findings": [finding.as_json() for finding in report.findings],
        }
        if simulator.folder:
            write_rows(simulator, tallies, self._row_format)
            save_report(report, simulator.folder)
        return report

    def _start_workers(self) -> Workers:
        if (address := self._settings.get("scheduler")) is None:
            return Supervisor(self._workers)
        from .experiments.cluster import Cluster

        return Cluster(address)
