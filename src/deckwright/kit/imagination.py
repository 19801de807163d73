"""Worlds that agree with all that one viewer knows. A bot is given these, never the real game."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bits import bit_count, highest_index, lowest_index
from .card_array import CardArray
from .cards import NO_CARDS, Card, Cards, each, first
from .driver import copy_state
from .errors import RulesError
from .game import Game
from .knowledge import Knowledge
from .renumbering import renumber_variables
from .rng import Rng
from .rounds import see_as
from .zone_knowledge import AtLeast, ZoneKnowledge
from .zones import ANYWHERE, SET, STACK, Zone

MOST_ATTEMPTS = 100_000
MOST_SWAPS = 2_000


@final
class Requirement:
    """A zone, whose slots are the bit set `slots`, holds at least `number` of `cards`."""

    def __init__(self, slots: int, cards: Cards, number: int) -> None:
        self.slots: Final = slots
        self.cards: Final = cards
        self.number: Final = number
        # The cards that meet it in the current attempt.
        self.witnesses: Cards = NO_CARDS


def _shown_copies(real: Zone, outlined: Zone) -> Cards:
    """What `real` has on show, as the copies that the viewer takes to lie there."""
    table, shown = real.journal.table, NO_CARDS
    if real.shape == SET:
        for card in each(real.shown):
            shown |= first(outlined.held & ~shown & table.copies(card))
    for place in range(len(real.order) if real.shown else 0):
        if real.order[place] & real.shown:
            shown |= outlined.order[place]
    return shown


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
        self._without_sets: list[Zone] = []
        # By zone: how many of a kind it is known not to hide.
        self._set_size: Final = vec[i64]([0] * len(outline.kit.zones))
        self._needs_swaps: bool = False
        self._partly_known: list[Zone] = []
        room = highest_index(outline.kit.cards) + 1
        # By slot, narrowest first.
        self._allowed: Final = CardArray([0] * room)
        self._narrowed: Final = CardArray([0] * room)
        self._zone: Final = vec[i64]([0] * room)
        self._place: Final = vec[i64]([0] * room)
        self._card: Final = CardArray([0] * room)
        self._slot_of_card: Final = vec[i64]([0] * room)

    def sketch(self, game: Game, knowledge: Knowledge) -> Game:
        """The outline alone. Nothing can be imagined until the next `prepare`."""
        copy_state(game, self.outline)
        see_as(self.outline, knowledge.viewer)
        for zone in self.outline.kit.zones:
            known, order = knowledge.zones[zone.index], zone.order
            zone.held = known.named
            for place in range(len(order)):
                order[place] = NO_CARDS
            for place in range(len(known.slots) if known.named and zone.shape != SET else 0):
                if known.slots[place] & known.named:
                    order[place] = known.slots[place]
        if game.kit.table.has_copies:
            for zone in self.outline.kit.zones:
                zone.shown = _shown_copies(game.kit.zones[zone.index], zone)
            renumber_variables(self.outline, knowledge.numbering)
        return self.outline

    def prepare(self, game: Game, knowledge: Knowledge) -> None:
        """Take the public variables from `game`, and every card from `knowledge`."""
        self.sketch(game, knowledge)
        self._slots = 0
        self._ghosts = NO_CARDS
        self._partly_known = []
        for zone in self.outline.kit.zones:
            self._add_slots(zone, knowledge.zones[zone.index])
        self._pool = game.kit.cards & ~knowledge.located | self._ghosts
        self._requirements = []
        self._without_sets = []
        self._needs_swaps = False
        for zone in self.outline.kit.zones:
            self._set_size[zone.index] = size = knowledge.zones[zone.index].no_hidden_sets
            if size:
                self._without_sets.append(zone)
                # Chance alone soon finds hands without a four, but not a long one without a pair.
                self._needs_swaps |= size < 4 or not game.kit.table.is_standard
            for fact in knowledge.zones[zone.index].facts:
                self._require(zone, fact)

    def imagine(self, rng: Rng) -> Game:
        """One possible world. The next call reuses the object."""
        for _ in range(MOST_ATTEMPTS):
            if self._match(rng) and self._break_up_sets(rng):
                self._lay_out()
                self._world.kit.shuffler.rng.state = rng.below(1 << 30)
                return self._world
        raise RulesError("no deal agrees with what this seat has seen")

    def _break_up_sets(self, rng: Rng) -> bool:
        """Swap matched cards until no zone hides a set that it has denied. False to start over."""
        denied = self._denied_sets()
        for _ in range(MOST_SWAPS if self._needs_swaps else 0):
            if not denied:
                break
            card = rng.one_of(denied)
            slot, other = self._slot_of_card[lowest_index(card)], rng.below(self._slots)
            theirs = self._card[other]
            if self._narrowed[slot] & theirs and self._narrowed[other] & card:
                self._assign(slot, theirs)
                self._assign(other, card)
                after = self._denied_sets()
                if bit_count(after) <= bit_count(denied):
                    denied = after
                else:
                    self._assign(slot, card)
                    self._assign(other, theirs)
        return not denied

    def _denied_sets(self) -> Cards:
        denied: Cards = NO_CARDS
        for zone in self._without_sets:
            hidden: Cards = NO_CARDS
            for slot in range(self._slots):
                hidden |= self._card[slot] if self._zone[slot] == zone.index else NO_CARDS
            hidden &= ~self._ghosts
            denied |= (
                zone.journal.table.of_a_kind(zone.held | hidden, self._set_size[zone.index])
                & hidden
            )
        return denied

    def _lay_out(self) -> None:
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

    def _add_slots(self, zone: Zone, known: ZoneKnowledge) -> None:
        self._ghosts |= known.ghosts
        if zone.shape == STACK and 0 < bit_count(known.named) < len(known.slots):
            self._partly_known.append(zone)
        for place in range(len(known.slots)):
            cards = known.slots[place]
            if zone.shape == SET:
                self._add_slot(cards, zone.index, ANYWHERE)
            elif cards and not cards & known.named:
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
        possible: Cards = NO_CARDS
        for slot in range(self._slots):
            if self._zone[slot] == zone.index:
                slots |= 1 << slot
                possible |= self._allowed[slot]
        # Narrow facts go first, so that a queen also serves as the face card that a hand holds.
        index = 0
        for other in self._requirements:
            if bit_count(other.cards) <= bit_count(fact.cards):
                index += 1
        self._requirements.insert(index, Requirement(slots, fact.cards & possible, fact.number))

    def _match(self, rng: Rng) -> bool:
        for slot in range(self._slots):
            self._narrowed[slot] = self._allowed[slot]
        bound = self._ghosts
        for requirement in self._requirements:
            if not self._bind(requirement, bound, rng):
                return False
            bound |= requirement.witnesses
        # Cards that only one zone can take are placed first, which leaves few dead ends.
        self._free = self._pool
        waiting = (1 << self._slots) - 1
        for card in each(bound):
            fitting = self._slots_that_fit(waiting, card)
            if fitting:
                chosen = rng.one_of(fitting)
                self._assign(lowest_index(chosen), card)
                waiting ^= chosen
        return self._fill(waiting, rng)

    def _bind(self, requirement: Requirement, bound: Cards, rng: Rng) -> bool:
        """Pick cards to meet a requirement, and bar them from every other zone."""
        witnesses: Cards = NO_CARDS
        for earlier in self._requirements:
            if earlier is requirement:
                break
            if earlier.slots == requirement.slots:
                witnesses |= earlier.witnesses & requirement.cards
        while bit_count(witnesses) < requirement.number:
            spare = requirement.cards & ~(bound | witnesses)
            if not spare:
                return False
            witnesses |= rng.one_of(spare)
        requirement.witnesses = witnesses
        for slot in each((1 << self._slots) - 1 & ~requirement.slots):
            self._narrowed[lowest_index(slot)] &= ~witnesses
        return True

    def _slots_that_fit(self, slots: int, card: Card) -> int:
        fitting = 0
        for slot in each(slots):
            fitting |= slot if self._narrowed[lowest_index(slot)] & card else 0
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
