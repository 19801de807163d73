"""Telling a bot what has happened so far, as its own seat saw it."""

from collections.abc import Callable
from typing import Final, final

from ..bots.history import PastMove, SeatHistory
from ..bots.memory import Memory
from ..bots.simple.basic import Watcher
from ..kit.driver import copy_state, start
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.journal import CHOSE, GATHERED, MOVED, REFEREE, SPECTATOR, Event, Journal
from ..kit.knowledge import Knowledge
from ..kit.moves import CARD, verb_index
from ..kit.rng import Rng

# Only the latest are told, so that a long game takes no longer to think about.
MOST_PLAYS = 40
MOVES_KEPT = 64
# Bids and bets are fewer than cards, and say more.
CARDS_TOLD = 6
OTHER_MOVES_TOLD = 8


@final
class _Rerun:
    """The real game made again from its journal, as far as it is asked to go."""

    def __init__(self, new_game: Callable[[], Game], blank: Game) -> None:
        self._new_game: Final = new_game
        self._blank: Final = blank
        self.game: Final = new_game()
        self.memory: Final = Memory(blank)
        self.keeps_moves: bool = False
        # The deal's latest moves that everybody saw, oldest first.
        self.moves: list[PastMove] = []
        self._unused: list[PastMove] = []
        # Whether `moves` began as another rerun's, so that none of them may be written over.
        self._shares_moves: bool = False
        # How many events have been replayed, and the last of them.
        self._replayed: int = 0
        self._latest: Event | None = None

    def can_reach(self, journal: Journal, until: int) -> bool:
        """Copies of a game share their events, up to where they part."""
        count = self._replayed
        return 0 < count <= until and journal.read(REFEREE, count - 1) is self._latest

    def restart(self, real: Game) -> None:
        self.game.kit.shuffler.script = real.kit.shuffler.made
        start(self.game, self._blank, 0, True)
        self.memory.begin(self.game)
        self._replayed = 0
        self._drop_moves()

    def branch_from(self, other: "_Rerun") -> None:
        copy_state(other.game, self.game)
        self.game.kit.shuffler.copy_from(other.game.kit.shuffler)
        self.memory.copy_from(other.memory)
        self.keeps_moves, self._replayed = other.keeps_moves, other._replayed
        self.moves, self._shares_moves = other.moves.copy(), True

    def go_on(self, real: Game, until: int) -> None:
        journal = real.kit.journal
        self.game.kit.shuffler.script = real.kit.shuffler.made
        chosen_in = -1
        for index in range(self._replayed, until):
            event = journal.read(REFEREE, index)
            # If the rules raise, the game is left half changed, and must start again.
            self._latest = None
            if event.kind == GATHERED:
                self._drop_moves()
            elif event.kind == CHOSE:
                if self.keeps_moves:
                    self._keep_round(journal, index)
                self.game.turn, chosen_in = event.seat, event.play
                self.memory.play(self.game, event.number)
            elif event.kind == MOVED and event.play != chosen_in:
                # Plays in any order may be tried out of turn.
                self.game.turn = event.seat
                is_secret = journal.read(SPECTATOR, index).unseen > 0
                if self.keeps_moves and not is_secret:
                    self._next_move().take(self.game, self.memory, event.number, index)
                self.memory.play(self.game, event.number, is_secret)
            self._latest = event
        self._replayed = until

    def _keep_round(self, journal: Journal, chose: int) -> None:
        """If this choice was a round's last, keep the moves that then came to light."""
        play = journal.read(REFEREE, chose).play
        for index in range(chose + 1, journal.length()):
            seen = journal.read(SPECTATOR, index)
            if seen.play != play:
                break
            if seen.kind == MOVED and not seen.unseen:
                self.game.turn = seen.seat
                self._next_move().take(self.game, self.memory, seen.number, chose)

    def _next_move(self) -> PastMove:
        if len(self.moves) == MOVES_KEPT:
            oldest = self.moves.pop(0)
            if not self._shares_moves:
                self._unused.append(oldest)
        self.moves.append(self._unused.pop() if self._unused else PastMove(self._new_game()))
        return self.moves[-1]

    def _drop_moves(self) -> None:
        if not self._shares_moves:
            self._unused += self.moves
        self.moves = []


@final
class _Play:
    """One seat's `moves`, as places in the journal, made in the position before `start`."""

    def __init__(self, seat: int) -> None:
        self.seat: Final = seat
        self.start: int = 0
        self.moves: Final[list[int]] = []


@final
class Recap:
    """Replays the real game itself, so that the bot need never be given it.

    It goes on from where it last stopped, if this is the same game.
    """

    def __init__(self, new_game: Callable[[], Game]) -> None:
        blank = new_game()
        self._blank: Final = blank
        self._imagination: Final = Imagination(new_game(), new_game())
        # One stops after the last complete play, and one before the first play that is told.
        self._settled: Final = _Rerun(new_game, blank)
        self._trailing: Final = _Rerun(new_game, blank)
        # By viewer: what it knew where `_trailing` stands, or earlier.
        self._known: dict[int, Knowledge] = {}
        # For a stretch that will have to be replayed again.
        self._branch: Final = _Rerun(new_game, blank)

    def show(self, game: Game, watcher: Watcher, rng: Rng) -> None:
        """To the seat whose turn it is."""
        if isinstance(watcher, SeatHistory):
            self._fill(watcher, game)
        else:
            self._show_plays(watcher, game, rng)

    def _show_plays(self, watcher: Watcher, game: Game, rng: Rng) -> None:
        """Each with what the viewer knew before it. One that hid a card from it is left out."""
        journal, viewer, past = game.kit.journal, game.turn, self._branch
        watcher.forget()
        plays = _latest_plays(journal)
        if not plays:
            return
        knowledge = self._go_back(game, plays[0].start)
        for play in plays:
            past.go_on(game, play.start)
            seen = [journal.read(viewer, index) for index in play.moves]
            if play.seat != viewer and not any(move.unseen for move in seen):
                knowledge.catch_up(journal, play.start)
                past.game.turn = play.seat
                self._imagination.prepare(past.game, knowledge)
                watcher.watch(self._imagination, [move.number for move in seen], rng)

    def _go_back(self, game: Game, event: int) -> Knowledge:
        """Put `_branch` before this event. Returns what the seat now to move knew then."""
        if not self._trailing.can_reach(game.kit.journal, event):
            self._trailing.restart(game)
            self._known = {}
        self._trailing.go_on(game, event)
        self._branch.branch_from(self._trailing)
        if game.turn not in self._known:
            self._known[game.turn] = Knowledge(self._blank, game.turn)
        known = self._known[game.turn]
        known.catch_up(game.kit.journal, event)
        return known.copy()

    def _fill(self, history: SeatHistory, game: Game) -> None:
        journal, viewer, past = game.kit.journal, game.turn, self._settled
        lacks_moves = history.keeps_moves and not past.keeps_moves
        if lacks_moves or not past.can_reach(journal, journal.complete):
            past.keeps_moves = past.keeps_moves or history.keeps_moves
            past.restart(game)
        past.go_on(game, journal.complete)
        if journal.length() > journal.complete:
            # The rest of an unfinished play may yet make a secret of its cards.
            self._branch.branch_from(past)
            past = self._branch
            past.go_on(game, journal.length())
        history.memory.copy_from(past.memory)
        history.memory.keep_secrets_of(viewer, game.kit.cards)
        history.moves = self._moves_for(viewer, past.moves) if history.keeps_moves else []
        since = history.moves[-1].event if history.moves else journal.length()
        history.events = [journal.read(viewer, index) for index in range(since, journal.length())]

    def _moves_for(self, viewer: int, moves: list[PastMove]) -> list[PastMove]:
        chosen: list[PastMove] = []
        cards = 0
        for past in reversed(moves):
            is_card = self._blank.kit.verbs[verb_index(past.move)].takes == CARD
            has_room = cards < CARDS_TOLD if is_card else len(chosen) - cards < OTHER_MOVES_TOLD
            if past.outline.turn != viewer and has_room:
                chosen.append(past)
                cards += 1 if is_card else 0
        return chosen


def _latest_plays(journal: Journal) -> list[_Play]:
    """The latest complete ones. The play that ends a round of choices gives one for each seat."""
    plays: list[_Play] = []
    # The earliest play that has been met, and how many of `plays` came from it.
    earliest, shared = -1, 0
    for index in range(journal.complete - 1, -1, -1):
        event = journal.read(REFEREE, index)
        if event.kind == MOVED:
            if event.play != earliest:
                if len(plays) >= MOST_PLAYS:
                    break
                earliest, shared = event.play, 0
            if not shared or plays[0].seat != event.seat:
                plays.insert(0, _Play(event.seat))
                shared += 1
            plays[0].start = index
            plays[0].moves.insert(0, index)
        elif event.kind == CHOSE and event.play == earliest:
            for play in plays[:shared]:
                play.start = index
    return plays
