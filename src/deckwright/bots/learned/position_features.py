"""What the seat to move knows of a position, as rows. Seats are counted from that seat."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.bits import bit_count
from ...kit.card_array import CardArray
from ...kit.card_table import CardTable
from ...kit.cards import NO_CARDS, Card, Cards, card_at, each, first, rank_number
from ...kit.game import Game
from ...kit.moves import CARD, MOST_CHOICES, NOTHING, NUMBER, RANK, SEAT, verb_index
from ...kit.tricks import trick_of
from ...kit.zones import ROW, STACK, Zone
from ..memory import ENTRY_BITS, MOVE_BITS, RECENT_MOVES, UNSHOWN, Memory
from .rows import (
    AMOUNTS,
    BY_AMOUNT,
    BY_CARD,
    BY_RANK,
    BY_SUIT,
    NEGATIVE_AMOUNTS,
    UNRELATED,
    Blocks,
    Rows,
    amount,
)
from .variables import AS_CARDS, AS_LABEL, VariableReader

# A place in a row is a gap, face down, or a card: in the standard deck, a joker or a rank.
NO_FACE = 2
STANDARD_PLACES = 16
# The rows for a move's choice, in the standard deck and wherever numbers are small.
USUAL_CHOICES = 64
SUIT_LENGTHS = 14
# Enough amounts for a zone that holds every card.
SIZES = 20
MOST_TIMES = 4
FEW_CARDS = 4


def zone_name(zone: Zone) -> str:
    return zone.name if zone.owner < 0 else f"{zone.name}:{zone.owner}"


def add_place(blocks: Blocks, name: str, table: CardTable) -> None:
    """The rows for what lies at one place of a row."""
    if table.is_standard:
        blocks.add(name, BY_AMOUNT, STANDARD_PLACES)
    else:
        blocks.add(f"{name} has no face", UNRELATED, NO_FACE)
        blocks.add(name, BY_CARD, table.kinds)


def place_row(table: CardTable, card: Card, seen: Cards) -> int:
    if not card & seen:
        return 1 if card else 0
    return NO_FACE + (rank_number(card) if table.is_standard else table.kind_index(card))


def choices_block(table: CardTable, takes: int, numbers: int) -> tuple[int, int]:
    """The kind and the size of a block with a row for each choice."""
    if takes == NUMBER:
        return BY_AMOUNT, numbers
    if takes == NOTHING:
        return UNRELATED, 1
    if table.is_standard or takes == SEAT:
        return BY_CARD if takes == CARD else UNRELATED, USUAL_CHOICES
    if takes == CARD:
        return BY_CARD, table.kinds
    return (BY_RANK, table.ranks) if takes == RANK else (BY_SUIT, table.suits)


@final
class PositionFeatures:
    """`describe` also leaves what it found in the public attributes, for the moves' features."""

    def __init__(self, blank: Game, readers: list[VariableReader], numbers: int) -> None:
        """A move's numbers have so many rows, of which the last stands for any larger one too."""
        kit, seats, table = blank.kit, blank.seats, blank.kit.table
        self._table: Final = table
        self.numbers: Final = numbers
        self._place_rows: Final[int] = (
            STANDARD_PLACES if table.is_standard else NO_FACE + table.kinds
        )
        self.blocks: Final = Blocks()
        self.readers: Final = readers
        # By seat and zone: the zone that stands where this one would if that seat were seat 0.
        self.turned: Final = vec[i64](
            [_turned(blank, zone, seat) for seat in range(seats) for zone in kit.zones]
        )
        self.seen: Final = CardArray([0] * len(kit.zones))
        self.values: Final = CardArray([0] * len(readers))
        self.own: Cards = NO_CARDS
        self.unseen: Cards = NO_CARDS
        add = self.blocks.add
        self._seat: Final = add("seat", UNRELATED, seats)
        self._dealer: Final = add("dealer", UNRELATED, seats)
        self._winner: Final = add("trick's winner", UNRELATED, seats)
        self._best: Final = add("trick's best card", BY_CARD, table.kinds)
        self._trick_size: Final = add("trick's size", UNRELATED, seats + 1)
        self._trumps: Final = add("trumps held", BY_AMOUNT, SUIT_LENGTHS)
        self._suits: Final = self.blocks.size
        for at in range(table.suits):
            suit = str(at) if table.is_standard else table.card_list.suits[at].text
            add(f"suit {suit} held", BY_AMOUNT, SUIT_LENGTHS)
            add(f"suit {suit} unseen", BY_AMOUNT, SUIT_LENGTHS)
        self._sets: Final = add("most of a kind held", BY_AMOUNT, 5)
        self._zones: Final = vec[i64]([self._add_zone(zone) for zone in kit.zones])
        self._counters: Final = self.blocks.size
        for counter in kit.counters:
            for seat in range(seats):
                add(f"counter {counter.name}:{seat}", BY_AMOUNT, AMOUNTS)
        self._variables: Final = vec[i64]([self._add_variable(each, seats) for each in readers])
        self._recent: Final = self.blocks.size
        for age in range(RECENT_MOVES):
            add(f"move {age} back", UNRELATED, seats * len(kit.verbs))
        self._said: Final = vec[i64]([0] * (seats * len(kit.verbs)))
        for place in range(len(self._said)):
            verb = kit.verbs[place % len(kit.verbs)]
            name = f"{verb.name} by {place // len(kit.verbs)}"
            self._said[place] = add(f"times {name}", BY_AMOUNT, MOST_TIMES)
            if verb.takes != NOTHING:
                kind, size = choices_block(table, verb.takes, numbers)
                add(f"latest {name}", kind, size)

    def _add_zone(self, zone: Zone) -> int:
        name, add = f"zone {zone_name(zone)}", self.blocks.add
        first_row = add(name, BY_CARD, self._table.kinds)
        add(f"{name} size", BY_AMOUNT, SIZES)
        add(f"{name} voids", UNRELATED if self._table.is_standard else BY_SUIT, self._table.suits)
        if zone.shape == STACK:
            add(f"{name} top", BY_CARD, self._table.kinds)
        for place in range(len(zone.order) if zone.shape == ROW else 0):
            add_place(self.blocks, f"{name} place {place}", self._table)
        return first_row

    def _add_variable(self, reader: VariableReader, seats: int) -> int:
        name, add = f"variable {reader.name}", self.blocks.add
        if reader.kind == AS_LABEL:
            return add(name, UNRELATED, len(reader.labels) + 1)
        if reader.kind == AS_CARDS:
            return add(name, BY_CARD, self._table.kinds)
        first_row = add(name, BY_AMOUNT, AMOUNTS)
        add(f"{name} as a seat", UNRELATED, seats)
        return first_row

    def describe(self, game: Game, memory: Memory, rows: Rows) -> None:
        seat, seats = game.turn, game.seats
        rows.add(self._seat + seat)
        deals = game.kit.deals
        if deals is not None:
            rows.add(self._dealer + from_seat(deals.dealer, seat, seats))
        self._describe_zones(game, memory, rows)
        self._describe_holdings(game, rows)
        first_row = self._counters
        for counter in game.kit.counters:
            for other in range(seats):
                place = AMOUNTS * from_seat(other, seat, seats)
                rows.add(first_row + place + amount(counter.numbers[other]))
            first_row += AMOUNTS * seats
        self._describe_variables(game, rows)
        self._describe_history(game, memory, rows)

    def _describe_zones(self, game: Game, memory: Memory, rows: Rows) -> None:
        seat, zones, table = game.turn, game.kit.zones, self._table
        own: Cards = NO_CARDS
        unseen = game.kit.cards
        for zone in zones:
            seen = self.seen[zone.index] = memory.seen_in(zone, seat)
            if not zone.held:
                continue
            unseen &= ~seen
            own |= seen if zone.owner == seat and not zone.open else NO_CARDS
            row = self._zones[self.turned[seat * len(zones) + zone.index]]
            rows.add_cards(row, seen)
            row += table.kinds
            rows.add(row + amount(zone.size) - NEGATIVE_AMOUNTS)
            row += SIZES
            denied = memory.denied[zone.index]
            for suit in range(table.suits if denied else 0):
                if not table.suit_cards(suit) & ~denied:
                    rows.add(row + suit)
            row += table.suits
            if zone.shape == STACK:
                rows.add_cards(row, zone.order[zone.size - 1] & seen)
            for place in range(len(zone.order) if zone.shape == ROW else 0):
                rows.add(row + self._place_rows * place + place_row(table, zone.order[place], seen))
        self.own, self.unseen = own, unseen

    def _describe_holdings(self, game: Game, rows: Rows) -> None:
        own, table = self.own, self._table
        for suit in range(table.suits):
            row, cards = self._suits + 2 * SUIT_LENGTHS * suit, table.suit_cards(suit)
            rows.add(row + min(bit_count(own & cards), SUIT_LENGTHS - 1))
            rows.add(row + SUIT_LENGTHS + min(bit_count(self.unseen & cards), SUIT_LENGTHS - 1))
        trick = trick_of(game)
        if trick is None:
            rows.add(self._sets + _most_of_a_kind(table, own))
            return
        rows.add(self._trumps + min(bit_count(own & trick.trumps), SUIT_LENGTHS - 1))
        rows.add(self._trick_size + min(trick.size, game.seats))
        if trick.best:
            rows.add(self._winner + from_seat(trick.winner, game.turn, game.seats))
            rows.add(self._best + table.kind_index(trick.best))

    def _describe_variables(self, game: Game, rows: Rows) -> None:
        for index in range(len(self.readers)):
            reader, row = self.readers[index], self._variables[index]
            value = self.values[index] = reader.of(game)
            if reader.kind == AS_LABEL:
                rows.add(row + value)
            elif reader.kind == AS_CARDS:
                # One card is enough to tell a suit, and a large set repeats what zones hold.
                value = self._table.first_copies(value & game.kit.journal.room)
                rows.add_cards(row, value if bit_count(value) <= FEW_CARDS else first(value))
            else:
                rows.add(row + amount(value))
                if 0 <= value < game.seats:
                    rows.add(row + AMOUNTS + from_seat(value, game.turn, game.seats))

    def _describe_history(self, game: Game, memory: Memory, rows: Rows) -> None:
        seat, seats, verbs = game.turn, game.seats, game.kit.verbs
        recent, row = memory.recent, self._recent
        while recent:
            mover = from_seat((recent >> MOVE_BITS & 15) - 1, seat, seats)
            rows.add(row + mover * len(verbs) + verb_index(recent))
            recent >>= ENTRY_BITS
            row += seats * len(verbs)
        for other in range(seats):
            for index in range(len(verbs)):
                said = memory.said[other * len(verbs) + index]
                if said:
                    takes, choice = verbs[index].takes, said & MOST_CHOICES - 1
                    row = self._said[from_seat(other, seat, seats) * len(verbs) + index]
                    if takes != CARD:
                        rows.add(row + min(said // MOST_CHOICES, MOST_TIMES) - 1)
                    if takes != NOTHING and choice != UNSHOWN:
                        rows.add(row + MOST_TIMES + self.choice_row(game, takes, choice))

    def choice_row(self, game: Game, takes: int, choice: int) -> int:
        """In the block that `choices_block` describes."""
        if takes == CARD:
            return self._table.kind_index(card_at(choice))
        if takes == NUMBER:
            return min(choice, self.numbers - 1)
        return from_seat(choice, game.turn, game.seats) if takes == SEAT else choice


def from_seat(other: int, seat: int, seats: int) -> int:
    """How many places to the left of `seat` the other sits."""
    return other - seat if other >= seat else other - seat + seats


def _turned(blank: Game, zone: Zone, seat: int) -> int:
    family = [other for other in blank.kit.zones if other.name == zone.name and other.owner >= 0]
    for other in family:
        if zone.owner < 0 or other.shape != zone.shape or len(other.order) != len(zone.order):
            return zone.index
    for other in family:
        if len(family) == blank.seats and other.owner == from_seat(zone.owner, seat, blank.seats):
            return other.index
    return zone.index


def _most_of_a_kind(table: CardTable, cards: Cards) -> int:
    """Of one rank, or of one card in a list that has no ranks."""
    most = min(bit_count(cards), 1)
    if table.ranks:
        while most < 4 and table.of_a_kind(cards, most + 1):
            most += 1
        return most
    for card in each(cards):
        most = max(most, bit_count(cards & table.kind_cards(table.kind_index(card))))
    return min(most, 4)
