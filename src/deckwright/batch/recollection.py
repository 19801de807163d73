"""Telling a trained bot what the table remembers. Like `Recap`, it replays the real game itself."""

from collections.abc import Callable
from typing import Final, final

from ..bots.learned.memory import Memory
from ..bots.learned.recall import Moment, Recall
from ..kit.cards import EVERY_CARD
from ..kit.driver import start
from ..kit.game import Game
from ..kit.journal import GATHERED, MOVED, REFEREE, SPECTATOR, Event, Journal
from ..kit.moves import CARD

MOMENTS_KEPT = 64
# Only the latest are weighed. Bids and bets are fewer than cards, and say more.
CARDS_WEIGHED = 6
OTHERS_WEIGHED = 8


@final
class Recollection:
    """It goes on from where it last stopped, if it is shown the same game again."""

    def __init__(self, new_game: Callable[[], Game]) -> None:
        self._new_game: Final = new_game
        self._past: Final = new_game()
        self._blank: Final = new_game()
        self._memory: Final = Memory(self._blank)
        self._read: int = 0
        self._latest: Event | None = None
        self._keeps_moments: bool = False
        # The deal's latest moves that everybody saw, oldest first.
        self._moments: list[Moment] = []
        self._spare: list[Moment] = []

    def show(self, game: Game, recall: Recall) -> None:
        """To the seat whose turn it is."""
        journal, viewer = game.kit.journal, game.turn
        self._past.kit.shuffler.script = game.kit.shuffler.made
        if not self._is_behind(journal) or (recall.weighs and not self._keeps_moments):
            self._keeps_moments = self._keeps_moments or recall.weighs
            start(self._past, self._blank, 0, True)
            self._memory.begin(self._past)
            self._read = 0
            self._drop_moments()
        self._catch_up(journal)
        recall.memory.copy_from(self._memory)
        recall.memory.keep_secrets_of(viewer, EVERY_CARD)
        recall.moments = self._moments_for(viewer) if recall.weighs else []
        since = recall.moments[-1].event if recall.moments else journal.length()
        recall.events = [journal.read(viewer, index) for index in range(since, journal.length())]

    def _is_behind(self, journal: Journal) -> bool:
        """Copies of a game share their events, up to where they part."""
        read = self._read
        return 0 < read <= journal.length() and journal.read(REFEREE, read - 1) is self._latest

    def _catch_up(self, journal: Journal) -> None:
        for index in range(self._read, journal.length()):
            event = self._latest = journal.read(REFEREE, index)
            if event.kind == GATHERED:
                self._drop_moments()
            elif event.kind == MOVED:
                is_secret = journal.read(SPECTATOR, index).unseen > 0
                if self._keeps_moments and not is_secret:
                    self._next_moment().take(self._past, self._memory, event.number, index)
                self._memory.play(self._past, event.number, is_secret)
        # The rest of an unfinished play may yet make a secret of its cards, so it is read afresh.
        self._read = journal.length() if journal.length() == journal.complete else 0

    def _next_moment(self) -> Moment:
        if len(self._moments) == MOMENTS_KEPT:
            self._spare.append(self._moments.pop(0))
        self._moments.append(self._spare.pop() if self._spare else Moment(self._new_game()))
        return self._moments[-1]

    def _drop_moments(self) -> None:
        self._spare += self._moments
        self._moments = []

    def _moments_for(self, viewer: int) -> list[Moment]:
        chosen: list[Moment] = []
        cards = 0
        for moment in reversed(self._moments):
            is_card = self._blank.kit.verbs[moment.move >> 6].takes == CARD
            has_room = cards < CARDS_WEIGHED if is_card else len(chosen) - cards < OTHERS_WEIGHED
            if moment.outline.turn != viewer and has_room:
                chosen.append(moment)
                cards += 1 if is_card else 0
        return chosen
