"""A designer's own cards."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Final, final

from .bits import lowest_index
from .cards import NO_CARDS, Card, Cards, first
from .deck_columns import DeckColumns
from .declared_cards import declare, running
from .errors import RulesError
from .readable import card_set
from .values import Values


@final
class Deck:
    """A list of cards: a spreadsheet beside the rules, or a list of dictionaries.

    `sheet`, `name` and `count` say where they are, and `rank` and `suit` which columns hold those.
    """

    def __init__(
        self, cards: str | PathLike[str] | Iterable[Mapping[str, object]], **options: Any
    ) -> None:
        declared, rows = declare(cards, options)
        self._columns: Final = DeckColumns(declared, rows)
        self._is_in_session: Final = not running.games
        # Rules may ask for the same cards at every step.
        self._found: Final[dict[object, Cards]] = {}
        self._cells: Final[dict[str, dict[int, Any]]] = {}
        self._values: Final[dict[str, Values]] = {}
        self.cards: Final[Cards] = self._set(self._columns.cards)
        # The copies of each kind of card, in the list's order.
        self.kinds: Final[list[Cards]] = [self._set(each.cards) for each in rows if each.cards]
        self._kind_at: Final[dict[int, Cards]] = {
            at: self.named(name) for at, name in self._columns.cells("name").items()
        }

    def __repr__(self) -> str:
        return f"<Deck of {len(self._kind_at)} cards from {self._columns.source}>"

    def named(self, name: object) -> Cards:
        """All the copies of a card."""
        key = str(name)
        if key not in self._found:
            self._found[key] = self._set(self._columns.named(name))
        return self._found[key]

    def where(self, **columns: Any) -> Cards:
        """The cards that have all these cells. A value may be a list of them, or a test."""
        if not all(isinstance(value, str | int) for value in columns.values()):
            cards: Cards = self._set(self._columns.where(columns))
            return cards
        key = tuple(columns.items())
        if key not in self._found:
            self._found[key] = self._set(self._columns.where(columns))
        return self._found[key]

    def groups(self, column: str) -> dict[Any, Cards]:
        """The cards of each value in a column, such as each colour."""
        return {cell: self._set(cards) for cell, cards in self._columns.groups(column).items()}

    def values(self, column: str, text: int | Mapping[str, int] | None = None) -> Values:
        """A column of whole numbers. A blank is 0, and `text` says what any text is worth."""
        key = f"{column} {text}"
        if key not in self._values:
            numbers = self._columns.numbers(column, text)
            self._values[key] = Values(lambda card: numbers[lowest_index(card)], self.cards)
        return self._values[key]

    def cell(self, card: Card, column: str) -> Any:
        """What a column says of a card: text, a number, or None if it is blank."""
        if column not in self._cells:
            self._cells[column] = self._columns.cells(column)
        if not card & self.cards or card & ~self._kind_at[lowest_index(card & self.cards)]:
            raise RulesError(f"cell reads one card of {self._columns.source}, and this is not one")
        return self._cells[column][lowest_index(card)]

    def copies(self, cards: Cards) -> Cards:
        """These cards, and every other copy of them."""
        found: Cards = NO_CARDS
        rest = cards & self.cards
        while rest:
            found |= self._kind_at[lowest_index(rest)]
            rest &= ~found
        return found

    def one_of_each(self, cards: Cards) -> Cards:
        """These cards without their duplicates."""
        found: Cards = NO_CARDS
        rest = cards & self.cards
        while rest:
            found |= first(rest)
            rest &= ~self._kind_at[lowest_index(rest)]
        return found

    def _set(self, cards: Cards) -> Any:
        """In a Python session a set prints as its cards. Games get plain integers."""
        return card_set(cards, self._columns.declared) if self._is_in_session else cards
