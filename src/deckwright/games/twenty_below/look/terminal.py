"""Twenty Below in a terminal: a field of ice, with warm cards glowing in it."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from deckwright.kit import card_named
from deckwright.kit.drawing import (
    FAINT,
    GAP,
    Canvas,
    LogLine,
    Tile,
    Usual,
    View,
    ZoneView,
    by_rank,
    columns,
    counted,
    is_red,
    offered_cards,
    short_name,
    spoken,
    zone,
)

from ..rules import WORTH

COLOUR = "color(74)"
BLACK_INK = "bold color(74)"
FROZEN = Tile("▒▒▒", "color(109)", "color(66)")
NEXT_TO_THAW = Tile("next", "color(23)", "color(152)")
CORE = Tile("core", "bold color(231)", "color(97)")
SIDE_BY_SIDE = 68


def table(view: View, canvas: Canvas, usual: Usual) -> RenderableType:
    board, players = _board(view, canvas), _standings(view, canvas, usual)
    if canvas.width < SIDE_BY_SIDE:
        return Group(board, players)
    both = columns("", "")
    both.columns[0].no_wrap = True
    both.add_row(board, Group(players, "", _ice(view, usual)))
    return both


def hand_tiles(view: View, own: ZoneView, usual: Usual) -> list[Tile]:
    cards = by_rank(own["cards"] + zone(view, "payment")["cards"])
    return [_tile(card, view) for card in sorted(cards, key=is_red)]


def ending(view: View, canvas: Canvas, usual: Usual) -> RenderableType:
    counted_zones = ["pile", "hand"] if view["rules"]["hand-scores"] else ["pile"]
    table = columns("", "Score", "Made of", numbers=["Score"])
    for seat in usual.ranking(view):
        score, parts = view["standing"][seat]["value"] or 0, []
        rest = score
        for name in counted_zones:
            if warm := _warm(zone(view, name, seat)):
                rest -= _worth(warm)
                parts.append(f"{_worth(warm)} in {name}: {spoken(warm)}")
        if rest:
            parts.append(f"{rest:+g} by house rules")
        made_of = usual.words("\n".join(parts) or "no warm cards")
        table.add_row(usual.player(view, seat, canvas), Text(f"{score:g}", "bold"), made_of)
    unclaimed = _warm(zone(view, "core"))
    left = f"Left in it, worth {_worth(unclaimed)}: {spoken(unclaimed)}."
    return Group(table, "", usual.verdict(view, left if unclaimed else ""))


def retold(log: Sequence[LogLine], names: Sequence[str], usual: Usual) -> list[LogLine]:
    """A turn's thaw comes with the play that ended the turn before, but opens its own."""
    return [{**line, "seat": line.get("about", line["seat"])} for line in log]


def _board(view: View, canvas: Canvas) -> Text:
    board = zone(view, "board")
    places = board["places"]
    first_frozen = places.index("?") if "?" in places else None

    def tile(place: int | None) -> Tile:
        if place is None:
            return CORE if zone(view, "core")["size"] else GAP
        if places[place] == "?":
            return NEXT_TO_THAW if place == first_frozen else FROZEN
        return _tile(card, view) if (card := places[place]) else GAP

    gap = 1 if canvas.width >= 29 else 0
    return Text("\n").join(canvas.tiles([*map(tile, line)], gap) for line in board["grid"])


def _standings(view: View, canvas: Canvas, usual: Usual) -> RenderableType:
    table = columns("", "Hand", "Pile", numbers=["Pile"])
    for seat in range(len(view["names"])):
        hand, pile = zone(view, "hand", seat), _warm(zone(view, "pile", seat))
        own = seat == view["seat"]
        held = Text(counted(hand["size"], "card")) if own else usual.contents(hand)
        table.add_row(usual.player(view, seat, canvas), held, counted(_worth(pile), "pt"))
    return table


def _ice(view: View, usual: Usual) -> Text:
    board, core = zone(view, "board"), zone(view, "core")
    frozen = board["size"] - len(board["public"])
    lines = [
        f"{counted(frozen, 'ring card')} still frozen" if frozen else "The rings have thawed",
        f"Core: {spoken(core['cards']) or counted(core['size'], 'hidden card')}",
    ]
    if view["seat"] is not None and view["scores"]:
        lines.append(f"Your score so far: {view['scores'][view['seat']]:g}")
    if gone := _warm(zone(view, "discards")):
        lines.append(f"Warm discards: {spoken(gone)}")
    return usual.words("\n".join(f"  {line}" for line in lines), FAINT)


def _worth(cards: list[str]) -> int:
    return WORTH.of(sum(map(card_named, cards)))


def _warm(held: ZoneView) -> list[str]:
    return by_rank(filter(is_red, held["cards"]))[::-1]


def _tile(card: str, view: View) -> Tile:
    label, variables = short_name(card), view["variables"]
    if card in variables["target"]:
        return Tile(label, "bold color(16)", "color(226)", "><")
    if card in variables["paid"]:
        return Tile(label, "strike color(252)", "color(240)", "()")
    if card in offered_cards(view):
        paper = "color(214)" if is_red(card) else "color(45)"
        return Tile(label, "bold color(16)", paper, "**")
    return Tile(label, "bold color(231)", "color(124)" if is_red(card) else "color(25)")
