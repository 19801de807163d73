"""What a list's columns say about its cards, for bots and reports that do not know the game."""

from collections import defaultdict

from ...kit.card_list import CardList
from ...kit.card_rows import Cell
from ...kit.cards import Cards

MOST_GROUPS = 16
LONGEST_CELL = 30


def numbers_of(card_list: CardList) -> dict[str, list[float]]:
    """The columns of numbers that differ from card to card, by kind. A blank is 0."""
    found = {}
    for column in _columns(card_list):
        cells = [kind.columns.get(column) or 0 for kind in card_list.kinds]
        numbers = [float(cell) for cell in cells if not isinstance(cell, str)]
        if len(numbers) == len(cells) and len(set(numbers)) > 1:
            found[column] = numbers
    return found


def groups_of(card_list: CardList) -> dict[str, dict[Cell, Cards]]:
    """The columns that sort the cards into a few groups, each with the cards of each cell.

    A column is left out if it says no more than the names, ranks, suits or an earlier column do,
    or if it holds sentences or codes of colours.
    """
    known = (card_list.kinds, card_list.ranks, card_list.suits)
    sortings = [{each.cards for each in groups} for groups in known]
    found = {}
    for column in _columns(card_list):
        groups: dict[Cell, Cards] = defaultdict(int)
        for kind in card_list.kinds:
            if (cell := kind.columns.get(column)) is not None:
                groups[cell] |= kind.cards
        sorting = set(groups.values())
        is_wordy = any(len(text) > LONGEST_CELL or text[:1] == "#" for text in map(str, groups))
        is_new = sorting != {card_list.cards} and not any(sorting <= each for each in sortings)
        if is_new and len(groups) <= MOST_GROUPS and not is_wordy:
            sortings.append(sorting)
            found[column] = dict(sorted(groups.items(), key=lambda group: _place(group[0])))
    return found


def height_column(card_list: CardList) -> str:
    """What makes one card higher than another: its rank, or else the first column of numbers."""
    return "rank" if _has_ordered_ranks(card_list) else next(iter(numbers_of(card_list)), "")


def heights(card_list: CardList, aces_high: bool) -> list[int]:
    """By kind, counted from 1. It is 0 for a card that has no height."""
    if not _has_ordered_ranks(card_list):
        numbers = numbers_of(card_list).get(height_column(card_list))
        order = sorted(set(numbers or ()))
        return [order.index(n) + 1 for n in numbers] if numbers else [0] * len(card_list.kinds)
    ranks = card_list.ranks
    by_rank = {
        rank: len(ranks) + 1 if aces_high and rank.number == 1 else place
        for place, rank in enumerate(ranks, 1)
    }
    found = [card_list.rank_of(kind.cards) for kind in card_list.kinds]
    return [by_rank[rank] if rank else 0 for rank in found]


def families(card_list: CardList) -> list[Cards]:
    """By kind, the cards of its suit. Without suits, the first column of words stands for them."""
    groups = [suit.cards for suit in card_list.suits]
    for cells in groups_of(card_list).values():
        if not groups and all(isinstance(cell, str) for cell in cells):
            groups = list(cells.values())
    groups = groups or [card_list.cards]
    return [next((each for each in groups if each & kind.cards), 0) for kind in card_list.kinds]


def _has_ordered_ranks(card_list: CardList) -> bool:
    return bool(card_list.ranks) and card_list.ranks[0].number is not None


def _columns(card_list: CardList) -> list[str]:
    return list(dict.fromkeys(column for kind in card_list.kinds for column in kind.columns))


def _place(cell: Cell) -> tuple[bool, float]:
    """Numbers in order, and then words as they came."""
    return (True, 0) if isinstance(cell, str) else (False, cell or 0)
