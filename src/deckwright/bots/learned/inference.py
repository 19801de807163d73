"""How likely the other seats' moves make each imagined world."""

import math
from typing import Final, final

from ...kit.card_array import CardArray
from ...kit.cards import NO_CARDS, count, first
from ...kit.driver import copy_state, legal_moves
from ...kit.game import Game
from ...kit.journal import TRANSFERRED, Event
from ...kit.renumbering import follow_shown_cards
from ...kit.rng import Rng
from ..history import PastMove, SeatHistory
from ..kinds import as_many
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
        self._table: Final = scratch.kit.table
        self._held: Final = CardArray([0] * len(scratch.kit.zones))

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
        if card:
            card = first(held[event.to] & self._table.copies(card))
        else:
            shown = as_many(self._table, earlier.outline.kit.zones[event.to].shown, held[event.to])
            cards = held[event.to] & ~shown or held[event.to]
            card = rng.one_of(cards) if cards else NO_CARDS
        if not card:
            return False
        held[event.to] ^= card
        held[event.zone] |= card
        return True

    def _lay_out(self, earlier: PastMove) -> bool:
        """The cards on show are matched by kind, since the world has copies of its own."""
        table = self._table
        for zone in earlier.outline.kit.zones:
            if count(as_many(table, zone.shown, self._held[zone.index])) < count(zone.shown):
                return False
        copy_state(earlier.outline, self._past)
        for zone in self._past.kit.zones:
            zone.held = self._held[zone.index]
            zone.shown = shown = as_many(table, zone.shown, zone.held)
            hidden, outlined = zone.held & ~shown, earlier.outline.kit.zones[zone.index].order
            for place in range(len(outlined)):
                card = outlined[place]
                card = first(hidden if card < 0 else shown & table.copies(card))
                zone.order[place] = card
                hidden &= ~card
                shown &= ~card
        if table.has_copies:
            follow_shown_cards(earlier.outline, self._past)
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
