"""What has happened in a game, and the one filter through which a seat learns of it."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from .bits import bit_count
from .card_table import CardTable
from .cards import NO_CARDS, Cards, count, first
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
        self.cards: Cards = cards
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
        # Whether a card moved because it was on top of a stack, whichever card it was.
        self.drawn: bool = False
        # Whether an answer follows from a move, and was not given by the rules themselves.
        self.inferred: bool = False
        # Of a card that is shown in a set: how many other copies are on show there with it.
        self.beside: int = 0


@final
class _Inference:
    """The `answers` were true when the journal had `length` events, and follow from `move`."""

    def __init__(self, move: Event, answers: list[Event], length: int) -> None:
        self.move: Final = move
        self.answers: Final = answers
        self.length: Final = length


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
        self._inferences: list[_Inference] = []

    def restart(self, keeping: bool) -> None:
        self.keeping = keeping
        self.complete = 0
        self.plays = 0
        if self._events:
            self._events = []
            self._inferences = []

    def copy_from(self, other: "Journal") -> None:
        self.keeping, self.complete, self.plays = other.keeping, other.complete, other.plays
        self._events = other._events.copy()
        self._inferences = other._inferences.copy()

    def length(self) -> int:
        return len(self._events)

    def add(self, event: Event) -> None:
        event.play = self.plays
        self._events.append(event)

    def at(self, index: int) -> Event:
        """An event in full, for the kit to add to. A viewer gets it through `read`."""
        return self._events[index]

    def since(self, index: int) -> list[Event]:
        return self._events[index:]

    def announce(self, text: str, seat: int, cards: Cards, number: int, other: int) -> None:
        event = Event(ANNOUNCED, cards)
        event.text, event.seat, event.other, event.number = text, seat, other, number
        self.add(event)

    def tell_if_seen(self, move: Event, answers: list[Event]) -> None:
        """The answers are given when the play is complete, if all have seen the move's card."""
        if answers:
            self._inferences.append(_Inference(move, answers, len(self._events)))

    def complete_play(self) -> None:
        if self._inferences:
            self._give_answers()
        self.complete = len(self._events)
        self.plays += 1

    def withdraw_play(self) -> None:
        del self._events[self.complete :]
        self._inferences = []

    def is_move_or_words(self, index: int) -> bool:
        return self._events[index].kind in (MOVED, ANNOUNCED)

    def read(self, viewer: int, index: int) -> Event:
        """An event as `viewer` saw it. Views and bots get their facts from here alone.

        Whichever copies of a card it was about, all but the referee read the first ones.
        """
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
        cards = event.cards & ~hidden
        if self.table.has_copies:
            cards = self._as_first_copies(cards)
        if cards == event.cards or viewer == REFEREE:
            return event
        seen = Event(event.kind, cards, event.viewers)
        seen.unseen = count(hidden)
        seen.play, seen.seat, seen.other = event.play, event.seat, event.other
        seen.zone, seen.place = event.zone, event.place
        seen.to, seen.to_place = event.to, event.to_place
        seen.number = event.number
        if event.kind == MOVED and hidden:
            seen.number = pack_move(verb_index(event.number), 0)
        seen.text, seen.packet, seen.kept_apart = event.text, event.packet, event.kept_apart
        seen.drawn, seen.beside = event.drawn, 0 if hidden else event.beside
        return seen

    def _as_first_copies(self, cards: Cards) -> Cards:
        rest = cards & self.table.cards
        found = cards ^ rest
        while rest:
            copies: Cards = self.table.kind_cards(self.table.kind_index(rest))
            found |= (first(copies) << bit_count(rest & copies)) - first(copies)
            rest &= ~copies
        return found

    def _moved_unseen(self, viewer: int, index: int) -> Cards:
        """Those of an event's cards that its play last moved, or next moves, out of sight."""
        events = self._events
        play, undecided = events[index].play, events[index].cards
        is_move = events[index].kind == MOVED
        unseen: Cards = NO_CARDS
        for direction in (-1, 1):
            near = index + direction
            while undecided and 0 <= near < len(events) and events[near].play == play:
                event = events[near]
                if event.kind == GATHERED:
                    break
                if event.kind in (TRANSFERRED, SHOWN) and event.cards & undecided:
                    # A card that a move only names, as a guess does, may happen to be drawn.
                    is_chance = event.drawn and (is_move or self._is_named(event, index, near))
                    if not event.viewers >> viewer & 1 and not is_chance:
                        unseen |= event.cards
                    undecided &= ~event.cards
                near += direction
        return unseen

    def _is_named(self, drawn: Event, words: int, draw: int) -> bool:
        """Whether words that come before a draw speak of the card that their move named."""
        for index in range(words if words < draw else -1, -1, -1):
            if self._events[index].kind in (MOVED, GATHERED):
                return self._events[index].cards == drawn.cards
        return False

    def _give_answers(self) -> None:
        events, inferences = self._events, self._inferences
        self._inferences = []
        # Those who follow an unfinished play have read all but its last step.
        unread = len(events)
        while events[unread - 1].kind not in (MOVED, CHOSE):
            unread -= 1
        for inference in reversed(inferences):
            if self._moved_unseen(SPECTATOR, events.index(inference.move, self.complete)):
                continue
            is_together = events[inference.length - 1].kind == CHOSE
            place = inference.length if is_together else unread
            for answer in reversed(inference.answers):
                if self._still_needed(answer, inference.length, place):
                    answer.play = self.plays
                    events.insert(place, answer)

    def _still_needed(self, answer: Event, true_at: int, place: int) -> bool:
        """Not if the zone has had other cards since, or if the rules say as much themselves."""
        for index in range(true_at, len(self._events)):
            event = self._events[index]
            if event.kind == GATHERED or event.to == answer.zone:
                return index >= place
            is_denial = event.kind == ANSWERED and event.zone == answer.zone and not event.number
            if is_denial and not answer.cards & ~event.cards:
                return False
        return True
