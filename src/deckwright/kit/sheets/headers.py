"""Finds a list's header, and the columns that hold its names and counts."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from statistics import median_high

from ..errors import SetupError, quoted, unknown
from .cells import Line, one_line

NAME_HEADERS = ("name", "card name", "cardname", "card title", "title", "card")
ID_HEADERS = ("id", "card id")
COUNT_HEADERS = ("count", "qty", "copies", "quantity", "@count")
# A header that has one of these words may be a count, or may be something printed on the card.
_COUNT_WORDS = (
    *("count", "counts", "qty", "copies", "copy", "quantity", "quantities", "amount", "amt", "cnt"),
    *("duplication", "duplicates", "dupes", "frequency", "freq", "multiplicity", "repeat", "qnty"),
    *("repeats", "many", "anzahl", "menge", "aantal", "antal", "cantidad", "copias", "quantité"),
    *("quantità", "quantidade", "exemplaires", "qté"),
)
_COUNT_PHRASES = re.compile(
    r"[#n×]|num|cards|times|(#|no\.?|nb|n|num|number|total) ?(of )?cards|.*\b(in|per) (the )?deck"
)
_MOST_LINES_ABOVE = 30


def column_key(header: object) -> str:
    """The same for every way to write one header, as in `victory_points` and "Victory Points"."""
    return re.sub(r"[\s_-]+", " ", one_line(header).casefold()).strip()


def header_index(lines: Sequence[Line], asked: Sequence[str] = ()) -> int:
    """Which line is the header, below any title. `asked` are columns that the designer named."""
    sure = {"name", *map(column_key, asked)}
    known = {*sure, *NAME_HEADERS, *ID_HEADERS, *COUNT_HEADERS, "rank", "suit"}
    usual = median_high(line.filled for line in lines)
    best, best_score, is_past_full_line = 0, (-1, 0), False
    for index, line in enumerate(lines[:_MOST_LINES_ABOVE]):
        keys = {column_key(cell) for cell in line.cells}
        is_full = line.filled >= usual
        signs = len(keys & known) + len(keys & sure) if line.filled > 1 or is_full else 0
        # Further down, one cell that says "Title" or "Count" belongs to a card.
        may_be_header = not is_past_full_line or signs > max(1, best_score[0])
        if may_be_header and (signs, line.filled) > best_score:
            best, best_score = index, (signs, line.filled)
        is_past_full_line |= is_full
    return best


def find_column(label: str, headers: Sequence[str], asked: str) -> str:
    for header in headers:
        if column_key(header) == column_key(asked):
            return header
    raise SetupError(f"{label}: {unknown('column', asked, headers)}")


def name_columns(label: str, headers: Sequence[str], asked: Sequence[str]) -> list[str]:
    """No columns, if a card goes by its rank and suit."""
    if asked:
        return [find_column(label, headers, each) for each in asked]
    by_key = {column_key(header): header for header in headers}
    for key in NAME_HEADERS:
        if key in by_key:
            return [by_key[key]]
    if "rank" in by_key and "suit" in by_key:
        return []
    for key in ID_HEADERS:
        if key in by_key:
            return [by_key[key]]
    likely = next((header for header in headers if "name" in header.lower()), headers[0])
    raise SetupError(
        f"{label}: no column is headed 'name' (the headers are {_listed(headers)}); say which "
        f"holds the names, as in name={quoted(likely)}, or add a row of headers if there is none"
    )


def count_column(label: str, headers: Sequence[str]) -> str | None:
    counts = [header for header in headers if column_key(header) in COUNT_HEADERS]
    if len(counts) > 1:
        raise SetupError(
            f"{label}: the columns {_listed(counts)} could each be the number of copies; "
            f"say which, as in count={quoted(counts[0])}"
        )
    if counts:
        return counts[0]
    if alike := [header for header in headers if _resembles_count(header)]:
        raise SetupError(
            f"{label}: the column {quoted(alike[0])} may be the number of copies; "
            f"pass count={quoted(alike[0])} if it is, or count=1 for one copy of each row"
        )
    return None


def _resembles_count(header: str) -> bool:
    key = column_key(header)
    words = re.findall(r"[^\W\d]+", key)
    if _COUNT_PHRASES.fullmatch(key) or any(word in _COUNT_WORDS for word in words):
        return True
    if re.fullmatch(r"(card|deck|num|n|print)(count|copies|qty)", key):
        return True
    # A slip of the fingers. "Country" and "counter" are words of their own.
    is_jumbled = any(sorted(key) == sorted(word) for word in COUNT_HEADERS)
    return is_jumbled or bool(get_close_matches(key, ("count", "copies", "quantity"), cutoff=0.85))


def _listed(headers: Sequence[str]) -> str:
    return ", ".join(map(quoted, headers[:8])) + (", ..." if len(headers) > 8 else "")
