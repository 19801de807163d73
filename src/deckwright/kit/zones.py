"""A place where cards lie. `Stack` and `Row` extend it with an order.

Whatever moves or shows a card goes through here, and into the journal if one is being kept.
"""

from typing import Final, TypeVar

from .bits import bit_count
from .card_array import CardArray
from .cards import NO_CARDS, Card, Cards, each, first
from .errors import RulesError
from .journal import ALL_VIEWERS, ANSWERED, NO_SETS, SHOWN, TRANSFERRED, Event, Journal
from .packets import Arrival, mark_packet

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
