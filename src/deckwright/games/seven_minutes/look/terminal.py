"""Seven Minutes of Terror in a terminal: mission control, and the landing card by card."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from deckwright.kit.drawing import (
    BACK,
    FAINT,
    Canvas,
    LogLine,
    Tile,
    Usual,
    View,
    ZoneView,
    by_rank,
    columns,
    counted,
    face,
    rank_of,
    short_name,
    spoken,
    zone,
)

from ..rules import LANDING_CARDS

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
DANGER = "bold color(231) on color(160)"
SAFE = "bold color(16) on color(71)"
MARS = COLOUR = "color(166)"
DESCENT = (
    "Entry",
    "Peak heating",
    "Steering through the thin air",
    "Parachute",
    "Heat shield away",
    "Rockets",
    "Sky crane",
)
# The rover as each outcome leaves it, and the colour of the news.
ROVERS = {
    "safe": ("[o-o] )))", "bold color(71)"),
    "glitch": ("[o-o] ) )", "bold color(71)"),
    "garbled": ("[o-x] #?%", "bold color(178)"),
    "lost": (". , .", "bold color(203)"),
    "life": ("[o-o] \\(oo)/", "bold color(135)"),
}


def table(view: View, canvas: Canvas, usual: Usual) -> RenderableType:
    crew = columns("", "Hand", "Known to hold", "Sets", numbers=["Hand"])
    for seat in range(len(view["names"])):
        hand, sets = zone(view, "hand", seat), zone(view, "sets", seat)
        known = "" if seat == view["seat"] else _known(hand)
        built = Counter(map(rank_of, by_rank(sets["cards"])))
        crew.add_row(
            usual.player(view, seat, canvas),
            str(hand["size"]),
            usual.words(known),
            Text(" ".join("-".join([rank] * n) for rank, n in built.items()), "color(71)"),
        )
    return Group(_mission(view, canvas), crew, "", _rank_strip(view, canvas), _funds(view))


def finale(view: View, canvas: Canvas, usual: Usual) -> RenderableType:
    return _landing(view, canvas, usual)


def ending(view: View, canvas: Canvas, usual: Usual) -> RenderableType:
    score = f"The crew scores {view['standing'][0]['value']:g}."
    outcome = view["result"]["outcome"] if view["result"] else ""
    return Group(_landing(view, canvas, usual, outcome), "", usual.verdict(view, score))


def retold(log: Sequence[LogLine], names: Sequence[str], usual: Usual) -> list[LogLine]:
    """The mission's own news, and what it says of other players, stands on its own lines."""
    return [{**line, "seat": line.get("about", line["seat"])} for line in log]


def _mission(view: View, canvas: Canvas) -> Text:
    number, funding = view["variables"]["round"], view["variables"]["stage"] == "funding"
    flight = Text.assemble(
        ("Earth ●", "color(74)"),
        ("━━" * min(number, 6) + "▸", "bold"),
        (" ·" * max(1, 6 - number) + " ", FAINT),
        ("● Mars", MARS),
    )
    stage = Text(f"{'Funding after round' if funding else 'Round'} {number}", "bold")
    return canvas.flowed([flight, stage, Text(f"Deck {zone(view, 'deck')['size']}")])


def _landing(view: View, canvas: Canvas, usual: Usual, outcome: str = "") -> Group:
    cards = [card for card in zone(view, "landing")["places"] if card]
    turned, at_risk = len(cards), view["variables"]["at_risk"]
    hands = columns("", "")
    for seat in range(len(view["names"])):
        held = spoken(by_rank(zone(view, "hand", seat)["cards"]))
        hands.add_row(view["names"][seat], usual.words(held or "no cards"))
    risks = Text("At risk  ").append(" ".join(at_risk) or "nothing", "bold color(203)")
    matched = [rank_of(card) in at_risk for card in cards]
    tiles = [
        Tile(short_name(card), "bold color(231)", "color(160)") if match else face(card)
        for card, match in zip(cards, matched, strict=True)
    ] + [BACK] * (LANDING_CARDS - turned)
    gap = 1 if canvas.width >= 41 else 0
    hit, miss = ("MATCH", "clear") if gap else ("HIT", "ok")
    marks = [
        Tile(hit, "bold color(203)", edges="  ") if match else Tile(miss, "color(71)", edges="  ")
        for match in matched
    ]
    tally = counted(sum(matched), "match", "matches")
    if outcome:
        status = f"Landed with {tally}: {outcome}."
    elif turned:
        phase = DESCENT[min(turned, len(DESCENT)) - 1]
        status = f"Minute {turned} of {LANDING_CARDS}. {phase}. {tally} so far."
    else:
        status = "Mars fills the window. Hold your breath."
    return Group(
        hands,
        risks,
        _sky(turned, LANDING_CARDS, min(canvas.width, 41), ROVERS.get(outcome)),
        canvas.tiles(tiles, gap),
        canvas.flat().tiles(marks, gap),
        Text(status, "bold"),
    )


def _funds(view: View) -> Text:
    def faces(held: ZoneView) -> int:
        return sum(rank_of(card) in ("J", "Q", "K") for card in held["cards"])

    line = Text(f"Face cards: {faces(zone(view, 'discards'))} spent")
    if view["seat"] is not None:
        own = faces(zone(view, "hand", view["seat"]))
        line.append(", ").append(f"{own or 'none'} in your hand", "" if own else "bold color(203)")
    return line


def _sky(turned: int, minutes: int, width: int, rover: tuple[str, str] | None) -> Text:
    """The lander, lower and further along with every minute, above the ground."""
    lines = [Text() for _ in range(4)]
    if rover:
        lines[-1] = Text(rover[0].rjust(width), rover[1])
    else:
        across = max(0, (2 * turned - 1) * width // (2 * minutes))
        trail = ("· " * across)[-min(across, 6) :].rjust(across) if across else ""
        lines[turned * 3 // minutes] = Text.assemble((trail, MARS), ("▼", "bold"))
    return Text("\n").join([*lines, Text("━" * width, MARS)])


def _proven_ranks(hand: ZoneView) -> set[str]:
    """The ranks that a hand must hold among its unseen cards."""
    facts = [set(map(rank_of, cards)) for cards in hand.get("holds_one_of", [])]
    return {rank for ranks in facts if len(ranks) == 1 for rank in ranks}


def _known(hand: ZoneView) -> str:
    proven = _proven_ranks(hand) - set(map(rank_of, hand["cards"]))
    return " ".join([spoken(by_rank(hand["cards"])), *(r for r in RANKS if r in proven)]).strip()


def _known_risks(view: View) -> tuple[set[str], set[str]]:
    """The ranks that the viewer knows would match in a landing now, and those that would not."""
    built = set(view["variables"]["built"])
    if view["rules"]["landing"] == "sets":
        return built, set(RANKS) - built
    hands = [held for held in view["zones"] if held["name"] == "hand"]
    held = {r for hand in hands for r in _proven_ranks(hand) | set(map(rank_of, hand["cards"]))}
    hiding = [Counter(map(rank_of, hand["ruled_out"])) for hand in hands if "ruled_out" in hand]
    seen = Counter(rank_of(card) for place in view["zones"] for card in place["cards"])
    clear = {r for r in RANKS if all(seen[r] + out[r] == 4 for out in hiding)} - held
    building_is_safe = view["rules"]["built-ranks"] == "safe"
    return (held - built, clear | built) if building_is_safe else (held, clear)


def _rank_strip(view: View, canvas: Canvas) -> Text:
    risky, clear = _known_risks(view)
    if not canvas.coloured or canvas.width < 47:
        lines = [
            Text(f"{label}: ").append(" ".join(r for r in RANKS if r in ranks), style)
            for label, ranks, style in (
                ("At risk", risky, "bold color(203)"),
                ("Safe for now", clear, "color(71)"),
            )
            if ranks
        ]
        return Text("\n").join(lines)
    strip = Text("Ranks ")
    for rank in RANKS:
        strip.append(f" {rank} ", DANGER if rank in risky else SAFE if rank in clear else FAINT)
    strip.append("  " if canvas.width >= 80 else "\n      ")
    return strip + Text.assemble(
        ("at risk", "color(203)"), ("  safe for now", "color(71)"), ("  unknown", FAINT)
    )
