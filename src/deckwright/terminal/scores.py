"""Scores and counters by seat, and a match's score sheet."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from ..engine.present.shapes import Score, SheetRow, TallyView, View
from ..kit.drawing import ACCENT, FAINT, columns


def score_text(score: Score) -> str:
    if score["value"] is None:
        return "?"
    return f"{score['value']:g}+?" if score["known"] == "part" else f"{score['value']:g}"


def bracket(view: View, seat: int) -> str:
    """What joins partners whose lines are next to each other."""
    seats = next(team["seats"] for team in view["teams"] if seat in team["seats"])
    if not view["partners"] or len(seats) == 1:
        return "  " if view["partners"] else ""
    return "┌ " if seat == seats[0] else "└ " if seat == seats[-1] else "│ "


def tally_columns(view: View, tallies: Sequence[TallyView]) -> dict[str, list[str]]:
    return {tally["label"]: _cells(view, tally["texts"], tally["by_side"]) for tally in tallies}


def number_columns(view: View) -> dict[str, list[str]]:
    """By heading, a cell for each seat. The score is left out while it would add nothing."""
    numbers = tally_columns(view, view["tallies"])
    scores = _cells(view, [*map(score_text, view["standing"])], by_side=True)
    has_begun = any(score["value"] for score in view["standing"])
    if (has_begun or view["result"] or view["deal"]) and scores not in numbers.values():
        numbers["Total" if "Score" in numbers else "Score"] = scores
    return numbers


def deal_tallies(view: View, row: SheetRow) -> Table:
    """The counters as a deal left them."""
    numbers = tally_columns(view, row["tallies"])
    table = columns("", *numbers, numbers=list(numbers))
    for seat in (seat for team in view["teams"] for seat in team["seats"]):
        name = Text.assemble((bracket(view, seat), FAINT), view["names"][seat])
        table.add_row(name, *(cells[seat] for cells in numbers.values()))
    return table


def score_sheet(view: View, rows: Sequence[SheetRow], width: int) -> Table:
    """A line for each deal: each side's total and, if there is room, what it gained."""
    names = [team["name"] for team in view["teams"]]
    table = columns("Deal", *names, numbers=["Deal", *names])
    digits = max(
        len(_number(number, "+g")) for row in rows for number in row["totals"] + row["gains"]
    )
    has_room = 4 + len(names) * (2 * digits + 4) <= width
    for row in rows:
        cells = [
            Text.assemble(
                (_number(total, "g"), ACCENT if row is rows[-1] else ""),
                (f"({gain:+g})".rjust(digits + 3) if has_room and gain is not None else "", FAINT),
            )
            for gain, total in zip(row["gains"], row["totals"], strict=True)
        ]
        table.add_row(str(row["number"]), *cells)
    return table


def _number(number: float | None, form: str) -> str:
    return "?" if number is None else format(number, form)


def _cells(view: View, by_seat: list[str], by_side: bool) -> list[str]:
    """A number that partners share stands once, on the first one's line."""
    firsts = {team["seats"][0] for team in view["teams"]}
    shared = by_side and view["partners"]
    return ["" if shared and seat not in firsts else cell for seat, cell in enumerate(by_seat)]
