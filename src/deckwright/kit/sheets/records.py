"""The lines of a sheet below its header, each as its cells by header."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import SetupError, quoted
from .cells import Cell, Fault, Line, Sheet, column_letters, one_line
from .headers import column_key, header_index


@dataclass(frozen=True)
class Record:
    number: int
    cells: dict[str, Cell | Fault]
    follows_gap: bool = False

    @property
    def filled(self) -> list[Cell | Fault]:
        return [cell for cell in self.cells.values() if cell is not None]


def records_of(sheet: Sheet, asked: Sequence[str]) -> list[Record]:
    """A column with no header is a margin for notes. `asked` are headers named in code."""
    if not sheet.lines:
        raise SetupError(
            f"{sheet.label} is empty; it needs a row of headers and a row for each card"
        )
    header, *body = sheet.lines[header_index(sheet.lines, asked) :]
    columns = _columns(sheet, header, body)
    if sheet.separator:
        _require_whole_lines(sheet, header, body)
    headers = [column_key(header.at(column)) for column in columns.values()]
    records, previous = [], header.number
    for line in body:
        cells = {name: line.at(column) for name, column in columns.items()}
        record = Record(line.number, cells, follows_gap=line.number > previous + 1)
        if record.filled and list(map(column_key, cells.values())) != headers:
            records.append(record)
            previous = line.number
    if not records:
        raise SetupError(f"{sheet.place(header)}: there are no cards below these headers")
    return records


def _columns(sheet: Sheet, header: Line, body: list[Line]) -> dict[str, int]:
    found: dict[str, int] = {}
    for column, cell in enumerate(header.cells):
        if isinstance(cell, Fault):
            raise SetupError(f"{sheet.place(header)}: column {column_letters(column)} {cell.why}")
        if cell is None:
            continue
        first = found.setdefault(column_key(cell), column)
        if any(line.at(column) not in (None, line.at(first)) for line in body):
            raise SetupError(
                f"{sheet.place(header)}: columns {column_letters(first)} and "
                f"{column_letters(column)} are both headed {quoted(cell)}; rename one of them"
            )
    return {one_line(header.at(column)): column for column in found.values()}


def _require_whole_lines(sheet: Sheet, header: Line, body: list[Line]) -> None:
    width = len(header.cells)
    for line in body:
        if any(cell is not None for cell in line.cells[width:]):
            raise SetupError(
                f"{sheet.place(line)} has more cells than there are headers; put quotation marks "
                f"round a cell that holds {sheet.separator!r}, or give the last column a header"
            )
    # Some people leave out blank cells at the end of a line, but then not only in the last.
    short = [line for line in body if len(line.cells) < width and line.filled > 1]
    if sheet.ends_in_mid_line and len(body) > 3 and short == body[-1:]:
        raise SetupError(
            f"{sheet.place(body[-1])} stops after {len(body[-1].cells)} of {width} cells; "
            "was the file saved to its end? If so, end that row with a line break"
        )
