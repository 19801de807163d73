"""Writing what a seat knows, or all that there is to know, as rows of numbers."""

from enum import Enum
from typing import Any, Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from ..kit.bits import bit_count, highest_index, lowest_index
from ..kit.cards import NO_CARDS, Card, Cards, card_at, first
from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.journal import GATHERED, MOVED, REFEREE, Journal
from ..kit.knowledge import Knowledge
from ..kit.moves import CARD, MOVE_NUMBERS, NUMBER, RANK, SEAT, SUIT, Move, Offers, verb_index
from ..kit.zone_knowledge import ZoneKnowledge
from ..kit.zones import SET, STACK, Zone

# A game's own numbers are clipped to this, since a space needs bounds.
LARGEST_VALUE = 1e6
NO_ACTION = -1
# A compiled build gives the name `int` another meaning.
NUMBERS = (type(0), float)  # noqa: UP003


@final
class SparseRows:
    """Rows that lie end to end, as the `places` and `values` of the first `filled` entries.

    Every other entry is 0. While `parts` is a list, each part's name and width are added to it.
    """

    def __init__(self) -> None:
        self.places: vec[i64] = vec[i64]([0] * 64)
        self.values: vec[float] = vec[float]([0.0] * 64)
        self.filled: int = 0
        self.parts: list[tuple[str, str, int]] | None = None
        self._start: int = 0
        self._end: int = 0

    def clear(self) -> None:
        self.filled = self._start = self._end = 0

    def begin(self, owner: str, name: str, width: int) -> None:
        self._start, self._end = self._end, self._end + width
        while self.filled + width > len(self.places):
            self.places = extend(self.places, self.places[:])
            self.values = extend(self.values, self.values[:])
        parts = self.parts
        if parts is not None:
            parts.append((owner, name, width))

    def put(self, index: int, value: float) -> None:
        """Set an entry of the part that was last begun."""
        self.places[self.filled] = self._start + index
        self.values[self.filled] = value
        self.filled += 1

    def flags(self, owner: str, name: str, width: int, bits: int) -> None:
        self.begin(owner, name, width)
        bits &= (1 << width) - 1
        while bits:
            self.put(lowest_index(bits), 1.0)
            bits &= bits - 1

    def number(self, owner: str, name: str, value: float) -> None:
        self.begin(owner, name, 1)
        self.put(0, _clipped(value))


def _clipped(value: float) -> float:
    return min(max(value, -LARGEST_VALUE), LARGEST_VALUE)


@final
class ShownVariable:
    """One that the game displays. `members` are those of its Enum, if it has one."""

    def __init__(self, name: str, kind: int, members: list[object]) -> None:
        self.name: Final = name
        self.kind: Final = kind
        self.members: Final = members


@final
class Observer:
    """`moves` are in the order of their action numbers, and `zone_ids` in that of the zones.

    A row has room for so many of the deal's moves in its `history`.
    """

    def __init__(
        self,
        blank: Game,
        moves: list[Move],
        zone_ids: list[str],
        variables: list[ShownVariable],
        history: int,
    ) -> None:
        self._history: Final = history
        self._seats: Final[int] = blank.seats
        self.moves: Final = vec[i64](moves)
        self._actions: Final = vec[i64]([NO_ACTION] * MOVE_NUMBERS)
        for action in range(len(moves)):
            self._actions[moves[action]] = action
        self._zone_ids: Final = zone_ids
        self._variables: Final = variables
        self._table: Final = blank.kit.table
        self._verbs: Final = blank.kit.verbs
        self._room: Final[Cards] = blank.kit.journal.room
        self._copies: Final[int] = highest_index(self._room) + 1
        self._kinds: Final[int] = self._table.kind_index(card_at(self._copies - 1)) + 1

    def write_mask(self, rows: SparseRows, offered: Offers) -> None:
        rows.begin("", "mask", len(self.moves))
        for skipped in range(offered.total):
            action = self._actions[offered.nth(skipped)]
            if action == NO_ACTION:
                raise self._lack_of_action(offered, offered.nth(skipped))
            rows.put(action, 1.0)

    def write_observation(
        self,
        rows: SparseRows,
        outline: Game,
        knowledge: Knowledge,
        unfinished: list[Move],
        journal: Journal,
    ) -> None:
        """Like a view, it comes from a seat's knowledge and its outline, never the real game."""
        rows.flags("", "seat", outline.seats, 1 << knowledge.viewer)
        self._write_turn(rows, outline, unfinished)
        unplaced = outline.kit.cards & ~knowledge.located
        for zone in outline.kit.zones:
            self._write_known_zone(rows, zone, knowledge.zones[zone.index], unplaced)
        self._write_standing(rows, outline, False)
        if self._history:
            self._write_history(rows, journal, knowledge.viewer, knowledge.events_read)

    def write_state(self, rows: SparseRows, game: Game, unfinished: list[Move]) -> None:
        self._write_turn(rows, game, unfinished)
        for zone in game.kit.zones:
            name = self._zone_ids[zone.index]
            self._count(rows, name, "cards", zone.held)
            rows.number(name, "size", float(zone.size))
            if not zone.open:
                self._count(rows, name, "public", zone.shown)
            if zone.shape != SET:
                rows.begin(name, "places", self._copies)
                places = zone.size if zone.shape == STACK else len(zone.order)
                placed: Cards = NO_CARDS
                for place in range(places):
                    if zone.order[place]:
                        placed = self._place(rows, zone.order[place], placed, place, places)
        self._write_standing(rows, game, True)
        if self._history:
            self._write_history(rows, game.kit.journal, REFEREE, game.kit.journal.length())

    def _write_history(self, rows: SparseRows, journal: Journal, viewer: int, events: int) -> None:
        """The moves among the first `events`, newest first, back to the start of the deal."""
        actions_at = self._seats + len(self._verbs)
        width = actions_at + len(self.moves)
        rows.begin("", "history", self._history * width)
        written, overflow = 0, 0
        for index in range(events - 1, -1, -1):
            event = journal.read(viewer, index)
            if event.kind == GATHERED:
                break
            if event.kind != MOVED:
                continue
            if written == self._history:
                overflow = 1
                break
            rows.put(written * width + event.seat, 1.0)
            rows.put(written * width + self._seats + verb_index(event.number), 1.0)
            action = self._actions[event.number]
            if not event.unseen and action != NO_ACTION:
                rows.put(written * width + actions_at + action, 1.0)
            written += 1
        rows.flags("", "history_overflow", 1, overflow)

    def _write_turn(self, rows: SparseRows, game: Game, unfinished: list[Move]) -> None:
        rows.flags("", "to_move", game.seats, 0 if game.kit.over else 1 << game.turn)
        rows.begin("", "unfinished", len(self.moves))
        for move in set(unfinished) if len(unfinished) > 1 else unfinished:
            rows.put(self._actions[move], 1.0)
        together = game.kit.together
        if together is not None:
            # An outline has only its viewer's choice.
            rows.begin("", "chosen", game.seats * len(self.moves))
            for seat in range(game.seats):
                if together.has_chosen(seat):
                    rows.put(seat * len(self.moves) + self._actions[together.moves[seat]], 1.0)

    def _write_known_zone(
        self, rows: SparseRows, zone: Zone, known: ZoneKnowledge, unplaced: Cards
    ) -> None:
        name, table = self._zone_ids[zone.index], self._table
        self._count(rows, name, "cards", known.named)
        size = bit_count(known.named) - bit_count(known.ghosts) if zone.shape == SET else 0
        for place in range(len(known.slots)):
            size += 1 if known.slots[place] else 0
        rows.number(name, "size", float(size))
        if not zone.open:
            self._count(rows, name, "public", zone.shown)
            self._count(rows, name, "possible", table.first_copies(known.possible() & unplaced))
            hinted: Cards = NO_CARDS
            for fact in known.facts:
                hinted |= fact.cards
            self._count(rows, name, "hinted", table.first_copies(hinted))
        if zone.shape != SET:
            rows.begin(name, "places", self._copies)
            placed: Cards = NO_CARDS
            for place in range(len(known.slots)):
                cards = known.slots[place]
                if cards & known.named:
                    card = card_at(highest_index(cards))
                    placed = self._place(rows, card, placed, place, len(known.slots))

    def _count(self, rows: SparseRows, owner: str, name: str, cards: Cards) -> None:
        """How many of each kind."""
        table = self._table
        if not table.has_copies:
            rows.flags(owner, name, self._kinds, cards)
            return
        rows.begin(owner, name, self._kinds)
        cards &= self._room
        while cards:
            kind = table.kind_index(cards)
            rows.put(kind, float(bit_count(cards & table.kind_cards(kind))))
            cards &= ~table.kind_cards(kind)

    def _place(self, rows: SparseRows, card: Card, placed: Cards, place: int, places: int) -> Cards:
        """Copies take their kind's entries in the order in which they lie."""
        card = first(self._table.copies(card) & ~placed) or card
        rows.put(lowest_index(card), float(place + 1) / float(places))
        return placed | card

    def _lack_of_action(self, offered: Offers, move: Move) -> RulesError:
        verb = self._verbs[verb_index(move)]
        if verb.takes != NUMBER:
            return RulesError(f"the move {verb.name} offers a choice that the game does not have")
        number = offered.numbers(verb)[-1]
        return RulesError(
            f"the move {verb.name} offers the number {number}, which has no action; say how far "
            f'its numbers go, as in @kit.move("{verb.name}", kit.NUMBER, up_to={number})'
        )

    def _write_standing(self, rows: SparseRows, game: Game, every_counter: bool) -> None:
        for counter in game.kit.counters:
            if counter.shown or every_counter:
                rows.begin("counter", counter.name, game.seats)
                for seat in range(game.seats):
                    rows.put(seat, _clipped(float(counter.numbers[seat])))
        deals = game.kit.deals
        if deals is not None:
            rows.number("", "deal", float(deals.number))
            rows.flags("", "dealer", game.seats, 1 << deals.dealer)
        for variable in self._variables:
            self._write_variable(rows, variable, getattr(game, variable.name, None), game.seats)

    def _write_variable(
        self, rows: SparseRows, variable: ShownVariable, value: Any, seats: int
    ) -> None:
        name, kind = variable.name, variable.kind
        if variable.members:
            rows.begin("variable", name, len(variable.members))
            if isinstance(value, Enum) and value in variable.members:
                rows.put(variable.members.index(value), 1.0)
            return
        # A variable that starts as None keeps the room that it had then, whatever it holds later.
        if isinstance(value, Enum):
            value = list(type(value)).index(value) + 1
        elif not isinstance(value, NUMBERS):
            value = -1 if kind == SEAT else 0
        if kind == SEAT:
            seat: int = value
            rows.flags("variable", name, seats, 1 << seat if 0 <= seat < seats else 0)
        elif kind == CARD:
            self._count(rows, "variable", name, value)
        elif kind == RANK:
            rows.flags("variable", name, self._table.ranks, self._table.rank_bits(value))
        elif kind == SUIT:
            rows.flags("variable", name, self._table.suits, self._table.suit_bits(value))
        else:
            rows.number("variable", name, float(value))
