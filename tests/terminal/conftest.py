"""The real command, behind pipes or behind a pseudo-terminal."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time

import psutil
import pytest

COMMAND = [sys.executable, "-m", "deckwright"]
PATIENCE = 180


@pytest.fixture
def environment(tmp_path):
    styling = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "TTY_COMPATIBLE")
    return {name: value for name, value in os.environ.items() if name not in styling} | {
        "DECKWRIGHT_DATA": str(tmp_path / "data"),
        "DECKWRIGHT_COMPILE": "0",
        "PYTHONUTF8": "1",
        "TERM": "xterm-256color",
    }


@pytest.fixture
def run(environment, tmp_path):
    def run(arguments, typed="", **variables):
        done = subprocess.run(
            [*COMMAND, *arguments.split()],
            input=typed if isinstance(typed, bytes) else typed.encode(),
            capture_output=True,
            cwd=tmp_path,
            env=environment | variables,
            timeout=PATIENCE,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        done.words = " ".join(done.stdout.split())
        return done

    return run


# A prompt may arrive in pieces, so only its last word shows that it is complete.
WHOLE_PROMPT = re.compile(
    rb"\x1b\[J(\x1b\[\?\d+h)*(>|[^\n]*Enter[^\n]*(back|ready|begin|deal|\):)) \Z"
)


class Terminal:
    def __init__(self, arguments, size, **options):
        self.keyboard, device = os.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(
            [*COMMAND, *arguments.split()],
            stdin=device,
            stdout=device,
            stderr=device,
            start_new_session=True,
            # As its controlling terminal, the device turns Ctrl-C into a signal.
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            **options,
        )
        os.close(device)
        self.received = b""
        self.running = True
        self.wait()

    def type(self, keys):
        os.write(self.keyboard, keys.encode())
        self.wait()
        return self.frames[-1]

    def interrupt(self):
        # Readline overlooks a signal that comes between its prompt and its wait for a key.
        while psutil.Process(self.process.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        return self.type("\x03")

    def wait(self):
        """Read until the command asks for input, or ends."""
        start = len(self.received)
        while not WHOLE_PROMPT.search(self.received[start:]):
            assert select.select([self.keyboard], [], [], PATIENCE)[0], self.received.decode()
            try:
                chunk = os.read(self.keyboard, 65536)
            except OSError:
                chunk = b""
            if not chunk:
                self.process.wait(PATIENCE)
                self.running = False
                return
            self.received += chunk

    @property
    def frames(self):
        """Each screen that was drawn, as plain text."""
        drawn = self.received.decode().replace("\r", "").split("\x1b[H")[1:]
        return [re.sub(r"\x1b\[[?0-9;]*[a-zA-Z]", "", frame) for frame in drawn]

    def play_out(self):
        while self.running:
            self.type("1\n")
        assert self.process.returncode == 0


@pytest.fixture
def terminal(environment, tmp_path):
    opened = []

    def terminal(arguments, size=(80, 24), **variables):
        opened.append(Terminal(arguments, size, cwd=tmp_path, env=environment | variables))
        return opened[-1]

    yield terminal
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.keyboard)


@pytest.fixture
def saved(tmp_path):
    """Open a record that the command wrote."""
    from deckwright import load_record

    return lambda name="game.json": load_record(tmp_path / name, compiled=False)


@pytest.fixture
def stacked(tmp_path):
    """game.json: Twenty Below, in which you can take the 7♦ with your 3♣ and the board's 4♠."""
    from deckwright import Seat, new_game

    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    placed = {0: "3C", 4: "2H", 8: "KS", 12: "9C", 16: "QC", 28: "7D", 29: "4S", 30: "6H"}
    rest = [rank + suit for suit in "CDHS" for rank in ranks if rank + suit not in placed.values()]
    deck = [placed.get(place) or rest.pop() for place in range(52)]
    seats = ["You", *(Seat(name, "greedy", 1) for name in ("Ada", "Ben", "Cleo"))]
    new_game("twenty-below", deck=deck, seats=seats, compiled=False).save(tmp_path / "game.json")
    return "play --resume game.json"
