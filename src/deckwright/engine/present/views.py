"""All that one viewer knows, as JSON. It is built from that viewer's knowledge, not the game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import cast

from ...kit.cards import Cards, each, rank_bits, ranks_of
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.journal import MOST_SEATS
from ...kit.knowledge import ZoneKnowledge
from ...kit.moves import CARD, NUMBER, RANK, SEAT, SUIT
from ...kit.names import card_text, card_texts
from ...kit.rng import Rng
from ...kit.stages import declared_now, either
from ...kit.zones import ROW, SET, Row, Zone
from ..loading.faults import blaming
from ..loading.rulebook import Rulebook
from ..play.notation import choice_text, move_text, move_texts
from ..play.position import Position, zone_id
from .chronicle import Chronicle, told
from .events import Json, plain_number

SHAPE_NAMES = ("set", "stack", "row")
SIGHT_NAMES = ("nobody", "owner", "everyone", "side", "others")


@dataclass(frozen=True)
class Result:
    """`scores` by seat, `winners` as seats, the name of the `outcome`, and the sides that won."""

    scores: list[float]
    winners: list[int]
    outcome: str
    winning_sides: list[int] = field(default_factory=list, compare=False, repr=False)


def result_of(position: Position) -> Result | None:
    return result_in(position.state, position.rulebook)


def result_in(state: Game, rulebook: Rulebook) -> Result | None:
    if not state.kit.over:
        return None
    seats = range(state.seats)
    with blaming(rulebook.source):
        scores = [plain_number(state.score(seat)) for seat in seats]
        winners = [seat for seat in seats if state.wins(seat)]
        sides = sorted({int(state.side_of(seat)) for seat in winners})
        return Result(scores, winners, state.kit.outcome, sides)


def view_of(
    position: Position,
    viewer: int,
    names: Sequence[str],
    since: int = 0,
    chronicle: Chronicle | None = None,
) -> Json:
    """`viewer` is a seat, SPECTATOR or REFEREE. Events and log start at event number `since`.

    A `chronicle` that is passed with each of one viewer's views saves wording the past again.
    """
    return view_from(position.imagination(viewer), position, viewer, names, since, chronicle)


def view_from(
    imagination: Imagination,
    position: Position,
    viewer: int,
    names: Sequence[str],
    since: int,
    chronicle: Chronicle | None = None,
) -> Json:
    """`view_of`, for a caller that has the viewer's imagination at hand."""
    rulebook = position.rulebook
    outline, knowledge = imagination.outline, position.knowledge(viewer)
    result, deals = result_of(position), outline.kit.deals
    unplaced = outline.kit.cards & ~knowledge.located
    if chronicle is None:
        events, log = told(position, viewer, names, since, position.events_visible(viewer))
    else:
        events, log = chronicle.tell(position, viewer, names)
    view: Json = {
        "game": rulebook.source.name if rulebook.source.built_in else rulebook.source.path.name,
        "rules": dict(position.rules),
        "seat": viewer if viewer < MOST_SEATS else None,
        "names": list(names),
        "sides": [int(outline.side_of(seat)) for seat in range(outline.seats)],
        "deal": deals and {"number": deals.number, "dealer": deals.dealer},
        "to_move": None if result else outline.turn,
        "prompt": "",
        "legal_moves": [],
        "unfinished": [],
        "zones": [
            _zone_json(zone, known, unplaced)
            for zone, known in zip(outline.kit.zones, knowledge.zones, strict=True)
        ],
        "counters": {each.name: list(each.numbers) for each in outline.kit.counters if each.shown},
        "variables": {
            shown.variable: _shown_value(outline, shown.variable, shown.kind)
            for shown in rulebook.displays
        },
        "scores": result.scores if result else _known_scores(outline),
        "result": result
        and vars(result) | {"story": rulebook.about.outcomes.get(result.outcome, "")},
        "events": events,
        "event_count": position.events_visible(viewer),
        "log": log,
    }
    if view["to_move"] == viewer:
        offered = position.offers()
        view["legal_moves"] = move_texts(rulebook, outline.seats).of(offered)
        view["unfinished"] = [move_text(rulebook.verbs, move) for move in position.unfinished]
        with blaming(rulebook.source):
            prompt = imagination.imagine(rulebook.own(Rng)(0)).prompt()
        own = {each.name: each.help for each in declared_now(outline)}
        helps = [
            own.get(verb.name) or verb.help or verb.name.capitalize()
            for verb in rulebook.verbs
            if offered.has(verb)
        ]
        view["prompt"] = prompt or either(helps) + "."
    return view


def _zone_json(zone: Zone, known: ZoneKnowledge, unplaced: Cards) -> Json:
    named, shape, owner, shown = known.named, zone.shape, zone.owner, zone.shown
    if shape == SET:
        size = len(known.slots) + named.bit_count() - known.ghosts.bit_count()
    else:
        slots = [slot.cards for slot in known.slots]
        size = len(slots) - slots.count(0)
    found: Json = {
        "id": zone_id(zone),
        "name": zone.name,
        "owner": owner if owner >= 0 else None,
        "shape": SHAPE_NAMES[shape],
        "seen_by": SIGHT_NAMES[zone.seen_by],
        "size": size,
        "cards": card_texts(named) if named else [],
        "public": card_texts(shown) if shown else [],
    }
    if size > named.bit_count():
        ruled_out = unplaced & ~known.possible()
        found["ruled_out"] = card_texts(ruled_out) if ruled_out else []
        found["holds_one_of"] = [card_texts(fact.cards) for fact in known.facts]
    if shape != SET:
        found["places"] = [
            None if not cards else card_text(cards) if cards & named else "?" for cards in slots
        ]
    if shape == ROW:
        found["grid"] = [*map(list, cast("Row", zone).grid)]
    return found


def _shown_value(outline: Game, variable: str, kind: int) -> object:
    value = getattr(outline, variable)
    if isinstance(value, Enum):
        named = kind == NUMBER and not isinstance(value.value, str)
        return value.name.replace("_", " ").lower() if named else value.value
    if kind == CARD:
        return card_texts(value)
    if kind in (RANK, SUIT):
        return list(_kinds_among(kind, value))
    return None if kind == SEAT and value < 0 else value


@lru_cache(maxsize=4096)
def _kinds_among(kind: int, cards: Cards) -> tuple[str, ...]:
    if kind == RANK:
        return tuple(choice_text(RANK, ranks_of(card)) for card in each(rank_bits(cards)))
    return tuple(dict.fromkeys(choice_text(SUIT, card) for card in each(cards)))


def _known_scores(outline: Game) -> list[float] | None:
    """The scores that the cards known to the viewer make."""
    try:
        return [plain_number(outline.score(seat)) for seat in range(outline.seats)]
    except (Exception, SystemExit):
        # A game's scoring need not make sense of a position that lacks its hidden cards.
        return None
