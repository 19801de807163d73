"""`diagnose` as a study: its report, its folder, its input and its faults."""

import json
import shlex
import sys

import pytest
from distributed import LocalCluster
from helpers import FIXTURES, run_command
from lab_helpers import ON_LOOPBACK

import deckwright
from deckwright import RulesError, SetupError, lab

STAKES = FIXTURES / "planted_money.py"
RAKE = {"rules": {"game": "rake"}, "only": "seat-edge", "effort": 0.0005, "progress": False}


def variant(folder, *edits):
    text = STAKES.read_text(encoding="utf-8")
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    (folder / "variant.py").write_text(text, encoding="utf-8")
    return folder / "variant.py"


@pytest.fixture
def steep(tmp_path):
    """An edge so large that a few games show it."""
    return variant(tmp_path, ("self.balance = 1 if", "self.balance = 9 if"))


def test_the_command_prints_findings_that_its_own_repeat_command_gives_again(steep, tmp_path):
    flags = ["--rule", "game=rake", "--only", "seat-edge", "--effort", "0.0005"]
    data = json.loads(run_command("diagnose", str(steep), *flags, "--json", cwd=tmp_path).stdout)
    [finding] = data["findings"]
    assert (finding["kind"], finding["move"]) == ("seat-edge", None)
    assert finding["headline"].startswith("Seat 1 has an edge")
    assert finding["size"]["low"] < 9 < finding["size"]["high"]
    assert not (tmp_path / "deckwright-runs").exists()

    told = run_command(*shlex.split(data["command"])[1:], "--out", "run", cwd=tmp_path).stdout
    assert "Try next:" in told
    assert json.loads((tmp_path / "run" / "results.json").read_text()) == data
    assert "What was looked for" in (tmp_path / "run" / "report.html").read_text("utf-8")
    assert run_command("replay", f"run/{finding['watch']['file']}", cwd=tmp_path).returncode == 0


def test_a_stopped_run_plays_only_what_is_missing(steep, tmp_path, in_process, played):
    whole = lab.diagnose(steep, out="run", **RAKE)
    saved = sorted((tmp_path / "run" / "chunks").iterdir(), key=lambda path: path.stat().st_mtime)
    for path in saved[-3:]:
        path.unlink()
    played.clear()
    assert lab.diagnose(steep, out="run", **RAKE).data == whole.data
    assert len(played) == 3


def test_a_cluster_gives_the_same_report(steep):
    with LocalCluster(n_workers=1, threads_per_worker=1, **ON_LOOPBACK) as dask:
        shared = lab.diagnose(steep, scheduler=dask.scheduler_address, **RAKE)
    assert shared.findings
    assert shared.data == lab.diagnose(steep, workers=2, **RAKE).data


def test_too_little_effort_settles_nothing_and_says_so(in_process):
    report = lab.diagnose("twenty-below", effort=0.0001, progress=False)
    assert report.findings == []
    assert {check["status"] for check in report.data["checked"]} == {"unsettled"}
    assert "could not be settled" in str(report)
    assert "No flaw was found" not in str(report)


def test_a_slow_game_gets_less_effort_and_keeps_it_when_resumed(in_process, played, monkeypatch):
    monkeypatch.setattr(sys.modules[lab.diagnose.__module__], "MOST_SECONDS", 0)
    settings = {"only": "seat-edge", "out": "run", "progress": False}
    first = lab.diagnose(STAKES, **settings).data
    assert first["effort"] == 0.00012
    played.clear()
    assert (lab.diagnose(STAKES, **settings).data, played) == (first, [])


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"only": "dead-moves"}, "dead-move"),
        *(({"effort": bad}, "effort is a number") for bad in (0, -1, 1e9, float("nan"), "much")),
    ],
)
def test_bad_input_is_refused(given, error):
    with pytest.raises(SetupError, match=error):
        lab.diagnose(STAKES, **given)


def test_a_fault_that_only_a_diagnosis_meets_names_its_line(tmp_path, in_process):
    strategy = (
        "class Broken(kit.Strategy[Stakes]):\n    def choose(self, *_):\n        return 1 // 0\n"
    )
    game = variant(tmp_path)
    game.write_text(game.read_text("utf-8") + strategy, "utf-8")
    line = len(game.read_text("utf-8").splitlines())
    with pytest.raises(RulesError, match=f"line {line}: ZeroDivisionError") as caught:
        lab.diagnose(game, effort=0.0001, progress=False)
    record = str(caught.value).rpartition("replay ")[2]
    assert deckwright.load_record(record).to_move == 0


def test_a_habit_that_would_never_end_gives_way(tmp_path, in_process):
    stall = (
        "        hand.show()\n",
        "        if verb is INSURE:\n            return\n        hand.show()\n",
    )
    game, rules = variant(tmp_path, stall), {"game": "insurance"}
    report = lab.diagnose(game, rules=rules, only="luck", effort=0.0003, progress=False)
    assert [check["kind"] for check in report.data["checked"]] == ["luck"]
