"""How long a person waits for the command, by the clock, once the games have a build."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from deckwright.engine.loading.loader import load

TURNS = 9


def seconds(command, folder):
    """With no input, `play` draws the table, asks for the first move, saves and leaves."""
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "deckwright", *command.split()],
        env=os.environ | {"DECKWRIGHT_DATA": folder},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - began


def main():
    for game in ("twenty-below", "seven-minutes"):
        load(game, compiled=True)
    with tempfile.TemporaryDirectory() as folder:
        for command in ("--help", "play twenty-below", "play seven-minutes"):
            median = statistics.median(seconds(command, folder) for _ in range(TURNS))
            print(f"deckwright {command}: {median:.2f} s")
