"""The general `greedy`, for a game that has no `Greedy` strategy of its own."""

from typing import Final, final

from ...kit.driver import copy_state, legal_moves, step
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.moves import Move, Offers
from ...kit.rng import Rng, substream
from ..match_odds import MatchOdds
from ..payoff import has_result, payoff, signed, stop_at_end_of_deal
from .basic import Player

WORLDS = 4
# A play that may end the game is worth a longer look.
WORLDS_AT_THE_END = 24
# The turn may never come round again, in a game that never ends.
MOST_STEPS_AHEAD = 100


@final
class GreedyBot(Player):
    """Makes the play that has gained most when its turn comes round again.

    The moves between are made at random. So where a round is scored after its last move, every
    seat sees those points, and not only the last. Playing for the win, a play that wins comes
    first, and one that loses comes last. In a match that says where it ends, what counts is the
    chance of winning that the scores give.
    """

    def __init__(self, scratch: Game) -> None:
        super().__init__()
        self._game: Final = stop_at_end_of_deal(scratch)
        self._luck: Final = Rng(0)
        kit, deals = scratch.kit, scratch.kit.deals
        self._odds: MatchOdds | None = None
        if deals is not None and deals.has_finish and kit.sides > 1 and not kit.plays_for_score:
            self._odds = MatchOdds(scratch, deals)

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        game, moves = self._game, offered.moves()
        chances, scores = [0.0] * len(moves), [0.0] * len(moves)
        worlds, wanted, goes_round = 0, WORLDS, False
        while worlds < wanted:
            worlds += 1
            world = imagination.imagine(rng)
            # Every move that is tried in a world meets the same luck there.
            luck = substream(rng.state, 0)
            if worlds == 1:
                # All go round or none, or a move that puts off the rivals would seem safe.
                goes_round = game.seats > 1 and self._can_end_turn(world, moves, luck)
            for index, move in enumerate(moves):
                self._make_play(world, move, luck)
                if goes_round:
                    self._go_round(world)
                scores[index] += signed(game, game.score(world.turn))
                if has_result(game):
                    wanted = WORLDS_AT_THE_END
                if not game.kit.plays_for_score:
                    chances[index] += self._chance(world.turn)
        gains = list(zip(chances, scores, strict=True))
        best = max(gains)
        tied = [move for index, move in enumerate(moves) if gains[index] == best]
        return tied[rng.below(len(tied))]

    def _chance(self, seat: int) -> float:
        game, odds, deals = self._game, self._odds, self._game.kit.deals
        if has_result(game):
            return payoff(game, seat)
        if odds is None or deals is None:
            return 1.0 / float(max(game.kit.sides, 2))
        for other in range(game.seats):
            odds.scores[game.side_of(other)] = game.score(other)
        odds.weigh(deals.number)
        return odds.by_side[game.side_of(seat)]

    def _can_end_turn(self, world: Game, moves: list[Move], luck: int) -> bool:
        for move in moves:
            self._make_play(world, move, luck)
            if self._game.kit.over or self._game.turn != world.turn:
                return True
        return False

    def _make_play(self, world: Game, move: Move, luck: int) -> None:
        game = self._game
        copy_state(world, game)
        game.kit.shuffler.rng.state = world.kit.shuffler.rng.state
        self._luck.state = luck
        step(game, move)
        for _ in range(MOST_STEPS_AHEAD):
            if game.kit.over or not game.kit.unfinished:
                break
            step(game, legal_moves(game).random(self._luck))

    def _go_round(self, world: Game) -> None:
        """Until the turn has left the seat and come back.

        While its score is still as it was, a forced move of its own may be what scores the round.
        """
        game, seat, has_left = self._game, world.turn, False
        for _ in range(MOST_STEPS_AHEAD):
            if game.kit.over:
                break
            offered = legal_moves(game)
            has_left = has_left or game.turn != seat
            is_back = has_left and game.turn == seat and not game.kit.unfinished
            if is_back and (offered.total > 1 or game.score(seat) != world.score(seat)):
                break
            step(game, offered.random(self._luck))
