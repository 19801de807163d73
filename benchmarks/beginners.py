"""`search` against a short rule of thumb, in games of eight families that have no `Playout`.

`python -m benchmarks.beginners gin whist --games 200` plays only some. The seed and the games
in `HELD_OUT` are for reporting alone: tune with another `--seed`, on the other games.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import known_bot_name

from .strength import SEED, interval

FAMILIES = Path(__file__).with_name("families")
TUNED_ON = ("gin", "schwimmen", "picnic", "one_more", "whist", "auction")
HELD_OUT = ("climb", "hot_potato")
DEALS_A_CHUNK = 5


def timed_batch(run, first, games):
    began = time.process_time()
    return play_batch(run, first, games), time.process_time() - began


def contest(pool, game, bot, games, seed):
    """One side has the bot and the others the beginner. Each deal is played from every side."""
    rulebook = load(FAMILIES / f"{game}.py", compiled=True)
    rules = rulebook.settle()
    blank = rulebook.blank(rules)
    seats, count = range(blank.seats), blank.kit.sides
    sides = tuple(tuple(s for s in seats if blank.side_of(s) == side) for side in range(count))
    bots = [known_bot_name(bot if seat in sides[0] else "beginner") for seat in seats]
    run = Run(rulebook.source, True, rules, bots, seed, rotate=True, sides=sides)
    size = DEALS_A_CHUNK * count
    chunks = list(pool.map(partial(timed_batch, run, games=size), range(0, games, size)))
    wins = np.hstack([[rows[f"win.seat{side[0]}"] for side in sides] for rows, _ in chunks])
    numbers = np.arange(wins.shape[1])
    by_deal = wins[numbers % count, numbers].reshape(-1, count).mean(axis=1)
    seconds = sum(taken for _, taken in chunks) / len(numbers)
    return (
        f"{game:10} {bot} wins {interval(by_deal, '{:.1%}')} of {len(numbers)} games, where "
        f"{1 / count:.1%} is fair; {seconds:.3f} s a game"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=TUNED_ON + HELD_OUT)
    parser.add_argument("--bot", default="search")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    for game in asked.names:
        with ProcessPoolExecutor(asked.workers) as pool:
            print(contest(pool, game, asked.bot, asked.games, asked.seed), flush=True)


if __name__ == "__main__":
    main()
