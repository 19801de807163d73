"""Reads CSV and TSV, with whichever separator they were saved."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from ..errors import SetupError
from ..text import decoded
from .cells import MOST_CELLS, Line, Sheet, tidied
from .headers import COUNT_HEADERS, NAME_HEADERS, column_key, header_index

_SEPARATORS = ",\t;|"
_SAMPLE_CHARACTERS = 50_000


def read_text(label: str, data: bytes, asked: Sequence[str]) -> Sheet:
    """`asked` are headers that the designer named."""
    try:
        text = decoded(data)
    except SetupError as error:
        raise SetupError(f"{label}: {error}") from None
    # Excel obeys such a first line, and does not show it.
    if stated := re.match(r'"?sep=([^\n"])"?[,;\t]*\n', text, re.I):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text, each, asked))
    lines, cells = [], 0
    for line in _lines(label, text, separator):
        lines.append(line)
        if (cells := cells + line.filled) > MOST_CELLS:
            raise SetupError(f"{label} has more than {MOST_CELLS:,} cells, which is the limit")
    return Sheet(label, lines, separator, ends_in_mid_line=not text.endswith("\n"))


def _fit(text: str, separator: str, asked: Sequence[str]) -> tuple[int, int, int]:
    """Most for the separator that gives a header. `csv.Sniffer` is misled by titles and prose."""
    rows = csv.reader(
        io.StringIO(text[:_SAMPLE_CHARACTERS]), delimiter=separator, skipinitialspace=True
    )
    lines = [line for row in rows if (line := Line(0, [tidied(cell) for cell in row])).filled]
    if not lines:
        return 0, 0, 0
    header = lines[header_index(lines, asked)]
    known = {*NAME_HEADERS, *COUNT_HEADERS, *map(column_key, asked)}
    as_wide = sum(len(line.cells) == len(header.cells) > 1 for line in lines)
    return sum(column_key(cell) in known for cell in header.cells), as_wide, header.filled


def _lines(label: str, text: str, separator: str) -> Iterator[Line]:
    written = io.StringIO(text.removesuffix("\n") + "\n").readlines()
    reader = csv.reader(written, delimiter=separator, skipinitialspace=True)
    number = start = 0
    try:
        for row in reader:
            if any("\n" in cell for cell in row):
                # A quote that is never closed would swallow the rows after it.
                record = re.sub(r'" +', '"', "".join(written[start : reader.line_num]))
                next(csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True))
            number, start = number + 1, reader.line_num
            if any(row) and (line := Line(number, [tidied(cell) for cell in row])).filled:
                yield line
    except csv.Error:
        raise SetupError(
            f"{label}, row {number + 1}: a cell is far too long, or opens a quotation mark and "
            "does not close it; was the file saved to its end?"
        ) from None
