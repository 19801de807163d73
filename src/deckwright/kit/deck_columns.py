"""Finding a deck's cards by their names and cells. A name that it lacks gets the nearest."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from . import names
from .card_rows import Cell, column_key, name_key
from .cards import Cards
from .declared_cards import DeclaredCards, Listed, running
from .errors import DeckwrightError, RulesError, SetupError, quoted, unknown
from .listing import ListedRow


class DeckColumns:
    def __init__(self, declared: DeclaredCards, rows: Listed) -> None:
        self.declared, self.rows = declared, rows
        self.source = rows[0].row.source
        self.cards: Cards = sum(each.cards for each in rows)
        own = {column_key(header): header for header in rows[0].row.columns}
        self._headers = {"name": "name", "count": "count"} | own

    def named(self, typed: object) -> Cards:
        for each in self.rows:
            if name_key(each.row.name) == name_key(str(typed)):
                return each.cards
        card_list = self.declared.card_list
        with suppress(SetupError):
            if cards := card_list.named(str(typed)) & self.cards:
                return cards
        raise self._fault(unknown("card", typed, [each.row.name for each in self.rows]))

    def where(self, wanted: Mapping[str, Any]) -> Cards:
        cards = self.cards
        for column, value in wanted.items():
            cards &= self._matching(self.header(column), value)
        return cards

    def header(self, typed: str) -> str:
        if column_key(typed) not in self._headers:
            raise self._fault(unknown("column", typed, self._headers.values()))
        return self._headers[column_key(typed)]

    def cells(self, column: str) -> dict[int, Cell]:
        """By the index of each card."""
        header = self.header(column)
        return {at: _cell(each, header) for each in self.rows for at in _indexes(each.cards)}

    def groups(self, column: str) -> dict[Any, Cards]:
        header = self.header(column)
        spelt: dict[str, Cell] = {}
        found: dict[Any, Cards] = {}
        for each in self.rows:
            if each.cards and (cell := _cell(each, header)) is not None:
                cell = spelt.setdefault(name_key(str(cell)), cell)
                found[cell] = found.get(cell, 0) | each.cards
        return found

    def numbers(self, column: str, text: Any) -> dict[int, int]:
        """By the index of each card."""
        header = self.header(column)
        found: dict[int, int] = {}
        for each in (each for each in self.rows if each.cards):
            number = self._number(each, header, text)
            if not isinstance(number, int | float) or number % 1 or abs(number) > 10**15:
                raise _error(
                    f"{each.row.place}: the column {quoted(header)} is read as whole numbers, but "
                    f"{each.row.name} has {number!r} there; count in smaller steps, such as "
                    f"tenths, or read the cell with DECK.cell(card, {quoted(header)})"
                )
            found |= dict.fromkeys(_indexes(each.cards), int(number))
        return found

    def _number(self, listed: ListedRow, header: str, text: Any) -> object:
        row = listed.row
        if header not in row.columns:
            return (
                int(row.name)
                if header == "name" and row.name.isdecimal()
                else _cell(listed, header)
            )
        try:
            return row.number(header, text)
        except SetupError as error:
            raise _error(str(error)) from None

    def _matching(self, header: str, value: Any) -> Cards:
        if callable(value):
            cells = [(_cell(each, header), each.cards) for each in self.rows]
            return sum(cards for cell, cards in cells if cell is not None and value(cell))
        if isinstance(value, Collection) and not isinstance(value, str):
            found = 0
            for one in value:
                found |= self._matching(header, one)
            return found
        matching = [each for each in self.rows if _is_alike(_cell(each, header), value)]
        if matching or value is None:
            return sum(each.cards for each in matching)
        if header == "name":
            return self.named(value)
        if standard := self._standard(header, str(value)):
            return standard
        filled = [cell for each in self.rows if (cell := _cell(each, header)) is not None]
        # A number is no misspelling, so a loop over costs may pass one that no card has.
        if type(value) in (int, float) and any(type(cell) in (int, float) for cell in filled):
            return 0
        if isinstance(value, bool) and any(isinstance(cell, bool) for cell in filled):
            return 0
        raise self._fault(unknown(header, value, dict.fromkeys(map(str, filled))))

    def _standard(self, header: str, typed: str) -> Cards:
        """Standard ranks and suits have several spellings."""
        card_list = self.declared.card_list
        with suppress(SetupError):
            if card_list.has_standard_ranks and self._is_column(header, "rank"):
                number = int(typed) if typed.isdecimal() else 0
                spelt = names.RANK_TEXTS[number - 1] if 1 <= number <= 13 else typed
                return card_list.rank_named(spelt) & self.cards
            if card_list.has_standard_suits and self._is_column(header, "suit"):
                return card_list.suit_named(typed) & self.cards
        return 0

    def _is_column(self, header: str, role: str) -> bool:
        return all(_cell(each, header) == getattr(each, role) for each in self.rows)

    def _fault(self, message: str) -> DeckwrightError:
        return _error(f"{self.source}: {message}")


def _error(message: str) -> DeckwrightError:
    """In a game it is a fault of the rules, and so gets their line."""
    return RulesError(message) if running.games else SetupError(message)


def _cell(listed: ListedRow, header: str) -> Cell:
    row = listed.row
    return row.columns.get(header, row.name if header == "name" else row.count)


def _is_alike(cell: Cell, value: object) -> bool:
    if cell is None or value is None:
        return cell is value
    if isinstance(cell, str) or isinstance(value, str):
        return name_key(str(cell)) == name_key(str(value))
    return cell == value


def _indexes(cards: Cards) -> range:
    """Of neighbouring cards."""
    return range(cards.bit_length() - cards.bit_count(), cards.bit_length())
