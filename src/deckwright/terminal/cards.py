"""Cards on the screen: as tiles, and as coloured words in a sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.text import Text

from ..kit.names import RANK_TEXTS, with_symbol
from .screen import printable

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


def is_red(card: str) -> bool:
    return card[-1] in "DH"


def rank_of(card: str) -> str:
    return card if card == "JOKER" else card[:-1]


def by_rank(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=lambda card: (*RANK_TEXTS, "JOKER").index(rank_of(card)))


def short_name(card: str) -> str:
    return "Jkr" if card == "JOKER" else with_symbol(card)


def face(card: str, faded: bool = False) -> Tile:
    ink = "bold color(160)" if is_red(card) else "bold color(16)"
    return Tile(short_name(card), ink, "color(247)" if faded else "color(255)")


def sentence(text: str, style: str = "", black: str = BLACK_INK) -> Text:
    """Plain text in which every card stands out in its colour."""
    marked = Text(printable(text), style)
    marked.highlight_regex(r"(10|[2-9AJQK])[♦♥]", RED_INK)
    marked.highlight_regex(r"(10|[2-9AJQK])[♣♠]", black)
    return marked


def spoken(cards: Iterable[str]) -> str:
    return " ".join(with_symbol(card) for card in cards)


def counted(number: int, thing: str, plural: str = "") -> str:
    return f"{number} {thing if number == 1 else plural or thing + 's'}"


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


def _edge(tile: Tile, block: str) -> Text:
    return Text.assemble(((block if tile.paper else " ") * TILE_WIDTH, tile.paper))
