"""The places where cards lie: a set (`Zone`), a `Stack` or a `Row`.

Whatever moves or shows a card goes through here, and into the journal if one is being kept.
"""

from typing import Final, TypeVar, final

from .bits import bit_count, lowest_index
from .card_array import CardArray
from .cards import MOST_CARDS, NO_CARDS, Card, Cards, each, first
from .choices import Choices
from .errors import RulesError
from .journal import ALL_VIEWERS, ANSWERED, NO_SETS, SHOWN, SHUFFLED, TRANSFERRED, Event, Journal
from .packets import Arrival, mark_packet
from .shuffler import Shuffler

NOBODY = 0
OWNER = 1
EVERYONE = 2
SIDE = 3
OTHERS = 4

SET = 0
STACK = 1
ROW = 2

ANYWHERE = -1
ANY_CARD = -1


class Zone:
    """Cards in no particular order, such as a hand."""

    def __init__(
        self, journal: Journal, name: str, seen_by: int, owner: int, shape: int, places: int
    ) -> None:
        self.journal: Final = journal
        self.name: Final = name
        self.owner: Final = owner
        self.shape: Final = shape
        self.open: Final = seen_by == EVERYONE
        self.seen_by: Final = seen_by
        # Those of a SIDE's or the OTHERS' zone are filled in once the sides are known.
        self.viewers: int = (
            ALL_VIEWERS if seen_by == EVERYONE else 1 << owner if seen_by == OWNER else 0
        )
        self.order: Final = CardArray([0] * places)
        self.index: int = 0
        self.held: Cards = NO_CARDS
        # The cards that each deal starts with here, shuffled. Only a stack has any.
        self.starts_with: Cards = NO_CARDS
        # The cards that everyone knows to be here.
        self.shown: Cards = NO_CARDS
        # Whether the rules have read `cards`, which tells a forced step from a private one.
        self.consulted: bool = False
        # In a journal: the first cards that it has been given since the rules last read `cards`.
        self.arrival: Arrival | None = None
        self.has_copies: Final[bool] = journal.table.has_copies
        # While a move's choices are asked about a made-up hand: how many more cards that has.
        self.made_up: int = 0

    def __repr__(self) -> str:
        owner = f" of seat {self.owner}" if self.owner >= 0 else ""
        places = [self.order[place] for place in range(len(self.order))]
        cards_text = self.journal.table.card_list.line
        laid = [cards_text(card) if card else "-" for card in places if card or self.shape == ROW]
        return f"<{self.name}{owner}: {' '.join(laid) or cards_text(self.held)}>"

    @property
    def cards(self) -> Cards:
        self.consulted = True
        return self.held

    @property
    def size(self) -> int:
        return bit_count(self.held) - self.made_up

    def give(self, cards: Cards, to: "Zone", openly: bool = False) -> None:
        """Move cards. Whoever sees either zone sees them, and everyone does if it is `openly`."""
        if cards & ~self.held:
            cards = self.own_copy(cards)
        public = openly or self.open or to.open
        if self.shape != SET or to.shape != SET or self.journal.keeping:
            if cards and self.shape == SET and to.shape == SET and not (to.open or to is self):
                self._give_noting_packets(cards, to, public)
            else:
                self._give_singly(cards, to, public)
            return
        if self.has_copies and public and self.shown & ~cards and cards & ~self.shown:
            self._give_singly(cards, to, public)
            return
        self.held ^= cards
        to.held |= cards
        if public:
            self.shown &= ~cards
            to.shown |= cards
        elif cards:
            self.shown = NO_CARDS

    def show(self, cards: Cards = ANY_CARD) -> None:
        """Let everyone see those of these cards that are here. They stay where they are."""
        cards = self._new_to_show(cards)
        rest = cards if self.journal.keeping else NO_CARDS
        while rest:
            # Copies go by place, since their order would tell them apart.
            alike: Cards = rest & self.journal.table.copies(first(rest))
            card = first(alike) if self.shape == SET else self.order[self.place_of(alike)]
            self.note_shown(card, ALL_VIEWERS, -1, self.shown | cards & ~rest)
            rest ^= card
        self.shown |= cards

    def peek(self, seat: int, cards: Cards = ANY_CARD) -> None:
        """Let one seat see those of these cards that are here. All see where it looks."""
        cards, seen = self._new_to_show(cards), self.shown
        while cards and self.journal.keeping:
            # By place, since card order would tell the others how these cards compare.
            place = self.place_of(cards)
            card = first(cards) if place == ANYWHERE else self.order[place]
            self.note_shown(card, self.viewers | 1 << seat, seat, seen)
            cards, seen = cards ^ card, seen | card

    def shows_any(self, cards: Cards) -> bool:
        """Answer, for all to hear, whether any of these cards is here."""
        cards = self.kinds_of(cards)
        found = self.held & cards != 0
        if self.journal.keeping:
            self.note_answer(cards, found, ANYWHERE)
        return found

    def shows_first(self, cards: Cards) -> Card:
        """Show the first of these cards that is here, which tells all that none before it is."""
        cards = self.kinds_of(cards)
        card = first(self.held & cards)
        copies = self.journal.table.copies(card)
        if copies != card:
            card = self._likeliest(copies)
        if self.journal.keeping:
            self.note_answer(cards & first(copies) - 1, False, ANYWHERE)
        self.show(card)
        return card

    def shows_all(self, cards: Cards) -> Cards:
        """Show those of these cards that are here, which tells all that the others are not."""
        cards = self.kinds_of(cards)
        self.show(cards)
        if self.journal.keeping:
            self.note_answer(cards & ~self.held, False, ANYWHERE)
        return cards & self.held

    def shows_of_a_kind(self, least: int) -> Cards:
        """Show each rank that is here at least so often, which tells all that no other is."""
        if least < 2 or (least > 4 and self.journal.table.is_standard):
            raise RulesError(f"shows_of_a_kind asks about 2, 3 or 4 of a kind, not {least}")
        cards = self.journal.table.of_a_kind(self.held, least)
        self.show(cards)
        if self.journal.keeping:
            event = Event(NO_SETS, cards)
            event.zone, event.other = self.index, least
            self.journal.add(event)
        return cards

    def empty(self) -> None:
        for place in range(len(self.order)):
            self.order[place] = NO_CARDS
        self.held = self.shown = NO_CARDS

    def copy_from(self, other: "Zone") -> None:
        self.held = other.held
        self.shown = other.shown

    def place_of(self, cards: Cards) -> int:
        """The earliest place that holds one of these cards, or ANYWHERE in a set."""
        order = self.order
        for place in range(len(order)):
            if order[place] & cards:
                return place
        return ANYWHERE

    def kinds_of(self, cards: Cards) -> Cards:
        """What a question about these cards is about: all their copies, as no other can be put."""
        if not self.has_copies:
            return cards
        if cards < 0:
            return ~self.journal.table.copies(~cards)
        return self.journal.table.copies(cards)

    def vacate(self, place: int) -> None:
        """Update the order for the card that is leaving `place`."""

    def occupy(self, card: Card, place: int, face_up: bool) -> int:
        """Update the order for a card that is arriving, and return the place that it gets."""
        return ANYWHERE

    def transfer(self, card: Card, place: int, to: "Zone", to_place: int, public: bool) -> None:
        # Eyes can follow a known card in a stack or a row, but lose it among a hand's others.
        if self.shape != SET:
            public = public or self.shown & card != 0
            self.vacate(place)
        elif not public:
            self.shown = NO_CARDS
        elif self.has_copies and not self.shown & card:
            # For all that anyone can tell, a copy that was on show is the one that leaves.
            self.shown ^= first(self.shown & self.journal.table.copies(card))
        self.held ^= card
        self.shown &= ~card
        if to.shape != SET:
            to_place = to.occupy(card, to_place, public)
        to.held |= card
        if public:
            to.shown |= card
        if self.journal.keeping:
            event = Event(TRANSFERRED, card, ALL_VIEWERS if public else self.viewers | to.viewers)
            event.zone, event.place = self.index, place
            event.to, event.to_place = to.index, to_place
            self.journal.add(event)

    def note_shown(self, card: Card, viewers: int, peeker: int = -1, seen: Cards = 0) -> None:
        """The cards that are `seen` are on show here along with it."""
        event = Event(SHOWN, card, viewers)
        if self.has_copies and self.shape == SET:
            event.beside = bit_count(seen & self.journal.table.copies(card))
        event.zone, event.place, event.seat = self.index, self.place_of(card), peeker
        self.journal.add(event)

    def note_answer(self, cards: Cards, found: bool, place: int) -> None:
        if cards & self.journal.room:
            event = Event(ANSWERED, cards & self.journal.room)
            event.zone, event.place, event.number = self.index, place, 1 if found else 0
            self.journal.add(event)

    def _new_to_show(self, cards: Cards) -> Cards:
        """In a set, a copy that is on show may be the very one that is being shown again."""
        new = cards & self.held & ~self.shown
        if self.has_copies and self.shape == SET:
            for card in each(self.shown & ~cards):
                new ^= first(new & self.journal.table.copies(card))
        return new

    def _give_singly(self, cards: Cards, to: "Zone", public: bool) -> None:
        while cards:
            place = self.place_of(cards)
            card = first(cards) if place == ANYWHERE else self.order[place]
            self.transfer(card, place, to, ANYWHERE, public)
            cards ^= card

    def _give_noting_packets(self, cards: Cards, to: "Zone", public: bool) -> None:
        journal, before, start = self.journal, to.held, self.journal.length()
        self._give_singly(cards, to, public)
        if not public:
            mark_packet(journal, not self.held, self.arrival, self.consulted)
        arrival = to.arrival
        if arrival is None or to.consulted or not arrival.is_undisturbed(journal, start):
            to.arrival, to.consulted = Arrival(journal, start, before), False

    def own_copy(self, card: Card) -> Card:
        """In place of one card that is elsewhere, such as a guess: the copy that is here."""
        copies: Cards = self.journal.table.copies(card)
        if bit_count(card) != 1 or not copies & self.held:
            raise self.lacks(card)
        return self._likeliest(copies)

    def _likeliest(self, copies: Cards) -> Card:
        """One that is on show already, or else the earliest, tells only that one is here."""
        there = self.shown & copies or self.held & copies
        return first(there) if self.shape == SET else self.order[self.place_of(there)]

    def lacks(self, cards: Cards) -> RulesError:
        missing = self.journal.table.first(cards & ~self.held)
        name = self.journal.table.card_name(missing) if missing else "such a card"
        if self.journal.table.copies(missing) & self.held:
            return RulesError(
                f"the {self.name} cannot give a copy of {name} that it does not hold; "
                "kit.first(zone.cards & cards) is one copy that it does"
            )
        return RulesError(f"the {self.name} cannot give {name}, which it does not hold")


# A list of rows or of stacks is no `list[Zone]` to the type checker.
AnyZone = TypeVar("AnyZone", bound=Zone)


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
        most = max(journal.table.size, MOST_CARDS)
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
