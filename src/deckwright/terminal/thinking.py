"""The bots of a sitting, which move to the compiled game as soon as there is one."""

from ..engine.api import Game, position_of
from ..engine.loading.loader import compile_in_background
from ..engine.records.replay import replay
from ..gamefiles.rulebook import Rulebook
from .seating import bots_of


class Thinkers:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._bots = bots_of(game)
        self._compiled: Rulebook | None = None
        is_needed = self._bots and game.to_move is not None and not game.compiled
        source = position_of(game).rulebook.source
        self.building = compile_in_background(source, self._use) if is_needed else None

    def __contains__(self, seat: int) -> bool:
        return seat in self._bots

    def choose(self, seat: int) -> str:
        if self._compiled is None:
            return self._bots[seat].choose(self._game)
        twin = Game(*replay(self._game.record(), self._compiled))
        return bots_of(twin)[seat].choose(twin)

    def _use(self, compiled: Rulebook) -> None:
        self._compiled = compiled
