"""Worlds that agree with all that one viewer knows. A bot is given these, never the real game."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bits import bit_count, lowest_index
from .cards import MOST_CARDS, NO_CARDS, Card, Cards, each, fours
from .driver import copy_state
from .errors import RulesError
from .game import Game
from .knowledge import AtLeast, Knowledge, ZoneKnowledge
from .rng import Rng
from .zones import ANYWHERE, SET, STACK, Zone

# After this many failed draws, facts mostly go to the narrowest slot that fits, which seldom fails.
FAIR_ATTEMPTS = 4
MOST_ATTEMPTS = 100_000


@final
class Requirement:
    """At least `number` of the slots in the bit set `slots` hold one of `cards`."""

    def __init__(self, slots: int, fact: AtLeast) -> None:
        self.slots: Final = slots
        self.cards: Final = fact.cards
        self.number: Final = fact.number


@final
class Imagination:
    """Matches the cards that a viewer cannot place with its slots, at random."""

    def __init__(self, outline: Game, world: Game) -> None:
        # The position with only the cards that the viewer can place.
        self.outline: Final = outline
        self._world: Final = world
        self._slots: int = 0
        self._pool: Cards = NO_CARDS
        self._ghosts: Cards = NO_CARDS
        self._free: Cards = NO_CARDS
        self._tried: Cards = NO_CARDS
        self._requirements: list[Requirement] = []
        self._without_fours: list[Zone] = []
        self._partly_known: list[Zone] = []
        # By slot, narrowest first.
        self._allowed: Final = vec[i64]([0] * MOST_CARDS)
        self._narrowed: Final = vec[i64]([0] * MOST_CARDS)
        self._zone: Final = vec[i64]([0] * MOST_CARDS)
        self._place: Final = vec[i64]([0] * MOST_CARDS)
        self._card: Final = vec[i64]([0] * MOST_CARDS)
        self._slot_of_card: Final = vec[i64]([0] * MOST_CARDS)

    def prepare(self, game: Game, knowledge: Knowledge) -> None:
        """Take the public variables from `game`, and every card from `knowledge`."""
        copy_state(game, self.outline)
        self._slots = 0
        self._ghosts = NO_CARDS
        self._partly_known = []
        for zone in self.outline.kit.zones:
            self._outline_zone(zone, knowledge.zones[zone.index])
        self._pool = game.kit.cards & ~knowledge.located | self._ghosts
        self._requirements = []
        self._without_fours = []
        for zone in self.outline.kit.zones:
            if knowledge.zones[zone.index].no_hidden_fours:
                self._without_fours.append(zone)
            for fact in knowledge.zones[zone.index].facts:
                self._require(zone, fact)

    def imagine(self, rng: Rng) -> Game:
        """One possible world. The next call reuses the object."""
        for attempt in range(MOST_ATTEMPTS):
            if self._match(rng, attempt >= FAIR_ATTEMPTS) and self._lay_out():
                self._world.kit.shuffler.rng.state = rng.below(1 << 30)
                return self._world
        raise RulesError("no deal agrees with what this seat has seen")

    def _lay_out(self) -> bool:
        """Put the matched cards in the world. False if that makes a four that was denied."""
        world = self._world
        copy_state(self.outline, world)
        zones = world.kit.zones
        for stack in self._partly_known:
            # A stack copies only as many places as it holds cards, and the outline's has holes.
            order, outlined = zones[stack.index].order, stack.order
            for place in range(len(order)):
                order[place] = outlined[place]
        for slot in range(self._slots):
            zone = zones[self._zone[slot]]
            card = self._card[slot] & ~self._ghosts
            zone.held |= card
            if self._place[slot] != ANYWHERE:
                zone.order[self._place[slot]] = card
        for named in self._without_fours:
            if fours(zones[named.index].held) != fours(named.held):
                return False
        return True

    def _outline_zone(self, zone: Zone, known: ZoneKnowledge) -> None:
        zone.held = known.named
        self._ghosts |= known.ghosts
        if zone.shape == STACK and 0 < bit_count(known.named) < len(known.slots):
            self._partly_known.append(zone)
        for place in range(len(zone.order)):
            zone.order[place] = NO_CARDS
        for place in range(len(known.slots)):
            cards = known.slots[place].cards
            if zone.shape == SET:
                self._add_slot(cards, zone.index, ANYWHERE)
            elif cards & known.named:
                zone.order[place] = cards
            elif cards:
                self._add_slot(cards, zone.index, place)

    def _add_slot(self, cards: Cards, zone: int, place: int) -> None:
        slot = self._slots
        self._slots += 1
        while slot > 0 and bit_count(self._allowed[slot - 1]) > bit_count(cards):
            self._allowed[slot] = self._allowed[slot - 1]
            self._zone[slot] = self._zone[slot - 1]
            self._place[slot] = self._place[slot - 1]
            slot -= 1
        self._allowed[slot], self._zone[slot], self._place[slot] = cards, zone, place

    def _require(self, zone: Zone, fact: AtLeast) -> None:
        slots = 0
        for slot in range(self._slots):
            if self._zone[slot] == zone.index:
                slots |= 1 << slot
        # Narrow facts go first, so that a queen also serves as the face card that a hand holds.
        index = 0
        for other in self._requirements:
            if bit_count(other.cards) <= bit_count(fact.cards):
                index += 1
        self._requirements.insert(index, Requirement(slots, fact))

    def _match(self, rng: Rng, careful: bool) -> bool:
        for slot in range(self._slots):
            self._narrowed[slot] = self._allowed[slot]
        self._free = self._pool
        urgent = 0
        for requirement in self._requirements:
            witnesses = self._narrow_for(requirement, rng, careful)
            if not witnesses:
                return False
            urgent |= witnesses
        waiting = (1 << self._slots) - 1
        for ghost in each(self._ghosts):
            fitting = self._slots_that_fit(waiting & ~urgent, ghost)
            if fitting:
                chosen = rng.one_of(fitting)
                self._assign(lowest_index(chosen), ghost)
                waiting ^= chosen
        return self._fill(urgent, rng) and self._fill(waiting & ~urgent, rng)

    def _narrow_for(self, requirement: Requirement, rng: Rng, careful: bool) -> int:
        """Commit enough slots to a requirement. Returns them, or 0 if there are too few."""
        fitting = self._slots_that_fit(requirement.slots, requirement.cards)
        witnesses = fitting & ~self._slots_that_fit(fitting, ~requirement.cards)
        while bit_count(witnesses) < requirement.number:
            spare = fitting & ~witnesses
            if not spare:
                return 0
            chosen = spare & -spare if careful and rng.below(16) else rng.one_of(spare)
            self._narrowed[lowest_index(chosen)] &= requirement.cards
            witnesses |= chosen
        return witnesses

    def _slots_that_fit(self, slots: int, cards: Cards) -> int:
        fitting = 0
        for slot in each(slots):
            if self._narrowed[lowest_index(slot)] & cards:
                fitting |= slot
        return fitting

    def _fill(self, slots: int, rng: Rng) -> bool:
        for bit in each(slots):
            slot = lowest_index(bit)
            cards = self._narrowed[slot] & self._free
            if cards:
                self._assign(slot, rng.one_of(cards))
            else:
                self._tried = NO_CARDS
                if not self._displace(slot, rng):
                    return False
        return True

    def _assign(self, slot: int, card: Card) -> None:
        self._card[slot] = card
        self._slot_of_card[lowest_index(card)] = slot
        self._free &= ~card

    def _displace(self, slot: int, rng: Rng) -> bool:
        """Find `slot` a card along an augmenting path, which exists if any matching does."""
        cards = self._narrowed[slot]
        if cards & self._free:
            self._assign(slot, rng.one_of(cards & self._free))
            return True
        while cards & ~self._tried:
            card = rng.one_of(cards & ~self._tried)
            self._tried |= card
            if self._displace(self._slot_of_card[lowest_index(card)], rng):
                self._assign(slot, card)
                return True
        return False
