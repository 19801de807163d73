"""What the lab's tests share."""

import subprocess
import sys
import time

from helpers import FIXTURES

HIGH_CARD = FIXTURES / "lab" / "high_card.py"
SCRIPTED = FIXTURES / "lab" / "scripted.py"
FAULTY = FIXTURES / "lab" / "faulty.py"
SIDES = FIXTURES / "lab" / "sides.py"
MATCH = FIXTURES / "lab" / "match.py"
ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
ON_LOOPBACK["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}


def means(metrics):
    return {name: found["mean"] for name, found in metrics.items()}


def kinds(report):
    return {(finding.kind, finding.about) for finding in report.findings}


def start_command(*words, **options):
    command = [sys.executable, "-m", "deckwright", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, **pipes, **options)


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edited(game, folder, *changes):
    """A copy of a game's file, with each text replaced by another."""
    text = game.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / "edited.py").write_text(text)
    return folder / "edited.py"
