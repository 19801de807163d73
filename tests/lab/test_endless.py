"""A game that sometimes never ends is a result, and one that hardly ever ends is a fault."""

import shlex

import pyarrow.parquet as pq
import pytest
from helpers import FIXTURES
from lab_helpers import means

import deckwright
from deckwright import RulesError, lab

pytestmark = pytest.mark.usefixtures("in_process")

STUCK = FIXTURES / "lab" / "stuck.py"


def watched(finding):
    command = shlex.split(finding.points[-1].removeprefix("Watch: "))
    assert command[:2] == ["deckwright", "replay"]
    return deckwright.load_record(command[2])


@pytest.mark.parametrize("out", [None, "run"])
def test_a_playtest_leads_with_the_share_and_gives_the_figures_of_the_rest(out):
    report = lab.playtest(STUCK, bots="random", games=60, out=out)
    found, finding = report.data["metrics"], report.findings[0]
    assert found["endless"]["low"] < 1 / 13 < found["endless"]["high"]
    assert (finding.kind, finding.tone) == ("endless", "warning")
    assert "of games never end" in finding.headline
    assert watched(finding).to_move is not None
    assert means(found).items() >= {"steps": 4, "tie": 0, "score": 1.5}.items()
    assert found["steps"]["deals"] == round(60 * (1 - found["endless"]["mean"]))
    assert report.data["fair_share"] == 0.5
    assert "never end" in report.html()
    if out:
        rows = pq.read_table("run/games.parquet").to_pydict()
        assert [steps is None for steps in rows["steps"]] == [
            bool(each) for each in rows["endless"]
        ]


@pytest.mark.parametrize(
    "command",
    [
        lambda: lab.compare(STUCK, {"ranks": [0, 1]}, bots="random", games=30),
        lambda: lab.breakdown(STUCK, bots="random", games=30),
        lambda: lab.choices(STUCK, bots="random", games=60),
        lambda: lab.tournament(STUCK, games=20),
        lambda: lab.skill(STUCK, bots="random,greedy", games=20),
        lambda: lab.diagnose(STUCK, effort=0.001),
    ],
)
def test_every_command_leads_with_them(command):
    report = command()
    assert report.findings[0].kind == report.data["findings"][0]["kind"] == "endless"
    assert watched(report.findings[0]).to_move is not None
    assert "No flaw was found" not in str(report)


def test_tune_prefers_rules_under_which_every_game_ends():
    report = lab.tune(STUCK, {"steps": "..9"}, vary={"ranks": [0, 1]}, bots="random", games=10)
    assert report.data["changes"] == {"ranks": 0}


def test_a_game_that_never_ends_at_all_has_no_figures():
    with pytest.raises(RulesError, match="3 of 3 games were still going") as caught:
        lab.playtest(STUCK, bots="random", games=3, rules={"ranks": 13})
    assert deckwright.load_record(str(caught.value).rpartition("replay ")[2]).to_move is not None
