"""How long builds take from an empty cache, and what each kind of build then does.

The edited game is a copy of Hearts.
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

EDITS = 3
TURNS = 5
WORK = {"random play": (BotName("random"), 20_000), "search": (BotName("search", 200), 10)}


def timed(what, game, compiled):
    clock, processor = time.perf_counter(), sum(os.times()[:4])
    rulebook = load(game, compiled)
    assert rulebook.compiled, "the benchmark needs a C compiler"
    clock, processor = time.perf_counter() - clock, sum(os.times()[:4]) - processor
    print(f"{what}: {clock:.1f} s by the clock, {processor:.1f} s of processor time", flush=True)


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
        timed("The first game, with the kit", "hearts", "split")
        timed("A second built-in game", "twenty-below", "split")
        game = shutil.copytree(find_game("hearts").path, Path(folder) / "my_hearts")
        for edit in range(EDITS):
            with (game / "rules.py").open("a", encoding="utf-8") as rules:
                rules.write(f"EDIT_{edit} = {edit}\n")
            timed("A one-line edit", game, "split")
        source = find_game(game)
        timed("A whole build", source, "whole")
        for name, work in WORK.items():
            ratios = [
                games_a_second(source, "split", *work) / games_a_second(source, "whole", *work)
                for _ in range(TURNS)
            ]
            print(f"Split against whole, {name}: {statistics.median(ratios):.0%} of the speed")
