"""Moves as action numbers, and what a seat knows as a vector."""

from collections.abc import Iterator
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from ..engine.play.position import Position, zone_id
from ..kit.cards import NO_CARDS, each, rank_bits
from ..kit.game import Game
from ..kit.knowledge import ZoneKnowledge
from ..kit.moves import CARD, LARGEST_NUMBER, NOTHING, NUMBER, RANK, SEAT, SUIT, Move, Verb
from ..kit.zones import SET, Zone

Vector = NDArray[np.float32]

# A game's own numbers are clipped to this, since a space needs bounds.
LARGEST_VALUE = 1e6
_POSITIONS = np.arange(63, dtype=np.int64)
_ANY_SUIT = Verb("", SUIT)


def every_move(game: Game) -> list[Move]:
    """Each verb with each choice that it could take, in the order of their action numbers."""
    choices = {
        NOTHING: range(1),
        CARD: [card.bit_length() - 1 for card in each(game.kit.cards)],
        RANK: range(13),
        SUIT: range(4),
        SEAT: range(game.seats),
        NUMBER: range(LARGEST_NUMBER + 1),
    }
    return [verb.index * 64 + choice for verb in game.kit.verbs for choice in choices[verb.takes]]


def features(
    position: Position, seat: int, actions: dict[Move, int]
) -> Iterator[tuple[str, Vector]]:
    """The named parts of an observation. Like a view, they come from the seat's knowledge."""
    outline, knowledge = position.imagination(seat).outline, position.knowledge(seat)
    yield "seat", _bits(1 << seat, outline.seats)
    yield "to_move", _bits(0 if position.over else 1 << outline.turn, outline.seats)
    unfinished = np.zeros(len(actions), np.float32)
    if position.sees_unfinished(seat):
        unfinished[[actions[move] for move in position.unfinished]] = 1
    yield "unfinished", unfinished
    width = outline.kit.journal.room.bit_length()
    unplaced = outline.kit.cards & ~knowledge.located
    for zone in outline.kit.zones:
        for name, vector in _zone_features(zone, knowledge.zones[zone.index], unplaced):
            yield f"{zone_id(zone)}.{name}", vector
    for counter in outline.kit.counters:
        if counter.shown:
            yield f"counter.{counter.name}", _numbers(*counter.numbers)
    if outline.kit.deals is not None:
        yield "deal", _numbers(outline.kit.deals.number)
        yield "dealer", _bits(1 << outline.kit.deals.dealer, outline.seats)
    for shown in position.rulebook.displays:
        value = getattr(outline, shown.variable)
        if not isinstance(value, str) or isinstance(value, Enum):
            yield f"variable.{shown.variable}", _variable(value, shown.kind, outline.seats, width)


def _zone_features(zone: Zone, known: ZoneKnowledge, unplaced: int) -> Iterator[tuple[str, Vector]]:
    width = zone.journal.room.bit_length()
    yield "cards", _bits(known.named, width)
    filled = sum(slot.cards != NO_CARDS for slot in known.slots)
    named = known.named.bit_count() - known.ghosts.bit_count() if zone.shape == SET else 0
    yield "size", _numbers(filled + named)
    if not zone.open:
        yield "public", _bits(zone.shown, width)
        yield "possible", _bits(known.possible() & unplaced, width)
        hinted = NO_CARDS
        for fact in known.facts:
            hinted |= fact.cards
        yield "hinted", _bits(hinted, width)
    if zone.shape != SET:
        places = np.zeros(width, np.float32)
        for place, slot in enumerate(known.slots):
            if slot.cards & known.named:
                places[slot.cards.bit_length() - 1] = (place + 1) / len(known.slots)
        yield "places", places


def _variable(value: int | Enum | None, kind: int, seats: int, width: int) -> Vector:
    if isinstance(value, Enum):
        return np.array([member is value for member in type(value)], np.float32)
    if kind == SEAT:
        return _bits(0 if value is None or value < 0 else 1 << value, seats)
    value = value or 0
    if kind == CARD:
        return _bits(value, width)
    if kind == RANK:
        return _bits(rank_bits(value), 13)
    return _bits(_ANY_SUIT.bits(value), 4) if kind == SUIT else _numbers(value)


def _bits(bits: int, length: int) -> Vector:
    return (bits >> _POSITIONS[:length] & 1).astype(np.float32)


def _numbers(*numbers: float) -> Vector:
    return np.array([min(max(n, -LARGEST_VALUE), LARGEST_VALUE) for n in numbers], np.float32)
