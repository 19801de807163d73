import pytest

from deckwright.lab import study


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """The small games run interpreted, and nothing is written outside the test's folder."""
    monkeypatch.setenv("DECKWRIGHT_COMPILE", "0")
    monkeypatch.setenv("DECKWRIGHT_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


class NoWatchdog:
    careful = False

    def allow(self, *_):
        pass

    begin = pulse = rest = close = allow


class InProcess(NoWatchdog):
    size = 1

    def call(self, watched, work, task, careful=False):
        return work(task, NoWatchdog())


@pytest.fixture
def in_process(monkeypatch):
    """The same games, without the half second that a worker process takes to start."""
    monkeypatch.setattr(study, "Supervisor", lambda workers: InProcess())
