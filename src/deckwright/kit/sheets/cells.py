"""What a cell holds, whichever kind of file it came from."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

Cell = int | float | str | None

MOST_CELLS = 100_000
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_ERRORS = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_TRUTHS = {"true": True, "false": False}
_GROUPED = r"[1-9]\d{0,2}(?:[%s '’]\d{3})+"
_NUMBERS = {
    mark: re.compile(
        rf"[-+]?(?:(?:{_GROUPED % other}|\d+)(?:[{mark}]\d+)?|[{mark}]\d+)(?:[eE][-+]\d\d?)?", re.A
    )
    for mark, other in (".,", ",.")
}
_PLAIN_SIGNS = str.maketrans("−–－＋．０１２３４５６７８９", "---+.0123456789")
_LONGEST_NUMBER = 24


@dataclass(frozen=True)
class Fault:
    """A cell with no value to give. It matters only if a card needs it."""

    why: str


@dataclass(frozen=True)
class Line:
    """`number` is the row's as a spreadsheet shows it."""

    number: int
    cells: Sequence[Cell | Fault]

    @property
    def filled(self) -> int:
        return sum(cell is not None for cell in self.cells)

    def at(self, column: int) -> Cell | Fault:
        return self.cells[column] if column < len(self.cells) else None


@dataclass(frozen=True)
class Sheet:
    """Its lines that are not blank. Only a text file has a `separator`."""

    label: str
    lines: list[Line]
    separator: str = ""
    ends_in_mid_line: bool = False

    def place(self, line: Line) -> str:
        return f"{self.label}, row {line.number}"


def error_cell(shown: str) -> Fault:
    return Fault(f"shows the error {shown[:12]}; mend its formula and save again")


def tidied(value: object) -> Cell | Fault:
    """Without padding or unseen characters. Text stays text until its whole column is known."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            # This is how pandas hands over a blank.
            return None if math.isnan(value) else Fault("is not a finite number")
        # A spreadsheet shows 15 digits, so 0.1 * 30 is 3 there.
        shown = float(f"{value:.15g}")
        return int(shown) if shown.is_integer() else shown
    lines = _UNSEEN.sub("", unicodedata.normalize("NFC", str(value))).strip().splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines)
    return error_cell(text) if _ERRORS.fullmatch(text) else text or None


def one_line(cell: object) -> str:
    return "" if cell is None else " ".join(str(cell).split())


def number_from(text: str, decimal: str) -> int | float | None:
    text = text.translate(_PLAIN_SIGNS)
    if len(text) > _LONGEST_NUMBER or not _NUMBERS[decimal].fullmatch(text):
        return None
    plain = re.sub(rf"[^-+\deE{decimal}]", "", text).replace(",", ".")
    if plain.lstrip("+-").isdigit():
        return int(plain)
    return int(number) if (number := float(plain)).is_integer() else number


def readings(text: str) -> set[int | float]:
    """The numbers that it might be. 1,500 has two."""
    return {number for mark in ".," if (number := number_from(text, mark)) is not None}


def typed(column: Sequence[Cell], decimal: str | None, separator: str) -> list[Cell]:
    """The column with its numbers and truths read. What might be two numbers stays text."""
    texts = [cell for cell in column if isinstance(cell, str)]
    if all(text.lower() in _TRUTHS for text in texts):
        return [_TRUTHS[cell.lower()] if isinstance(cell, str) else cell for cell in column]
    # Among words, "1,2" is more likely a list of two numbers than a fraction.
    may_have_commas = bool(separator) and all(readings(text) for text in texts)
    marks = [decimal] if decimal else [".", ","] if may_have_commas else ["."]
    fitting = [mark for mark in marks if all(number_from(t, mark) is not None for t in texts)]

    def read(text: str) -> Cell:
        if re.match(r"0\d", text):
            return text
        found = {number_from(text, mark) for mark in fitting or marks} - {None}
        if not decimal and len(fitting) != 1 and len(readings(text)) > 1:
            # Only where commas are no decimal marks does 1.500 speak for itself.
            return number_from(text, ".") if "." in text and separator in ("", ",") else text
        return found.pop() if found else text

    return [read(cell) if isinstance(cell, str) else cell for cell in column]


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
