"""What one viewer knows about where the cards are, worked out from the events that it saw.

Each card that the viewer cannot name is a slot: the set of cards that it might be. "No queens"
narrows the slots of a hand, and a later draw adds a slot that was never narrowed.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from .bits import bit_count
from .card_array import CardArray, appended, copied, without_place
from .cards import NO_CARDS, Card, Cards, each, of_a_kind, ranks_of
from .game import Game
from .journal import (
    ANSWERED,
    CHOSE,
    GATHERED,
    NO_SETS,
    SHOWN,
    SHUFFLED,
    TRANSFERRED,
    Event,
    Journal,
)
from .rng import substream
from .zones import ANYWHERE, ROW, SET, STACK


@final
@mypyc_attr(acyclic=True)
class AtLeast:
    """So many of a zone's unnamed cards are among these."""

    def __init__(self, number: int, cards: Cards) -> None:
        self.number: int = number
        self.cards: Cards = cards


@final
@mypyc_attr(acyclic=True)
class ZoneKnowledge:
    """A stack or row has a slot for each place; a set has one for each unnamed card or ghost.

    A ghost is a card that left a set when more than one slot could have been that card. Keeping
    it as a card that some slot must be loses nothing, where picking a slot would.
    """

    def __init__(self, shape: int, places: int) -> None:
        self.shape: Final = shape
        self.named: Cards = NO_CARDS
        self.ghosts: Cards = NO_CARDS
        self.slots: CardArray = CardArray([NO_CARDS] * (places if shape == ROW else 0))
        self.facts: list[AtLeast] = []
        # No unnamed card is one of so many of a kind here, until another arrives. 0 says nothing.
        self.no_hidden_sets: int = 0

    def copy(self) -> "ZoneKnowledge":
        twin = ZoneKnowledge(self.shape, 0)
        twin.named, twin.ghosts, twin.slots = self.named, self.ghosts, copied(self.slots)
        twin.facts = [AtLeast(fact.number, fact.cards) for fact in self.facts]
        twin.no_hidden_sets = self.no_hidden_sets
        return twin

    def size(self) -> int:
        """Of a set."""
        return len(self.slots) + bit_count(self.named) - bit_count(self.ghosts)

    def take_in(self, other: "ZoneKnowledge") -> None:
        """All the cards of another set come into this one, with all that is known of them."""
        if other.size():
            self.no_hidden_sets = 0 if self.size() else other.no_hidden_sets
        self.named |= other.named
        self.ghosts |= other.ghosts
        self.facts += other.facts
        for slot in other.slots:
            self.slots = appended(self.slots, slot)

    def possible(self) -> Cards:
        """Every card that might be here."""
        cards: Cards = NO_CARDS
        for slot in self.slots:
            cards |= slot
        return cards & ~self.ghosts | self.named

    def rule_out(self, cards: Cards) -> None:
        slots = self.slots
        for place in range(len(slots)):
            slots[place] &= ~cards
        for fact in self.facts:
            fact.cards &= ~cards

    def require_one(self, cards: Cards) -> None:
        if not cards & self.named and not any(fact.cards & ~cards == 0 for fact in self.facts):
            self.facts.append(AtLeast(1, cards))

    def lose_unnamed(self, cards: Cards) -> None:
        """Weaken the facts, since an unnamed card that is among these is one no longer."""
        if self.facts:
            for fact in self.facts:
                if fact.cards & cards:
                    fact.number -= 1
            self.facts = [fact for fact in self.facts if fact.number > 0]

    def add(self, cards: Cards, place: int) -> None:
        if self.shape == ROW:
            self.slots[place] = cards
        elif self.shape == STACK and place < len(self.slots):
            # A vector has no insert.
            self.slots = appended(self.slots, NO_CARDS)
            for above in range(len(self.slots) - 1, place, -1):
                self.slots[above] = self.slots[above - 1]
            self.slots[place] = cards
        else:
            self.slots = appended(self.slots, cards)

    def remove(self, place: int) -> Cards:
        cards = self.slots[place]
        if self.shape == ROW:
            self.slots[place] = NO_CARDS
        else:
            self.slots = without_place(self.slots, place)
        return cards

    def identify(self, card: Card) -> None:
        """In a set, learn that one of the unnamed cards is this one."""
        place = self._narrowest(card)
        narrowest = self.slots[place]
        if all(not slot & card or not narrowest & ~slot for slot in self.slots):
            # Any other slot that fits could trade cards with this one, so nothing is lost.
            self.remove(place)
            self.rule_out(card)
        else:
            self.ghosts |= card
            for fact in self.facts:
                fact.cards &= ~card
        if len(self.slots) == bit_count(self.ghosts):
            self.slots = CardArray([NO_CARDS] * 0)
            self.ghosts = NO_CARDS

    def drop_one(self, among: Cards) -> None:
        """In a set, remove a slot without knowing which: another may hold what that one did."""
        dropped = self.remove(self._narrowest(among))
        widened: list[Cards] = []
        for place in range(len(self.slots)):
            slot = self.slots[place]
            if slot & among and slot not in widened:
                widened.append(slot)
                self.slots[place] = slot | dropped

    def dismiss_ghosts(self, cards: Cards) -> None:
        for ghost in each(self.ghosts & cards):
            self.drop_one(ghost)
            self.rule_out(ghost)
            self.ghosts ^= ghost

    def _narrowest(self, among: Cards) -> int:
        best, fewest = 0, 256
        for place in range(len(self.slots)):
            slot = self.slots[place]
            if slot & among and bit_count(slot) < fewest:
                best, fewest = place, bit_count(slot)
        return best


def _before_a_deal(blank: Game) -> list[ZoneKnowledge]:
    zones = [ZoneKnowledge(zone.shape, len(zone.order)) for zone in blank.kit.zones]
    zones[0].slots = CardArray([blank.kit.cards] * bit_count(blank.kit.cards))
    return zones


@final
class Knowledge:
    def __init__(self, blank: Game, viewer: int, keeps_digest: bool = False) -> None:
        self.viewer: Final = viewer
        self._blank: Final = blank
        self.zones: list[ZoneKnowledge] = _before_a_deal(blank)
        # The cards whose zone the viewer knows.
        self.located: Cards = NO_CARDS
        self.events_read: int = 0
        # A hash of all that the viewer has seen. Without one, moves and words need not be read.
        self._keeps_digest: Final = keeps_digest
        self.digest: int = 0
        # By set: the cards that it had before some others came, of which a packet is to leave.
        self._apart: Final[dict[int, ZoneKnowledge]] = {}
        # How many of the next transfers were taken in with the first of their packet.
        self._taken_in: int = 0

    def copy(self) -> "Knowledge":
        twin = Knowledge(self._blank, self.viewer, self._keeps_digest)
        twin.zones = [zone.copy() for zone in self.zones]
        twin.located, twin.events_read, twin.digest = self.located, self.events_read, self.digest
        twin._taken_in = self._taken_in
        return twin

    def catch_up(self, journal: Journal, length: int) -> None:
        """Take in the journal's events up to `length`."""
        for index in range(self.events_read, length):
            self.events_read = index + 1
            if not self._keeps_digest and journal.is_move_or_words(index):
                continue
            event = journal.read(self.viewer, index)
            # A bot's luck does not depend on whether it is asked before the others or after.
            if self._keeps_digest and event.kind != CHOSE:
                self.digest = substream(self.digest ^ event.cards, event.number * 8 + event.kind)
            if event.kind == TRANSFERRED:
                self._transfer(event)
            elif event.kind == SHOWN and event.cards:
                self._locate(event.cards, self.zones[event.zone], event.place)
            elif event.kind == ANSWERED:
                self._answer(event)
            elif event.kind == NO_SETS:
                self._deny_sets(self.zones[event.zone], event.other, event.cards)
            elif event.kind == GATHERED:
                self.zones, self.located = _before_a_deal(self._blank), NO_CARDS
            elif event.kind == SHUFFLED:
                self._shuffle(self.zones[event.zone])
        while self._apart:
            self._rejoin(min(self._apart))

    def _transfer(self, event: Event) -> None:
        if event.kept_apart:
            self._apart[event.to] = self.zones[event.to]
            self.zones[event.to] = ZoneKnowledge(SET, 0)
        if not event.packet:
            self._transfer_one(event, self.zones[event.zone])
            return
        is_apart = event.zone in self._apart
        source = self._apart[event.zone] if is_apart else self.zones[event.zone]
        if self._taken_in:
            self._taken_in -= 1
        elif event.cards or source.size() != event.packet:
            self._transfer_one(event, source)
        else:
            self.zones[event.to].take_in(source)
            self._taken_in = event.packet - 1
            if is_apart:
                del self._apart[event.zone]
            else:
                self.zones[event.zone] = ZoneKnowledge(SET, 0)
        if event.packet == 1 and event.zone in self._apart:
            self._rejoin(event.zone)

    def _rejoin(self, zone: int) -> None:
        self.zones[zone].take_in(self._apart.pop(zone))

    def _every_zone(self) -> list[ZoneKnowledge]:
        return self.zones + list(self._apart.values()) if self._apart else self.zones

    def _transfer_one(self, event: Event, source: ZoneKnowledge) -> None:
        target = self.zones[event.to]
        target.no_hidden_sets = 0
        card = event.cards
        if not card:
            might_be = source.possible() if source.shape == SET else source.slots[event.place]
            if bit_count(might_be) > 1:
                self._transfer_unseen(source, event.place, might_be)
                target.add(might_be, event.to_place)
                return
            card = might_be
        self._locate(card, source, event.place)
        source.named ^= card
        target.named |= card
        if source.shape != SET:
            source.remove(event.place)
        if target.shape != SET:
            target.add(card, event.to_place)

    def _transfer_unseen(self, source: ZoneKnowledge, place: int, might_be: Cards) -> None:
        if source.shape != SET:
            source.lose_unnamed(might_be)
            source.remove(place)
            return
        # The named cards are about to lose their names, and then count towards each fact.
        for fact in source.facts:
            fact.cards |= source.named
            fact.number += bit_count(source.named)
        source.lose_unnamed(might_be)
        source.dismiss_ghosts(source.ghosts)
        for card in each(self._lose_track(source)):
            source.add(card, ANYWHERE)
        source.drop_one(might_be)

    def _locate(self, card: Card, zone: ZoneKnowledge, place: int) -> None:
        if self.located & card:
            return
        zone.lose_unnamed(card)
        for other in self._every_zone():
            if other is zone and zone.shape == SET:
                zone.identify(card)
            else:
                other.rule_out(card)
        if zone.shape != SET:
            zone.slots[place] = card
        zone.named |= card
        self.located |= card

    def _lose_track(self, zone: ZoneKnowledge) -> Cards:
        cards = zone.named
        for other in self._every_zone():
            other.dismiss_ghosts(cards)
        if of_a_kind(cards, zone.no_hidden_sets):
            zone.no_hidden_sets = 0
        zone.named = NO_CARDS
        self.located &= ~cards
        return cards

    def _answer(self, event: Event) -> None:
        zone = self.zones[event.zone]
        if event.place != ANYWHERE:
            zone.slots[event.place] &= event.cards if event.number else ~event.cards
        elif event.number:
            zone.require_one(event.cards & (zone.named | ~self.located))
        else:
            zone.rule_out(event.cards & ~zone.ghosts)

    def _deny_sets(self, zone: ZoneKnowledge, least: int, shown: Cards) -> None:
        zone.no_hidden_sets = least
        zone.rule_out(ranks_of(shown) & ~(zone.named | zone.ghosts))

    def _shuffle(self, zone: ZoneKnowledge) -> None:
        anything = zone.possible()
        self._lose_track(zone)
        for place in range(len(zone.slots)):
            zone.slots[place] = anything
