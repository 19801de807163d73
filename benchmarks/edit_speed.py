"""From saving a designer's file to a playtest's figures, and what each kind of build then does.

In processor time, with an empty cache. The file is a copy of Hearts.
"""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName
from deckwright.gamefiles.sources import find_game

from .lab_speed import cost_of

EDITS = 3
TURNS = 5
WORK = {"random play": (BotName("random"), 20_000), "search": (BotName("search", 200), 10)}


def seconds_to_figures(game):
    cost = cost_of(f"playtest {game} --bots random --games 1000 --workers 1")
    assert cost.data["compiled"], "the benchmark needs a C compiler"
    return cost.processor_seconds


def games_a_second(source, kind, bot, games):
    run = Run(source, kind, load(source, kind).settle(), [bot] * 4, 1)
    began = time.process_time()
    play_batch(run, 0, games)
    return games / (time.process_time() - began)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, DECKWRIGHT_CACHE=folder, DECKWRIGHT_BUILD=""),
    ):
        game = shutil.copytree(find_game("hearts").path, Path(folder) / "my_hearts")
        print(f"First build, to figures: {seconds_to_figures(game):.1f} s")
        laps = []
        for edit in range(EDITS):
            with (game / "rules.py").open("a", encoding="utf-8") as rules:
                rules.write(f"EDIT_{edit} = {edit}\n")
            laps.append(seconds_to_figures(game))
        print(f"A one-line edit, to figures: {statistics.median(laps):.1f} s")
        print(f"No edit, to figures: {seconds_to_figures(game):.1f} s")
        source, began = find_game(game), sum(os.times()[:4])
        load(source, "whole")
        print(f"A whole build: {sum(os.times()[:4]) - began:.1f} s")
        for name, work in WORK.items():
            ratios = [
                games_a_second(source, "split", *work) / games_a_second(source, "whole", *work)
                for _ in range(TURNS)
            ]
            print(f"Split against whole, {name}: {statistics.median(ratios):.0%} of the speed")
