"""Filling a table by counterfactual regret minimisation, with external sampling.

In each pass one seat tries all of its moves, while the deal and the other seats' moves are drawn.
It comes to regret the moves that it left out and that did better. Each seat plays in proportion
to its regrets, and the average of that play is the policy.
"""

from collections.abc import Callable
from typing import Final, final

from ...bots.learned.policies import TablePolicy
from ...bots.memory import Memory
from ...bots.payoff import payoff
from ...kit.driver import copy_state, legal_moves, start
from ...kit.game import Game
from ...kit.rng import Rng, substream

# A game that goes on longer is left as it stands.
MOST_STEPS_IN_A_PASS = 300
MOST_STEPS_IN_ALL = 1_000_000


@final
class RegretMinimiser:
    def __init__(self, new_game: Callable[[], Game], table: TablePolicy, seed: int) -> None:
        self.games: int = 0
        self.decisions: int = 0
        self._new_game: Final = new_game
        self._table: Final = table
        self._blank: Final = new_game()
        self._seed: Final = seed
        self._rng: Final = Rng(substream(seed, 0))
        self._steps_left: int = 0
        # By how many of the seat's own decisions lie behind.
        self._games: Final = [new_game()]
        self._memories: Final = [Memory(self._blank)]

    def learn(self, decisions: int) -> None:
        """Passes for each seat in turn, until there are so many more decisions or as many deals."""
        game, enough = self._games[0], self.decisions + decisions
        for _ in range(decisions):
            self.games += 1
            for seat in range(game.seats):
                start(game, self._blank, substream(self._seed, self.games), True)
                self._memories[0].begin(game)
                self._steps_left = MOST_STEPS_IN_ALL
                self._worth(seat, 0, 0)
            if self.decisions >= enough:
                break

    def _worth(self, seat: int, depth: int, steps: int) -> float:
        game, memory, table = self._games[depth], self._memories[depth], self._table
        while not game.kit.over and steps < MOST_STEPS_IN_A_PASS and self._steps_left > 0:
            steps += 1
            self._steps_left -= 1
            offered = legal_moves(game)
            if offered.total == 1:
                memory.play(game, offered.nth(0))
                continue
            self.decisions += 1
            table.list_moves(offered)
            situation = table.situation(game, memory)
            entries = [table.entry(situation, table.moves[at]) for at in range(table.count)]
            for index in range(table.count):
                table.chances[index] = max(table.regrets[entries[index]], 0.0)
            table.normalise()
            if game.turn == seat:
                return self._try_each(entries, depth, steps)
            for index in range(table.count):
                table.shares[entries[index]] += table.chances[index]
            memory.play(game, table.moves[table.draw(self._rng)])
        return payoff(game, seat)

    def _try_each(self, entries: list[int], depth: int, steps: int) -> float:
        table, game = self._table, self._games[depth]
        moves = [table.moves[index] for index in range(len(entries))]
        chances = [table.chances[index] for index in range(len(entries))]
        if depth + 1 == len(self._games):
            self._games.append(self._new_game())
            self._memories.append(Memory(self._blank))
        branch, memory = self._games[depth + 1], self._memories[depth + 1]
        worths: list[float] = []
        mean = 0.0
        for index in range(len(moves)):
            copy_state(game, branch)
            branch.kit.shuffler.copy_from(game.kit.shuffler)
            memory.copy_from(self._memories[depth])
            memory.play(branch, moves[index])
            worths.append(self._worth(game.turn, depth + 1, steps))
            mean += chances[index] * worths[index]
        for index in range(len(moves)):
            table.regrets[entries[index]] += worths[index] - mean
            # With nobody else to draw its moves, a lone seat counts its own.
            table.shares[entries[index]] += chances[index] if game.seats == 1 else 0.0
        return mean
