"""What a look's `terminal.py` draws with: cards as tiles, and as coloured words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from .look import Order
from .names import RANK_TEXTS, with_symbol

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


NO_TILE = Tile("", edges="  ")
GAP = Tile("·", FAINT, edges="  ")
BACK = Tile("▒▒▒", "color(68)", "color(25)")


def zone(view: View, name: str, owner: int | None = None) -> ZoneView:
    zones: Sequence[ZoneView] = view["zones"]
    return next(held for held in zones if (held["name"], held["owner"]) == (name, owner))


def offered_cards(view: View) -> set[str]:
    return {card for choice in view["choices"] for card in choice["cards"]}


def is_red(card: str) -> bool:
    return card[-1] in "DH"


def rank_of(card: str) -> str:
    return "JOKER" if card.startswith("JOKER") else card[:-1]


def by_rank(cards: Iterable[str]) -> list[str]:
    return in_order(cards, "rank", RANK_TEXTS)


def in_order(cards: Iterable[str], order: Order, lowest_first: Sequence[str]) -> list[str]:
    ranks = (*lowest_first, "JOKER")

    def place(card: str) -> tuple[bool, str, int]:
        rank = rank_of(card)
        return (
            rank == "JOKER",
            card[-1] if order == "suit" and rank != "JOKER" else "",
            ranks.index(rank),
        )

    return sorted(cards, key=place)


def short_name(card: str) -> str:
    return {"JOKER": "Jkr", "JOKER2": "Jk2"}.get(card) or with_symbol(card)


def face(card: str, faded: bool = False) -> Tile:
    ink = "bold color(160)" if is_red(card) else "bold color(16)"
    return Tile(short_name(card), ink, "color(247)" if faded else "color(255)")


def peeked(card: str) -> Tile:
    """A face-down card that the viewer knows. With no card, it is a sample of the style."""
    ink = "bold color(160)" if card and is_red(card) else "bold color(16)"
    return Tile(card and short_name(card), ink, "color(153)", "{}")


def sentence(text: str, style: str = "", black: str = BLACK_INK) -> Text:
    """Plain text in which every card stands out in its colour."""
    marked = Text(text, style)
    marked.highlight_regex(r"(10|[2-9AJQK])[♦♥]", RED_INK)
    marked.highlight_regex(r"(10|[2-9AJQK])[♣♠]", black)
    return marked


def spoken(cards: Iterable[str]) -> str:
    return " ".join(with_symbol(card) for card in cards)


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
    """The room to draw in. A tile is `tile_height` lines high: 1, 2 or 3."""

    width: int
    tile_height: int
    coloured: bool

    def tiles(self, tiles: Sequence[Tile], gap: int = 1) -> Text:
        """Tiles side by side, in as many rows as the width calls for."""
        across = max(1, (self.width + gap) // (TILE_WIDTH + gap))
        rows = [tiles[start : start + across] for start in range(0, len(tiles), across)]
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
        lines: list[list[Text]] = []
        room = 0
        for block in blocks:
            width = max(line.cell_len for line in block.split()) + gap
            if width > room:
                lines.append([])
                room = self.width + gap
            lines[-1].append(block)
            room -= width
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
        if self.coloured:
            style = f"{tile.ink} on {tile.paper}" if tile.paper else tile.ink
            return Text.assemble((f"{tile.label:^{TILE_WIDTH}}", style))
        if len(tile.label) > TILE_WIDTH - 2:
            return Text(f"{tile.label:^{TILE_WIDTH}}")
        return Text(f"{tile.edges[0]}{tile.label:^{TILE_WIDTH - 2}}{tile.edges[1]}")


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
    return Text.assemble(((block if tile.paper else " ") * TILE_WIDTH, tile.paper))
