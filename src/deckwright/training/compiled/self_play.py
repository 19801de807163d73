"""A model's practice against itself."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...bots.learned.contest import PolicyGames
from ...bots.learned.policies import ModelPolicy
from ...bots.learned.reward import Reward
from ...kit.driver import legal_moves
from ...kit.game import Game
from ...kit.moves import NUMBER, verb_index

# A bold bid pays only once the play after it has been learnt. So one number in so many may slip by
# a step. While its chance is below RARE, a bad result is not held against it.
SLIPS = 8
RARE = 0.02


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
        # The decisions of this deal that slipped to a rare number.
        self.excused: Final[list[int]] = []
        self._settled: int = 0

    def add(self, model: ModelPolicy, chosen: int, seat: int, reward: float) -> None:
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
        self.advantages = append(self.advantages, reward + model.value)

    def settle(self, game: Game, reward: Reward, credit_decay: float) -> None:
        """Each surprise is credited to the seat's earlier decisions, fading by `credit_decay`."""
        for seat in range(game.seats):
            later, advantage = reward.of(game, seat), 0.0
            for index in range(len(self.seats) - 1, self._settled - 1, -1):
                if self.seats[index] == seat:
                    expected = self.advantages[index]
                    advantage = later - expected + credit_decay * advantage
                    self.advantages[index], later = advantage, expected
        self._settled = len(self.seats)
        while self.excused:
            index = self.excused.pop()
            self.advantages[index] = max(self.advantages[index], 0.0)


@final
class SelfPlay:
    """A match goes on from one practice to the next."""

    def __init__(self, new_game: Callable[[], Game], seed: int, may_slip: bool) -> None:
        self.games: int = 0
        self._may_slip: Final = may_slip
        self._table: Final = PolicyGames(new_game, seed)

    def practise(
        self, model: ModelPolicy, reward: Reward, decisions: int, credit_decay: float
    ) -> Experience:
        """Whole deals, until there are so many decisions or as many deals."""
        table, game, experience = self._table, self._table.game, Experience()
        for _ in range(decisions):
            if not table.goes_on():
                table.deal(self.games)
                self.games += 1
            deal = table.deal_number()
            while table.goes_on() and table.deal_number() == deal:
                offered, chosen = legal_moves(game), 0
                if offered.total > 1:
                    model.weigh(game, table.memory, offered)
                    chosen = model.draw(table.rng)
                    slipped = self._slipped(model, chosen) if self._may_slip else chosen
                    if slipped != chosen and model.chances[slipped] < RARE:
                        experience.excused.append(len(experience.seats))
                    chosen = slipped
                    experience.add(model, chosen, game.turn, reward.of(game, game.turn))
                table.play(offered.nth(chosen))
            experience.settle(game, reward, credit_decay)
            if len(experience.seats) >= decisions:
                break
        return experience

    def _slipped(self, model: ModelPolicy, chosen: int) -> int:
        rng, verb = self._table.rng, verb_index(model.moves[chosen])
        if self._table.game.kit.verbs[verb].takes != NUMBER or rng.below(SLIPS):
            return chosen
        beside = chosen - 1 + 2 * rng.below(2)
        is_number = 0 <= beside < model.count and verb_index(model.moves[beside]) == verb
        return beside if is_number else chosen
