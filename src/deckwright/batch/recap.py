"""Telling a bot what has happened so far, as its own seat saw it."""

from collections.abc import Callable
from typing import Final, final

from ..bots.history import PastMove, SeatHistory
from ..bots.memory import Memory
from ..bots.simple.basic import Watcher
from ..kit.cards import EVERY_CARD
from ..kit.driver import start
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.journal import GATHERED, MOVED, REFEREE, SPECTATOR, Event, Journal
from ..kit.knowledge import Knowledge
from ..kit.moves import CARD
from ..kit.rng import Rng

# Only the latest are told, so that a long game takes no longer to think about.
MOST_PLAYS = 40
MOVES_KEPT = 64
# Bids and bets are fewer than cards, and say more.
CARDS_TOLD = 6
OTHER_MOVES_TOLD = 8


@final
class Recap:
    """Replays the real game itself, so that the bot need never be given it."""

    def __init__(self, new_game: Callable[[], Game]) -> None:
        self._new_game: Final = new_game
        self._past: Final = new_game()
        self._blank: Final = new_game()
        self._imagination: Final = Imagination(new_game(), new_game())
        self._memory: Final = Memory(self._blank)
        # How many events have been replayed, and the last of them.
        self._replayed: int = 0
        self._latest: Event | None = None
        self._keeps_moves: bool = False
        # The deal's latest moves that everybody saw, oldest first.
        self._moves: list[PastMove] = []
        self._unused: list[PastMove] = []

    def show(self, game: Game, watcher: Watcher, rng: Rng) -> None:
        """To the seat whose turn it is."""
        self._past.kit.shuffler.script = game.kit.shuffler.made
        if isinstance(watcher, SeatHistory):
            self._fill(watcher, game.kit.journal, game.turn)
        else:
            self._show_plays(watcher, game.kit.journal, game.turn, rng)

    def _show_plays(self, watcher: Watcher, journal: Journal, viewer: int, rng: Rng) -> None:
        """Each with what the viewer knew before it. One that hid a card from it is left out."""
        self._restart()
        knowledge = Knowledge(self._blank, viewer)
        watcher.forget()
        for play in _plays(journal)[-MOST_PLAYS:]:
            self._replay(journal, play[0])
            seen = [journal.read(viewer, index) for index in play]
            if self._past.turn != viewer and not any(move.unseen for move in seen):
                knowledge.catch_up(journal, play[0])
                self._imagination.prepare(self._past, knowledge)
                watcher.watch(self._imagination, [move.number for move in seen], rng)

    def _fill(self, history: SeatHistory, journal: Journal, viewer: int) -> None:
        """The replay goes on from where it last stopped, if this is the same game."""
        if not self._is_behind(journal) or (history.keeps_moves and not self._keeps_moves):
            self._keeps_moves = self._keeps_moves or history.keeps_moves
            self._restart()
        self._replay(journal, journal.length())
        history.memory.copy_from(self._memory)
        history.memory.keep_secrets_of(viewer, EVERY_CARD)
        history.moves = self._moves_for(viewer) if history.keeps_moves else []
        since = history.moves[-1].event if history.moves else journal.length()
        history.events = [journal.read(viewer, index) for index in range(since, journal.length())]

    def _is_behind(self, journal: Journal) -> bool:
        """Copies of a game share their events, up to where they part."""
        count = self._replayed
        return 0 < count <= journal.length() and journal.read(REFEREE, count - 1) is self._latest

    def _restart(self) -> None:
        start(self._past, self._blank, 0, True)
        self._memory.begin(self._past)
        self._replayed = 0
        self._drop_moves()

    def _replay(self, journal: Journal, until: int) -> None:
        for index in range(self._replayed, until):
            event = self._latest = journal.read(REFEREE, index)
            if event.kind == GATHERED:
                self._drop_moves()
            elif event.kind == MOVED:
                is_secret = journal.read(SPECTATOR, index).unseen > 0
                if self._keeps_moves and not is_secret:
                    self._next_move().take(self._past, self._memory, event.number, index)
                self._memory.play(self._past, event.number, is_secret)
        # The rest of an unfinished play may yet make a secret of its cards, so it is read afresh.
        self._replayed = until if until <= journal.complete else 0

    def _next_move(self) -> PastMove:
        if len(self._moves) == MOVES_KEPT:
            self._unused.append(self._moves.pop(0))
        self._moves.append(self._unused.pop() if self._unused else PastMove(self._new_game()))
        return self._moves[-1]

    def _drop_moves(self) -> None:
        self._unused += self._moves
        self._moves = []

    def _moves_for(self, viewer: int) -> list[PastMove]:
        chosen: list[PastMove] = []
        cards = 0
        for past in reversed(self._moves):
            is_card = self._blank.kit.verbs[past.move >> 6].takes == CARD
            has_room = cards < CARDS_TOLD if is_card else len(chosen) - cards < OTHER_MOVES_TOLD
            if past.outline.turn != viewer and has_room:
                chosen.append(past)
                cards += 1 if is_card else 0
        return chosen


def _plays(journal: Journal) -> list[list[int]]:
    """For each complete play, the places of its moves in the journal."""
    plays: list[list[int]] = []
    latest = -1
    for index in range(journal.complete):
        event = journal.read(REFEREE, index)
        if event.kind == MOVED:
            if event.play != latest:
                plays.append([])
                latest = event.play
            plays[-1].append(index)
    return plays
