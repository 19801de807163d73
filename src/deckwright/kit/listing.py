"""From the rows of a game's decks to its one `CardList`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from . import names
from .bits import lowest_index
from .card_list import CardKind, CardList, Group, standard_ranks, standard_suits
from .card_rows import CardRow, Cell, name_key
from .cards import Cards
from .errors import SetupError

# A view writes these for a card that is face down, and a zone's repr for a gap.
RESERVED_TEXTS = ("?", "-")


@dataclass(frozen=True)
class ListedRow:
    """A row with its place among the game's cards, and the cells that are its rank and suit."""

    row: CardRow
    cards: Cards
    rank: Cell
    suit: Cell

    @property
    def is_joker(self) -> bool:
        return any("joker" in str(cell).casefold() for cell in (self.rank, self.row.name))


def list_of(rows: Sequence[ListedRow]) -> CardList:
    rows = [each for each in rows if each.cards]
    plain = [each for each in rows if not each.is_joker]
    ranks = _standard(plain, lambda each: each.rank, names.rank_named, 13, 1)
    suits = _standard(plain, lambda each: each.suit, names.suit_named, 4, 13) if ranks else []
    if suits:
        found = CardList((), standard_ranks(ranks), standard_suits(suits))
        kinds = (_standard_kind(each, found) for each in rows)
        return CardList(_distinct(kinds, rows), found.ranks, found.suits)
    has_letters = any(isinstance(each.rank, str) for each in plain)
    return CardList(
        _distinct(map(_kind, rows), rows),
        standard_ranks(ranks) if ranks and has_letters else _own_ranks(rows),
        [Group(_text(str(cell)), str(cell), own) for cell, own in _grouped(rows, "suit")],
    )


def _standard(
    rows: list[ListedRow],
    cell_of: Callable[[ListedRow], Cell],
    named: Callable[[str], Cards],
    groups: int,
    spacing: int,
) -> list[Cards]:
    """The cards of each standard rank or suit, or nothing if the list has any other."""
    found = [0] * groups
    for each in rows:
        if (cell := cell_of(each)) is not None:
            try:
                found[lowest_index(named(str(cell))) // spacing] |= each.cards
            except SetupError:
                return []
    return found if any(found) else []


def _grouped(rows: Sequence[ListedRow], column: str) -> list[tuple[Cell, Cards]]:
    """In the order in which they first occur."""
    found: dict[str, tuple[Cell, Cards]] = {}
    for each in rows:
        if (cell := getattr(each, column)) is not None:
            spelt, cards = found.get(name_key(str(cell)), (cell, 0))
            found[name_key(str(cell))] = spelt, cards | each.cards
    return list(found.values())


def _own_ranks(rows: Sequence[ListedRow]) -> list[Group]:
    groups = _grouped(rows, "rank")
    numbered = sorted((cell, cards) for cell, cards in groups if type(cell) is int)
    if len(numbered) == len(groups):
        return [Group(str(number), f"{number}s", cards, number) for number, cards in numbered]
    return [Group(_text(str(cell)), str(cell).removesuffix("s") + "s", own) for cell, own in groups]


def _text(name: str) -> str:
    text = re.sub(r"\s+", "-", name)
    return f"({text})" if name_key(text) in RESERVED_TEXTS else text


def _kind(listed: ListedRow) -> CardKind:
    row = listed.row
    return CardKind(row.name, _text(row.name), row.count, listed.cards, row.columns)


def _standard_kind(listed: ListedRow, groups: CardList) -> CardKind:
    kind, rank, suit = _kind(listed), groups.rank_of(listed.cards), groups.suit_of(listed.cards)
    face = "JOKER" if listed.is_joker else rank.text + suit.text if rank and suit else ""
    if names.standard_text(kind.name) == face != "" or (rank and suit and not listed.row.is_named):
        return replace(kind, name=names.card_name(names.card_named(face)), text=face, standard=face)
    return replace(kind, standard=face)


def _distinct(kinds: Iterator[CardKind], rows: Sequence[ListedRow]) -> Iterator[CardKind]:
    """A name that an earlier deck has too is followed by that of its own list: Owl (winter)."""
    taken: set[str] = set()
    for kind, listed in zip(kinds, rows, strict=True):
        source = listed.row.source
        sheet = re.search(r"sheet '?(.*?)'?$", source)
        label = sheet[1] if sheet else PurePath(source).stem if "." in source else "2"
        renamed, number = kind, 1
        while name_key(renamed.text) in taken:
            suffix = f" ({label if number == 1 else number})"
            renamed = replace(kind, name=kind.name + suffix, text=_text(kind.text + suffix))
            number += 1
        taken.add(name_key(renamed.text))
        yield renamed
