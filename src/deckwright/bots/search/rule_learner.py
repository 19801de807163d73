"""Finds the levels of a `RuleOfThumb` that do best from the position that is being searched.

In each trial every seat draws its levels and keeps them for the whole game, so a good habit pays
many times over and stands out from the luck. Levels that have done well are drawn more often.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.game import Game
from ...kit.rng import Rng
from ..payoff import signed
from .evaluator import Evaluator
from .rule_of_thumb import MOST_LEVELS, SEAT_BITS, RuleOfThumb

TRIALS_A_WORLD = 4
WORLDS_BETWEEN_WEIGHINGS = 4
# A level is drawn about twice as often for each standard error in its favour, up to a point.
KEENNESS = 0.7
MOST_EVIDENCE = 4.0
WEIGHT_OF_CHANCE = 1.5
# In standard errors: how far a level must be ahead of leaving the matter to chance.
ENOUGH_EVIDENCE = 1.0
# Each average starts from so many results of 0.
LEVEL_PRIOR = 4.0
CARD_PRIOR = 20.0
GRAINS = 1 << 16
NOT_CONSULTED = -1


@final
class RuleLearner:
    def __init__(self, rule: RuleOfThumb, seats: int) -> None:
        self.rule: Final = rule
        self._seats: Final = seats
        varied = [each for each in range(rule.settings) if rule.levels_of(each) > 1]
        self.has_settings: Final = len(varied) > 0
        self._settings: Final = vec[i64](varied)
        self._levels: Final = vec[i64]([rule.levels_of(each) for each in varied])
        # By varied setting and level. The shares are running totals, in grains.
        self._gains: Final = vec[float]([0.0] * (len(varied) * MOST_LEVELS))
        self._tries: Final = vec[float]([0.0] * (len(varied) * MOST_LEVELS))
        self._shares: Final = vec[i64]([0] * (len(varied) * MOST_LEVELS))
        self._card_gains: Final = vec[float]([0.0] * len(rule.averages))
        self._card_tries: Final = vec[float]([0.0] * len(rule.averages))
        # Of one world's trials: each seat's levels and result, and where its cards end.
        self._tried: Final = vec[i64]([0] * (TRIALS_A_WORLD * seats * len(varied)))
        self._results: Final = vec[float]([0.0] * (TRIALS_A_WORLD * seats))
        self._ends: Final = vec[i64]([0] * TRIALS_A_WORLD)
        self._trials: int = 0
        self._squares: float = 0.0
        self._best_scores: float = 0.0

    def begin(self) -> None:
        """Nothing is kept from an earlier search, so a move depends on its position alone."""
        rule = self.rule
        for at in range(len(self._gains)):
            self._gains[at] = self._tries[at] = 0.0
        for at in range(len(rule.averages)):
            rule.averages[at] = self._card_gains[at] = self._card_tries[at] = 0.0
        self._trials = rule.noted = 0
        self._squares = self._best_scores = rule.good_score = 0.0
        self._weigh()

    def draw_levels(self, rng: Rng) -> None:
        rule, shares = self.rule, self._shares
        for seat in range(self._seats):
            for index in range(len(self._settings)):
                grain, level = rng.below(GRAINS), 0
                while grain >= shares[index * MOST_LEVELS + level]:
                    level += 1
                at = seat * rule.settings + self._settings[index]
                rule.levels[at], rule.consulted[at] = level, 0

    def note_trial(self, game: Game, evaluator: Evaluator) -> None:
        """Trials come in runs of `TRIALS_A_WORLD` that have the same world and the same luck."""
        rule, varied, trial = self.rule, len(self._settings), self._trials % TRIALS_A_WORLD
        best = -math.inf
        for seat in range(self._seats):
            place = trial * self._seats + seat
            self._results[place] = evaluator.over_par(seat)
            best = max(best, signed(game, game.score(seat)))
            for index in range(varied):
                at = seat * rule.settings + self._settings[index]
                self._tried[place * varied + index] = NOT_CONSULTED
                if rule.consulted[at]:
                    self._tried[place * varied + index] = rule.levels[at]
        self._ends[trial] = rule.noted
        self._trials += 1
        self._best_scores += best
        rule.good_score = self._best_scores / float(self._trials)
        if trial == TRIALS_A_WORLD - 1:
            self._credit_levels()
            self._credit_cards()
        if self._trials % (TRIALS_A_WORLD * WORLDS_BETWEEN_WEIGHINGS) == 0:
            self._weigh()

    def settle(self) -> bool:
        """Give every seat the levels that did best. False if none did better than chance."""
        rule, has_learned = self.rule, False
        for index in range(len(self._settings)):
            best, most = 0, self._evidence(index, 0) + ENOUGH_EVIDENCE
            for level in range(1, self._levels[index]):
                if self._evidence(index, level) > most:
                    best, most, has_learned = level, self._evidence(index, level), True
            for seat in range(self._seats):
                rule.levels[seat * rule.settings + self._settings[index]] = best
        return has_learned

    def _credit_levels(self) -> None:
        """With how much better their seat did than in the world's other trials."""
        seats, varied, results = self._seats, len(self._settings), self._results
        for seat in range(seats):
            mean = 0.0
            for trial in range(TRIALS_A_WORLD):
                mean += results[trial * seats + seat] / float(TRIALS_A_WORLD)
            for trial in range(TRIALS_A_WORLD):
                place = trial * seats + seat
                results[place] = gain = results[place] - mean
                self._squares += gain * gain
                for index in range(varied):
                    level = self._tried[place * varied + index]
                    if level != NOT_CONSULTED:
                        self._gains[index * MOST_LEVELS + level] += gain
                        self._tries[index * MOST_LEVELS + level] += 1.0

    def _credit_cards(self) -> None:
        rule, trial = self.rule, 0
        for index in range(rule.noted):
            while index >= self._ends[trial]:
                trial += 1
            sort, seat = rule.chosen[index] >> SEAT_BITS, rule.chosen[index] & (1 << SEAT_BITS) - 1
            self._card_gains[sort] += self._results[trial * self._seats + seat]
            self._card_tries[sort] += 1.0
            rule.averages[sort] = self._card_gains[sort] / (self._card_tries[sort] + CARD_PRIOR)
        rule.noted = 0

    def _weigh(self) -> None:
        for index in range(len(self._settings)):
            levels, total, so_far = self._levels[index], 0.0, 0.0
            for level in range(levels):
                total += self._weight(index, level)
            for level in range(levels):
                so_far += self._weight(index, level)
                self._shares[index * MOST_LEVELS + level] = int(float(GRAINS) * so_far / total) + 1

    def _weight(self, index: int, level: int) -> float:
        evidence = min(max(self._evidence(index, level), -MOST_EVIDENCE), MOST_EVIDENCE)
        return math.exp(KEENNESS * evidence) * (WEIGHT_OF_CHANCE if level == 0 else 1.0)

    def _evidence(self, index: int, level: int) -> float:
        """In standard errors."""
        if not self._squares:
            return 0.0
        at, variance = (
            index * MOST_LEVELS + level,
            self._squares / float(self._trials * self._seats),
        )
        return self._gains[at] / math.sqrt((self._tries[at] + LEVEL_PRIOR) * variance)
