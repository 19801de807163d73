"""A report as a summary for the terminal."""

import io
import textwrap

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from ...engine.present.wording import one_line
from .parts import Cell, Contents, Finding, ReportTable

MARKS = {
    "warning": ("!", "red"),
    "change": ("*", "cyan"),
    "good": ("+", "green"),
    "note": ("-", ""),
}


def summary_of(report: Contents) -> str:
    text = io.StringIO()
    show(report, Console(file=text, width=100, color_system=None))
    return text.getvalue()


def show(report: Contents, console: Console) -> None:
    """The findings come last, since a terminal shows the end of what was printed."""
    console.print(Text(one_line(report.title), "bold"))
    for line in report.basis.splitlines():
        console.print(Text(one_line(line)))
    for table in report.tables:
        if table.in_terminal and table.rows:
            console.print()
            console.print(_grid(table))
    console.print()
    for finding in report.told:
        _show_finding(finding, console)
    if report.folder:
        console.print(Text(f"\nReport: {report.folder / 'report.html'}"), soft_wrap=True)


def _show_finding(finding: Finding, console: Console) -> None:
    mark, colour = MARKS[finding.tone]
    parts = [(f"{mark} ", finding.headline, "bold"), ("  ", finding.detail, "")]
    for lead, words, style in [*parts, *(("    ", point, "") for point in finding.points)]:
        for line in textwrap.wrap(one_line(words), max(console.width - len(lead), 20)):
            console.print(Text.assemble((lead, colour), (line, style)), soft_wrap=True)
            lead = " " * len(lead)


def _grid(table: ReportTable) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    # The rows of metrics end with the name to type.
    named = bool(table.rows[0][0].metric)
    for column in [table.title, *table.columns[1:], *(["Name"] if named else [])]:
        grid.add_column(Text(one_line(column)), overflow="fold")
    for row in table.rows:
        name = [Text(one_line(row[0].metric), "dim")] if named else []
        grid.add_row(*map(_text, row), *name)
    return grid


def _text(cell: Cell) -> Text:
    text = Text(one_line(cell.text), "bold" if cell.strong else "")
    shows_aside = cell.aside and not cell.metric
    return text.append(f" ({one_line(cell.aside)})", "dim") if shows_aside else text
