"""Spades: a side of `search` bots against a side of `greedy` ones, with 95% intervals.

Every shuffle is played twice, with the sides changing seats, and the pair counts as one sample.
"""

import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import deckwright

from .strength import SEED, interval, played

DEALS = 400
MATCHES = 40
TIMED_MATCHES = 2
DEALS_A_BAND = 8
STEPS_A_DEAL = 56


def from_both_sides(pool, bot, games, rules):
    """For each shuffle: the bot's side's share of the wins, and its lead in points."""
    shares, leads = [], []
    for side in (0, 1):
        bots = [bot if seat % 2 == side else "greedy" for seat in range(4)]
        rows = played(pool, "spades", bots, games, rules)
        shares.append(rows[f"win.side{side}"])
        leads.append(rows[f"score.side{side}"] - rows[f"score.side{1 - side}"])
    return np.mean(shares, axis=0), np.mean(leads, axis=0)


def report(pool, bot, games, length):
    shares, leads = from_both_sides(pool, bot, games, {"length": length})
    print(
        f"{bot} against greedy, {length}, {len(shares)} pairs of games: "
        f"wins {interval(shares, '{:.1%}')} of a fair 50%, leads by {interval(leads, '{:+.1f}')}"
    )


def cost_by_deal():
    """The search's time for a step, early and late in long matches.

    The rule of thumb makes every move that is played, since `search` would end a match early.
    """
    seconds = defaultdict(list)
    for seed in range(SEED, SEED + TIMED_MATCHES):
        game = deckwright.new_game("spades", {"target": 1000}, seed=seed, compiled=True)
        search, greedy = (deckwright.new_bot(name, seed) for name in ("search", "greedy"))
        steps = 0
        while (seat := game.to_move) is not None:
            if seat == 0:
                began = time.process_time()
                search.choose(game)
                seconds[steps // STEPS_A_DEAL // DEALS_A_BAND].append(time.process_time() - began)
            game.play(greedy.choose(game))
            steps += 1
    for band, taken in seconds.items():
        deals = f"{band * DEALS_A_BAND + 1} to {(band + 1) * DEALS_A_BAND}"
        print(f"A step of search in deals {deals}: {interval(1000 * np.array(taken), '{:.1f}')} ms")


def main():
    sys.stdout.reconfigure(line_buffering=True)
    cost_by_deal()
    with ProcessPoolExecutor() as pool:
        report(pool, "search", DEALS, "one-deal")
        report(pool, "search", MATCHES, "match")
