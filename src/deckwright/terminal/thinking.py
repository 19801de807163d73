"""The bots of a sitting, which move to the compiled game as soon as there is one."""

from ..engine.api import Game, position_of
from ..engine.loading.loader import build_state, load
from ..engine.records.replay import replay
from .seating import bots_of


class Thinkers:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._bots = bots_of(game)
        self._source = position_of(game).rulebook.source
        is_needed = bool(self._bots) and game.to_move is not None and not game.compiled
        self.building = is_needed and build_state(self._source) != "interpreted"

    def __contains__(self, seat: int) -> bool:
        return seat in self._bots

    def choose(self, seat: int) -> str:
        if not self.building or build_state(self._source) != "compiled":
            return self._bots[seat].choose(self._game)
        twin = Game(*replay(self._game.record(), load(self._source)))
        return bots_of(twin)[seat].choose(twin)
