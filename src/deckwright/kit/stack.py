"""A zone whose cards lie on top of one another, such as the deck."""

from typing import Final, final

from .bits import bit_count
from .cards import NO_CARDS, Card, Cards, first
from .errors import RulesError
from .journal import SHUFFLED, Event, Journal
from .shuffler import Shuffler
from .zones import ANYWHERE, SET, STACK, AnyZone, Zone


@final
class Stack(Zone):
    """Cards on top of one another. A card that is given to it goes on top."""

    def __init__(
        self, journal: Journal, shuffler: Shuffler, name: str, seen_by: int, owner: int
    ) -> None:
        super().__init__(journal, name, seen_by, owner, STACK, bit_count(journal.room))
        self._shuffler: Final = shuffler

    @property
    def top(self) -> Card:
        """The top card, or NO_CARDS."""
        return self.order[self.size - 1] if self.cards else NO_CARDS

    @property
    def bottom(self) -> Card:
        """The bottom card, or NO_CARDS."""
        return self.order[0] if self.cards else NO_CARDS

    def top_cards(self, number: int) -> Cards:
        """So many cards from the top, or all if there are fewer."""
        self.consulted = True
        cards: Cards = NO_CARDS
        for place in range(max(self.size - number, 0), self.size):
            cards |= self.order[place]
        return cards

    def put_under(self, cards: Cards, source: Zone, openly: bool = False) -> None:
        """Move cards from `source`, which may be this stack, to the bottom."""
        if cards & ~source.held:
            cards = source.own_copy(cards)
        # They keep their order, and so come up again as they would have in the source.
        beneath = 0
        while cards:
            place = source.place_of(cards)
            card = first(cards) if place == ANYWHERE else source.order[place]
            source.transfer(card, place, self, beneath, openly or self.open or source.open)
            cards ^= card
            beneath += 1

    def draw(self, to: Zone, openly: bool = False) -> Card:
        """Move the top card, and return it."""
        place = self._top_place()
        card = self.order[place]
        self.transfer(card, place, to, ANYWHERE, openly or self.open or to.open)
        if self.journal.keeping:
            self.journal.at(-1).drawn = True
        return card

    def deal(self, cards_each: int, to: list[AnyZone]) -> None:
        """Deal to these zones in turn, one card at a time."""
        plain = not (self.journal.keeping or self.shown) and cards_each * len(to) <= self.size
        if plain and all(zone.shape == SET for zone in to):
            self._deal_to_sets(cards_each, to)
            return
        for _ in range(cards_each):
            for zone in to:
                self.draw(zone)

    def _deal_to_sets(self, cards_each: int, to: list[AnyZone]) -> None:
        """The same deal, a whole hand at a time, for a game whose history nobody will read."""
        order, top, hands = self.order, self.size - 1, len(to)
        for index in range(hands):
            dealt: Cards = NO_CARDS
            for lap in range(cards_each):
                place = top - lap * hands - index
                dealt |= order[place]
                order[place] = NO_CARDS
            zone = to[index]
            self.held ^= dealt
            zone.held |= dealt
            if zone.open:
                zone.shown |= dealt

    def top_shows(self, cards: Cards) -> bool:
        """Answer, for all to hear, whether the top card is one of these."""
        place, cards = self._top_place(), self.kinds_of(cards)
        found = self.order[place] & cards != 0
        if self.journal.keeping:
            self.note_answer(cards, found, place)
        return found

    def shuffle(self) -> None:
        self._shuffler.shuffle(self.order, self.size, self.journal.keeping)
        if not self.open:
            self.shown = NO_CARDS
        if self.journal.keeping:
            event = Event(SHUFFLED, NO_CARDS)
            event.zone = self.index
            self.journal.add(event)
            if self.viewers:
                for place in range(self.size):
                    self.note_shown(self.order[place], self.viewers)

    def copy_from(self, other: Zone) -> None:
        order, others = self.order, other.order
        for place in range(max(self.size, other.size)):
            order[place] = others[place]
        self.held = other.held
        self.shown = other.shown

    def _give_singly(self, cards: Cards, to: Zone, public: bool) -> None:
        if self.journal.keeping or to is self or bit_count(cards) < 2:
            super()._give_singly(cards, to, public)
            return
        # Nobody is told each card's place, so the gaps can be closed in one pass.
        order, kept = self.order, 0
        for place in range(self.size):
            card = order[place]
            order[place] = NO_CARDS
            if card & cards:
                self.transfer(card, ANYWHERE, to, ANYWHERE, public)
            else:
                order[kept] = card
                kept += 1

    def vacate(self, place: int) -> None:
        if place == ANYWHERE:
            return
        order, last = self.order, self.size - 1
        for above in range(place, last):
            order[above] = order[above + 1]
        order[last] = NO_CARDS

    def occupy(self, card: Card, place: int, face_up: bool) -> int:
        order, free = self.order, self.size
        while free > place and place != ANYWHERE:
            order[free] = order[free - 1]
            free -= 1
        order[free] = card
        return free

    def _top_place(self) -> int:
        if not self.held:
            raise RulesError(f"a card was drawn from the {self.name}, which is empty")
        return self.size - 1
