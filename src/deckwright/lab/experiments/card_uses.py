"""What became of each card in one game: how often it was on offer, chosen, dealt and lost."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import reduce
from operator import or_

import numpy as np

from ...kit.cards import NO_CARDS, Card, each
from ...kit.moves import verb_index
from .card_branches import Branches
from .card_routes import Arrival

NO_VERB = -1
COUNT = np.dtype([("use", "<i2"), ("verb", "<i2"), ("item", "<i2"), ("times", "<f8")])


class Use(IntEnum):
    """What is counted of a card or a number. The first three are by verb."""

    OFFERED = 0
    CHOSEN = 1
    # How often a player at random would have chosen it.
    BY_CHANCE = 2
    # Plays that began with it lying where cards are taken or played from.
    LAID_OUT = 3
    DEALT = 4
    TURNED = 5
    # It came to a side, and `LOST` if another side had it later.
    HAD = 6
    LOST = 7
    # It came into play for a side that had not chosen it, and `HURT` if that side's score fell.
    UNASKED = 8
    HURT = 9
    # No count, but the step at which it was first laid out.
    FIRST_LAID_OUT = 10
    # It lay anywhere but face down in a deck.
    OUT = 11


def packed_uses(branches: Branches, arrivals: list[Arrival]) -> bytes:
    """As records of COUNT."""
    counts: dict[tuple[int, int, int], float] = defaultdict(float)
    trace = branches.trace
    for at, made in enumerate(trace.moves):
        for move, item in branches.items(at).items():
            verb = verb_index(move)
            counts[Use.OFFERED, verb, item] += 1
            counts[Use.BY_CHANCE, verb, item] += 1 / len(trace.moments[at].options)
            if move == made:
                counts[Use.CHOSEN, verb, item] += 1
    came = [(Use.DEALT if arrival.is_owned else Use.TURNED, arrival.card) for arrival in arrivals]
    out = reduce(or_, (sum(moment.held) & ~moment.hidden for moment in trace.moments))
    came += [(Use.OUT, card) for card in each(out)]
    for use, card in [*came, *_holdings(branches)]:
        counts[use, NO_VERB, branches.kind_of(card)] += 1
    for at, card in _laid_out(branches):
        counts[Use.LAID_OUT, NO_VERB, branches.kind_of(card)] += 1
        counts.setdefault((Use.FIRST_LAID_OUT, NO_VERB, branches.kind_of(card)), at)
    return np.array([(*key, times) for key, times in counts.items()], COUNT).tobytes()


def _laid_out(branches: Branches) -> Iterator[tuple[int, Card]]:
    trace, table = branches.trace, branches.player.game.kit.table
    places = branches.routes.sources or branches.routes.hands
    for at, moment in enumerate(trace.moments[:-1]):
        if moment.begins_play and places:
            zones = [z for z in places if trace.owners[z] in (-1, moment.seat)]
            lying = sum(moment.held[zone] for zone in zones) & ~moment.hidden
            yield from ((at, card) for card in each(table.first_copies(lying)))


def _holdings(branches: Branches) -> Iterator[tuple[Use, Card]]:
    """The zones that cards are picked from belong to nobody here."""
    trace, player = branches.trace, branches.player
    sides = {
        zone: player.side_of[owner]
        for zone, owner in enumerate(trace.owners)
        if owner >= 0 and zone not in branches.routes.sources
    }
    had, anyone, lost = [NO_CARDS] * player.sides, NO_CARDS, NO_CARDS
    chosen = [NO_CARDS] * player.sides
    for at, moment in enumerate(trace.moments):
        before = trace.moments[max(at - 1, 0)]
        if at and len(before.options) > 1:
            chosen[player.side_of[before.seat]] |= before.named.get(trace.moves[at - 1], NO_CARDS)
        for zone, side in sides.items():
            new = moment.held[zone] & ~(before.held[zone] if at else NO_CARDS)
            if not new:
                continue
            yield from ((Use.HAD, card) for card in each(new & ~anyone))
            yield from ((Use.LOST, card) for card in each(new & anyone & ~had[side] & ~lost))
            lost |= new & anyone & ~had[side]
            had[side] |= new
            anyone |= new
            for card in each(new & ~chosen[side]) if at else ():
                yield Use.UNASKED, card
                if moment.scores[side] < before.scores[side]:
                    yield Use.HURT, card
