"""The supervisor, with real processes."""

import os
import time
from concurrent.futures import CancelledError
from contextlib import closing

import psutil
import pytest
from lab_helpers import wait_for

from deckwright import DeckwrightError, SetupError
from deckwright.gamefiles.sources import find_game
from deckwright.jobs.supervisor import Supervisor, WorkerDied

BEGIN = "import os, time; from deckwright.jobs.worker import report; report(os.getpid()); "
STUCK = BEGIN + "time.sleep(600)"


@pytest.fixture
def one():
    with closing(Supervisor(1)) as supervisor:
        yield supervisor


def test_a_process_outlives_an_error_and_is_replaced_after_a_death(one):
    first = one.call(os.getpid)
    with pytest.raises(SetupError, match="there is no game"):
        one.call(find_game, "nonesuch")
    with pytest.raises(DeckwrightError, match="ZeroDivisionError"):
        one.call(divmod, 1, 0)
    with pytest.raises(WorkerDied) as death:
        one.call(exec, BEGIN + "os._exit(7)")
    assert (death.value.exit_status, death.value.progress) == (7, first)
    assert one.call(os.getpid) != first


def test_cancelling_stops_a_job_and_the_most_urgent_goes_next(one):
    stuck = one.submit(exec, STUCK)
    process = wait_for(lambda: stuck.progress)
    jobs = [one.submit(time.monotonic_ns, priority=priority) for priority in (0, 1, 0, 1, 0)]
    jobs[4].priority = 2
    one.submit(exec, STUCK, priority=9).cancel()
    assert stuck.cancel()
    assert sorted(range(5), key=lambda place: jobs[place].result()) == [4, 1, 3, 0, 2]
    assert not psutil.pid_exists(process)


def test_a_job_that_takes_too_long_is_stopped():
    with closing(Supervisor(1, seconds=0.2)) as supervisor:
        error = supervisor.submit(time.sleep, 600).exception()
    assert str(error) == "stopped after thinking for 0.2 seconds"


def test_a_job_gets_its_attempts(tmp_path):
    log = tmp_path / "attempts"
    with closing(Supervisor(1, attempts=3)) as supervisor, pytest.raises(WorkerDied):
        supervisor.call(exec, BEGIN + f"open({str(log)!r}, 'ab', 0).write(b'x'); os._exit(1)")
    assert log.read_text() == "xxx"


def test_a_job_may_print_what_the_console_cannot_show(one, monkeypatch, capfd):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    one.call(print, "Q♠")
    assert capfd.readouterr().err == "Q\\u2660\n"


def test_closing_ends_everything(one):
    jobs = [one.submit(exec, STUCK) for _ in range(2)]
    process = wait_for(lambda: jobs[0].progress)
    one.close()
    assert all(job.cancelled() for job in jobs)
    assert not psutil.pid_exists(process)
    with pytest.raises(CancelledError):
        one.call(os.getpid)
