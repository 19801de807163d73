"""A zone whose cards lie in numbered places, such as a market or a grid."""

from typing import Final, final

from .bits import bit_count, lowest_index
from .cards import NO_CARDS, STANDARD_SIZE, Card, Cards
from .choices import Choices
from .errors import RulesError
from .journal import ALL_VIEWERS, Journal
from .zones import ANY_CARD, ANYWHERE, ROW, Zone


@final
class Row(Zone):
    """Numbered places, each empty or holding a card that lies face up or face down.

    A card that is given to it takes the earliest gap, face up if everyone saw it on the way.
    `grid` lays the places out in lines, with None where there is no place.
    """

    def __init__(
        self, journal: Journal, name: str, seen_by: int, owner: int, grid: list[list[int | None]]
    ) -> None:
        places = [place for line in grid for place in line if place is not None]
        super().__init__(journal, name, seen_by, owner, ROW, len(places))
        most = max(journal.table.size, STANDARD_SIZE)
        if sorted(places) != list(range(len(places))) or len(places) > most:
            raise RulesError(f"the {name} needs up to {most} places, numbered from 0 and each once")
        self.grid: Final = grid
        self._gaps: int = (1 << len(self.order)) - 1
        self._face_down: int = 0

    @property
    def face_up(self) -> Cards:
        return self.shown

    @property
    def face_down(self) -> int:
        """How many cards lie face down."""
        return bit_count(self._face_down)

    @property
    def gaps(self) -> int:
        """How many places are empty."""
        return bit_count(self._gaps)

    def at(self, place: int) -> Card:
        """The card at a place, or NO_CARDS."""
        if self._face_down >> place & 1:
            self.consulted = True
        return self.order[place]

    def offer_places(self, places: Choices) -> None:
        """For a move that takes a NUMBER: allow only this row's places."""
        places.between(0, len(self.order) - 1, "there is no place {number}")

    def offer_face_down(self, places: Choices) -> None:
        """Allow only the places where a card lies face down, without looking at any."""
        self.offer_places(places)
        for place in range(len(self.order)):
            if not self._face_down >> place & 1:
                places.without(place, "place {number} has no face-down card")

    def put(self, card: Card, place: int, source: Zone, openly: bool = False) -> None:
        """Move a card from `source` to one particular gap."""
        if not card & source.held and source.kinds_of(card) & source.held:
            card = source.own_copy(card)
        if bit_count(card & source.held) != 1 or not self._gaps >> place & 1:
            raise RulesError(f"the {self.name} takes one card that the source holds, into a gap")
        public = openly or self.open or source.open
        source.transfer(card, source.place_of(card), self, place, public)

    def turn_up(self, place: int = ANYWHERE) -> Card:
        """Turn up the face-down card at `place`, or else the earliest one, and return it."""
        if place == ANYWHERE:
            place = lowest_index(self._face_down)
        if place < 0 or not self._face_down >> place & 1:
            raise RulesError(f"the {self.name} has no such face-down card to turn up")
        card = self.order[place]
        self._face_down ^= 1 << place
        self.shown |= card
        if self.journal.keeping:
            self.note_shown(card, ALL_VIEWERS)
        return card

    def show(self, cards: Cards = ANY_CARD) -> None:
        while cards & self.held & ~self.shown:
            self.turn_up(self.place_of(cards & ~self.shown))

    def empty(self) -> None:
        super().empty()
        self._gaps, self._face_down = (1 << len(self.order)) - 1, 0

    def copy_from(self, other: Zone) -> None:
        assert isinstance(other, Row)
        order, others = self.order, other.order
        for place in range(len(order)):
            order[place] = others[place]
        self.held, self.shown = other.held, other.shown
        self._gaps, self._face_down = other._gaps, other._face_down

    def vacate(self, place: int) -> None:
        self.order[place] = NO_CARDS
        self._gaps |= 1 << place
        self._face_down &= ~(1 << place)

    def occupy(self, card: Card, place: int, face_up: bool) -> int:
        if not self._gaps:
            raise RulesError(f"the {self.name} has no gap for another card")
        if place == ANYWHERE:
            place = lowest_index(self._gaps)
        self.order[place] = card
        self._gaps ^= 1 << place
        if not face_up:
            self._face_down |= 1 << place
        return place
