"""Findings in words that a designer can act on."""

import re

import numpy as np
import pytest
from lab_helpers import HIGH_CARD

from deckwright import lab
from deckwright.lab.figures.bot_titles import bot_title
from deckwright.lab.reports.words import gain_in, gains_or_loses
from deckwright.lab.statistics import mean_of

pytestmark = pytest.mark.usefixtures("in_process")

THREE_SEATS = """
from deckwright import kit

ABOUT = kit.About("Shares")
LAPS = kit.Number("laps", "How many laps?", default=2, low=1, high=3)
RUN = kit.Metric("run", "Laps run")


class Shares(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.shown = self.zone("shown", kit.EVERYONE)
        self.laps = LAPS.of(rules)
        self.run = 0

    def set_up(self):
        self.deck.draw(to=self.shown)

    @kit.move("lap", help="Run a lap")
    def lap(self):
        self.run += 1
        if self.run == self.laps:
            self.end()

    def score(self, seat):
        return int((kit.rank_number(self.shown.cards) - 1) // 5 == seat)

    def measure(self):
        return {"run": self.run}
"""


@pytest.fixture
def shares(tmp_path):
    """Its seats win 5, 5 and 3 games in 13, and its own measure moves just as its length does."""
    (tmp_path / "shares.py").write_text(THREE_SEATS)
    return tmp_path / "shares.py"


def test_the_news_is_the_seat_that_is_furthest_from_fair(shares):
    finding = lab.playtest(shares, bots="random", games=1500, progress=False).findings[0]
    assert finding.headline == "With random bots, seat 3 is handicapped."
    assert finding.detail.startswith("Seat 3 wins 2")


@pytest.mark.parametrize("laps", [[1, 2], [1, 2, 3]])
def test_a_games_own_measure_leads_its_twin_and_the_usual_rule_is_the_baseline(shares, laps):
    report = lab.compare(shares, {"laps": laps}, bots="random", games=30, progress=False)
    assert [variant["rules"]["laps"] for variant in report.data["variants"]] == laps
    assert (report.data["baseline"], report.data["differences"][0]["label"]) == ("laps=2", "laps=1")
    assert report.findings[0].headline.startswith("Laps run: down from 2 to 1 with “laps=1”")
    assert report.charts[0].title == "Laps run"
    assert "plays differently" not in str(report)


def test_without_the_usual_rule_the_first_is_the_baseline(shares):
    report = lab.compare(shares, {"laps": [3, 1]}, bots="random", games=2, progress=False)
    assert "Differences are from “laps=3”" in report.basis


@pytest.mark.parametrize(
    ("values", "in_points", "said"),
    [
        ([-0.11, 0.09] * 50, False, "gains at most 1 win in 100"),
        ([-0.2, 0.0] * 50, False, "loses 10 wins in 100 (8 to 12)"),
        ([1.0, 3.0] * 50, True, "gains 2.0 points (1.8 to 2.2)"),
        ([0.0] * 100, True, "gains nothing"),
    ],
)
def test_a_gain_is_never_negative(values, in_points, said):
    change = mean_of(np.array(values))
    assert gains_or_loses(change, in_points) == said
    assert "−" not in gain_in(change, in_points) + gain_in(change.negated(), in_points)


@pytest.mark.parametrize(
    ("command", "given"),
    [
        (lab.playtest, {"bots": "search:2"}),
        (lab.playtest, {"bots": "search:2,search:3"}),
        (lab.compare, {"bots": "search:2,greedy", "vary": {"head-start": [0, 9]}}),
        (lab.breakdown, {"bots": "search:2"}),
        (lab.choices, {"bots": "search:2"}),
        (lab.skill, {"bots": "random,search:2,search:9"}),
        (lab.tournament, {"bots": "random,search:2"}),
    ],
)
def test_a_summary_has_plain_headlines_and_says_what_it_left_out(command, given):
    report = command(HIGH_CARD, games=62, rules={"swap-cost": 1}, progress=False, **given)
    assert not [each for each in report.told if re.search("search:[0-9]", each.headline)]
    assert not re.search("(gains|costs) −", " ".join(str(report).split()))
    assert "Not looked at here:" in str(report)
    assert f"“deckwright diagnose {HIGH_CARD} --rule swap-cost=1”" in "".join(report.omitted.points)
    left_out = report.data["not_looked_at"]
    assert [f"“{e['command']}” looks at {e['what']}." for e in left_out] == report.omitted.points


def test_a_diagnosis_of_some_kinds_names_the_rest():
    report = lab.diagnose(HIGH_CARD, only="luck", effort=0.0001, progress=False)
    assert re.search("--only decisive-move,.*” looks at a move that", report.omitted.points[0])
    assert "luck" not in report.omitted.points[0].partition("--only")[2]


def test_two_searches_are_told_apart():
    among = ["search:20", "search:2000", "guided:50:a.policy"]
    assert [bot_title(each, among) for each in among] == [
        "search (20 simulations)",
        "search (2,000 simulations)",
        "guided:a.policy",
    ]
