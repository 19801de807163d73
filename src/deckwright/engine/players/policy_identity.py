"""Whether a policy was trained for this game, and for the goal that it has now.

Names cannot tell: a misère edit may change one sign in `score`. So a policy's file keeps the
results of some random games, which are played again under the rules in hand.
"""

import hashlib
import statistics
from collections.abc import Iterator
from contextlib import suppress

from ...bots.learned.contest import PolicyGames
from ...bots.learned.policies import Policy, RandomPolicy
from ...bots.learned.reward import result_of
from ...gamefiles.faults import blaming, finite
from ...gamefiles.rulebook import Rulebook
from ...kit.options import Rules
from .policy_format import Goal, Header, SampleGame

MOST_SAMPLES, FEWEST_SAMPLES = 40, 8
ENOUGH_SAMPLE_STEPS = 5_000
# Results that go together less than this, in games that were played alike, are opposites.
LEAST_CORRELATION = -0.1
# A trial against random players ends at so many standard errors either way, or so many steps.
CLEARLY = 3.0
FEWEST_SHUFFLES, MOST_SHUFFLES = 12, 400
ENOUGH_TRIAL_STEPS = 5_000

GOALS = {
    "highest": "the highest score wins",
    "lowest": "the lowest score wins",
    "together": "the players win together",
}


def goal_of(rulebook: Rulebook) -> Goal:
    about = rulebook.about
    return "lowest" if about.lowest_wins else "together" if about.cooperative else "highest"


def sample_games(rulebook: Rulebook, rules: Rules) -> tuple[SampleGame, ...]:
    table = rulebook.own(PolicyGames)(lambda: rulebook.blank(rules), 0)
    game, chance = table.game, rulebook.own(RandomPolicy)(table.game)
    samples: list[SampleGame] = []
    steps = 0
    with blaming(rulebook.source):
        while len(samples) < (MOST_SAMPLES if steps < ENOUGH_SAMPLE_STEPS else FEWEST_SAMPLES):
            table.play_out(len(samples), chance, 0, chance)
            steps += table.steps
            ending = [
                table.memory.recent,
                table.steps,
                *sorted(z.held for z in game.kit.zones if z.held),
            ]
            results = [rulebook.own(result_of)(game, seat) for seat in range(game.seats)]
            samples.append(
                SampleGame(
                    ending=hashlib.sha256(repr(ending).encode()).hexdigest()[:12],
                    # Adding 0 turns -0.0 into 0.0, so the file is the same compiled or not.
                    results=tuple(finite("score", "one", result) + 0.0 for result in results),
                )
            )
    return tuple(samples)


def objections(header: Header, policy: Policy, rulebook: Rulebook, rules: Rules) -> Iterator[str]:
    """For a policy that has the game's seats, zones and moves."""
    samples = sample_games(rulebook, rules) if header.samples else ()
    is_unchanged = bool(samples) and samples == header.samples
    correlation = _correlation(header.samples, samples)
    if is_unchanged and correlation is not None:
        return
    if header.game != rulebook.about.title:
        yield (
            f"this game is {rulebook.about.title} (an edit of the same game keeps "
            f"the title {header.game!r} in its About)"
        )
    if correlation is not None and correlation < LEAST_CORRELATION:
        yield "the goal is now the opposite, since games that it would have won are lost"
    if correlation is None and header.goal not in (None, goal_of(rulebook)):
        yield f"it learnt that {GOALS[str(header.goal)]}, and here {GOALS[goal_of(rulebook)]}"
    if not is_unchanged and _beat_random(header) and _loses_to_random(policy, rulebook, rules):
        yield "it does clearly worse here than random play, so it has learnt another goal"


def _correlation(then: tuple[SampleGame, ...], now: tuple[SampleGame, ...]) -> float | None:
    """Between the results of the games that ended alike. None if those cannot tell."""
    alike = [
        (old.results, new.results)
        for old, new in zip(then, now, strict=False)
        if old.ending == new.ending and len(old.results) == len(new.results)
    ]
    if len(alike) >= FEWEST_SAMPLES:
        # It fails where all the results are the same.
        with suppress(statistics.StatisticsError):
            return statistics.correlation(
                [result for old, _ in alike for result in old],
                [result for _, new in alike for result in new],
            )
    return None


def _beat_random(header: Header) -> bool:
    """A policy that has learnt nothing may lose to random play under its own rules too."""
    curve = header.curve
    return any(point.result - point.margin > curve[0].result + curve[0].margin for point in curve)


def _loses_to_random(policy: Policy, rulebook: Rulebook, rules: Rules) -> bool:
    table = rulebook.own(PolicyGames)(lambda: rulebook.blank(rules), 0)
    chance = rulebook.own(RandomPolicy)(table.game)
    gains: list[float] = []
    steps = 0
    with blaming(rulebook.source):
        for number in range(MOST_SHUFFLES):
            gain = table.contest(policy, chance, number) - table.contest(chance, chance, number)
            gains.append(finite("score", "one", gain))
            steps += table.steps
            if len(gains) >= FEWEST_SHUFFLES:
                mean, error = statistics.fmean(gains), statistics.stdev(gains) / len(gains) ** 0.5
                if abs(mean) > CLEARLY * error:
                    return mean < 0
                if steps >= ENOUGH_TRIAL_STEPS:
                    break
    return False
