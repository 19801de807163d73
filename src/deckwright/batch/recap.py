"""Showing a bot the other seats' plays, each with what its own seat knew at the time."""

from collections.abc import Callable
from typing import Final, final

from ..bots.learned.recall import Recall
from ..bots.simple.basic import Watcher
from ..kit.driver import start, step
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.journal import MOVED, REFEREE, Event
from ..kit.knowledge import Knowledge
from ..kit.rng import Rng
from .recollection import Recollection

# Only the latest are shown, so that a long game takes no longer to think about.
MOST_PLAYS = 40


@final
class Recap:
    """Replays the real game itself, so that the bot need never be given it."""

    def __init__(self, new_game: Callable[[], Game]) -> None:
        self._past: Final = new_game()
        self._blank: Final = new_game()
        self._imagination: Final = Imagination(new_game(), new_game())
        self._new_game: Final = new_game
        self._recollection: Recollection | None = None

    def show(self, game: Game, watcher: Watcher, rng: Rng) -> None:
        """To the seat whose turn it is. A play that hid a card from it is left out."""
        if isinstance(watcher, Recall):
            if self._recollection is None:
                self._recollection = Recollection(self._new_game)
            self._recollection.show(game, watcher)
            return
        past, viewer = self._past, game.turn
        plays, as_seen = _plays(game, REFEREE), _plays(game, viewer)
        past.kit.shuffler.script = game.kit.shuffler.made
        start(past, self._blank, 0, True)
        knowledge = Knowledge(self._blank, viewer)
        watcher.forget()
        for index in range(len(plays)):
            is_recent = index >= len(plays) - MOST_PLAYS
            seen = as_seen[index]
            if is_recent and past.turn != viewer and not any(move.unseen for move in seen):
                knowledge.catch_up(past.kit.journal, past.kit.journal.length())
                self._imagination.prepare(past, knowledge)
                watcher.watch(self._imagination, [move.number for move in seen], rng)
            for move in plays[index]:
                step(past, move.number)


def _plays(game: Game, viewer: int) -> list[list[Event]]:
    """The moves of each complete play."""
    journal = game.kit.journal
    plays: list[list[Event]] = []
    for index in range(journal.complete):
        event = journal.read(viewer, index)
        if event.kind == MOVED:
            if not plays or plays[-1][0].play != event.play:
                plays.append([])
            plays[-1].append(event)
    return plays
