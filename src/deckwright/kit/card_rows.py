"""Reads a designer's list of cards. Where a list might mean two things, it asks which."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import TypedDict, Unpack

from .errors import SetupError, quoted, unknown
from .sheets.cells import MOST_CELLS, Cell, Fault, one_line, readings, tidied, typed
from .sheets.headers import column_key, count_column, find_column, name_columns
from .sheets.records import Record, records_of
from .sheets.text_files import read_text

__all__ = ["CardRow", "Cell", "ListOptions", "column_key", "name_key", "read_rows", "rows_from"]

MOST_CARDS = 250
LARGEST_FILE = 5_000_000
LONGEST_NAME = 60
TEXT_ENDINGS = (".csv", ".tsv")
LIST_ENDINGS = (*TEXT_ENDINGS, ".xlsx", ".ods")
_LONGEST_START = 40
_TOTAL = re.compile(
    r"((grand|sub|deck) ?)?(totals?|sum|summe|gesamt|totaal|totale)( (of )?cards)? ?:?", re.I
)


class ListOptions(TypedDict, total=False):
    """The arguments of `kit.Deck` that settle what a list leaves open."""

    sheet: str | None
    name: str | Sequence[str] | None
    count: str | int | None
    blank_count: int | None
    decimal: str | None
    skip: str | Sequence[str] | None
    keep: str | Sequence[str] | None


@dataclass(frozen=True)
class CardRow:
    """One kind of card, perhaps with no copies. Unless `is_named`, its rank and suit name it."""

    name: str
    count: int
    columns: dict[str, Cell]
    source: str
    row: int
    is_named: bool = True

    @property
    def place(self) -> str:
        return f"{self.source}, row {self.row}"

    def number(self, column: str, text: float | Mapping[str, float] | None = None) -> int | float:
        """A blank is 0. `text` is what any text is worth, or what each text is."""
        cell = self.columns[column]
        if not isinstance(cell, str):
            return cell or 0
        if cell.isascii() and cell.isdigit() and readings(cell):
            return int(cell)
        where = f"{self.place}: the column {quoted(column)} is read as numbers"
        if readings(cell):
            raise SetupError(f"{where}, but {_which_decimal(cell)}")
        if isinstance(text, Mapping):
            text = {key.casefold(): worth for key, worth in text.items()}.get(cell.casefold())
        if text is not None:
            return text
        raise SetupError(
            f"{where}, but {self.name} has {quoted(cell)} there; put a number in the cell, "
            f"or say what that is worth, as in values({quoted(column)}, text={{{quoted(cell)}: 0}})"
        )


def name_key(name: str) -> str:
    """The same for every way to type one name: in any case, with hyphens or spaces."""
    return re.sub(r"[\s-]+", "-", name.strip().casefold())


def read_rows(path: str | PathLike[str], **options: Unpack[ListOptions]) -> list[CardRow]:
    file = Path(path)
    if file.suffix.lower() not in LIST_ENDINGS:
        raise SetupError(f"{file.name}: save a list of cards as .csv, .tsv, .xlsx or .ods")
    try:
        with file.open("rb") as opened:
            data = opened.read(LARGEST_FILE + 1)
    except OSError as error:
        others = [file.with_suffix(ending) for ending in LIST_ENDINGS if ending != file.suffix]
        hint = next((f"; did you mean {each.name}?" for each in others if isfile(each)), "")  # noqa: PTH113
        raise SetupError(f"cannot read {file}: {error.strerror}{hint}") from None
    return rows_in(file.name, data, **options)


def rows_in(file_name: str, data: bytes, **options: Unpack[ListOptions]) -> list[CardRow]:
    _check(options)
    if len(data) > LARGEST_FILE:
        raise SetupError(f"{file_name} is over {LARGEST_FILE // 1_000_000} MB, which is the limit")
    count = options.get("count")
    asked = [*_several(options.get("name")), *([count] if isinstance(count, str) else [])]
    if not file_name.lower().endswith(TEXT_ENDINGS):
        # Most games have no workbook, and need not wait for its libraries.
        from .sheets.workbooks import read_workbook

        sheet = read_workbook(file_name, data, options.get("sheet"))
    elif options.get("sheet") is None:
        sheet = read_text(file_name, data, asked)
    else:
        raise SetupError(f"{file_name} is plain text and has no sheets; leave out sheet=")
    return _Reading(sheet.label, records_of(sheet, asked), sheet.separator, options).rows()


def rows_from(
    dictionaries: Iterable[Mapping[str, object]], **options: Unpack[ListOptions]
) -> list[CardRow]:
    """A key that a dictionary lacks is a blank cell, except that no count means one copy."""
    _check(options)
    label = "the list of cards"
    if options.get("sheet") is not None:
        raise SetupError(f"{label} is not a workbook; leave out sheet=")
    headers: dict[str, str] = {}
    found = []
    for number, each in enumerate(dictionaries, 1):
        if number > MOST_CELLS:
            raise SetupError(f"{label} has too many rows; a deck may have {MOST_CARDS} cards")
        if not isinstance(each, Mapping):
            raise SetupError(
                f"{label}, row {number}: {quoted(each)} is not a dictionary "
                'such as {"name": "Owl", "count": 2}'
            )
        keys = [headers.setdefault(column_key(key), one_line(key)) for key in each]
        if len(set(keys)) < len(keys):
            raise SetupError(f"{label}, row {number}: two keys name one column; rename one of them")
        found.append(Record(number, dict(zip(keys, map(tidied, each.values()), strict=True))))
    records = [record for record in found if record.filled]
    if not records:
        raise SetupError(f"{label} is empty")
    # Code has no totals or footnotes to look out for.
    return _Reading(label, records, "", options).rows(are_all_cards=True)


def _several(value: object) -> list[str]:
    values = value if isinstance(value, list | tuple) else [] if value is None else [value]
    return [str(each) for each in values]


def _check(options: ListOptions) -> None:
    for key in options:
        if key not in ListOptions.__annotations__:
            raise SetupError(f"kit.Deck: {unknown('argument', key, ListOptions.__annotations__)}")
    if options.get("decimal") not in (None, ".", ","):
        raise SetupError("kit.Deck: decimal must be '.' or ','")
    count, blank = options.get("count"), options.get("blank_count")
    if not (count is None or isinstance(count, str) or (type(count) is int and count > 0)):
        raise SetupError("kit.Deck: count must be a column's header, or a whole number from 1")
    if not (blank is None or (type(blank) is int and blank >= 0)):
        raise SetupError("kit.Deck: blank_count must be a whole number, such as 0 or 1")


def _which_decimal(text: str) -> str:
    return (
        f"{quoted(text)} depends on the decimal mark; give kit.Deck decimal=',' or decimal='.', "
        "or write it more plainly"
    )


class _Reading:
    """From one list's records to its cards."""

    def __init__(
        self, label: str, records: list[Record], separator: str, options: ListOptions
    ) -> None:
        self.label, self.records, self.separator, self.options = label, records, separator, options
        headers = list(dict.fromkeys(header for record in records for header in record.cells))
        named = name_columns(label, headers, _several(options.get("name")))
        self.is_named = bool(named)
        self.names = named or [find_column(label, headers, each) for each in ("rank", "suit")]
        count = options.get("count")
        self.counts: str | None = None
        if isinstance(count, str):
            self.counts = find_column(label, headers, count)
        elif count is None:
            self.counts = count_column(label, [each for each in headers if each not in named])
        self.usual_count = count if isinstance(count, int) else 1
        taken = [self.counts, *(named if len(named) == 1 else [])]
        self.columns = [header for header in headers if header not in taken]

    def rows(self, are_all_cards: bool = False) -> list[CardRow]:
        records = [each for each in self.records if not self._is_in(each, self.options.get("skip"))]
        records = records if are_all_cards else self._cards_only(records)
        if not records:
            raise SetupError(f"{self.label} has no cards below its headers")
        counts = [self._count(record) for record in records]
        if sum(counts) > MOST_CARDS:
            raise SetupError(
                f"{self.label} has {sum(counts):,} cards, and a deck may have {MOST_CARDS} at most"
            )
        if not sum(counts):
            raise SetupError(f"{self.label} has no cards, since every count is 0")
        kept = [
            (record, count)
            for record, count in zip(records, counts, strict=True)
            if count or (self._name(record) and not self._faults(record))
        ]
        for record, _ in kept:
            self._require_sound(record)
        columns = {
            header: self._typed([record.cells.get(header) for record, _ in kept])
            for header in self.columns
        }
        return self._merged(
            CardRow(
                self._name(record),
                count,
                {header.lower(): cells[index] for header, cells in columns.items()},
                self.label,
                record.number,
                self.is_named,
            )
            for index, (record, count) in enumerate(kept)
        )

    def _place(self, record: Record) -> str:
        return f"{self.label}, row {record.number}"

    def _typed(self, cells: Iterable[Cell | Fault]) -> list[Cell]:
        sound = [None if isinstance(cell, Fault) else cell for cell in cells]
        return typed(sound, self.options.get("decimal"), self.separator)

    def _name(self, record: Record) -> str:
        parts = (one_line(record.cells.get(header)) for header in self.names)
        return (" " if self.is_named else " of ").join(filter(None, parts))

    def _faults(self, record: Record) -> dict[str, Fault]:
        return {key: cell for key, cell in record.cells.items() if isinstance(cell, Fault)}

    def _require_sound(self, record: Record) -> None:
        place, name = self._place(record), self._name(record)
        for header, fault in self._faults(record).items():
            raise SetupError(f"{place}: the column {quoted(header)} {fault.why}")
        if not name:
            raise SetupError(
                f"{place} has no name in the column {quoted(self.names[0])}; "
                f"give it one, or {self._skip(record)}"
            )
        if len(name) > LONGEST_NAME:
            raise SetupError(
                f"{place}: the name {quoted(name)} is over {LONGEST_NAME} characters long; shorten "
                f"it, pick another column with name=, or {self._skip(record)}"
            )

    def _start(self, record: Record) -> str:
        """What `skip` and `keep` call a row. Its number would change with the next edit."""
        return (self._name(record) or one_line(record.filled[0]))[:_LONGEST_START]

    def _is_in(self, record: Record, starts: object) -> bool:
        keys = [name_key(each[:_LONGEST_START]) for each in _several(starts)]
        return bool(keys) and name_key(self._start(record)) in keys

    def _skip(self, record: Record) -> str:
        return f"pass skip={self._start(record)!r} if the row is no card"

    def _cards_only(self, records: list[Record]) -> list[Record]:
        """Without totals, and rows made ready for later. No note may become a card unnoticed."""
        cards: list[Record] = []
        are_bare_rows_rare = sum(len(record.filled) == 1 for record in records) * 2 < len(records)
        last = max((record.number for record in records if len(record.filled) > 1), default=0)
        for record in records:
            name, is_bare = self._name(record), len(record.filled) == 1
            if not self._is_in(record, self.options.get("keep")):
                if not (name or any(self._typed(record.filled)) or self._faults(record)):
                    continue
                if is_bare and self._start(record).startswith(("# ", "//")):
                    continue
                is_total = self._looks_like_total(record)
                if is_total and record.number >= last and self._adds_up(record, cards):
                    continue
                if name and (is_total or (is_bare and are_bare_rows_rare and record.follows_gap)):
                    raise SetupError(
                        f"{self._place(record)}: {quoted(name)} may be a total, a heading or a "
                        f"note; {self._skip(record)}, or keep={self._start(record)!r} if it is one"
                    )
            cards.append(record)
        return cards

    def _looks_like_total(self, record: Record) -> bool:
        words = [cell for cell in self._typed(record.filled) if isinstance(cell, str)]
        words = [word for word in words if not readings(word)]
        if not words:
            return not self._name(record)
        return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))

    def _adds_up(self, record: Record, above: list[Record]) -> bool:
        """Its count, or with no counts one of its numbers, is the sum of the rows above it."""
        if len(above) < 2:
            return False
        for header in [self.counts] if self.counts else self.columns:
            *cells, total = self._typed(each.cells.get(header) for each in [*above, record])
            numbers = [cell for cell in cells if isinstance(cell, int | float)]
            if isinstance(total, int | float) and abs(sum(numbers) - total) < 1e-6:
                return True
        return False

    def _count(self, record: Record) -> int:
        if self.counts is None or self.counts not in record.cells:
            return self.usual_count
        where = f"{self._place(record)}: the column {quoted(self.counts)}"
        written = record.cells[self.counts]
        if isinstance(written, Fault):
            raise SetupError(f"{where} {written.why}")
        if written is None:
            if (blank := self.options.get("blank_count")) is not None:
                return blank
            raise SetupError(
                f"{where} is blank, which some tools read as 1 and others as 0; fill it in, "
                "or pass blank_count=1 or blank_count=0"
                + (f", or {self._skip(record)}" if len(record.filled) == 1 else "")
            )
        # People write "3x", and some programs pad with zeros.
        [count] = self._typed([re.sub(r"^[x×] ?|^0+(?=\d)| ?[x×]$", "", str(written))])
        if isinstance(count, str) and readings(count):
            raise SetupError(f"{where} is the number of copies, but {_which_decimal(count)}")
        if type(count) is not int or count < 0:
            raise SetupError(
                f"{where} has {quoted(written)}, and the number of copies must be a whole number "
                f"from 0; mend it, pick another column with count=, or {self._skip(record)}"
            )
        return count

    def _merged(self, rows: Iterable[CardRow]) -> list[CardRow]:
        """Rows that are just alike are copies. A row with no copies gives way to its namesake."""
        kinds: dict[str, CardRow] = {}
        for row in rows:
            key = name_key(row.name)
            first = kinds.get(key)
            if first is None or not first.count:
                kinds.pop(key, None)
                kinds[key] = row
            elif (first.name, first.columns) == (row.name, row.columns):
                kinds[key] = replace(first, count=first.count + row.count)
            elif row.count:
                raise SetupError(self._clash(first, row))
        return list(kinds.values())

    def _clash(self, first: CardRow, second: CardRow) -> str:
        where = f"{self.label}, rows {first.row} and {second.row}"
        differing = [key for key in first.columns if first.columns[key] != second.columns[key]]
        if not differing:
            return (
                f"{where}: {quoted(first.name)} and {quoted(second.name)} are typed alike in a "
                "move; spell them the same if they are copies, or else rename one"
            )
        # Short cells make better names than a card's text does.
        best = min(
            differing, key=lambda key: len(f"{first.columns[key]}{second.columns[key]}") > 24
        )
        return (
            f"{where} are both named {quoted(first.name)}, but differ in {quoted(best)}; rename "
            f"one, or name cards by several columns, as in name={[*self.names, best]!r}"
        )
