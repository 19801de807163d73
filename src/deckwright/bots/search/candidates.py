"""The moves at the root of a search, and which of them is best."""

import math
from typing import Final, final

from librt.vecs import append, vec

from ...kit.moves import Move

# In standard errors: when a move is out of a race, and when its chance of winning is smaller.
HOPELESS = 3.0
CLEARLY = 1.0
NEGLIGIBLE_GAIN = 0.004


@final
class RootMove:
    """A move and a plan to follow it, with totals over the worlds that tried them.

    The `payoff` is what the game is played for, and the `reward` is the evaluator's guide to it.
    `wins` is only counted in an appraisal. Candidates that are compared have had the same worlds.
    One `is_usual` if the playouts make it far more often than chance would.
    """

    def __init__(self, move: Move, plan: int, is_usual: bool) -> None:
        self.move: Final = move
        self.plan: Final = plan
        self.is_usual: Final = is_usual
        self.tries: int = 0
        self.reward: float = 0.0
        self.squares: float = 0.0
        self.payoff: float = 0.0
        self.payoff_squares: float = 0.0
        self.wins: float = 0.0
        self.payoffs: vec[float] = vec[float]()
        self.rewards: vec[float] = vec[float]()

    def add(self, reward: float, payoff: float) -> None:
        self.tries += 1
        self.reward += reward
        self.squares += reward * reward
        self.payoff += payoff
        self.payoff_squares += payoff * payoff
        self.payoffs = append(self.payoffs, payoff)
        self.rewards = append(self.rewards, reward)

    def might_beat(self, leader: "RootMove", unit: float) -> bool:
        tries = float(self.tries)
        spread = self.squares + leader.squares - (self.reward**2 + leader.reward**2) / tries
        doubt = HOPELESS * math.sqrt(max(spread, 0.0))
        return self.reward + doubt > leader.reward + NEGLIGIBLE_GAIN * unit * tries

    def doubt_against(self, other: "RootMove") -> float:
        """The standard error of the difference in total payoff, compared world by world."""
        return _doubt(self.payoffs, other.payoffs, self.payoff - other.payoff)

    def is_better(self, other: "RootMove", errors: float, unit: float) -> bool:
        """By more than so many standard errors, in its guide or in its payoff.

        A long shot needs no such lead over a move that has never paid at all.
        """
        if self.payoff > 0.0 and not other.payoff_squares:
            return True
        gap = self.reward - other.reward
        least = NEGLIGIBLE_GAIN * unit * float(self.tries)
        if gap > least + errors * _doubt(self.rewards, other.rewards, gap):
            return True
        return self.payoff - other.payoff > least + errors * self.doubt_against(other)


def _doubt(ours: vec[float], theirs: vec[float], gap: float) -> float:
    squares = 0.0
    for world in range(len(ours)):
        squares += (ours[world] - theirs[world]) * (ours[world] - theirs[world])
    return math.sqrt(max(squares - gap * gap / float(len(ours)), 0.0))


def best_first(candidates: list[RootMove], for_the_win: bool) -> list[RootMove]:
    """By the guide. But points only guide: a move that clearly wins less often goes to the back."""
    ranked = sorted(candidates, key=lambda candidate: -candidate.reward)
    if not for_the_win:
        return ranked
    likeliest = ranked[0]
    for candidate in ranked:
        if candidate.payoff > likeliest.payoff:
            likeliest = candidate
    ahead: list[RootMove] = []
    behind: list[RootMove] = []
    for candidate in ranked:
        gap = likeliest.payoff - candidate.payoff
        (behind if gap > CLEARLY * candidate.doubt_against(likeliest) else ahead).append(candidate)
    return ahead + behind


def best_few(ranked: list[RootMove], count: int, errors: float, unit: float) -> list[RootMove]:
    """But within a plan, the usual move gives way only to one that is better by those `errors`."""
    kept = ranked[:count]
    for dropped in ranked[count:]:
        if dropped.is_usual:
            places = [place for place in range(len(kept)) if kept[place].plan == dropped.plan]
            if places and not kept[places[-1]].is_better(dropped, errors, unit):
                kept[places[-1]] = dropped
    return kept
