"""Games between policies: a model's practice against itself, and contests that measure it."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..bots.learned.memory import Memory
from ..bots.learned.policies import Model, Policy
from ..bots.learned.standing import Standing, is_learnt_by_deal, lead
from ..bots.payoff import payoff
from ..kit.driver import MOST_STEPS, legal_moves, start
from ..kit.game import Game
from ..kit.rng import Rng, substream


@final
class Experience:
    """Decisions, each with the rows of its position and of its moves, and how it turned out."""

    def __init__(self) -> None:
        self.position_rows: vec[i64] = vec[i64]()
        self.position_ends: vec[i64] = vec[i64]([0])
        self.move_rows: vec[i64] = vec[i64]()
        self.move_ends: vec[i64] = vec[i64]([0])
        # By decision: how many moves it had, which was made, by whom, and the model's value.
        self.counts: vec[i64] = vec[i64]()
        self.chosen: vec[i64] = vec[i64]()
        self.seats: vec[i64] = vec[i64]()
        self.values: vec[float] = vec[float]()
        # The standing plus the value, until the deal is over; then how much better it went.
        self.advantages: vec[float] = vec[float]()
        self._settled: int = 0

    def add(self, model: Model, chosen: int, seat: int, standing: float) -> None:
        rows, ends = model.rows.rows, model.rows.ends
        position_rows, move_rows = self.position_rows, self.move_rows
        for index in range(ends[0]):
            position_rows = append(position_rows, rows[index])
        self.position_ends = append(self.position_ends, len(position_rows))
        for move in range(model.count):
            for index in range(ends[move], ends[move + 1]):
                move_rows = append(move_rows, rows[index])
            self.move_ends = append(self.move_ends, len(move_rows))
        self.position_rows, self.move_rows = position_rows, move_rows
        self.counts = append(self.counts, model.count)
        self.chosen = append(self.chosen, chosen)
        self.seats = append(self.seats, seat)
        self.values = append(self.values, model.value)
        self.advantages = append(self.advantages, standing + model.value)

    def settle(self, game: Game, standing: Standing, patience: float) -> None:
        """Each surprise is credited to the seat's earlier decisions, fading by `patience`."""
        for seat in range(game.seats):
            later, advantage = standing.of(game, seat), 0.0
            for index in range(len(self.seats) - 1, self._settled - 1, -1):
                if self.seats[index] == seat:
                    expected = self.advantages[index]
                    advantage = later - expected + patience * advantage
                    self.advantages[index], later = advantage, expected
        self._settled = len(self.seats)


@final
class SelfPlay:
    """A match goes on from one practice to the next."""

    def __init__(self, new_game: Callable[[], Game], seed: int) -> None:
        self.game: Final = new_game()
        self.memory: Final = Memory(self.game)
        self.games: int = 0
        self._blank: Final = new_game()
        self._seed: Final = seed
        self._rng: Final = Rng(substream(seed, 0))
        self._steps: int = MOST_STEPS

    def deal(self, number: int) -> None:
        start(self.game, self._blank, substream(self._seed, number + 1), True)
        self.memory.begin(self.game)
        self._steps = 0

    def practise(
        self, model: Model, standing: Standing, decisions: int, patience: float
    ) -> Experience:
        """Whole deals, until there are so many decisions or as many deals."""
        game, experience = self.game, Experience()
        for _ in range(decisions):
            if not self._goes_on():
                self.deal(self.games)
                self.games += 1
            deal = self._deal_number()
            while self._goes_on() and self._deal_number() == deal:
                offered, chosen = legal_moves(game), 0
                if offered.total > 1:
                    model.weigh(game, self.memory, offered)
                    chosen = model.draw(self._rng)
                    experience.add(model, chosen, game.turn, standing.of(game, game.turn))
                self.memory.play(game, offered.nth(chosen))
                self._steps += 1
            experience.settle(game, standing, patience)
            if len(experience.seats) >= decisions:
                break
        return experience

    def contest(self, policy: Policy, rivals: Policy, number: int) -> float:
        """The policy's mean result on one shuffle, which it plays from each side in turn.

        That is its payoff, or in a match its lead after the first deal.
        """
        game, memory, total = self.game, self.memory, 0.0
        for side in range(game.kit.sides):
            self.deal(number)
            while self._goes_on() and self._deal_number() <= 1:
                player = policy if game.side_of(game.turn) == side else rivals
                memory.play(game, player.choose(game, memory, legal_moves(game), self._rng))
                self._steps += 1
            for seat in range(game.seats):
                if game.side_of(seat) == side:
                    total += lead(game, seat) if is_learnt_by_deal(game) else payoff(game, seat)
                    break
        return total / float(game.kit.sides)

    def _goes_on(self) -> bool:
        """A game that a policy has learnt to stall is left as it stands."""
        return not self.game.kit.over and self._steps < MOST_STEPS

    def _deal_number(self) -> int:
        deals = self.game.kit.deals
        return deals.number if deals is not None and is_learnt_by_deal(self.game) else 0
