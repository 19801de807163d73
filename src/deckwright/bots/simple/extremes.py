"""A bot that picks without a thought, to learn whether thought pays."""

from typing import Final, final

from ...kit.cards import JOKER
from ...kit.imagination import Imagination
from ...kit.moves import CARD, RANK, Move, Offers, Verb, choice_index, verb_index
from ...kit.rng import Rng
from .basic import Player


@final
class ExtremeBot(Player):
    """Picks a kind of move by chance, and then its `highest` card or number, or its lowest."""

    def __init__(self, verbs: list[Verb], highest: bool, aces_high: bool) -> None:
        super().__init__()
        self._verbs: Final = verbs
        self._sign: Final[int] = 1 if highest else -1
        self._lowest_rank: Final[int] = 1 if aces_high else 0

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        best = offered.random(rng)
        for move in offered.moves():
            if verb_index(move) == verb_index(best) and self._height(move) > self._height(best):
                best = move
        return best

    def _height(self, move: Move) -> int:
        choice, takes = choice_index(move), self._verbs[verb_index(move)].takes
        if takes in (CARD, RANK) and 1 << choice < JOKER:
            choice = (choice + 13 - self._lowest_rank) % 13
        return self._sign * choice
