"""The layout that any game gets from its view. A game's own look extends it."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..engine.events import Json
from ..engine.rulebook import Rulebook
from ..engine.seats import Seat
from ..kit.moves import CARD, SEAT, SUIT
from ..kit.names import SUIT_SYMBOLS, SUIT_TEXTS, SUIT_WORDS
from .cards import (
    ACCENT,
    BACK,
    BLACK_INK,
    FAINT,
    GAP,
    NO_TILE,
    Canvas,
    Tile,
    by_rank,
    counted,
    face,
    sentence,
    spoken,
)
from .screen import printable

# A pile with more cards than this shows only its top card, or its size.
MOST_SPREAD = 6


def zone(view: Json, name: str, owner: int | None = None) -> Json:
    zones: list[Json] = view["zones"]
    return next(held for held in zones if (held["name"], held["owner"]) == (name, owner))


def offered_cards(view: Json) -> set[str]:
    return {move.partition(" ")[2] for move in view["legal_moves"]}


def columns(*headings: str, numbers: Sequence[str] = ()) -> Table:
    """A table with no lines, in which the columns named in `numbers` align right."""
    table = Table(box=None, pad_edge=False, header_style=FAINT, show_header=any(headings))
    for heading in headings:
        table.add_column(
            heading, justify="right" if heading in numbers else "left", overflow="fold"
        )
    return table


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


class Layout:
    colour = "color(71)"
    black_ink = BLACK_INK

    def __init__(self, rulebook: Rulebook, seats: Sequence[Seat]) -> None:
        self.rulebook = rulebook
        self.seats = seats

    def goal(self, view: Json) -> str:
        """What a newcomer reads first."""
        return self.rulebook.about.summary

    def table(self, view: Json, canvas: Canvas) -> RenderableType:
        """All but the viewer's own hand."""
        return Group(self._players(view, canvas), *self._middle(view, canvas), *self._facts(view))

    def hand(self, view: Json, canvas: Canvas) -> list[RenderableType]:
        parts: list[RenderableType] = []
        for own in self._own_zones(view):
            title = Text(f"{self._owners(view)} {own['name']}", "bold")
            tiles = self.hand_tiles(view, own)
            if not tiles:
                parts.append(title.append(" is empty.", "not bold"))
            elif len(title) + 1 + 6 * len(tiles) <= canvas.width:
                row = columns("", "")
                row.add_row(Text("\n" * (canvas.tile_height == 3)) + title, canvas.tiles(tiles))
                parts.append(row)
            else:
                parts += [title, canvas.tiles(tiles)]
        return parts

    def hand_tiles(self, view: Json, own: Json) -> list[Tile]:
        playable = offered_cards(view) & set(own["cards"])
        suits_matter = any(verb.takes in (CARD, SUIT) for verb in self.rulebook.verbs)
        cards = own["cards"] if suits_matter else by_rank(own["cards"])
        return [face(card, faded=bool(playable) and card not in playable) for card in cards]

    def finale(self, view: Json, canvas: Canvas) -> Iterator[RenderableType]:
        """Frames that lead up to the ending, for a game that makes a show of it."""
        yield from ()

    def finale_lines(self, view: Json) -> int:
        """How many of the log's last lines the finale acts out."""
        return 0

    def ending(self, view: Json, canvas: Canvas) -> RenderableType:
        best = "lowest" if self.rulebook.about.lowest_wins else "highest"
        how = "" if self.rulebook.about.cooperative else f"The {best} score wins."
        return Group(self._players(view, canvas), "", self.verdict(view, how))

    def verdict(self, view: Json, explanation: str = "") -> Text:
        result, names = view["result"], view["names"]
        winners = [names[seat] for seat in result["winners"]]
        if not winners:
            headline = "Nobody wins."
        elif self.rulebook.about.cooperative:
            headline = "You all win!"
        elif len(winners) > 1:
            headline = f"{listed(winners)} share the win!"
        else:
            headline = "You win!" if winners == ["You"] else f"{winners[0]} wins!"
        told = self.words(f"{result['story']} {explanation}".strip())
        return Text("\n").join(filter(None, [told, Text(headline, ACCENT)]))

    def words(self, text: str, style: str = "") -> Text:
        return sentence(text, style, self.black_ink)

    def player(self, view: Json, seat: int) -> Text:
        """A seat's name, marked if it is to move, with the kind of bot that plays it."""
        marked = seat in view["result"]["winners"] if view["result"] else seat == view["to_move"]
        name = Text.assemble(("▸ " if marked else "  ") + view["names"][seat])
        name.stylize(ACCENT if marked else "")
        if bot := self.seats[seat].bot:
            kind = bot.rpartition(":")[2] if ".py:" in bot.lower() else bot
            name.append(f" {printable(kind[:16])}", FAINT)
        return name

    def contents(self, held: Json) -> Text:
        """The cards that the viewer knows to be in a zone, and how many others there are."""
        hidden = held["size"] - len(held["cards"])
        if not held["cards"]:
            return Text(counted(hidden, "card") if hidden else "none", "" if hidden else FAINT)
        return self.words(spoken(held["cards"]) + (f" and {hidden} more" if hidden else ""))

    def ranking(self, view: Json) -> list[int]:
        seats = range(len(self.seats))
        if not view["result"]:
            return list(seats)
        sign = 1 if self.rulebook.about.lowest_wins else -1
        return sorted(seats, key=lambda seat: sign * view["scores"][seat])

    def _owners(self, view: Json) -> str:
        name = view["names"][view["seat"]]
        return "Your" if name == "You" else f"{name}'s"

    def _own_zones(self, view: Json) -> list[Json]:
        return [
            held
            for held in view["zones"]
            if view["seat"] is not None
            and held["owner"] == view["seat"]
            and (held["name"] == "hand" or (held["seen_by"] == "owner" and held["size"]))
        ]

    def _players(self, view: Json, canvas: Canvas) -> Table:
        owned = [held for held in view["zones"] if held["owner"] is not None and held["size"]]
        names = list(dict.fromkeys(held["name"] for held in owned))
        numbers = dict(view["counters"])
        if view["scores"] and view["scores"] not in numbers.values():
            numbers["score"] = view["scores"]
        table = columns("", *names, *numbers, numbers=list(numbers))
        own = self._own_zones(view) if not view["result"] else []
        playing = view["seat"] is not None and not view["result"]
        for seat in self.ranking(view):
            theirs = {held["name"]: held for held in owned if held["owner"] == seat}
            cells = [
                Text()
                if (held := theirs.get(name)) is None
                else Text(counted(held["size"], "card"))
                if held in own or (len(held["cards"]) > 13 - 5 * playing and name != "hand")
                else self.contents(held)
                for name in names
            ]
            figures = [f"{values[seat]:g}" for values in numbers.values()]
            table.add_row(self.player(view, seat), *cells, *figures)
        return table

    def _middle(self, view: Json, canvas: Canvas) -> list[RenderableType]:
        """The zones that belong to nobody, side by side while they fit."""
        rows: list[list[RenderableType]] = []
        room = 0
        for held in view["zones"]:
            if held["owner"] is not None or not (held["size"] or held["seen_by"] == "everyone"):
                continue
            title = Text.assemble(printable(held["name"]), (f" {held['size']}", FAINT))
            drawn = Text("\n").join([title, *map(canvas.tiles, _spread(held))])
            width = max(len(line) for line in drawn.split()) + 2
            if width > room:
                rows.append([])
                room = canvas.width + 2
            rows[-1].append(drawn)
            room -= width
        parts: list[RenderableType] = [""] if rows else []
        for row in rows:
            parts.append(grid := columns(*[""] * len(row)))
            grid.add_row(*row)
        return parts

    def _facts(self, view: Json) -> list[RenderableType]:
        facts = [
            f"{shown.label}: {text}"
            for shown in self.rulebook.displays
            if (text := _value_text(view["variables"][shown.variable], shown.kind, view["names"]))
        ]
        return [self.words("   ".join(facts))] if facts else []


def _spread(held: Json) -> list[list[Tile]]:
    """A zone as rows of tiles."""

    def tile(card: str | None) -> Tile:
        return GAP if card is None else BACK if card == "?" else face(card)

    if held["shape"] == "row":
        return [
            [NO_TILE if place is None else tile(held["places"][place]) for place in line]
            for line in held["grid"]
        ]
    if held["shape"] == "stack":
        cards = [card for card in held["places"] if card]
        spread = len(cards) <= MOST_SPREAD and "?" not in cards
        return [[tile(card) for card in (cards if spread else cards[-1:])] or [GAP]]
    hidden = [BACK] if held["size"] > len(held["cards"]) else []
    return [[*map(face, held["cards"]), *hidden] or [GAP]]


def _value_text(value: object, kind: int, names: Sequence[str]) -> str:
    if isinstance(value, list):
        if kind == SUIT:
            suits = [SUIT_TEXTS.index(suit) for suit in value]
            return ", ".join(f"{SUIT_WORDS[suit]} {SUIT_SYMBOLS[suit]}" for suit in suits)
        return spoken(value) if kind == CARD else " ".join(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if kind == SEAT and isinstance(value, int) and value < len(names):
        return names[value]
    return "" if value is None else str(value)
