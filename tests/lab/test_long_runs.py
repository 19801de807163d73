"""Any workers, any interruption, the same result. Real processes and a real cluster."""

import contextlib
import json
import os
import shutil
import signal
import socket
import threading
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster
from helpers import FIXTURES
from lab_helpers import HIGH_CARD, ON_LOOPBACK, contents, edited, start_command, wait_for

from deckwright import DeckwrightError, SetupError, lab
from deckwright.lab.commands.study import Inside
from deckwright.lab.experiments import cluster, simulator

VARY = {"head-start": [0, 1]}
JOB = {"bots": "random", "games": 2_000}
WORDS = ["compare", HIGH_CARD, "--vary", "head-start=0,1", "--bots", "random", "--games", 2_000]
_expected = []


@pytest.fixture
def expected():
    if not _expected:
        _expected.append(figures(lab.compare(HIGH_CARD, VARY, workers=1, **JOB).data))
    return _expected[0]


def figures(data):
    return data["variants"], data["differences"]


def chunks_in(folder):
    return list(folder.glob("chunks/*.parquet"))


def after_some_chunks(monkeypatch, act):
    """Has `act` called once, in mid-run. Returns a list that is then no longer empty."""
    play, begun, acted, lock = simulator.call_through_deaths, [], [], threading.Lock()

    def playing(workers, work, chunk):
        rows = play(workers, work, chunk)
        with lock:
            begun.append(chunk)
            if len(begun) == 6:
                acted.append(act())
        return rows

    monkeypatch.setattr(simulator, "call_through_deaths", playing)
    return acted


def game_processes(parent=None):
    def is_worker(process):
        try:
            return "jobs.worker" in " ".join(process.cmdline())
        except psutil.Error:
            return False

    return list(filter(is_worker, psutil.Process(parent).children()))


def test_two_workers_agree_with_one_though_both_are_killed(expected, monkeypatch):
    killed = after_some_chunks(monkeypatch, lambda: [each.kill() for each in game_processes()])
    assert figures(lab.compare(HIGH_CARD, VARY, workers=2, **JOB).data) == expected
    assert len(killed[0]) == 2
    assert not game_processes()


def test_versions_and_breakdowns_agree_on_a_cluster(tmp_path):
    new = edited(HIGH_CARD, tmp_path, ("default=0, low=0", "default=2, low=0"))
    small = {"bots": "random", "games": 40}
    with LocalCluster(n_workers=1, threads_per_worker=1, **ON_LOOPBACK) as dask:
        for study, games in ((lab.compare, [HIGH_CARD, new]), (lab.breakdown, [new])):
            there = study(*games, scheduler=dask.scheduler_address, **small)
            assert there.data == study(*games, workers=1, **small).data


def test_a_dask_cluster_agrees_without_the_file_and_though_a_worker_is_killed(
    expected, monkeypatch, tmp_path
):
    game = shutil.copy(HIGH_CARD, tmp_path / "only_here.py")
    with LocalCluster(n_workers=2, threads_per_worker=1, **ON_LOOPBACK) as dask:
        address, victim = dask.scheduler_address, next(iter(dask.workers.values())).pid
        whole = lab.compare(game, VARY, scheduler=address, **JOB)
        killed = after_some_chunks(
            monkeypatch, lambda: (game.unlink(), os.kill(victim, signal.SIGKILL))
        )
        wounded = lab.compare(game, VARY, scheduler=address, **JOB)
    assert killed
    assert figures(whole.data) == figures(wounded.data) == expected


def test_a_dask_run_stops_once_it_has_lost_every_worker(expected, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(cluster, "WAIT_FOR_WORKERS_SECONDS", 0.5)
    monkeypatch.setattr(cluster, "SECONDS_BETWEEN_CHECKS", 0.1)
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, **ON_LOOPBACK) as dask,
        monkeypatch.context() as patch,
    ):
        after_some_chunks(patch, lambda: dask.scale(0))
        with pytest.raises(DeckwrightError, match="lost all its workers; start some"):
            lab.compare(HIGH_CARD, VARY, scheduler=dask.scheduler_address, out="run", **JOB)
    assert "waiting 0.5 seconds for another" in capsys.readouterr().err
    saved = contents(tmp_path / "run" / "chunks")
    assert len(saved) >= 6
    assert figures(lab.compare(HIGH_CARD, VARY, out="run", workers=1, **JOB).data) == expected
    assert contents(tmp_path / "run" / "chunks").items() > saved.items()


def test_an_unreachable_scheduler_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(SetupError, match="no Dask scheduler answers"):
            lab.playtest(HIGH_CARD, scheduler=address, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_run_goes_on_after_ctrl_c_and_after_a_kill(expected, tmp_path, request):
    out = tmp_path / "run"
    for ending, status in [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]:
        wanted = len(chunks_in(out)) + 2
        with start_command(*WORDS, "--workers", 1, "--out", out) as command:
            wait_for(lambda wanted=wanted: len(chunks_in(out)) >= wanted)
            # With its worker held still, the run cannot finish before the signal lands.
            (worker,) = game_processes(command.pid)
            worker.suspend()
            with pytest.raises(SetupError, match="in use by a run that is still going"):
                lab.compare(HIGH_CARD, VARY, out=out, **JOB)
            command.send_signal(ending)
            assert command.wait() == status
            if ending == signal.SIGINT:
                assert not worker.is_running()
                assert "run the same command to go on" in command.stderr.read()
            else:
                with contextlib.suppress(psutil.NoSuchProcess):
                    worker.resume()
            assert "Traceback" not in command.stderr.read()
    damaged, *saved = chunks_in(out)
    damaged.write_bytes(damaged.read_bytes()[:200])
    written = [path.stat().st_mtime_ns for path in saved]
    request.getfixturevalue("in_process")
    assert figures(lab.compare(HIGH_CARD, VARY, out=out, **JOB).data) == expected
    assert [path.stat().st_mtime_ns for path in saved] == written


@pytest.mark.usefixtures("in_process")
class TestFolders:
    @pytest.fixture
    def stored(self, tmp_path):
        """A version 1 folder of `playtest twenty-below --bots random --games 4`, unfinished."""
        return shutil.copytree(FIXTURES / "lab" / "run-version-1", tmp_path / "run")

    def go_on(self, folder, **changes):
        return lab.playtest("twenty-below", **{"bots": "random", "games": 4} | changes, out=folder)

    def test_a_version_1_run_goes_on_from_its_saved_games(self, stored):
        before = contents(stored / "chunks")
        report = self.go_on(stored)
        assert contents(stored / "chunks") == before
        assert "begun with another version" in report.method[-1]

    @pytest.mark.parametrize("changes", [{"seed": 2}, {"games": 6}, {"rules": {"captures": "one"}}])
    def test_another_runs_folder_is_left_alone(self, stored, changes):
        before = contents(stored)
        with pytest.raises(SetupError, match=r"holds another run, of .*--games 4"):
            self.go_on(stored, **changes)
        assert contents(stored) == before

    def test_a_newer_folder_is_refused(self, stored):
        (stored / "run.json").write_text(json.dumps({"format": "deckwright-run", "version": 3}))
        with pytest.raises(SetupError, match="newer Deckwright"):
            self.go_on(stored)

    def test_a_folder_of_other_files_and_a_file_are_refused(self, tmp_path):
        (tmp_path / "report.html").write_text("mine")
        with pytest.raises(SetupError, match="already holds other files"):
            self.go_on(tmp_path)
        with pytest.raises(SetupError, match="as a folder"):
            self.go_on(tmp_path / "report.html")
        assert contents(tmp_path) == {tmp_path / "report.html": b"mine"}

    def test_an_edited_game_is_played_afresh(self, tmp_path):
        game = shutil.copy(HIGH_CARD, tmp_path / "mine.py")
        first = lab.playtest(game, games=4, out="run").data["metrics"]["score"]["mean"]
        before = contents(tmp_path / "run" / "chunks").values()
        game.write_text(game.read_text().replace("+ self.extra[seat]", "+ 50"))
        report = lab.playtest(game, games=4, out="run")
        assert report.data["metrics"]["score"]["mean"] == first + 50
        assert "set aside" in str(report)
        assert [*contents(tmp_path / "run" / "earlier-1" / "chunks").values()] == [*before]

    @pytest.mark.parametrize("name", ['"bonus.txt"', '"txt.sunob"[::-1]'])
    @pytest.mark.parametrize("out", ["run", Inside(Path("runs"))])
    def test_an_edited_data_file_gives_new_figures(self, tmp_path, name, out, played):
        """The second name is known only once a game has been scored."""
        read = f"+ int(Path(__file__).with_name({name}).read_text())"
        imports = "from deckwright.kit", "from pathlib import Path\nfrom deckwright.kit"
        game, scores = edited(HIGH_CARD, tmp_path, imports, ("+ self.extra[seat]", read)), []
        for bonus in ("0", "50", "50"):
            (tmp_path / "bonus.txt").write_text(bonus)
            played.clear()
            report = lab.playtest(game, games=4, out=out)
            scores.append(report.data["metrics"]["score"]["mean"])
            assert ("were reused" in str(report)) == (not played)
        assert [score - scores[0] for score in scores] == [0, 50, 50]
        assert not played

    def test_it_says_when_only_some_games_are_reused(self, tmp_path):
        assert "reused" not in str(lab.playtest(HIGH_CARD, games=400, out="run"))
        chunks_in(tmp_path / "run")[0].unlink()
        report = lab.playtest(HIGH_CARD, games=400, out="run")
        assert all("Some of these games were saved" in t for t in (str(report), report.html()))
