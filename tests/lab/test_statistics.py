"""The statistics agree with SciPy's, and are honest on a game whose true values are known."""

from itertools import permutations
from statistics import fmean

import numpy as np
import pytest
from lab_helpers import HIGH_CARD
from scipy import stats

from deckwright import lab
from deckwright.lab.statistics import Sums, difference, estimate, holm

pytestmark = pytest.mark.usefixtures("in_process")

# Under random play the two final cards are any two different ranks, all equally likely.
PAIRS = list(permutations(range(1, 14), 2))


def exact_wins(head_start):
    return fmean((np.sign(a + head_start - b) + 1) / 2 for a, b in PAIRS)


def covers(found, truth):
    return found["low"] <= truth <= found["high"]


def sums_of(*columns):
    sums = Sums(2 * len(columns))
    sums.add(np.array([line for column in columns for line in (column, np.ones(len(column)))]))
    return sums


def test_intervals_and_p_values_match_scipy():
    before, after = np.random.default_rng(1).normal(size=(2, 40))
    mean, change = estimate(sums_of(before), False), difference(sums_of(before, after), False)
    paired = stats.ttest_rel(after, before)
    assert (mean.low, mean.high) == pytest.approx(
        stats.ttest_1samp(before, 0).confidence_interval()
    )
    assert (change.low, change.high) == pytest.approx(paired.confidence_interval())
    assert change.p_value() == pytest.approx(paired.pvalue)


@pytest.mark.parametrize("hits", [0, 3, 500, 1000])
def test_a_rate_gets_wilsons_interval_even_if_nothing_happened(hits):
    found = estimate(sums_of(np.arange(1000) < hits), True)
    wilson = stats.binomtest(hits, 1000).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(wilson, abs=1e-4)


def test_two_rates_that_never_differed_are_not_called_exactly_equal():
    assert difference(sums_of(np.zeros(100), np.zeros(100)), True).high > 0.02


def test_holm_stops_at_the_first_test_that_fails():
    assert holm([0.04, 0.012, 0.016, 0.03]) == [False, True, True, False]


def test_intervals_cover_the_truth_and_a_variant_does_not_differ_from_itself():
    truths = {
        "win.seat0": 0.5,
        "score.seat1": 7,
        "margin": fmean(abs(a - b) for a, b in PAIRS),
        "uptake.swap": 0.5,
    }
    runs = [
        lab.compare(HIGH_CARD, {"head-start": [0, 0]}, bots="random", games=50, seed=seed).data
        for seed in range(400)
    ]
    for name, truth in truths.items():
        alone = fmean(covers(run["variants"][0]["metrics"][name], truth) for run in runs)
        paired = fmean(covers(run["differences"][0]["metrics"][name], 0) for run in runs)
        assert 0.92 <= alone <= 0.98, name
        assert 0.92 <= paired <= 0.99, name
    assert fmean(bool(run["differences"][0]["found"]) for run in runs) <= 0.08
    assert all(run["variants"][0]["metrics"] != run["variants"][1]["metrics"] for run in runs)


def test_games_that_share_a_deal_count_once(monkeypatch):
    # The search for flaws plays games of its own, which the figures leave out.
    monkeypatch.setattr("deckwright.lab.studies.playtest.warnings", lambda *_: [])
    runs = [
        lab.playtest(HIGH_CARD, games=80, rotate=True, seed=seed).data["metrics"]["score.seat0"]
        for seed in range(200)
    ]
    # Each game is played twice over. Taken as 80 games, these would cover only 83%.
    assert 0.91 <= fmean(covers(found, 7) for found in runs) <= 0.99


def test_an_effect_of_the_detectable_size_is_found_four_times_in_five():
    effect = exact_wins(3) - exact_wins(0)
    runs = [
        lab.compare(HIGH_CARD, {"head-start": [0, 3]}, bots="random", games=90, seed=seed).data
        for seed in range(100)
    ]
    changes = [run["differences"][0] for run in runs]
    detectable = fmean(change["detectable"]["win.seat0"] for change in changes)
    assert detectable == pytest.approx(effect, rel=0.05), "the planted effect has the stated size"
    assert fmean("win.seat0" in change["found"] for change in changes) >= 0.8
    assert fmean(covers(change["metrics"]["win.seat0"], effect) for change in changes) >= 0.91
