"""Ctrl-C, SIGTERM and a closed terminal: no traceback, and no process or litter left behind."""

import fcntl
import os
import re
import signal
import subprocess
import sys
import termios
from contextlib import suppress

import psutil
import pytest
from lab_helpers import HIGH_CARD, wait_for

START = "from deckwright.__main__ import main\nmain()"
NOHUP = "import signal\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\n"
AT_AN_IMPORT = """
import signal, sys
waiting = [{!r}]
def interrupt(event, arguments):
    if event == "import" and arguments[0] in waiting:
        waiting.clear()
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
"""
LONG_STUDY = f"playtest {HIGH_CARD} --bots search:100000 --games 400 --workers 1 --out run"
SERVE, STUDIO = "serve --port 0 --no-browser", f"studio {HIGH_CARD} --port 0 --no-browser"


class Command:
    """In a terminal of its own. What it prints goes to a file, which outlasts the terminal."""

    def __init__(self, folder, words, code=START, **variables):
        self.folder, self._log = folder, folder / "log"
        self._keyboard, device = os.openpty()
        own = {"DECKWRIGHT_DATA": str(folder), "DECKWRIGHT_COMPILE": "0", "PYTHONUNBUFFERED": "1"}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", code, *words.split()],
                stdin=device,
                stdout=log,
                stderr=log,
                cwd=folder,
                env=os.environ | own | variables,
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        os.close(device)

    def said(self):
        return self._log.read_text()

    def processes(self, words=""):
        """Itself and all that it has started, known by their data folder."""
        return [
            each
            for each in psutil.process_iter(["environ", "cmdline"])
            if (each.info["environ"] or {}).get("DECKWRIGHT_DATA") == str(self.folder)
            and words in " ".join(each.info["cmdline"] or [])
        ]

    def press_ctrl_c(self):
        os.write(self._keyboard, b"\x03")

    def hang_up(self):
        keyboard, self._keyboard = self._keyboard, None
        if keyboard is not None:
            os.close(keyboard)

    def terminate(self):
        self.process.terminate()

    def status(self):
        self.process.wait(120)
        wait_for(lambda: not self.processes(), seconds=20)
        assert not re.search("Traceback|Error|ERROR|Warning", self.said()), self.said()
        return self.process.returncode


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments, **variables):
        started.append(Command(tmp_path, *arguments, **variables))
        return started[-1]

    yield start
    for command in started:
        for each in command.processes():
            with suppress(psutil.NoSuchProcess):
                each.kill()
        command.hang_up()
        command.process.wait()


@pytest.mark.parametrize(
    ("words", "module"),
    [
        ("games", "typer"),
        ("play hearts", "deckwright.kit.zones"),
        # NumPy imports this from C, and would report a broken installation.
        (LONG_STUDY, "numpy.exceptions"),
        (SERVE, "datetime"),
    ],
    ids=lambda value: value.split()[0],
)
def test_ctrl_c_during_start_up_says_nothing(start, words, module):
    assert start(words, AT_AN_IMPORT.format(module) + START).status() == 130


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("Doomed(); time.sleep(600)", id="heard in a finaliser"),
        pytest.param("with blamed(): ctrl_c()", id="turned into another error"),
        pytest.param("with tidying(): ctrl_c()", id="pressed again"),
    ],
)
def test_ctrl_c_is_never_lost_and_tidying_up_is_not_cut_short(start, body):
    code = f"""
import contextlib, signal, time
from deckwright.jobs.stopping import run_until_stopped
def ctrl_c(*_): signal.raise_signal(signal.SIGINT)
class Doomed: __del__ = ctrl_c
@contextlib.contextmanager
def blamed():
    try: yield
    finally: raise RuntimeError
@contextlib.contextmanager
def tidying():
    try: yield
    finally: ctrl_c(); print("tidy")
def command():
    {body}
run_until_stopped(command)
"""
    command = start("", code)
    assert (command.status(), command.said()) == (130, "tidy\n" * ("tidying" in body))


@pytest.mark.parametrize(
    ("stop", "status"),
    [(Command.press_ctrl_c, 130), (Command.hang_up, 143), (Command.terminate, 143)],
)
def test_a_study_stops_with_its_worker_in_mid_game(start, stop, status):
    command = start(LONG_STUDY)
    wait_for(lambda: command.processes("jobs.worker"))
    stop(command)
    assert command.status() == status
    assert "run the same command to go on" in command.said()


@pytest.mark.parametrize("words", [SERVE, STUDIO], ids=["serve", "studio"])
@pytest.mark.parametrize("way", ["hang up", "ctrl-c twice"])
def test_a_server_closes_its_database(start, tmp_path, words, way):
    command = start(words)
    wait_for(lambda: "Ctrl-C" in command.said())
    wait_for(lambda: psutil.Process(command.process.pid).status() == psutil.STATUS_SLEEPING)
    if way == "hang up":
        command.hang_up()
    else:
        command.press_ctrl_c()
        with suppress(subprocess.TimeoutExpired):
            command.process.wait(0.03)
        command.press_ctrl_c()
    assert command.status() == 0
    assert [path.name for path in tmp_path.rglob("tables.sqlite3*")] == ["tables.sqlite3"]


def test_under_nohup_a_command_outlives_its_terminal(start):
    command = start(f"playtest {HIGH_CARD} --games 20 --workers 1", NOHUP + START)
    wait_for(lambda: command.processes("jobs.worker"))
    command.hang_up()
    assert command.status() == 0


def test_under_nohup_a_game_is_saved_when_its_terminal_closes(start):
    command = start("play crazy-eights --seed 1", NOHUP + START)
    wait_for(lambda: "Your turn" in command.said())
    command.hang_up()
    assert command.status() == 0
    assert "--resume" in command.said()


def test_a_busy_worker_ends_with_a_program_that_is_killed(start):
    code = "from deckwright.jobs.supervisor import Supervisor\n"
    command = start("", code + "Supervisor(1).call(exec, 'print(\"busy\")\\nwhile True: pass')")
    wait_for(lambda: "busy" in command.said())
    command.process.kill()
    assert command.status() == -signal.SIGKILL
