"""The statistics agree with SciPy's, and are honest on a game whose true values are known."""

from itertools import permutations
from statistics import fmean

import numpy as np
import pytest
from lab_helpers import HIGH_CARD, edited
from scipy import stats

from deckwright import lab
from deckwright.lab.questions.question import LOOKS
from deckwright.lab.statistics import (
    ALPHA,
    Status,
    Sums,
    Threshold,
    difference,
    estimate,
    holm,
    mean_of,
    risk_of_one_look,
    surely_not_zero,
)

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


@pytest.mark.slow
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


@pytest.mark.slow
def test_games_that_share_a_deal_count_once(monkeypatch):
    # The search for flaws plays games of its own, which the figures leave out.
    monkeypatch.setattr("deckwright.lab.commands.playtest.early_warnings", lambda *_: [])
    monkeypatch.setattr("deckwright.lab.commands.playtest.WORK_TO_CONFIRM", 0)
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


def test_a_count_that_never_came_up_is_not_ruled_out():
    data = lab.compare(HIGH_CARD, {"head-start": [0, 1]}, bots="greedy", games=100).data
    never, change = (data[key][0]["metrics"]["moves.swap"] for key in ("variants", "differences"))
    assert (never["mean"], never["low"], change["mean"]) == (0, 0, 0)
    assert 0.03 < never["high"] < 0.05
    assert change["low"] < -0.02 < 0.02 < change["high"]


@pytest.mark.parametrize("expected", [0.5, 2, 5, 20])
def test_the_range_of_a_rare_count_covers_the_truth(expected):
    rng, truth = np.random.default_rng(1), expected / 200
    found = [estimate(sums_of(rng.poisson(truth, 200)), False) for _ in range(1_000)]
    assert fmean(each.low <= truth <= each.high for each in found) >= 0.9
    assert min(each.low for each in found) >= 0


@pytest.mark.parametrize("applies", [0.01, 0.05, 0.2])
@pytest.mark.parametrize("kind", ["even rate", "rare rate", "skewed amount"])
def test_a_measure_that_seldom_applies_in_one_variant_is_not_found_to_differ(applies, kind):
    rng, deals, false = np.random.default_rng(2), 200, 0
    for _ in range(500):
        before, after = {
            "even rate": lambda: rng.random((2, deals)) < 0.5,
            "rare rate": lambda: rng.random((2, deals)) < 0.05,
            "skewed amount": lambda: rng.exponential(size=(2, deals)) ** 2,
        }[kind]()
        seldom = rng.random(deals) < applies
        sums = Sums.of(before, np.ones(deals), after * seldom, seldom)
        change = difference(sums, rate=kind != "skewed amount")
        false += bool(change and surely_not_zero({"measure": change}))
    assert false <= 500 * ALPHA


def test_a_comparison_says_when_a_measure_applied_too_seldom(tmp_path):
    """It is a half either way, and with a head start it applies only when an ace is on top."""
    measure = (
        "    def measure(self):\n"
        "        if self.head_start and rank_number(self.deck.top) > 1:\n"
        "            return {}\n"
        "        return {'odd': rank_number(self.deck.bottom) % 2}\n\n"
    )
    game = edited(
        HIGH_CARD,
        tmp_path,
        ("    Move,", "    Metric,\n    Move,"),
        ("KEEP = ", "ODD = Metric('odd', 'An odd card', rate=True)\nKEEP = "),
        ("    def score(", measure + "    def score("),
    )
    vary = {"head-start": [0, 1]}
    reports = [lab.compare(game, vary, bots="random", games=40, seed=seed) for seed in range(20)]
    assert not any("odd" in report.data["differences"][0]["found"] for report in reports)
    assert "too few to tell" in str(reports[0])


def test_a_run_that_is_looked_at_again_and_again_seldom_shows_a_false_difference():
    """Thirty looks at twenty measures, as the studio takes while its games come in."""
    rng, runs, marked = np.random.default_rng(3), 200, {"once": 0, "ever": 0}
    for _ in range(runs):
        sums, seen = [Sums(4) for _ in range(20)], set()
        for deals in [2, 20, *[40] * 28]:
            for each in sums:
                before, after = rng.normal(size=(2, deals))
                each.add(np.array([before, np.ones(deals), after, np.ones(deals)]))
            changes = {at: difference(each, False) for at, each in enumerate(sums)}
            risks = {"once": ALPHA, "ever": risk_of_one_look(ALPHA, sums[0].deals)}
            seen |= {name for name, risk in risks.items() if surely_not_zero(changes, risk)}
        marked = {name: count + (name in seen) for name, count in marked.items()}
    assert marked["ever"] <= ALPHA * runs
    assert marked["once"] > 3 * ALPHA * runs, "without that allowance, the test would fail"


def test_a_question_that_is_asked_with_more_and_more_deals_seldom_finds_a_harmless_size():
    rng, threshold, found = np.random.default_rng(1), Threshold(0.06, 0.15), 0
    for _ in range(400):
        values = rng.normal(threshold.harmless, 1, LOOKS[-1])
        looks = (threshold.judge(mean_of(values[:n], None, 1), 1, 0.05 / len(LOOKS)) for n in LOOKS)
        found += next((s for s in looks if s != Status.UNSETTLED), None) == Status.FOUND
    assert found <= 400 // 20


def test_games_that_all_agree_prove_little_if_they_are_few():
    free = Threshold(0.1, 0.04)
    assert free.judge(mean_of(np.zeros(40), None, 1), 1, 0.01) == Status.UNSETTLED
    assert free.judge(mean_of(np.zeros(150), None, 1), 1, 0.01) == Status.FOUND
