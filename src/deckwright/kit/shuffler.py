"""Where a game's shuffles come from: a record's script first, then a random stream."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .cards import Card
from .errors import RecordError
from .rng import Rng


@final
class Shuffler:
    """Orders are lists of cards, top card first."""

    def __init__(self) -> None:
        self.rng: Final = Rng(0)
        self.script: list[list[Card]] = []
        self.made: list[list[Card]] = []

    def copy_from(self, other: "Shuffler") -> None:
        self.rng.state, self.script, self.made = other.rng.state, other.script, other.made.copy()

    def shuffle(self, cards: vec[i64], size: int, remember: bool) -> None:
        """Reorder the first `size` of `cards`, the last of which is the top card."""
        rng = self.rng
        for place in range(1, size):
            other = rng.below(place + 1)
            card = cards[place]
            cards[place] = cards[other]
            cards[other] = card
        if remember or len(self.made) < len(self.script):
            self._follow_script(cards, size)

    def _follow_script(self, cards: vec[i64], size: int) -> None:
        if len(self.made) >= len(self.script):
            self.made.append([cards[size - 1 - depth] for depth in range(size)])
            return
        order = self.script[len(self.made)]
        shuffled = 0
        scripted = 0
        for place in range(size):
            shuffled |= cards[place]
        for card in order:
            scripted |= card
        if len(order) != size or scripted != shuffled:
            raise RecordError("a recorded shuffle does not hold the cards that were shuffled")
        for depth in range(size):
            cards[size - 1 - depth] = order[depth]
        self.made.append(order)
