"""Where a search's worlds come from."""

from typing import Final, final

from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.rng import Rng
from .rivals import Rivals


@final
class Sampler:
    """Deals the cards that the seat cannot place, and gives the `rivals` their styles, if any."""

    def __init__(self, rivals: Rivals | None) -> None:
        self.rivals: Final = rivals

    def sample(self, imagination: Imagination, rng: Rng) -> Game:
        world, rivals = imagination.imagine(rng), self.rivals
        if rivals is not None:
            rivals.cast(rng)
        return world
