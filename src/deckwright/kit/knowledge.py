"""What one viewer knows about where the cards are, worked out from the events that it saw.

Events never say which copy of a card they are about, so the viewer numbers the copies itself.
"""

from typing import Final, final

from .bits import bit_count, nth_bit
from .card_array import CardArray
from .card_table import CardTable
from .cards import NO_CARDS, Card, Cards, each, first
from .game import Game
from .journal import (
    ANSWERED,
    CHOSE,
    GATHERED,
    NO_SETS,
    REFEREE,
    SHOWN,
    SHUFFLED,
    TRANSFERRED,
    Event,
    Journal,
)
from .numbering import Numbering
from .rng import substream
from .zone_knowledge import ZoneKnowledge
from .zones import ANYWHERE, SET


def _before_a_deal(blank: Game) -> list[ZoneKnowledge]:
    zones = [ZoneKnowledge(zone.shape, len(zone.order)) for zone in blank.kit.zones]
    for zone in blank.kit.zones:
        if zone.starts_with:
            zones[zone.index].slots = CardArray([zone.starts_with] * bit_count(zone.starts_with))
    return zones


def _folded(cards: Cards) -> int:
    """Any set in the 62 bits that a hash takes."""
    folded, word = 0, (1 << 61) - 1
    while cards > word:
        folded = substream(folded ^ cards & word, 0)
        cards >>= 61
    return folded ^ cards


@final
class Knowledge:
    def __init__(self, blank: Game, viewer: int, keeps_digest: bool = False) -> None:
        self.viewer: Final = viewer
        self._blank: Final = blank
        self._table: Final[CardTable] = blank.kit.table
        self.numbering: Numbering = Numbering(self._table, blank.kit.cards)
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
        twin._taken_in, twin.numbering = self._taken_in, self.numbering.copy()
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
                mixed = self.digest ^ _folded(event.cards)
                self.digest = substream(mixed, event.number * 8 + event.kind)
            real: Card = NO_CARDS
            if self._table.has_copies and event.cards and event.kind in (TRANSFERRED, SHOWN):
                real = journal.read(REFEREE, index).cards
            if event.kind == TRANSFERRED:
                self._transfer(event, real)
            elif event.kind == SHOWN and event.cards:
                self._show(event, real)
            elif event.kind == ANSWERED:
                self._answer(event)
            elif event.kind == NO_SETS:
                self._deny_sets(self.zones[event.zone], event.other, event.cards)
            elif event.kind == GATHERED:
                self.zones, self.located = _before_a_deal(self._blank), NO_CARDS
                self.numbering = Numbering(self._table, self._blank.kit.cards)
            elif event.kind == SHUFFLED:
                self._shuffle(self.zones[event.zone])
        while self._apart:
            self._rejoin(min(self._apart))

    def _show(self, event: Event, real: Card) -> None:
        zone, card = self.zones[event.zone], event.cards
        if real:
            card = self._copy_seen(card, zone, event.place, event.beside)
            if zone.shape != SET or not self.numbering.is_among(real, zone.named):
                self.numbering.see(real, card, NO_CARDS)
        self._locate(card, zone, event.place)

    def _copy_seen(self, card: Card, zone: ZoneKnowledge, place: int, beside: int) -> Card:
        """Which of its own copies the viewer takes a card to be: one it knew there, if it can."""
        copies = self._table.copies(card)
        there = zone.possible() if zone.shape == SET else zone.slots[place]
        named = there & copies & zone.named
        if bit_count(named) > beside:
            return nth_bit(named, beside)
        copies &= there & ~self.located
        if bit_count(copies) == 1 or all(each.treats_alike(copies) for each in self._every_zone()):
            return first(copies)
        # Had it been another copy, that one and this could trade places. So let them.
        card = self._most_confined(copies)
        for other in self._every_zone():
            other.widen(card, copies)
        zone.widen_facts(copies, copies)
        if zone.shape == SET:
            zone.widen(copies, copies)
        return card

    def _most_confined(self, copies: Cards) -> Card:
        best, fewest = NO_CARDS, -1
        for card in each(copies):
            places = 0
            for zone in self._every_zone():
                places += zone.slots_for(card)
            if fewest < 0 or places < fewest:
                best, fewest = card, places
        return best

    def _transfer(self, event: Event, real: Card) -> None:
        if event.kept_apart:
            self._apart[event.to] = self.zones[event.to]
            self.zones[event.to] = ZoneKnowledge(SET, 0)
        if not event.packet:
            self._transfer_one(event, self.zones[event.zone], real)
            return
        is_apart = event.zone in self._apart
        source = self._apart[event.zone] if is_apart else self.zones[event.zone]
        if self._taken_in:
            self._taken_in -= 1
        elif event.cards or source.size() != event.packet:
            self._transfer_one(event, source, real)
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

    def _transfer_one(self, event: Event, source: ZoneKnowledge, real: Card) -> None:
        target = self.zones[event.to]
        target.no_hidden_sets = 0
        card = event.cards
        if not card:
            might_be = source.possible() if source.shape == SET else source.slots[event.place]
            if might_be & ~self._table.copies(first(might_be)):
                self._transfer_unseen(source, event.place, might_be)
                target.add(might_be, event.to_place)
                return
            card = might_be
        if self._table.has_copies:
            card = self._copy_seen(card, source, event.place, 0)
            if real:
                self.numbering.see(real, card, source.named if source.shape == SET else NO_CARDS)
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
        if zone.no_hidden_sets and self._table.of_a_kind(cards, zone.no_hidden_sets):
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
            # Of a kind that it has just shown, a zone denies only the other copies.
            zone.rule_out(self._table.copies(event.cards) & ~(zone.named | zone.ghosts))

    def _deny_sets(self, zone: ZoneKnowledge, least: int, shown: Cards) -> None:
        zone.no_hidden_sets = least
        zone.rule_out(self._table.ranks_of(shown) & ~(zone.named | zone.ghosts))

    def _shuffle(self, zone: ZoneKnowledge) -> None:
        anything = zone.possible()
        self._lose_track(zone)
        for place in range(len(zone.slots)):
            zone.slots[place] = anything
