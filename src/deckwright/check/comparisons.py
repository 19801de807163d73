"""Telling the public result of comparing two hidden cards from a secret that slips out."""

import random
from contextlib import suppress
from itertools import combinations

from ..engine.play.position import Position
from ..kit.cards import Card, each
from .replays import Replay, Unjudgeable

# Lower, equal or higher.
MOST_RESULTS = 3
# Beyond the cards in small zones, so many stand in for all the others.
OTHER_CARDS = 24


def compares_two_cards(position: Position, first: int, last: int, rng: random.Random) -> bool:
    """Whether what all are told by these moves, a play, rests on two hidden cards and no more."""
    again = position.rewound(first)
    replay = Replay(again, rng)
    replay.begin()
    for move in position.moves[first:last]:
        again.step(move)
    if not replay.finish():
        return False
    zones = sorted(replay.before.kit.zones, key=lambda zone: zone.size)
    unseen = [card for zone in zones for card in each(zone.held & replay.unseen)]
    cards = unseen[:OTHER_CARDS] + rng.sample(unseen[OTHER_CARDS:], len(unseen[OTHER_CARDS:]) // 3)
    with suppress(Unjudgeable):
        real = replay.told({})
        results = {real}
        deciding: list[tuple[Card, Card]] = []
        for one, other in combinations(cards, 2):
            told = replay.told({one: other, other: one})
            if told is not None and told != real:
                results.add(told)
                deciding.append((one, other))
        return len(results) <= MOST_RESULTS and _fewest_in_every(deciding) == 2
    return False


def _fewest_in_every(pairs: list[tuple[Card, Card]]) -> int:
    """How few cards have one in each pair, as far as 3."""
    cards = sorted({card for pair in pairs for card in pair})
    for size in range(3):
        for some in combinations(cards, size):
            if all(one in some or other in some for one, other in pairs):
                return size
    return 3
