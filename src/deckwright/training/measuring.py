"""How well a policy plays, for the learning curve and for keeping the best."""

import time
from collections.abc import Callable

import numpy as np

from ..batch.self_play import SelfPlay
from ..bots.learned.policies import Even
from ..engine.players.policy_fitting import policy_of
from ..engine.players.policy_format import Stored
from ..gamefiles.faults import blaming
from .learners import Course

FEWEST_SHUFFLES = 20
MOST_SHUFFLES = 20_000
SECONDS = 0.25


def against_random(course: Course, stored: Stored, seed: int) -> tuple[float, float]:
    """The mean result, and its 95% margin."""
    policy = policy_of(stored, course.rulebook, course.rules)
    rivals = course.rulebook.own(Even)(course.blank())
    table = course.rulebook.own(SelfPlay)(course.blank, seed)
    return _mean(course, lambda number: table.contest(policy, rivals, number))


def is_clearly_worse(course: Course, latest: Stored, best: Stored, seed: int) -> bool:
    """Than the best, when each plays against the best on the same shuffles."""
    new, old = (policy_of(each, course.rulebook, course.rules) for each in (latest, best))
    table = course.rulebook.own(SelfPlay)(course.blank, seed)
    gain, margin = _mean(course, lambda n: table.contest(new, old, n) - table.contest(old, old, n))
    return gain + margin < 0


def _mean(course: Course, result: Callable[[int], float]) -> tuple[float, float]:
    results: list[float] = []
    until = time.monotonic() + SECONDS
    with blaming(course.source):
        while len(results) < (MOST_SHUFFLES if time.monotonic() < until else FEWEST_SHUFFLES):
            results.append(result(len(results)))
    return float(np.mean(results)), float(2 * np.std(results, ddof=1) / len(results) ** 0.5)
