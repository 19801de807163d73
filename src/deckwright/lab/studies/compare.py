"""What a change of rules does: every variant on the same deals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ...kit.errors import SetupError
from ...kit.options import Number, value_text
from ..measures import GROUPS, Topic
from ..metrics import measures_of, measures_with_edges
from ..reporting.parts import Bars, Cell, Chart, Table
from ..reporting.report import Report
from ..reporting.words import (
    LUCK,
    RANGES,
    bots_explained,
    change_cell,
    listed,
    measure_cell,
    metric_cell,
    players,
)
from ..running.chunks import is_slow
from ..simulator import Simulator
from ..study import Bots, GameName, Settings, Study
from ..variants import (
    MOST_VARIANTS,
    NO_PRESET,
    Change,
    Vary,
    as_options,
    grid,
    grid_size,
    rules_label,
    values_to_try,
    vary_words,
)
from .changes import Comparison
from .illustrations import examples, fair_mark, overview
from .precision import Size

QUICK_GAMES, SLOW_GAMES = 10_000, 300
MOST_CHARTED_METRICS = 4
MOST_CHARTED_VARIANTS = 24
# More variants than this cannot be told apart as colours in one chart.
MOST_SERIES = 3


def compare(
    game: GameName,
    vary: Vary,
    *,
    bots: Bots = "search",
    games: int | None = None,
    precision: float | str | None = None,
    rotate: bool = False,
    **settings: Unpack[Settings],
) -> Report:
    """Play every combination of the varied options on the same deals, each against the first."""
    study = Study("compare", game, settings)
    named, values = study.bots(bots), values_to_try(study.rulebook, vary)
    if (variants := grid_size(values)) < 2:
        raise SetupError("a comparison needs two values or more, as in --vary NAME=A,B")
    if variants > MOST_VARIANTS:
        raise SetupError(f"that makes {variants:,} variants, and the limit is {MOST_VARIANTS:,}")
    runs = _runs(study, named, grid(values), rotate)
    first, pairs = next(iter(runs.values())), [(0, later) for later in range(1, len(runs))]
    usual = SLOW_GAMES if is_slow(first) else QUICK_GAMES
    size = Size(study, list(runs.values()), games, precision, usual)
    tables = {study.shape(run).sides for run in runs.values()}
    measures = measures_of if len(tables) == 1 else measures_with_edges

    def measure(simulator: Simulator) -> Report:
        deals = size.deals(simulator, pairs)
        played = simulator.play(study.title, list(runs.values()), deals, pairs, measures=measures)
        longest = max((tally.shape for tally in played.tallies), key=lambda shape: shape.match)
        comparison = Comparison(list(runs), played)
        fixed = {name: value for name, value in study.chosen.items() if name not in values}
        shown = list(comparison.tallies.items()) if len(runs) <= MOST_SERIES else []
        report = Report(
            f"{study.title}: comparing {listed(list(values))}",
            f"{len(runs)} variants, each played on the same "
            f"{longest.deals(deals)} by {players(first)}"
            + (f", with {rules_label(fixed)}." if fixed else ".")
            + "".join(_meanings(study, grid(values))),
            comparison.findings(),
            comparison.as_json() | {"bots": [str(bot) for bot in first.bots]},
            charts=list(_charts(comparison)),
            tables=list(_tables(comparison)),
            method=[
                "Every variant was dealt the same shuffles, and differences were taken deal by "
                "deal, which cancels much of the luck of the cards.",
                bots_explained(first.bots),
                RANGES,
                LUCK.format(count=len(comparison.changes)),
                *size.method(played),
            ],
            examples=[
                example
                for place, (label, tally) in enumerate(shown or [comparison.baseline], start=1)
                for example in examples(simulator, tally, label, f"variant{place}-")
            ],
        )
        return study.finish(report, simulator, comparison.tallies)

    return study.conduct(
        named, [*vary_words(values), *size.words, *["--rotate"] * first.rotate], measure
    )


def _runs(study: Study, bots: list[BotName], changes: list[Change], rotate: bool) -> dict[str, Run]:
    """By label. Rules that come up again are played with fresh bot seeds."""
    runs: dict[str, Run] = {}
    for change in changes:
        label = _label(change)
        try:
            run = study.run(bots, as_options(study.rulebook, change), rotate)
        except SetupError as error:
            raise SetupError(
                f"the variant {rules_label(change)} cannot be played: {error}"
            ) from None
        repeats = sum(earlier.rules == run.rules for earlier in runs.values())
        runs[f"{label} (run {repeats + 1})" if label in runs else label] = replace(
            run, luck=repeats
        )
    return runs


def _label(change: Change) -> str:
    """A named value speaks for itself, if it is all that varies."""
    match list(change.items()):
        case [("preset", name)] if name in NO_PRESET:
            return "no preset"
        case [(_, str(name))]:
            return name
    return rules_label(change)


def _meanings(study: Study, changes: list[Change]) -> Iterator[str]:
    for option in study.rulebook.options:
        values = dict.fromkeys(change[option.name] for change in changes if option.name in change)
        if values and isinstance(option, Number):
            yield f"\n“{option.name}”: {option.help} {listed(list(map(str, values)), 'or')}."
        elif values:
            meanings = [f"“{value_text(value)}”: {option.meaning(value)}." for value in values]
            yield f"\n{option.help} {' '.join(meanings)}"
    for preset in study.rulebook.presets:
        if any(change.get("preset") == preset.name for change in changes):
            yield f"\n“{preset.name}”: {preset.help}"


def _charts(comparison: Comparison) -> Iterator[Chart]:
    tallies = comparison.tallies
    notable = comparison.notable()[:MOST_CHARTED_METRICS]
    if len(tallies) > MOST_CHARTED_VARIANTS:
        return
    for measure in notable or [comparison.baseline[1].measures["score"]]:
        name = measure.name
        bars = {label: t.metrics[name] for label, t in tallies.items() if name in t.metrics}
        caption = (
            "The average for each variant." if measure.help == measure.label else f"{measure.help}."
        )
        mark = fair_mark(tallies) if measure.share else None
        tinted = len(tallies) <= MOST_SERIES
        yield Bars(measure.label, caption, {"": bars}, measure.rate, mark, tinted=tinted)
    if len(tallies) <= MOST_SERIES:
        yield from overview(tallies)


def _briefly(cell: Cell) -> Cell:
    """Without its range, but with any fair share."""
    return Cell(cell.text, cell.aside.partition("; ")[2])


def _tables(comparison: Comparison) -> Iterator[Table]:
    first_label, first = comparison.baseline
    note = "Shaded differences are findings. The others may be luck. “pts” are percentage points."
    only_two = len(comparison.tallies) == 2
    for label, tally in list(comparison.tallies.items())[1:]:
        rows: dict[str, list[list[Cell]]] = {}
        for name, measure in (tally.measures | first.measures).items():
            topics = [t.measures[name].topic for t in (first, tally) if name in t.metrics]
            if any(topic != Topic.UNTOLD for topic in topics):
                key = label, name
                row = [
                    measure_cell(measure),
                    metric_cell(first, measure),
                    metric_cell(tally, measure),
                    change_cell(comparison.changes.get(key), measure.rate, comparison.tells(*key)),
                ]
                rows.setdefault(measure.group if only_two else label, []).append(row)
        columns = ["Measure", first_label, label, "Difference"]
        if only_two:
            changed = [row for group in rows.values() for row in group if row[-1].strong]
            brief = [[row[0], *map(_briefly, row[1:3]), row[3]] for row in changed]
            plain = [[*row[:3], replace(row[3], strong=False)] for row in brief]
            yield Table("Every difference found", columns, plain, "“pts” are percentage points.")
        for title in GROUPS if only_two else [label]:
            yield Table(title, columns, rows.get(title, []), note, in_terminal=False)
