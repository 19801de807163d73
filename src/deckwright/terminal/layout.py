"""The layout that any game gets from its view. A look's `terminal.py` may replace its parts."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..engine.play.seats import Seat
from ..engine.players.bot_names import POLICY_BOT
from ..engine.players.own_bots import names_own_bot
from ..engine.present.shapes import LogLine, View, ZoneView
from ..kit.about import About
from ..kit.drawing import (
    ACCENT,
    BACK,
    BLACK_INK,
    FAINT,
    NARROW,
    Canvas,
    Tile,
    by_rank,
    columns,
    counted,
    face,
    in_order,
    offered_cards,
    own_card,
    peeked,
    sentence,
    spoken,
    stacked,
)
from .scores import bracket, number_columns, score_sheet
from .zones import MOST_SPREAD, face_down_but_known, played_blocks, sets_in, title_of, zone_block


class Layout:
    colour = "color(71)"
    black_ink = BLACK_INK
    # For the help page: a whole play on one line, and what it does.
    example = "write its steps one after another."
    # Whether the game's cards have more to say than their names.
    describes_cards = False

    def __init__(self, about: About, seats: Sequence[Seat]) -> None:
        self.about = about
        self.seats = seats

    # What a look may replace

    def table(self, view: View, canvas: Canvas) -> RenderableType:
        """All but the viewer's own hand."""
        shared = [
            zone_block(view, held, canvas)
            for held in view["zones"]
            if held["owner"] is None
            and held["role"] not in ("played", "aside")
            and (held["size"] or held["seen_by"] == "everyone")
            and held["id"] not in view["unused"]
        ]
        played = played_blocks(view, view["played"], canvas) if view["played"] else []
        middle = canvas.side_by_side(shared + played)
        if len(middle) > len(canvas.side_by_side(shared or played)):
            middle = canvas.side_by_side(shared) + canvas.side_by_side(played)
        return Group(
            self._players(view, canvas),
            *self._rows(view, canvas),
            *middle,
            *self._facts(view, canvas),
        )

    def hand_tiles(self, view: View, own: ZoneView) -> list[Tile]:
        playable = offered_cards(view) & set(own["cards"])
        cards = in_order(own["cards"], view["sort"], view["ranks"])
        tiles = [
            stacked(face(card, faded=bool(playable) and card not in playable), copies)
            for card, copies in Counter(cards).items()
        ]
        return tiles + [BACK] * (own["size"] - len(cards))

    def finale(self, view: View, canvas: Canvas) -> RenderableType:
        """One frame of an ending that is turned card by card."""
        return self.table(view, canvas)

    def ending(self, view: View, canvas: Canvas) -> RenderableType:
        sheet: list[RenderableType] = []
        if view["sheet"]:
            sheet = ["", score_sheet(view, view["sheet"], canvas.width)]
        verdict = self.verdict(view, view["scoring"])
        return Group(self._players(view, canvas), *self._rows(view, canvas), *sheet, "", verdict)

    def retold(self, log: Sequence[LogLine], names: Sequence[str]) -> Sequence[LogLine]:
        """The log as it is shown. Neighbouring lines of one `seat` make a paragraph."""
        return log

    # Parts to build with

    def hand(self, view: View, canvas: Canvas) -> list[RenderableType]:
        parts: list[RenderableType] = []
        for own in _in_front(view):
            title = Text(title_of(view, own), "bold")
            tiles = self.hand_tiles(view, own)
            if not tiles:
                parts.append(title.append(" is empty.", "not bold"))
            elif canvas.describes and len(tiles) == len(set(own["cards"])):
                cards = dict.fromkeys(in_order(own["cards"], view["sort"], view["ranks"]))
                lines = columns("", "")
                for card, tile in zip(cards, tiles, strict=True):
                    words = kind.description if (kind := own_card(card)) else ""
                    lines.add_row(canvas.flat().tiles([tile]), Text(words))
                parts += [title, lines]
            elif len(title) + 1 + sum(tile.width + 1 for tile in tiles) <= canvas.width:
                row = columns("", "")
                row.add_row(
                    Text("\n" if canvas.tile_height == 3 else "") + title, canvas.tiles(tiles)
                )
                parts.append(row)
            else:
                parts += [title, canvas.tiles(tiles)]
        return parts

    def verdict(self, view: View, explanation: str = "") -> Text:
        result = view["result"]
        told = self.words(f"{result['story'] if result else ''} {explanation}".strip())
        headline = view["verdict"] + ("!" if result and result["winners"] else ".")
        return Text("\n").join(filter(None, [told, Text(headline, ACCENT)]))

    def words(self, text: str, style: str = "") -> Text:
        return sentence(text, style, self.black_ink)

    def player(self, view: View, seat: int, canvas: Canvas) -> Text:
        """A seat's name, marked if it is to move, with the kind of bot that plays it."""
        marked = seat in view["result"]["winners"] if view["result"] else seat == view["to_move"]
        name = Text.assemble(
            ("▸ " if marked else "  ", ACCENT),
            (bracket(view, seat), FAINT),
            (view["names"][seat], ACCENT if marked else ""),
        )
        if (bot := self.seats[seat].bot) and canvas.width >= NARROW:
            if policy_bot := POLICY_BOT.fullmatch(bot):
                kind = policy_bot[1]
            else:
                kind = bot.rpartition(":")[2] if names_own_bot(bot) else bot
            name.append(f" {kind[:16]}", FAINT)
        return name

    def contents(self, held: ZoneView) -> Text:
        """The cards that the viewer knows to be in a zone, and how many others there are."""
        hidden = held["size"] - len(held["cards"])
        if not held["cards"]:
            return Text(counted(hidden, "card") if hidden else "none", "" if hidden else FAINT)
        return self.words(spoken(held["cards"]) + (f" and {hidden} more" if hidden else ""))

    def ranking(self, view: View) -> list[int]:
        """The seats, with partners together: in turn order, or at the end from the best down."""
        teams = view["teams"]
        if result := view["result"]:
            sign = 1 if self.about.lowest_wins else -1
            teams = sorted(
                teams, key=lambda t: (not t["won"], sign * result["scores"][t["seats"][0]])
            )
        return [seat for team in teams for seat in team["seats"]]

    def _players(self, view: View, canvas: Canvas) -> Table:
        owned = [
            held
            for held in view["zones"]
            if held["owner"] is not None
            and held["shape"] != "row"
            and held["role"] not in ("played", "aside")
            and not _lies_in_the_middle(view, held)
        ]
        # While the game runs, a public zone that has been used keeps its column, so nothing jumps.
        kept = "" if view["result"] else "everyone"
        owned = [held for held in owned if held["id"] not in view["unused"]]
        labels = {z["name"]: z["label"] for z in owned if z["size"] or z["seen_by"] == kept}
        numbers = number_columns(view)
        table = columns("", *labels.values(), *numbers, numbers=list(numbers))
        if canvas.width < NARROW:
            table.padding = (0, 1, 0, 0)
        for seat in self.ranking(view):
            theirs = {held["name"]: held for held in owned if held["owner"] == seat}
            cells = [self._cell(view, theirs.get(name), canvas) for name in labels]
            table.add_row(
                self.player(view, seat, canvas), *cells, *(row[seat] for row in numbers.values())
            )
        return table

    def _cell(self, view: View, held: ZoneView | None, canvas: Canvas) -> Text:
        if held is None or not held["size"]:
            return Text()
        is_narrow = canvas.width < NARROW
        size = Text(str(held["size"]) if is_narrow else counted(held["size"], "card"))
        if held["role"] == "sets" and len(held["cards"]) == held["size"]:
            return Text(sets_in(held))
        if view["result"] and not (view["sheet"] and held["role"] == "kept"):
            return self.contents(held)
        if not held["cards"] or held in _in_front(view):
            return size
        top = held.get("places", ["?"])[-1] or "?"
        if top != "?" and held["size"] > 1:
            return size + self.words(f", {spoken([top])} on top")
        most = max(len(set(z["cards"])) for z in view["zones"] if z["name"] == held["name"])
        is_tableau = held["role"] == "kept" and own_card(held["cards"][0]) and not _has_tricks(view)
        if held["role"] in ("hand", "spread") or is_tableau:
            return self.contents(
                held | {"cards": by_rank(held["cards"])} if view["sort"] == "rank" else held
            )
        # What was last taken from the middle is on show there.
        few = 0 if view["played"] else 1 if is_narrow else MOST_SPREAD
        return size if most > few else self.contents(held)

    def _rows(self, view: View, canvas: Canvas) -> list[RenderableType]:
        rows = [z for z in view["zones"] if z["owner"] is not None and z["shape"] == "row"]
        order = self.ranking(view)
        rows = [
            held for held in rows if held["role"] != "aside" and held["id"] not in view["unused"]
        ]
        rows.sort(key=lambda held: order.index(held["owner"] or 0))
        return canvas.side_by_side([zone_block(view, held, canvas.flat()) for held in rows])

    def _facts(self, view: View, canvas: Canvas) -> list[RenderableType]:
        facts = [self.words(f"{fact['label']}: {fact['text']}") for fact in view["facts"]]
        if deal := view["deal"]:
            facts.insert(0, Text(f"Deal {deal['number']}, dealer: {view['names'][deal['dealer']]}"))
        in_front = _in_front(view)
        known = [face_down_but_known(view, z) for z in view["zones"] if z not in in_front]
        if any(known):
            sample = canvas.flat().tiles([peeked("")])
            facts.append(sample.append(" face down, but known to you", FAINT))
        return [canvas.flowed(facts)] if facts else []


def _in_front(view: View) -> list[ZoneView]:
    """The viewer's hand, and whatever else of theirs is not for everyone to see."""
    return [
        held
        for held in view["zones"]
        if view["seat"] is not None and held["owner"] == view["seat"] and held["shape"] != "row"
        if held["role"] == "hand"
        or (held["role"] == "spread" and held["seen_by"] != "everyone" and held["size"])
        if not _lies_in_the_middle(view, held)
    ]


def _has_tricks(view: View) -> bool:
    return any(held["role"] == "played" for held in view["zones"])


def _lies_in_the_middle(view: View, held: ZoneView) -> bool:
    """Whether it holds only a card that is drawn among those played, or is an empty such zone."""
    laid = {card["zone"] for card in view["played"]["cards"]} if view["played"] else set()
    names = {zone["name"] for zone in view["zones"] if zone["id"] in laid}
    return held["name"] in names and held["size"] <= (1 if held["id"] in laid else 0)
