"""All that one viewer knows, as JSON. It is built from that viewer's knowledge, not the game."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from operator import attrgetter
from typing import Any, cast

from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook
from ...kit.card_list import CardList
from ...kit.cards import Cards
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.journal import MOST_SEATS
from ...kit.knowledge import Knowledge
from ...kit.moves import CARD, NUMBER, RANK, SEAT, SUIT
from ...kit.rng import Rng
from ...kit.row import Row
from ...kit.stages import declared_now, either
from ...kit.zone_knowledge import ZoneKnowledge
from ...kit.zones import ROW, SET, Zone
from ..play.notation import move_text, move_texts
from ..play.position import Position, zone_id
from ..play.private_counters import counters_seen, unless_private
from ..play.together import still_choosing
from .chronicle import Chronicle, told
from .events import Json, plain_number

SHAPE_NAMES = ("set", "stack", "row")
SIGHT_NAMES = ("nobody", "owner", "everyone", "side", "others")
_CARDS = attrgetter("cards")

MadeZones = dict[tuple[Any, ...], Json]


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
    return Views(position).of(viewer, position.imagination(viewer), names, since, chronicle)


class Views:
    """The views of a position as it is now. Parts that are alike are made once, and shared.

    Each part is looked up by all that its viewer knows of it, so sharing tells nobody anything.
    """

    def __init__(self, position: Position, zones: MadeZones | None = None) -> None:
        """`zones` may have those of other positions under the same rules."""
        self._position = position
        self._result = result_of(position)
        self._zones = {} if zones is None else zones
        self._variables: Json = {}

    def of(
        self,
        viewer: int,
        imagination: Imagination,
        names: Sequence[str],
        since: int,
        chronicle: Chronicle | None = None,
    ) -> Json:
        position, outline, result = self._position, imagination.outline, self._result
        count = position.events_visible(viewer)
        if chronicle is None:
            events, log = told(position, viewer, names, since, count)
        else:
            events, log = chronicle.tell(position, viewer, names)
        rulebook, deals = position.rulebook, outline.kit.deals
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
            "zones": self._zones_json(outline, position.knowledge(viewer)),
            "counters": counters_seen(outline, viewer),
            "variables": self._variables_json(outline, viewer),
            "scores": result.scores if result else _known_scores(outline, viewer, rulebook),
            "result": result
            and vars(result) | {"story": rulebook.about.outcomes.get(result.outcome, "")},
            "events": events,
            "event_count": count,
            "log": log,
        }
        if together := _together(position, viewer):
            view["together"] = together
        if view["to_move"] == viewer:
            view |= _turn(position, imagination)
        return view

    def _variables_json(self, outline: Game, viewer: int) -> Json:
        displays, card_list = self._position.rulebook.displays, self._position.rulebook.card_list
        found = {
            d.variable: _shown_value(_variable(outline, d.variable, viewer), d.kind, card_list)
            for d in displays
        }
        if found != self._variables:
            self._variables = found
        return self._variables

    def _zones_json(self, outline: Game, knowledge: Knowledge) -> list[Json]:
        unplaced, made, zones = outline.kit.cards & ~knowledge.located, self._zones, []
        for zone, known in zip(outline.kit.zones, knowledge.zones, strict=True):
            named = known.named
            size, places = _size_and_places(known)
            unseen = None
            if size > named.bit_count():
                unseen = unplaced & ~known.possible(), *map(_CARDS, known.facts)
            key = zone.index, zone.shown, named, size, places, unseen
            if (found := made.get(key)) is None:
                found = made[key] = _zone_json(zone, named, size, places, unseen)
            zones.append(found)
        return zones


def public_zone_json(zone: Zone, known: ZoneKnowledge) -> Json:
    """A zone as a spectator knew it at some time."""
    found = _zone_json(zone, known.named, *_size_and_places(known), None)
    return found | {"public": found["cards"]}


def _size_and_places(known: ZoneKnowledge) -> tuple[int, tuple[Cards, ...]]:
    if known.shape == SET:
        return len(known.slots) + known.named.bit_count() - known.ghosts.bit_count(), ()
    places = tuple(known.slots)
    return len(places) - places.count(0), places


def _together(position: Position, viewer: int) -> Json | None:
    """Who has chosen is public, and a viewer is told what it chose itself."""
    together, seats = position.state.kit.together, range(position.state.seats)
    if together is None or not together.is_open:
        return None
    chosen = [seat for seat in seats if together.has_chosen(seat)]
    own = move_text(position.rulebook.verbs, together.moves[viewer]) if viewer in chosen else None
    return {"choosing": sorted(still_choosing(position)), "chosen": chosen, "choice": own}


def _turn(position: Position, imagination: Imagination) -> Json:
    """What only the seat to move is told."""
    rulebook, offered = position.rulebook, position.offers()
    with blaming(rulebook.source):
        world = imagination.imagine(rulebook.own(Rng)(0))
        prompt = unless_private(world, world.turn, world.prompt)
    if not prompt:
        own = {each.name: each.help for each in declared_now(imagination.outline)}
        helps = [
            own.get(verb.name) or verb.help or verb.name.capitalize()
            for verb in rulebook.verbs
            if offered.has(verb)
        ]
        prompt = either(helps) + "."
    return {
        "prompt": prompt,
        "legal_moves": move_texts(rulebook, position.state.seats).of(offered),
        "unfinished": [move_text(rulebook.verbs, move) for move in position.unfinished],
    }


def _zone_json(
    zone: Zone, named: Cards, size: int, places: Sequence[Cards], unseen: Sequence[Cards] | None
) -> Json:
    """`unseen` has the cards that are ruled out, and then each set of which it holds one."""
    shape, owner, shown = zone.shape, zone.owner, zone.shown
    card_list = zone.journal.table.card_list
    found: Json = {
        "id": zone_id(zone),
        "name": zone.name,
        "owner": owner if owner >= 0 else None,
        "shape": SHAPE_NAMES[shape],
        "seen_by": SIGHT_NAMES[zone.seen_by],
        "size": size,
        "cards": card_list.texts(named) if named else [],
        "public": card_list.texts(shown) if shown else [],
    }
    if unseen:
        found["ruled_out"], *found["holds_one_of"] = map(card_list.texts, unseen)
    if shape != SET:
        found["places"] = [
            None if not cards else card_list.text(cards) if cards & named else "?"
            for cards in places
        ]
    if shape == ROW:
        found["grid"] = [*map(list, cast("Row", zone).grid)]
    return found


def _variable(outline: Game, name: str, viewer: int) -> object:
    """It may be a property, which could read any counter."""
    return unless_private(outline, viewer, lambda: getattr(outline, name, None))


def _shown_value(value: Any, kind: int, card_list: CardList) -> object:
    if value is None:
        return None
    if isinstance(value, dict):
        return {
            str(_shown_value(key, NUMBER, card_list)): _shown_value(value[key], kind, card_list)
            for key in value
        }
    if isinstance(value, set | frozenset):
        value = sorted(value, key=lambda item: (len(str(item)), str(item)))
    if isinstance(value, list | tuple | deque):
        items = [_shown_value(item, kind, card_list) for item in value]
        texts = [item for item in items if isinstance(item, list)]
        is_of_cards = kind in (CARD, RANK, SUIT) and len(texts) == len(items)
        return [text for item in texts for text in item] if is_of_cards else items
    if isinstance(value, Enum):
        named = kind == NUMBER and not isinstance(value.value, str)
        return value.name.replace("_", " ").lower() if named else value.value
    if kind == CARD:
        return card_list.texts(value)
    if kind in (RANK, SUIT):
        groups = card_list.ranks if kind == RANK else card_list.suits
        return [group.text for group in groups if group.cards & value]
    return None if kind == SEAT and value < 0 else value


def _known_scores(outline: Game, viewer: int, rulebook: Rulebook) -> list[float | None] | None:
    """The scores that the cards known to the viewer make."""
    try:
        with rulebook.source.files.declared_cards:
            return [score_seen(outline, seat, viewer) for seat in range(outline.seats)]
    except (Exception, SystemExit):
        # A game's scoring need not make sense of a position that lacks its hidden cards.
        return None


def score_seen(game: Game, seat: int, viewer: int) -> float | None:
    return unless_private(game, viewer, lambda: plain_number(game.score(seat)))
