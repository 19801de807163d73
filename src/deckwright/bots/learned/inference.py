"""How likely the other seats' moves make each imagined world."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.cards import NO_CARDS, first
from ...kit.driver import copy_state, legal_moves
from ...kit.game import Game
from ...kit.journal import TRANSFERRED, Event
from ...kit.rng import Rng
from ..history import PastMove, SeatHistory
from .policies import Policy

# How often a player is taken to move at random, so that no world is ever ruled out.
LAPSES = 0.1
# The chance of a move that cannot be judged in some world.
UNJUDGED = 0.3


@final
class Inference:
    """Takes a world back through the moves in a seat's history, and asks a policy about each."""

    def __init__(self, history: SeatHistory, scratch: Game) -> None:
        self._history: Final = history
        self._past: Final = scratch
        self._held: Final = vec[i64]([0] * len(scratch.kit.zones))

    def log_likelihood(self, world: Game, policy: Policy, rng: Rng) -> float:
        """Of the others' moves, had they followed the policy and been dealt what `world` says."""
        moves, events = self._history.moves, self._history.events
        if not moves:
            return 0.0
        for zone in world.kit.zones:
            self._held[zone.index] = zone.held
        first_event, undone = moves[-1].event, len(events)
        likelihood, is_sound = 1.0, True
        for earlier in moves:
            while is_sound and undone > earlier.event - first_event:
                undone -= 1
                is_sound = self._undo(events[undone], earlier, rng)
            is_laid = is_sound and self._lay_out(earlier)
            likelihood *= self._chance_of(earlier, policy) if is_laid else UNJUDGED
        return math.log(likelihood)

    def _undo(self, event: Event, earlier: PastMove, rng: Rng) -> bool:
        """Move a card back. One that moved unseen is guessed. False if that went wrong."""
        if event.kind != TRANSFERRED:
            return True
        held, card = self._held, event.cards
        if not card:
            cards = held[event.to] & ~earlier.outline.kit.zones[event.to].shown or held[event.to]
            card = rng.one_of(cards) if cards else NO_CARDS
        if not held[event.to] & card:
            return False
        held[event.to] ^= card
        held[event.zone] |= card
        return True

    def _lay_out(self, earlier: PastMove) -> bool:
        for zone in earlier.outline.kit.zones:
            if zone.shown & ~self._held[zone.index]:
                return False
        copy_state(earlier.outline, self._past)
        for zone in self._past.kit.zones:
            zone.held = self._held[zone.index]
            hidden, outlined = zone.held & ~zone.shown, earlier.outline.kit.zones[zone.index].order
            for place in range(len(outlined)):
                zone.order[place] = first(hidden) if outlined[place] < 0 else outlined[place]
                hidden &= ~zone.order[place]
        return True

    def _chance_of(self, earlier: PastMove, policy: Policy) -> float:
        offered = legal_moves(self._past)
        if not offered.allows(earlier.move):
            return LAPSES * UNJUDGED
        if offered.total == 1:
            return 1.0
        policy.weigh(self._past, earlier.memory, offered)
        chance = LAPSES / float(offered.total)
        for index in range(policy.count):
            if policy.moves[index] == earlier.move:
                chance += (1.0 - LAPSES) * policy.chances[index]
        return chance
