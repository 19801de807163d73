"""How well a policy plays, for the learning curve and for keeping the best."""

import time
from collections.abc import Callable

import numpy as np

from ..bots.learned.contest import PolicyGames
from ..bots.learned.policies import RandomPolicy
from ..engine.players.policy_fitting import policy_of
from ..engine.players.policy_format import StoredPolicy
from ..gamefiles.faults import blaming
from .learners import TrainingSetup

FEWEST_SHUFFLES = 20
MOST_SHUFFLES = 20_000
SECONDS = 0.25


def against_random(setup: TrainingSetup, stored: StoredPolicy, seed: int) -> tuple[float, float]:
    """The mean result, and its 95% margin."""
    rulebook = setup.rulebook
    policy = policy_of(stored, rulebook, setup.rules)
    rivals = rulebook.own(RandomPolicy)(rulebook.blank(setup.rules))
    table = rulebook.own(PolicyGames)(lambda: rulebook.blank(setup.rules), seed)
    return _mean(setup, lambda number: table.contest(policy, rivals, number))


def is_clearly_worse(
    setup: TrainingSetup, latest: StoredPolicy, best: StoredPolicy, seed: int
) -> bool:
    """Than the best, when each plays against the best on the same shuffles."""
    rulebook = setup.rulebook
    new, old = (policy_of(each, rulebook, setup.rules) for each in (latest, best))
    table = rulebook.own(PolicyGames)(lambda: rulebook.blank(setup.rules), seed)
    gain, margin = _mean(setup, lambda n: table.contest(new, old, n) - table.contest(old, old, n))
    return gain + margin < 0


def _mean(setup: TrainingSetup, result: Callable[[int], float]) -> tuple[float, float]:
    results: list[float] = []
    until = time.monotonic() + SECONDS
    with blaming(setup.source):
        while len(results) < (MOST_SHUFFLES if time.monotonic() < until else FEWEST_SHUFFLES):
            results.append(result(len(results)))
    return float(np.mean(results)), float(2 * np.std(results, ddof=1) / len(results) ** 0.5)
