"""What a trained bot is told of the past, and how likely that makes each imagined world."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.cards import NO_CARDS, Cards, first
from ...kit.driver import copy_state, legal_moves
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.journal import TRANSFERRED, Event
from ...kit.moves import Move
from ...kit.rng import Rng
from ..simple.basic import Watcher
from .memory import Memory
from .policies import Policy

# How often a player is taken to move at random, so that no world is ever ruled out.
LAPSES = 0.1
# The chance of a move that cannot be judged in some world.
UNJUDGED = 0.3
FACE_DOWN = -1


@final
class Moment:
    """A position before `move` as a spectator saw it. Its zones hold only the cards on show."""

    def __init__(self, blank: Game) -> None:
        self.outline: Final = blank
        self.memory: Final = Memory(blank)
        self.move: Move = 0
        # The place of the move's event in the journal.
        self.event: int = 0

    def take(self, game: Game, memory: Memory, move: Move, event: int) -> None:
        self.move, self.event = move, event
        self.memory.copy_from(memory)
        self.memory.keep_secrets_of(-1, NO_CARDS)
        for zone in self.outline.kit.zones:
            zone.empty()
        copy_state(game, self.outline)
        for zone in self.outline.kit.zones:
            zone.held = zone.shown
            for place in range(len(zone.order)):
                if zone.order[place] & ~zone.shown:
                    zone.order[place] = FACE_DOWN


@final
class Recall(Watcher):
    """Filled in before each choice. One that `weighs` also gets the others' latest moves."""

    def __init__(self, blank: Game, weighs: bool) -> None:
        self.weighs: Final = weighs
        self.memory: Final = Memory(blank)
        # Newest first. `events` are those that the seat saw since the oldest, in order.
        self.moments: list[Moment] = []
        self.events: list[Event] = []
        self._past: Final = blank
        self._held: Final = vec[i64]([0] * len(blank.kit.zones))

    def memory_for(self, imagination: Imagination) -> Memory:
        """Held to what the seat's knowledge vouches for."""
        located: Cards = NO_CARDS
        for zone in imagination.outline.kit.zones:
            located |= zone.held
        self.memory.keep_secrets_of(imagination.outline.turn, located)
        return self.memory

    def log_likelihood(self, world: Game, policy: Policy, rng: Rng) -> float:
        """Of the others' moves, had they followed the policy and been dealt what `world` says."""
        if not self.moments:
            return 0.0
        for zone in world.kit.zones:
            self._held[zone.index] = zone.held
        first_event, undone = self.moments[-1].event, len(self.events)
        likelihood, is_sound = 1.0, True
        for moment in self.moments:
            while is_sound and undone > moment.event - first_event:
                undone -= 1
                is_sound = self._undo(self.events[undone], moment, rng)
            is_laid = is_sound and self._lay_out(moment)
            likelihood *= self._chance_of(moment, policy) if is_laid else UNJUDGED
        return math.log(likelihood)

    def _undo(self, event: Event, moment: Moment, rng: Rng) -> bool:
        """Move a card back. One that moved unseen is guessed. False if that went wrong."""
        if event.kind != TRANSFERRED:
            return True
        held, card = self._held, event.cards
        if not card:
            cards = held[event.to] & ~moment.outline.kit.zones[event.to].shown or held[event.to]
            card = rng.one_of(cards) if cards else NO_CARDS
        if not held[event.to] & card:
            return False
        held[event.to] ^= card
        held[event.zone] |= card
        return True

    def _lay_out(self, moment: Moment) -> bool:
        for zone in moment.outline.kit.zones:
            if zone.shown & ~self._held[zone.index]:
                return False
        copy_state(moment.outline, self._past)
        for zone in self._past.kit.zones:
            zone.held = self._held[zone.index]
            hidden, outlined = zone.held & ~zone.shown, moment.outline.kit.zones[zone.index].order
            for place in range(len(outlined)):
                zone.order[place] = first(hidden) if outlined[place] < 0 else outlined[place]
                hidden &= ~zone.order[place]
        return True

    def _chance_of(self, moment: Moment, policy: Policy) -> float:
        offered = legal_moves(self._past)
        if not offered.allows(moment.move):
            return LAPSES * UNJUDGED
        if offered.total == 1:
            return 1.0
        policy.weigh(self._past, moment.memory, offered)
        chance = LAPSES / float(offered.total)
        for index in range(policy.count):
            if policy.moves[index] == moment.move:
                chance += (1.0 - LAPSES) * policy.chances[index]
        return chance
