"""Telling whether a play sets two hidden cards against each other, as in a duel.

What follows for each card then depends on the other, so it is no fact about fixed cards.
"""

import random
from itertools import combinations

from ..kit.cards import NO_CARDS, Card, Cards, count, each
from ..kit.zones import STACK
from .replays import Replay, Swaps, cards_of_moves

TRIALS = 40


def contested(replay: Replay, rng: random.Random) -> tuple[Card, Card] | None:
    """Two cards that decide how the play looks, where neither does alone nor is always shown."""
    before = replay.before.kit
    named = set(cards_of_moves(replay.position.state, replay.first_event))
    hidden = before.cards & ~sum(zone.shown for zone in before.zones)
    hidden &= ~sum(named) | replay.unseen
    lone = [
        zone.order[zone.size - 1] & hidden if zone.shape == STACK else zone.held & hidden
        for zone in before.zones
        if zone.held
    ]
    candidates = [card for card in lone if count(card) == 1]
    deals = _Deals(replay, hidden, rng)
    for one, other in combinations(candidates, 2):
        if deals.are_decided_by(one | other):
            is_shared = not deals.are_decided_by(one) and not deals.are_decided_by(other)
            if is_shared and deals.may_hide(one) and deals.may_hide(other):
                return one, other
    return None


class _Deals:
    """The play, made again with all the cards shuffled that were `hidden` before it."""

    def __init__(self, replay: Replay, hidden: Cards, rng: random.Random) -> None:
        self._replay = replay
        self._hidden = hidden
        self._rng = rng

    def are_decided_by(self, cards: Cards) -> bool:
        for _ in range(TRIALS):
            swaps = self._shuffled({}, NO_CARDS)
            if self._look(swaps) != self._look(self._shuffled(swaps, cards)):
                return False
        return True

    def may_hide(self, card: Card) -> bool:
        zones = self._replay.scratch.kit.zones
        for _ in range(TRIALS):
            swaps = self._shuffled({}, NO_CARDS)
            if self._look(swaps) and not any(zone.shown & swaps.get(card, card) for zone in zones):
                return True
        return False

    def _shuffled(self, swaps: Swaps, kept: Cards) -> Swaps:
        further = dict(swaps)
        for zone in self._replay.before.kit.zones:
            places = list(each(zone.starts_with & self._hidden & ~kept))
            cards = [swaps.get(card, card) for card in places]
            further |= zip(places, self._rng.sample(cards, len(cards)), strict=True)
        return further

    def _look(self, swaps: Swaps) -> list[tuple[int, int]] | None:
        """How many cards each zone then holds and shows, or None if the play cannot be made."""
        try:
            was_legal = self._replay.play(swaps, False)
        except (Exception, SystemExit):
            return None
        zones = self._replay.scratch.kit.zones
        return [(zone.size, count(zone.shown)) for zone in zones] if was_legal else None
