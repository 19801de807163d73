"""What a look's `terminal.py` draws with: cards as tiles, and as coloured words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from .look import Order
from .names import RANK_TEXTS, times, with_symbol

T = TypeVar("T")
# The view, one of its zones and a line of its log, as the protocol describes them.
View = Mapping[str, Any]
ZoneView = Mapping[str, Any]
LogLine = Mapping[str, Any]

RED_INK = "bold color(203)"
BLACK_INK = "bold"
FAINT = "color(245)"
ACCENT = "bold color(178)"
TILE_WIDTH = 5
# On a screen with fewer columns, only what matters is shown.
NARROW = 56


@dataclass(frozen=True)
class Tile:
    """A card or a place for one. `edges` stand in for its colours where there are none."""

    label: str
    ink: str = ""
    paper: str = ""
    edges: str = "[]"

    @property
    def width(self) -> int:
        # A look's own label of up to five characters keeps to the usual width.
        length = cell_len(self.label)
        return max(TILE_WIDTH, length + 2) if length > TILE_WIDTH or _own_cards else TILE_WIDTH


@dataclass(frozen=True)
class OwnCard:
    """A card of a designer's list. If it has a `standard` text, it is drawn as that card."""

    name: str
    standard: str
    rank: str
    group: int
    ink: str
    paper: str
    description: str


# By text, in the list's order. A look's drawing has only texts, and a terminal plays one game.
_own_cards: dict[str, OwnCard] = {}


def use_own_cards(cards: Mapping[str, OwnCard]) -> None:
    _own_cards.clear()
    _own_cards.update(cards)


def own_card(card: str) -> OwnCard | None:
    """None for one that is drawn as a standard card."""
    own = _own_cards.get(card)
    return None if own is None or own.standard else own


def _standard(card: str) -> str:
    return _own_cards[card].standard if card in _own_cards else card


NO_TILE = Tile("", edges="  ")
GAP = Tile("·", FAINT, edges="  ")
BACK = Tile("▒▒▒", "color(68)", "color(25)")


def zone(view: View, name: str, owner: int | None = None) -> ZoneView:
    zones: Sequence[ZoneView] = view["zones"]
    return next(held for held in zones if (held["name"], held["owner"]) == (name, owner))


def offered_cards(view: View) -> set[str]:
    return {card for choice in view["choices"] for card in choice["cards"]}


def is_red(card: str) -> bool:
    return _standard(card).endswith(("D", "H"))


def rank_of(card: str) -> str:
    if own := _own_cards.get(card):
        return own.rank or own.name
    return "JOKER" if card.startswith("JOKER") else card[:-1]


def by_rank(cards: Iterable[str]) -> list[str]:
    return in_order(cards, "rank", () if _own_cards else RANK_TEXTS)


def in_order(cards: Iterable[str], order: Order, lowest_first: Sequence[str]) -> list[str]:
    ranks = {rank: height for height, rank in enumerate(lowest_first)}
    rows = {card: row for row, card in enumerate(_own_cards)}

    def place(card: str) -> tuple[bool, int, int, int]:
        own, is_joker = own_card(card), _standard(card).startswith("JOKER")
        suit = 4 + own.group if own else "CDHS".find(_standard(card)[-1])
        height = ranks.get(rank_of(card), -1)
        return is_joker, suit if order == "suit" else 0, height, rows.get(card, 0)

    return sorted(cards, key=place)


def short_name(card: str) -> str:
    if own := own_card(card):
        return own.name
    return {"JOKER": "Jkr", "JOKER2": "Jk2"}.get(_standard(card)) or with_symbol(_standard(card))


def face(card: str, faded: bool = False) -> Tile:
    if (own := own_card(card)) and not faded:
        return Tile(own.name, f"bold {own.ink}", own.paper)
    ink = "bold color(160)" if is_red(card) else "bold color(16)"
    return Tile(short_name(card), ink, "color(247)" if faded else "color(255)")


def peeked(card: str) -> Tile:
    """A face-down card that the viewer knows. With no card, it is a sample of the style."""
    ink = "bold color(160)" if card and is_red(card) else "bold color(16)"
    return Tile(card and short_name(card), ink, "color(153)", "{}")


def stacked(tile: Tile, copies: int) -> Tile:
    return replace(tile, label=times(tile.label, copies))


def sentence(text: str, style: str = "", black: str = BLACK_INK) -> Text:
    """Plain text in which every card stands out in its colour."""
    marked = Text(text, style)
    marked.highlight_regex(r"(10|[2-9AJQK])[♦♥]", RED_INK)
    marked.highlight_regex(r"(10|[2-9AJQK])[♣♠]", black)
    for own in _own_cards.values():
        if own.name in text and not own.name.isdecimal():
            marked.highlight_regex(rf"(?<!\w){re.escape(own.name)}(?!\w)", "bold")
    return marked


def spoken(cards: Iterable[str]) -> str:
    if not _own_cards:
        return " ".join(with_symbol(card) for card in cards)
    return ", ".join(times(short_name(card), copies) for card, copies in Counter(cards).items())


def counted(number: int, thing: str, plural: str = "") -> str:
    return f"{number} {thing if number == 1 else plural or thing + 's'}"


def columns(*headings: str, numbers: Sequence[str] = ()) -> Table:
    """A table with no lines, in which the columns named in `numbers` align right."""
    table = Table(box=None, pad_edge=False, header_style=FAINT, show_header=any(headings))
    for heading in headings:
        table.add_column(
            heading, justify="right" if heading in numbers else "left", overflow="fold"
        )
    return table


@dataclass(frozen=True)
class Canvas:
    """The room to draw in. A tile is `tile_height` lines high: 1, 2 or 3.

    With `describes`, there is room for a line on each card of a hand that has its own faces.
    """

    width: int
    tile_height: int
    coloured: bool
    describes: bool = False

    def tiles(self, tiles: Sequence[Tile], gap: int = 1) -> Text:
        """Tiles side by side, in as many rows as the width calls for."""
        rows = self._packed(tiles, [tile.width for tile in tiles], gap)
        return Text("\n").join(line for row in rows for line in self._row(row, gap))

    def flat(self) -> "Canvas":
        return Canvas(self.width, 1, self.coloured)

    def flowed(self, items: Sequence[Text]) -> Text:
        """Short texts in lines, none of them split."""
        return Text("\n").join(Text("   ").join(line) for line in self._lines(items, gap=3))

    def side_by_side(self, blocks: Sequence[Text]) -> list[RenderableType]:
        """Blocks of several lines, as many across as fit, after a blank line."""
        parts: list[RenderableType] = [""] if blocks else []
        for line in self._lines(blocks, gap=2):
            parts.append(grid := columns(*[""] * len(line)))
            grid.add_row(*line)
        return parts

    def _lines(self, blocks: Sequence[Text], gap: int) -> list[list[Text]]:
        widths = [max(line.cell_len for line in block.split()) for block in blocks]
        return self._packed(blocks, widths, gap)

    def _packed(self, things: Sequence[T], widths: Sequence[int], gap: int) -> list[list[T]]:
        lines: list[list[T]] = []
        room = 0
        for thing, width in zip(things, widths, strict=True):
            if width + gap > room:
                lines.append([])
                room = self.width + gap
            lines[-1].append(thing)
            room -= width + gap
        return lines

    def _row(self, tiles: Sequence[Tile], gap: int) -> list[Text]:
        between = Text(" " * gap)
        lines = [between.join(self._middle(tile) for tile in tiles)]
        if self.tile_height > 1:
            lines.append(between.join(_edge(tile, "▀") for tile in tiles))
        if self.tile_height > 2:
            lines.insert(0, between.join(_edge(tile, "▄") for tile in tiles))
        return lines

    def _middle(self, tile: Tile) -> Text:
        spare = tile.width - cell_len(tile.label)
        label = " " * (spare // 2) + tile.label + " " * (spare - spare // 2)
        if self.coloured:
            style = f"{tile.ink} on {tile.paper}" if tile.paper else tile.ink
            return Text.assemble((label, style))
        return Text(f"{tile.edges[0]}{label[1:-1]}{tile.edges[1]}" if spare > 1 else label)


class Usual(Protocol):
    """The layout that any game gets, for a game's own to add to or to borrow from."""

    def table(self, view: Any, canvas: Canvas) -> RenderableType: ...

    def hand_tiles(self, view: Any, own: Any) -> list[Tile]: ...

    def ending(self, view: Any, canvas: Canvas) -> RenderableType: ...

    def words(self, text: str, style: str = "") -> Text: ...

    def player(self, view: Any, seat: int, canvas: Canvas) -> Text: ...

    def contents(self, held: Any) -> Text: ...

    def ranking(self, view: Any) -> list[int]: ...

    def verdict(self, view: Any, explanation: str = "") -> Text: ...


def _edge(tile: Tile, block: str) -> Text:
    return Text.assemble(((block if tile.paper else " ") * tile.width, tile.paper))
