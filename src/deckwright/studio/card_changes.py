"""What differs between the cards of two versions, card by card."""

from collections.abc import Iterator, Sequence

from ..engine.present.events import Json
from ..kit.card_list import CardList

LONGEST_CELL = 200


def cards_to_keep(card_list: CardList) -> list[Json]:
    """Kept with each version, so that comparing two of them runs neither."""
    kinds = () if card_list.is_standard else card_list.kinds
    return [{"name": kind.name, "count": kind.count, "cells": dict(kind.columns)} for kind in kinds]


def card_changes(before: Sequence[Json], after: Sequence[Json]) -> list[Json]:
    """As lines of the same form as those of a file's changes."""
    return [{"kind": kind, "number": None, "text": text} for kind, text in _changes(before, after)]


def _changes(before: Sequence[Json], after: Sequence[Json]) -> Iterator[tuple[str, str]]:
    old, new = ({card["name"]: card for card in cards} for cards in (before, after))
    gone = {name: card for name, card in old.items() if name not in new}
    had, has = _columns(before), _columns(after)
    for name, card in new.items():
        if name in old:
            if edits := _edits(old[name], card, [column for column in has if column in had]):
                yield "changed", f"{name}: {edits}"
        elif was := next((was for was, each in gone.items() if _is_renamed(each, card)), None):
            del gone[was]
            yield "changed", f"{was} is now called {name}"
        else:
            cells = [
                f"{key} {_shown(cell)}" for key, cell in card["cells"].items() if cell is not None
            ]
            yield "added", f"{name} × {card['count']}" + (f": {', '.join(cells)}" if cells else "")
    for name, card in gone.items():
        yield "removed", f"{name} × {card['count']}"
    if not (old and new):
        return
    yield from (("added", f"the column {column}") for column in has if column not in had)
    yield from (("removed", f"the column {column}") for column in had if column not in has)
    if [name for name in old if name in new] != [name for name in new if name in old]:
        yield "changed", "The cards are in a new order"
    was_size, size = (sum(card["count"] for card in cards) for cards in (before, after))
    if was_size != size:
        yield "same", f"Cards in all: {was_size} → {size}"


def _columns(cards: Sequence[Json]) -> list[str]:
    return list(dict.fromkeys(column for card in cards for column in card["cells"]))


def _is_renamed(old: Json, new: Json) -> bool:
    has_cells = any(cell is not None for cell in new["cells"].values())
    return has_cells and (old["count"], old["cells"]) == (new["count"], new["cells"])


def _edits(old: Json, new: Json, columns: Sequence[str]) -> str:
    pairs = [("count", old["count"], new["count"])]
    pairs += [(column, old["cells"].get(column), new["cells"].get(column)) for column in columns]
    return ", ".join(
        f"{column} {_shown(was)} → {_shown(now)}" for column, was, now in pairs if was != now
    )


def _shown(cell: object) -> str:
    if not isinstance(cell, str):
        return "blank" if cell is None else str(cell)
    text = cell.replace("\n", " ↵ ")
    return f"“{text[:LONGEST_CELL]}{'…' if len(text) > LONGEST_CELL else ''}”"
