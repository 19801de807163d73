"""`trained:FILE` and `guided:FILE` in the lab's studies."""

import pytest
from distributed import LocalCluster
from helpers import FIXTURES, untrained_policy
from lab_helpers import HIGH_CARD, ON_LOOPBACK, kinds

import deckwright
from deckwright import SetupError, lab
from deckwright.lab.commands.study import Study

KUHN = FIXTURES / "kuhn.py"
TRAINED, GUIDED = "trained:a/my.policy", "guided:4:a/my.policy"


@pytest.fixture(scope="module")
def policies():
    return [untrained_policy(KUHN, {"ante": ante}).data for ante in (1, 0)]


@pytest.fixture(autouse=True)
def files(policies, tmp_path):
    """Two policies whose files have one name."""
    paths = [tmp_path / folder / "my.policy" for folder in "ab"]
    for path, data in zip(paths, policies, strict=True):
        path.parent.mkdir()
        path.write_bytes(data)
    return paths


def test_they_play_in_every_study(in_process, tmp_path):
    small = {"games": 8, "progress": False}
    report = lab.playtest(KUHN, bots=[TRAINED, GUIDED], out="run", **small)
    assert {f"win.{TRAINED}", f"win.{GUIDED}"} < report.data["metrics"].keys()
    assert ("quick-bots", "") not in kinds(report)
    assert deckwright.load_record(tmp_path / "run" / report.examples[0].file).to_move is None

    rivals = [TRAINED, "trained:b/my.policy", GUIDED]
    assert sorted(lab.tournament(KUHN, bots=rivals, **small).data["ranking"]) == sorted(rivals)
    ladder = lab.skill(KUHN, bots=rivals, against=TRAINED, **small).data["ladder"]
    assert [rung["bot"] for rung in ladder] == rivals
    for report in (
        lab.compare(KUHN, {"ante": [0, 1]}, bots=GUIDED, **small),
        lab.choices(KUHN, bots=GUIDED, moves="bet", **small),
        lab.breakdown(KUHN, bots=GUIDED, **small),
        lab.tune(KUHN, {"steps": (2, 3)}, vary={"ante": None}, bots=GUIDED, **small),
    ):
        assert GUIDED in str(report)


def test_a_run_does_not_go_on_with_a_changed_policy(in_process, files):
    settings = {"bots": "random,greedy", "against": TRAINED, "games": 8, "out": "run"}
    assert lab.skill(KUHN, **settings).data == lab.skill(KUHN, **settings).data
    files[0].write_bytes(files[1].read_bytes())
    told = str(lab.skill(KUHN, **settings))
    assert "set aside" in told
    assert "reused" not in told


def test_another_games_policy_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(SetupError, match=r"my\.policy"):
        lab.playtest(HIGH_CARD, bots=TRAINED, out="run")
    assert not (tmp_path / "run").exists()


def test_a_policy_travels_to_a_cluster(files, monkeypatch):
    settings = {"bots": [TRAINED, GUIDED], "games": 20, "progress": False}
    here, connect = lab.playtest(KUHN, workers=1, **settings), Study._start_workers

    def without_the_file(study):
        files[0].unlink()
        return connect(study)

    monkeypatch.setattr(Study, "_start_workers", without_the_file)
    with LocalCluster(n_workers=1, threads_per_worker=1, **ON_LOOPBACK) as dask:
        assert lab.playtest(KUHN, scheduler=dask.scheduler_address, **settings).data == here.data
