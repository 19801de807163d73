"""What has happened in a game, and the one filter through which a seat learns of it."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from .card_table import CardTable
from .cards import NO_CARDS, Cards, count
from .moves import pack_move, verb_index

# Seats are viewers 0 to MOST_SEATS - 1. A spectator holds no cards; the referee, who tells the
# story of a finished game, sees every card that moves.
MOST_SEATS = 12
SPECTATOR = MOST_SEATS
REFEREE = SPECTATOR + 1
ALL_VIEWERS = (1 << SPECTATOR + 1) - 1

MOVED = 0  # `seat` made the move `number`, which names `cards` if its verb takes a card
TRANSFERRED = 1  # one card went from `zone` and `place` to `to` and `to_place`
SHOWN = 2  # one card at `zone` and `place` was shown; to `seat`, if it is a peek
ANSWERED = 3  # `zone`, or its `place`, holds at least `number` of `cards`; or none, if that is 0
SHUFFLED = 4  # `zone` was shuffled
ANNOUNCED = 5  # the game said `text` about `seat`, `other`, `cards` and `number`
NO_SETS = 6  # `zone` holds no `other` of a kind, apart from `cards`
DEAL_ENDED = 7  # the deal `number`, dealt by `seat`, left these `scores` and `counters`
GATHERED = 8  # every card went back into the deck, which was shuffled
CHOSE = 9  # `seat` chose the move `number` in secret; it is MOVED once all have chosen
CARRIED_OUT = 10  # the moves that were chosen together have all been made

NO_SCORES: list[float] = []
NO_COUNTERS: dict[str, list[int | None]] = {}


@final
@mypyc_attr(acyclic=True)
class Event:
    def __init__(self, kind: int, cards: Cards, viewers: int = ALL_VIEWERS) -> None:
        self.kind: Final = kind
        self.cards: Final = cards
        self.viewers: Final = viewers
        self.unseen: int = 0
        self.play: int = 0
        self.seat: int = -1
        self.other: int = -1
        self.zone: int = -1
        self.place: int = -1
        self.to: int = -1
        self.to_place: int = -1
        self.number: int = 0
        self.text: str = ""
        self.scores: list[float] = NO_SCORES
        self.counters: dict[str, list[int | None]] = NO_COUNTERS
        # By viewer, where a deal's end has numbers that some may not see: NaN or None for those.
        self.as_seen: list[Event] | None = None
        # Of cards that everyone can tell go from one set to another without mixing with the rest:
        # how many have yet to go, counting this one.
        self.packet: int = 0
        # Whether the next packet to leave `to` is of cards that were there before this one came.
        self.kept_apart: bool = False


@final
class Journal:
    """Events in order. A play's events reach other seats only once that play is complete."""

    def __init__(self, table: CardTable, room: Cards) -> None:
        self.table: Final = table
        # The cards that an event can speak of.
        self.room: Final = room
        self.keeping: bool = False
        self.complete: int = 0
        self.plays: int = 0
        self._events: list[Event] = []
        # By set: the first of the cards that it was given in this step, if that is all that has
        # happened to it since, and what it held before.
        self.arrivals: Final[dict[int, tuple[Event, Cards]]] = {}

    def restart(self, keeping: bool) -> None:
        self.keeping = keeping
        self.complete = 0
        self.plays = 0
        if self._events:
            self._events = []
            self.arrivals.clear()

    def copy_from(self, other: "Journal") -> None:
        self.keeping, self.complete, self.plays = other.keeping, other.complete, other.plays
        self._events = other._events.copy()

    def length(self) -> int:
        return len(self._events)

    def add(self, event: Event) -> None:
        event.play = self.plays
        self._events.append(event)
        if self.arrivals:
            if event.kind in (MOVED, GATHERED):
                self.arrivals.clear()
            self.arrivals.pop(event.zone, None)
            self.arrivals.pop(event.to, None)

    def since(self, index: int) -> list[Event]:
        return self._events[index:]

    def chosen_card(self) -> Cards:
        """The card that the deal's latest move named, if any."""
        for index in range(len(self._events) - 1, -1, -1):
            if self._events[index].kind == GATHERED:
                break
            if self.is_move_or_words(index) and self._events[index].kind != ANNOUNCED:
                return self._events[index].cards
        return NO_CARDS

    def announce(self, text: str, seat: int, cards: Cards, number: int, other: int) -> None:
        event = Event(ANNOUNCED, cards)
        event.text, event.seat, event.other, event.number = text, seat, other, number
        self.add(event)

    def complete_play(self) -> None:
        self.complete = len(self._events)
        self.plays += 1

    def withdraw_play(self) -> None:
        del self._events[self.complete :]

    def is_move_or_words(self, index: int) -> bool:
        return self._events[index].kind in (MOVED, ANNOUNCED)

    def read(self, viewer: int, index: int) -> Event:
        """An event as `viewer` saw it. Views and bots get their facts from here alone."""
        event = self._events[index]
        if event.as_seen is not None and viewer != REFEREE:
            return event.as_seen[viewer]
        if event.kind == CHOSE and viewer not in (event.seat, REFEREE):
            sealed = Event(CHOSE, NO_CARDS, event.viewers)
            sealed.play, sealed.seat, sealed.unseen = event.play, event.seat, 1
            return sealed
        if self.is_move_or_words(index):
            hidden = self._moved_unseen(viewer, index)
        else:
            hidden = NO_CARDS if event.viewers >> viewer & 1 else event.cards
        if not hidden or viewer == REFEREE:
            return event
        seen = Event(event.kind, event.cards & ~hidden, event.viewers)
        seen.unseen = count(hidden)
        seen.play, seen.seat, seen.other = event.play, event.seat, event.other
        seen.zone, seen.place = event.zone, event.place
        seen.to, seen.to_place = event.to, event.to_place
        seen.number = event.number
        if event.kind == MOVED:
            seen.number = pack_move(verb_index(event.number), 0)
        seen.text, seen.packet, seen.kept_apart = event.text, event.packet, event.kept_apart
        return seen

    def _moved_unseen(self, viewer: int, index: int) -> Cards:
        """Those of an event's cards that its play last moved, or next moves, out of sight."""
        events = self._events
        play, undecided = events[index].play, events[index].cards
        unseen: Cards = NO_CARDS
        for direction in (-1, 1):
            near = index + direction
            while undecided and 0 <= near < len(events) and events[near].play == play:
                event = events[near]
                if event.kind == GATHERED:
                    break
                if event.kind in (TRANSFERRED, SHOWN):
                    if not event.viewers >> viewer & 1:
                        unseen |= event.cards & undecided
                    undecided &= ~event.cards
                near += direction
        return unseen
