"""The lab's speed, scaling and memory, measured on whole commands. It needs two quiet cores."""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from deckwright.engine.loading.loader import load

COMPARISON = "compare twenty-below --vary warm-payment=keep,discard"
MEGABYTE = 1e6


@dataclass
class Cost:
    seconds: float
    processor_seconds: float
    peak_megabytes: float
    data: dict


def cost_of(command, saved=False):
    """Memory is the peak of the largest process, sampled ten times a second."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        words = [*command.split(), "--json", *(["--out", Path(folder, "run")] if saved else [])]
        started, before, peak = time.perf_counter(), children_seconds(), 0
        process = psutil.Popen(
            [sys.executable, "-m", "deckwright", *words], stdout=output, stderr=subprocess.DEVNULL
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children()]
                peak = max(peak, *(each.memory_info().rss for each in family))
            time.sleep(0.1)
        if process.returncode:
            sys.exit(f"deckwright {command} failed")
        output.seek(0)
        seconds = time.perf_counter() - started
        return Cost(seconds, children_seconds() - before, peak / MEGABYTE, json.load(output))


def children_seconds():
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


def figures():
    """Yields what was measured, the limit past which something is wrong, and whether it holds."""
    two = cost_of(f"{COMPARISON} --workers 2", saved=True)
    deals = two.data["deals"]
    yield (
        f"Default comparison with its report, two workers: {deals} deals in {two.seconds:.0f} s",
        "300 deals or more in under 120 s",
        deals >= 300 and two.seconds < 120,
    )
    one = cost_of(f"{COMPARISON} --workers 1", saved=True)
    gain = one.seconds / two.seconds
    yield (
        f"Two workers against one: {gain:.2f} times as fast",
        "1.7, with the same figures",
        gain >= 1.7 and one.data == two.data,
    )
    few, many = (
        cost_of(f"playtest twenty-below --bots random --games {games}", saved=True)
        for games in (100_000, 1_000_000)
    )
    growth = many.seconds / few.seconds
    yield f"Ten times the games: {growth:.1f} times the time", "at most 11", growth <= 11
    yield (
        f"Largest process, rows saved: {few.peak_megabytes:.0f} MB for 100,000 games, "
        f"{many.peak_megabytes:.0f} MB for a million",
        "under 300 MB, and the same within 10%",
        many.peak_megabytes < min(300, 1.1 * few.peak_megabytes),
    )


def main():
    load("twenty-below", compiled="whole")
    print("With a whole build.")
    results = []
    for measured, limit, holds in figures():
        print(measured if holds else f"{measured}. This should be {limit}.", flush=True)
        results.append(holds)
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
