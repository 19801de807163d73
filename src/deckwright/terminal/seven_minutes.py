"""The look of Seven Minutes of Terror: mission control, and the landing card by card."""

from collections import Counter
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ..engine.present.events import Json
from ..kit.cards import FACE_CARDS
from ..kit.names import RANK_TEXTS, card_named
from .cards import BACK, FAINT, Canvas, Tile, by_rank, counted, face, rank_of, short_name, spoken
from .layout import Layout, columns, zone

DANGER = "bold color(231) on color(160)"
SAFE = "bold color(16) on color(71)"
MARS = "color(166)"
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


class SevenMinutesLayout(Layout):
    colour = MARS

    def goal(self, view: Json) -> str:
        risk = "built" if view["rules"]["landing"] == "sets" else "still in anybody's hand"
        if view["rules"]["landing"] == "hands" and _building_is_safe(view):
            risk = "held but not built"
        return (
            "You win or lose together. Seven cards are turned at the landing, and each rank "
            f"{risk} is a risk: aim for at most one match."
        )

    def table(self, view: Json, canvas: Canvas) -> RenderableType:
        crew = columns("", "hand", "known to hold", "sets", numbers=["hand"])
        for seat in range(len(self.seats)):
            hand, sets = zone(view, "hand", seat), zone(view, "sets", seat)
            known = "" if seat == view["seat"] else _known(hand)
            built = Counter(map(rank_of, by_rank(sets["cards"])))
            crew.add_row(
                self.player(view, seat, canvas),
                str(hand["size"]),
                self.words(known),
                Text(" ".join("-".join([rank] * n) for rank, n in built.items()), "color(71)"),
            )
        return Group(self._mission(view), crew, "", _rank_strip(view, canvas), _funds(view))

    def finale(self, view: Json, canvas: Canvas) -> Iterator[RenderableType]:
        for turned in range(len(_landing_cards(view)) + 1):
            yield self._landing(view, canvas, turned)

    def finale_lines(self, view: Json) -> int:
        return len(_landing_cards(view))

    def ending(self, view: Json, canvas: Canvas) -> RenderableType:
        score = f"The crew scores {view['scores'][0]:g}."
        landing = self._landing(view, canvas, len(_landing_cards(view)), landed=True)
        return Group(landing, "", self.verdict(view, score))

    def _mission(self, view: Json) -> Text:
        number, funding = view["variables"]["round"], view["variables"]["stage"] == "funding"
        return Text.assemble(
            ("Earth ●", "color(74)"),
            ("━━" * min(number, 6) + "▸", "bold"),
            (" ·" * max(1, 6 - number) + " ", FAINT),
            ("● Mars", MARS),
            (f"   {'Funding after round' if funding else 'Round'} {number}", "bold"),
            f"   Deck {zone(view, 'deck')['size']}",
        )

    def _landing(self, view: Json, canvas: Canvas, turned: int, landed: bool = False) -> Group:
        cards, at_risk = _landing_cards(view), view["variables"]["at_risk"]
        hands = columns("", "")
        for seat in range(len(self.seats)):
            held = spoken(by_rank(zone(view, "hand", seat)["cards"]))
            hands.add_row(view["names"][seat], self.words(held or "no cards"))
        risks = Text("At risk  ").append(" ".join(at_risk) or "nothing", "bold color(203)")
        matched = [rank_of(card) in at_risk for card in cards[:turned]]
        tiles = [
            Tile(short_name(card), "bold color(231)", "color(160)") if match else face(card)
            for card, match in zip(cards, matched, strict=False)
        ] + [BACK] * (len(cards) - turned)
        gap = 1 if canvas.width >= 41 else 0
        hit, miss = ("MATCH", "clear") if gap else ("HIT", "ok")
        marks = [
            Tile(hit, "bold color(203)", edges="  ")
            if match
            else Tile(miss, "color(71)", edges="  ")
            for match in matched
        ]
        tally = counted(sum(matched), "match", "matches")
        if landed:
            status = f"Landed with {tally}: {view['result']['outcome']}."
        elif turned:
            phase = DESCENT[min(turned, len(DESCENT)) - 1]
            status = f"Minute {turned} of {len(cards)}. {phase}. {tally} so far."
        else:
            status = "Mars fills the window. Hold your breath."
        rover = ROVERS.get(view["result"]["outcome"]) if landed else None
        return Group(
            hands,
            risks,
            _sky(turned, len(cards), min(canvas.width, 41), rover),
            canvas.tiles(tiles, gap),
            canvas.flat().tiles(marks, gap),
            Text(status, "bold"),
        )


def _funds(view: Json) -> Text:
    def faces(held: Json) -> int:
        return sum(bool(card_named(card) & FACE_CARDS) for card in held["cards"])

    line = Text(f"Face cards: {faces(zone(view, 'discards'))} spent")
    if view["seat"] is not None:
        own = faces(zone(view, "hand", view["seat"]))
        line.append(", ").append(f"{own or 'none'} in your hand", "" if own else "bold color(203)")
    return line


def _landing_cards(view: Json) -> list[str]:
    return [card for card in zone(view, "landing")["places"] if card]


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


def _proven_ranks(hand: Json) -> set[str]:
    """The ranks that a hand must hold among its unseen cards."""
    facts = [set(map(rank_of, cards)) for cards in hand.get("holds_one_of", [])]
    return {rank for ranks in facts if len(ranks) == 1 for rank in ranks}


def _known(hand: Json) -> str:
    proven = _proven_ranks(hand) - set(map(rank_of, hand["cards"]))
    return " ".join(
        [spoken(by_rank(hand["cards"])), *(r for r in RANK_TEXTS if r in proven)]
    ).strip()


def _building_is_safe(view: Json) -> bool:
    return bool(view["rules"].get("built-ranks") == "safe")


def _known_risks(view: Json) -> tuple[set[str], set[str]]:
    """The ranks that the viewer knows would match in a landing now, and those that would not."""
    built = set(view["variables"]["built"])
    if view["rules"]["landing"] == "sets":
        return built, set(RANK_TEXTS) - built
    hands = [held for held in view["zones"] if held["name"] == "hand"]
    held = {r for hand in hands for r in _proven_ranks(hand) | set(map(rank_of, hand["cards"]))}
    hiding = [Counter(map(rank_of, hand["ruled_out"])) for hand in hands if "ruled_out" in hand]
    seen = Counter(rank_of(card) for place in view["zones"] for card in place["cards"])
    clear = {r for r in RANK_TEXTS if all(seen[r] + out[r] == 4 for out in hiding)} - held
    return (held - built, clear | built) if _building_is_safe(view) else (held, clear)


def _rank_strip(view: Json, canvas: Canvas) -> Text:
    risky, clear = _known_risks(view)
    if not canvas.coloured or canvas.width < 47:
        lines = [
            Text(f"{label}: ").append(" ".join(r for r in RANK_TEXTS if r in ranks), style)
            for label, ranks, style in (
                ("At risk", risky, "bold color(203)"),
                ("Safe for now", clear, "color(71)"),
            )
            if ranks
        ]
        return Text("\n").join(lines)
    strip = Text("Ranks ")
    for rank in RANK_TEXTS:
        strip.append(f" {rank} ", DANGER if rank in risky else SAFE if rank in clear else FAINT)
    strip.append("  " if canvas.width >= 80 else "\n      ")
    return strip + Text.assemble(
        ("at risk", "color(203)"), ("  safe for now", "color(71)"), ("  unknown", FAINT)
    )
