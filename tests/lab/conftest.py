import pytest

from deckwright.lab.commands import study
from deckwright.lab.experiments import simulator, watchdog
from deckwright.lab.experiments.chunks import Chunk
from deckwright.lab.experiments.workers import ThisProcess


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """The small games run interpreted, and nothing is written outside the test's folder."""
    monkeypatch.setenv("DECKWRIGHT_COMPILE", "0")
    monkeypatch.setenv("DECKWRIGHT_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def in_process(monkeypatch):
    """The same games, without the half second that a worker process takes to start."""
    monkeypatch.setattr(study, "Supervisor", lambda workers: ThisProcess())
    # A watchdog that lost patience would end the tests' own process.
    monkeypatch.setattr(watchdog.Watchdog, "pulse", lambda _: None)


@pytest.fixture
def played(monkeypatch):
    """The chunks that are played from now on, as against those that are read from a folder."""
    found, call = [], simulator.call_through_deaths

    def noting(workers, work, task):
        if isinstance(task, Chunk):
            found.append(task)
        return call(workers, work, task)

    monkeypatch.setattr(simulator, "call_through_deaths", noting)
    return found
