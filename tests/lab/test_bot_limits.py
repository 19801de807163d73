"""`diagnose` and `skill` say when their bots are the limit, and when they could not tell."""

import pytest
from helpers import FIXTURES, ROOT

import deckwright
from deckwright import lab

KUHN, LEDUC = FIXTURES / "kuhn.py", ROOT / "examples" / "leduc.py"
PRIZES, SIGNALS = FIXTURES / "planted.py", FIXTURES / "signals.py"

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.delenv("DECKWRIGHT_COMPILE")


def statuses(report):
    return {check["kind"]: check["status"] for check in report.data["checked"]}


def limits(report):
    return {limit["kind"]: limit for limit in report.data["limits"]}


def test_kuhn_rewards_bluffing_and_a_saved_run_trains_only_once(compiled, tmp_path, played):
    settings = {"only": "bluffing", "effort": 0.1, "out": "run", "progress": False}
    report = lab.diagnose(KUHN, **settings)
    [bluffing] = report.data["limits"]
    assert report.data["findings"] == []
    assert all("The game rewards bluffing" in text for text in (str(report), report.html()))
    assert 0 < bluffing["size"]["low"] < bluffing["size"]["high"] < 0.3
    watch = bluffing["watch"]
    assert watch["record"]["moves"][watch["step"] :] == ["bet", "pass"]
    assert deckwright.load_record(tmp_path / "run" / watch["file"]).to_move is None

    played.clear()
    assert (lab.diagnose(KUHN, **settings).data, played) == (report.data, [])


def test_with_no_training_neither_study_claims_to_know():
    diagnosis = lab.diagnose(KUHN, only="weak-bots,bluffing", effort=0.001, progress=False)
    assert statuses(diagnosis) == {"weak-bots": "unsettled", "bluffing": "unsettled"}
    ladder = lab.skill(KUHN, bots="random,greedy", games=20, progress=False)
    for report in (diagnosis, ladder):
        assert limits(report) == {}
        assert "ran interpreted" in report.remarks[-1].detail


@pytest.mark.usefixtures("compiled")
class TestManyTrainings:
    @pytest.mark.parametrize(("game", "rules"), [(LEDUC, {}), (KUHN, {"by-number": True})])
    def test_a_betting_game_rewards_bluffing(self, game, rules):
        report = lab.diagnose(game, rules=rules, only="bluffing", progress=False)
        assert statuses(report) == {"bluffing": "found"}

    @pytest.mark.parametrize(
        ("game", "rules"),
        [
            pytest.param(KUHN, {"open": True}, id="nothing is hidden"),
            pytest.param(KUHN, {"ante": 0}, id="there is nothing to steal"),
            pytest.param(PRIZES, {"game": "blind"}, id="the choice is pure luck"),
        ],
    )
    def test_another_game_does_not(self, game, rules):
        report = lab.diagnose(game, rules=rules, only="bluffing", effort=0.25, progress=False)
        assert statuses(report) == {"bluffing": "not-found"}

    def test_a_table_that_knows_too_little_settles_nothing(self):
        settings = {"rules": {"game": "guess"}, "effort": 0.03, "progress": False}
        report = lab.diagnose(PRIZES, only="weak-bots", **settings)
        assert statuses(report) == {"weak-bots": "unsettled"}
        assert "too short to give a bot" in str(report)

    def test_a_ladder_of_weak_bots_is_called_the_limit(self, tmp_path):
        timid = "class Timid(kit.Strategy[Kuhn]):\n"
        timid += (
            "    def choose(self, game: Kuhn, offered: kit.Offers, rng: kit.Rng) -> kit.Move:\n"
        )
        timid += "        return offered.nth(0)\n"
        (game := tmp_path / "kuhn.py").write_text(f"{KUHN.read_text()}\n\n{timid}")
        found = limits(lab.skill(game, bots="random,timid", against="timid", progress=False))
        assert list(found) == ["weak-bots", "bluffing"]
        assert found["weak-bots"]["size"]["low"] > 0

    def test_a_flaw_that_only_the_search_shows_is_withdrawn(self):
        settings = {"effort": 0.1, "progress": False}
        alone = lab.diagnose(SIGNALS, only="luck", **settings)
        assert statuses(alone) == {"luck": "found"}
        assert "No bot was trained" in str(alone)
        report = lab.diagnose(SIGNALS, only="luck,weak-bots", **settings)
        assert statuses(report) == {"weak-bots": "found", "luck": "disputed"}
        assert report.findings == []
        assert "The bots disagree" in str(report)
