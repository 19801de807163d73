"""The charts and tables of a comparison, whether of options or of versions."""

from collections.abc import Iterator
from dataclasses import replace

from ..figures.measures import GROUPS, Topic
from ..questions.differences import Comparison, foremost
from ..reports.illustrations import fair_mark, overview
from ..reports.parts import Bars, Cell, Chart, ReportTable
from ..reports.words import change_cell, measure_cell, metric_cell, shading_note

QUICK_GAMES, SLOW_GAMES = 10_000, 300
MOST_CHARTED_METRICS = 4
MOST_CHARTED_VARIANTS = 24
# More variants than this cannot be told apart as colours in one chart.
MOST_SERIES = 3
SAME_DEALS = (
    "Every variant was dealt the same shuffles, and differences were taken deal by deal, which "
    "cancels much of the luck of the cards."
)


def charts(comparison: Comparison) -> Iterator[Chart]:
    tallies = comparison.tallies
    notable = foremost(comparison.notable(), MOST_CHARTED_METRICS)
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


def tables(comparison: Comparison) -> Iterator[ReportTable]:
    first_label, first = comparison.baseline
    note = shading_note(rate=True)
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
            changed.sort(key=lambda row: comparison.rank((label, row[0].metric)))
            brief = [[row[0], *map(_briefly, row[1:3]), row[3]] for row in changed]
            plain = [[*row[:3], replace(row[3], strong=False)] for row in brief]
            yield ReportTable(
                "Every difference found", columns, plain, "“pts” are percentage points."
            )
        for title in GROUPS if only_two else [label]:
            yield ReportTable(title, columns, rows.get(title, []), note, in_terminal=False)
