"""A bot that picks without a thought, to learn whether thought pays."""

from typing import Final, final

from ...kit.imagination import Imagination
from ...kit.moves import CARD, RANK, Move, Offers, Verb, choice_index, verb_index
from ...kit.rng import Rng
from .basic import Player


@final
class ExtremeBot(Player):
    """Picks a kind of move by chance, and then its `highest` card or number, or its lowest.

    `heights` are by kind of card. Where others have a height, a card with none is above them.
    """

    def __init__(self, verbs: list[Verb], highest: bool, heights: list[int]) -> None:
        super().__init__()
        self._verbs: Final = verbs
        self._sign: Final[int] = 1 if highest else -1
        top = max(heights)
        self._heights: Final = [
            (heights[kind] or top + 1 + kind) if top else 0 for kind in range(len(heights))
        ]

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        best = offered.random(rng)
        for move in offered.moves():
            if verb_index(move) == verb_index(best) and self._height(move) > self._height(best):
                best = move
        return best

    def _height(self, move: Move) -> int:
        verb = self._verbs[verb_index(move)]
        if verb.takes in (CARD, RANK):
            return self._sign * self._heights[verb.table.kind_index(verb.choice(move))]
        return self._sign * choice_index(move)
