"""Games between policies, which measure one against another."""

from collections.abc import Callable
from typing import Final, final

from ...kit.driver import MOST_STEPS, legal_moves, start
from ...kit.game import Game
from ...kit.moves import Move
from ...kit.rng import Rng, substream
from ..memory import Memory
from .policies import Policy
from .reward import is_learnt_by_deal, result_of


@final
class PolicyGames:
    """Numbered games, each with the `memory` that a policy reads."""

    def __init__(self, new_game: Callable[[], Game], seed: int) -> None:
        self.game: Final = new_game()
        self.memory: Final = Memory(self.game)
        self.rng: Final = Rng(substream(seed, 0))
        self.steps: int = MOST_STEPS
        self._blank: Final = new_game()
        self._seed: Final = seed

    def deal(self, number: int) -> None:
        start(self.game, self._blank, substream(self._seed, number + 1), True)
        self.memory.begin(self.game)
        self.steps = 0

    def play(self, move: Move) -> None:
        self.memory.play(self.game, move)
        self.steps += 1

    def goes_on(self) -> bool:
        """A game that never ends, or that a policy has learnt to stall, is left as it stands."""
        return not self.game.kit.over and self.steps < MOST_STEPS

    def deal_number(self) -> int:
        """0 for a game that is learnt whole."""
        deals = self.game.kit.deals
        return deals.number if deals is not None and is_learnt_by_deal(self.game) else 0

    def play_out(self, number: int, policy: Policy, side: int, rivals: Policy) -> None:
        """One game, or the first deal of a match, with `policy` on one side."""
        game = self.game
        self.deal(number)
        while self.goes_on() and self.deal_number() <= 1:
            player = policy if game.side_of(game.turn) == side else rivals
            self.play(player.choose(game, self.memory, legal_moves(game), self.rng))

    def contest(self, policy: Policy, rivals: Policy, number: int) -> float:
        """The policy's mean result on one shuffle, which it plays from each side in turn."""
        game, total = self.game, 0.0
        for side in range(game.kit.sides):
            self.play_out(number, policy, side, rivals)
            for seat in range(game.seats):
                if game.side_of(seat) == side:
                    total += result_of(game, seat)
                    break
        return total / float(game.kit.sides)
