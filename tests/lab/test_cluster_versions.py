"""A Dask worker plays the version that it is sent, or refuses, whenever it joined."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import numpy as np
import pytest
from versioned import bot_file, game_file, mean_score, run_of

from deckwright.gamefiles.sources import PACKAGE
from deckwright.gamefiles.watching import call_on_same_files
from deckwright.kit.errors import SetupError
from deckwright.lab.experiments.cluster import Cluster

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def scheduler():
    with distributed.LocalCluster(
        n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        yield cluster


@contextmanager
def worker(scheduler, folder, first_on_path=None):
    """With a cache and a working folder of its own."""
    folder.mkdir()
    paths = [str(first_on_path), *sys.path] if first_on_path else sys.path
    environment = {"PYTHONPATH": os.pathsep.join(paths), "DECKWRIGHT_CACHE": str(folder)}
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
    command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
    with subprocess.Popen(command, cwd=folder, env=os.environ | environment) as process:
        try:
            yield
        finally:
            process.terminate()


def test_a_worker_plays_new_weights_and_files_that_it_does_not_have(scheduler, tmp_path):
    game = game_file(tmp_path / "home", 'helper.BONUS + int((HERE / "bonus.txt").read_text())')
    bot = bot_file(game.parent, "choose")
    (game.parent / "helper.py").write_text("BONUS = 100")
    (game.parent / "bonus.txt").write_text("10")
    with (
        worker(scheduler, tmp_path / "w"),
        closing(Cluster(scheduler.scheduler_address)) as cluster,
    ):
        for weight in (1, 4):
            np.save(game.parent / "bot.npy", [weight])
            assert call_on_same_files(cluster.call, mean_score, run_of(game, bot)) == 110 + weight
        np.save(game.parent / "bot.npy", [2])
        (game.parent / "bonus.txt").write_text("50")
        run = run_of(game, bot)
        shutil.rmtree(game.parent)
        assert call_on_same_files(cluster.call, mean_score, run) == 152


@pytest.mark.parametrize("release", ["edited", "older"])
def test_a_worker_that_joins_late_is_refused_as_one_at_the_start_is(scheduler, tmp_path, release):
    run = run_of(game_file(tmp_path / "home", "7"))
    other = shutil.copytree(
        PACKAGE, tmp_path / "other" / "deckwright", ignore=shutil.ignore_patterns("static")
    )
    with (other / "kit" / "game.py").open("a") as file:
        file.write("\nEDITED = True\n")
    if release == "older":
        (other / "lab" / "experiments" / "cluster.py").unlink()
    with worker(scheduler, tmp_path / "first"):
        cluster = Cluster(scheduler.scheduler_address)
        assert cluster.call(mean_score, run) == 7
    with closing(cluster), worker(scheduler, tmp_path / "late", other.parent):
        with pytest.raises(SetupError, match="needs this same version"):
            cluster.call(mean_score, run)
        with pytest.raises(SetupError, match="needs this same version"):
            Cluster(scheduler.scheduler_address)
