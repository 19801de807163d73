"""The layout that any game gets from its view. A game's own look extends it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..engine.loading.rulebook import Rulebook
from ..engine.play.seats import Seat
from ..engine.players.own_bots import names_own_bot
from ..engine.present.events import Json
from ..engine.present.manual import rules_page
from ..kit.moves import CARD, NUMBER, SEAT, SUIT
from ..kit.names import SUIT_SYMBOLS, SUIT_TEXTS, SUIT_WORDS
from .cards import (
    ACCENT,
    BACK,
    BLACK_INK,
    FAINT,
    GAP,
    NARROW,
    NO_TILE,
    TILE_WIDTH,
    Canvas,
    Tile,
    by_rank,
    counted,
    face,
    rank_of,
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
    # What a player does at the end of every turn, which the log need not repeat.
    routine = ""

    def __init__(self, rulebook: Rulebook, seats: Sequence[Seat]) -> None:
        self.rulebook = rulebook
        self.seats = seats

    def goal(self, view: Json) -> str:
        """What a newcomer reads first."""
        return self.rulebook.about.summary

    def table(self, view: Json, canvas: Canvas) -> RenderableType:
        """All but the viewer's own hand."""
        shared = [
            held
            for held in view["zones"]
            if held["owner"] is None and (held["size"] or held["seen_by"] == "everyone")
        ]
        return Group(
            self._players(view, canvas),
            *self._side_by_side(view, _seats_rows(view), canvas.flat()),
            *self._side_by_side(view, shared, canvas),
            *self._facts(view),
        )

    def hand(self, view: Json, canvas: Canvas) -> list[RenderableType]:
        parts: list[RenderableType] = []
        for own in self._own_zones(view):
            title = Text(_owned_name(view, own), "bold")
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
        if self.rulebook.about.aces_high:
            cards = sorted(cards, key=lambda card: (suits_matter and card[-1], card[0] == "A"))
        return [face(card, faded=bool(playable) and card not in playable) for card in cards]

    def finale(self, view: Json, canvas: Canvas) -> Iterator[RenderableType]:
        """Frames that lead up to the ending, for a game that makes a show of it."""
        yield from ()

    def finale_lines(self, view: Json) -> int:
        """How many of the log's last lines the finale acts out."""
        return 0

    def ending(self, view: Json, canvas: Canvas) -> RenderableType:
        about = self.rulebook.about
        best = f"The {'lowest' if about.lowest_wins else 'highest'} score wins."
        scoring = re.search(r"^#+ Scoring\s+(.+?)(\n\n|\Z)", rules_page(self.rulebook), re.M | re.S)
        how = " ".join(re.sub("[*`]", "", scoring[1]).split()) if scoring else ""
        verdict = self.verdict(view, how or ("" if about.cooperative else best))
        rows = self._side_by_side(view, _seats_rows(view), canvas.flat())
        return Group(self._players(view, canvas), *rows, "", verdict)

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

    def player(self, view: Json, seat: int, canvas: Canvas) -> Text:
        """A seat's name, marked if it is to move, with the kind of bot that plays it."""
        marked = seat in view["result"]["winners"] if view["result"] else seat == view["to_move"]
        name = Text.assemble(("▸ " if marked else "  ") + view["names"][seat])
        name.stylize(ACCENT if marked else "")
        if (bot := self.seats[seat].bot) and canvas.width >= NARROW:
            kind = bot.rpartition(":")[2] if names_own_bot(bot) else bot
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

    def _own_zones(self, view: Json) -> list[Json]:
        return [
            held
            for held in view["zones"]
            if view["seat"] is not None
            and held["owner"] == view["seat"]
            and held["shape"] != "row"
            and (held["name"] == "hand" or (held["seen_by"] == "owner" and held["size"]))
        ]

    def _players(self, view: Json, canvas: Canvas) -> Table:
        owned = [z for z in view["zones"] if z["owner"] is not None and z["shape"] != "row"]
        # While the game runs, an empty public zone keeps its column, so that nothing jumps.
        kept = "" if view["result"] else "everyone"
        names = list(dict.fromkeys(z["name"] for z in owned if z["size"] or z["seen_by"] == kept))
        numbers = {name: [*map(str, values)] for name, values in view["counters"].items()}
        if any(scores := _score_column(view)) and scores not in numbers.values():
            numbers["score"] = scores
        table = columns("", *map(printable, [*names, *numbers]), numbers=list(numbers))
        for seat in self.ranking(view):
            theirs = {held["name"]: held for held in owned if held["owner"] == seat}
            cells = [self._cell(view, theirs.get(name), canvas) for name in names]
            table.add_row(
                self.player(view, seat, canvas), *cells, *(row[seat] for row in numbers.values())
            )
        return table

    def _cell(self, view: Json, held: Json | None, canvas: Canvas) -> Text:
        if held is None or not held["size"]:
            return Text()
        cards, size = held["cards"], Text(counted(held["size"], "card"))
        ranks = Counter(map(rank_of, by_rank(cards)))
        if held["seen_by"] == "everyone" and set(ranks.values()) == {4}:
            return Text(" ".join(ranks))
        if view["result"]:
            return self.contents(held)
        if held in self._own_zones(view):
            return size
        if held["seen_by"] == "everyone" and len(cards) == 1:
            return canvas.flat().tiles([face(cards[0])])
        most = max(len(z["cards"]) for z in view["zones"] if z["name"] == held["name"])
        return size if held["name"] != "hand" and most > MOST_SPREAD else self.contents(held)

    def _side_by_side(self, view: Json, zones: list[Json], canvas: Canvas) -> list[RenderableType]:
        """Zones under their names, as many to a line as fit."""
        rows: list[list[RenderableType]] = []
        room = 0
        # A move can name a place only by its number.
        numbered = any(verb.takes == NUMBER for verb in self.rulebook.verbs)
        for held in zones:
            if held["owner"] is None:
                title = Text.assemble(printable(held["name"]), (f" {held['size']}", FAINT))
            else:
                title = Text(_owned_name(view, held), "bold" * (held["owner"] == view["seat"]))
            if numbered and held["shape"] == "row":
                lines = _numbered_places(held, canvas)
            else:
                lines = [*map(canvas.tiles, _spread(held))]
            drawn = Text("\n").join([title, *lines])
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


def _owned_name(view: Json, held: Json) -> str:
    name = view["names"][held["owner"]]
    owners = "Your" if name == "You" else f"{name}'s"
    return printable(f"{owners} {held['name']}")


def _seats_rows(view: Json) -> list[Json]:
    return [z for z in view["zones"] if z["owner"] is not None and z["shape"] == "row"]


def _numbered_places(row: Json, canvas: Canvas) -> list[Text]:
    """A row's lines, with each place's number before its card."""
    digits = len(str(len(row["places"]) - 1))
    across = max(1, (canvas.width + 1) // (digits + TILE_WIDTH + 1))
    lines = []
    for places, tiles in zip(row["grid"], _spread(row), strict=True):
        cells = [
            Text.assemble(
                (f"{'' if at is None else at:>{digits}}", FAINT), canvas.flat().tiles([t])
            )
            for at, t in zip(places, tiles, strict=True)
        ]
        lines += [Text(" ").join(cells[n : n + across]) for n in range(0, len(cells), across)]
    return lines


def _score_column(view: Json) -> list[str]:
    """Where hidden cards count, a viewer's figures for the other seats would mislead."""
    scores = view["scores"] or []
    whole = view["result"] or scores == view.get("public_scores", scores)
    shown = [f"{n:g}" if whole or seat == view["seat"] else "" for seat, n in enumerate(scores)]
    return shown if view["result"] or any(scores) else []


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
