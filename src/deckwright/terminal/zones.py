"""Drawing any zone, from its role and from what the viewer knows of it."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from ..engine.present.events import possessive
from ..engine.present.shapes import PlayedView, View, ZoneView
from ..engine.present.wording import in_words
from ..kit.drawing import (
    BACK,
    FAINT,
    GAP,
    NO_TILE,
    Canvas,
    Tile,
    by_rank,
    face,
    own_card,
    peeked,
    rank_of,
    spoken,
    stacked,
)

# A pile with more cards than this shows only its top card, or its size.
MOST_SPREAD = 6


def title_of(view: View, held: ZoneView) -> str:
    """ "Deck", "Ada's grid", or with a label of the look's own, "Ada: Passing left"."""
    label, owner = held["label"], held["owner"]
    name = in_words(held["name"])
    if owner is not None and label.casefold() == name.casefold():
        label = f"{possessive(view['names'][owner])} {name}"
    elif owner not in (None, view["seat"]):
        label = f"{view['names'][owner or 0]}: {label}"
    return label


def sets_in(held: ZoneView) -> str:
    """Full sets by their rank alone, and others card by card: "Q 7-7-7"."""
    if any(map(own_card, held["cards"])):
        return spoken(by_rank(held["cards"]))
    ranks = Counter(map(rank_of, by_rank(held["cards"])))
    return " ".join(rank if size == 4 else "-".join([rank] * size) for rank, size in ranks.items())


def face_down_but_known(view: View, held: ZoneView) -> set[str]:
    if view["seat"] is None or held["shape"] == "set" or held["seen_by"] == "everyone":
        return set()
    return set(held["cards"]) - set(held["public"])


def zone_block(view: View, held: ZoneView, canvas: Canvas) -> Text:
    """A zone's cards under its title."""
    title = Text(title_of(view, held), "bold" if held["owner"] == view["seat"] is not None else "")
    if held["owner"] is None:
        title.append(f" {held['count']}", FAINT)
    private = face_down_but_known(view, held)

    def tile(card: str | None) -> Tile:
        if card is None or card == "?":
            return BACK if card else GAP
        return peeked(card) if card in private else face(card)

    if held["shape"] != "row":
        cards = _on_show(held)
        piles = Counter(cards).items() if held["shape"] == "set" else [(card, 1) for card in cards]
        lines = [canvas.tiles([stacked(tile(card), copies) for card, copies in piles] or [GAP])]
        if 0 < len(buried := private.difference(cards)) <= MOST_SPREAD:
            lines.append(Text(f"Further down: {spoken(by_rank(buried))}", FAINT))
        if len(cards) > 1 and private:
            title.append(", top last", FAINT)
        return Text("\n").join([title, *lines])
    lines = []
    for places in held["grid"]:
        tiles = [NO_TILE if at is None else tile(held["places"][at]) for at in places]
        digits = len(str(len(held["places"]) - 1))
        lines += (
            _numbered(places, tiles, digits, canvas) if held["numbered"] else [canvas.tiles(tiles)]
        )
    return Text("\n").join([title, *lines])


def played_blocks(view: View, played: PlayedView, canvas: Canvas) -> list[Text]:
    """The cards in the middle, in the order played, each with its player."""
    label = next(z["label"] for z in view["zones"] if z["id"] == played["cards"][0]["zone"])
    if not played["swept"]:
        label = f"\n{label}"
    elif played["taker"] is None:
        label = f"\nLast {label.lower()}"
    else:
        label = f"Last {label.lower()},\nto {view['names'][played['taker']]}"
    blocks = [Text(label, FAINT)]
    for laid in played["cards"]:
        name = "" if laid["seat"] is None else view["names"][laid["seat"]]
        tile = face(laid["card"], faded=played["swept"]) if laid["card"] else BACK
        blocks.append(Text(f"{name}\n") + canvas.tiles([tile]))
    return blocks


def _on_show(held: ZoneView) -> list[str]:
    """The cards to draw for a set or a stack, the top one last."""
    if held["shape"] == "set":
        too_many = held["role"] == "pile" and len(set(held["cards"])) > MOST_SPREAD
        cards = [] if too_many else held["cards"]
        return [*cards, "?"] if held["size"] > len(cards) else cards
    cards = [card for card in held["places"] if card]
    if "?" not in cards:
        return cards if held["role"] == "spread" or len(cards) <= MOST_SPREAD else cards[-1:]
    near_top = cards[-MOST_SPREAD:]
    deepest_known = next((at for at, card in enumerate(near_top) if card != "?"), -1)
    return near_top[deepest_known:]


def _numbered(
    places: Sequence[int | None], tiles: Sequence[Tile], digits: int, canvas: Canvas
) -> list[Text]:
    """One line of a row, with each place's number before its card."""
    across = max(1, (canvas.width + 1) // (digits + max(tile.width for tile in tiles) + 1))
    cells = [
        Text.assemble((f"{'' if at is None else at:>{digits}}", FAINT), canvas.flat().tiles([tile]))
        for at, tile in zip(places, tiles, strict=True)
    ]
    return [Text(" ").join(cells[n : n + across]) for n in range(0, len(cells), across)]
