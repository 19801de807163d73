"""What a bot is told of the past. The replay that tells it is `batch/recap.py`."""

from typing import Final, final

from ..kit.cards import NO_CARDS, Cards, first
from ..kit.driver import copy_state
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.journal import SPECTATOR, Event
from ..kit.moves import Move
from ..kit.renumbering import follow_shown_cards
from ..kit.rounds import see_as
from .kinds import as_many
from .memory import Memory
from .simple.basic import Watcher

FACE_DOWN = -1


@final
class PastMove:
    """A position before `move` as a spectator saw it. Its zones hold only the cards on show."""

    def __init__(self, blank: Game) -> None:
        self.outline: Final = blank
        self.memory: Final = Memory(blank)
        self.move: Move = 0
        # The place of the move's event in the journal.
        self.event: int = 0

    def take(self, game: Game, memory: Memory, move: Move, event: int) -> None:
        self.move, self.event = move, event
        self.memory.copy_from(memory)
        self.memory.keep_secrets_of(-1, NO_CARDS)
        for zone in self.outline.kit.zones:
            zone.empty()
        copy_state(game, self.outline)
        see_as(self.outline, SPECTATOR)
        for zone in self.outline.kit.zones:
            zone.held = zone.shown
            for place in range(len(zone.order)):
                if zone.order[place] & ~zone.shown:
                    zone.order[place] = FACE_DOWN
        if game.kit.table.has_copies:
            self._number_by_place()
            follow_shown_cards(game, self.outline)

    def _number_by_place(self) -> None:
        """The real game's copies would tell where in the deck they lay."""
        table, left = self.outline.kit.table, self.outline.kit.cards
        for zone in self.outline.kit.zones:
            zone.held = zone.shown = rest = as_many(table, zone.shown, left)
            left ^= rest
            for place in range(len(zone.order)):
                if zone.order[place] > 0:
                    zone.order[place] = first(rest & table.copies(zone.order[place]))
                    rest ^= zone.order[place]


@final
class SeatHistory(Watcher):
    """Filled in before each choice. One that `keeps_moves` also gets the others' latest moves."""

    def __init__(self, blank: Game, keeps_moves: bool) -> None:
        self.keeps_moves: Final = keeps_moves
        self.memory: Final = Memory(blank)
        # Newest first. `events` are those that the seat saw since the oldest, in order.
        self.moves: list[PastMove] = []
        self.events: list[Event] = []

    def memory_for(self, imagination: Imagination) -> Memory:
        """Held to what the seat's knowledge vouches for."""
        located: Cards = NO_CARDS
        for zone in imagination.outline.kit.zones:
            located |= zone.held
        seat = imagination.outline.turn
        if imagination.outline.kit.table.has_copies:
            # The copies in an imagined world are not the real ones.
            self.memory.placed[seat] = located
        self.memory.keep_secrets_of(seat, located)
        return self.memory
