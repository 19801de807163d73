"""How well the bots play, with 95% intervals. The seed is one that no tuning has used."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from scipy import stats

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName
from deckwright.games import BUILT_IN

SEED = 20_210_218
TWENTY_BELOW_SEED = 20_261_225
CHUNK = 40
# By players. The bots are closest with two, and those games are the quickest.
SEVEN_MINUTES_DEALS = {2: 6000, 3: 800, 4: 800, 5: 800, 6: 800}


def interval(samples, style="{:.3f}"):
    half = stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples)
    mean = np.mean(samples)
    return f"{style} ({style} to {style})".format(mean, mean - half, mean + half)


def played(pool, game, bots, games, rules=None, rotate=False, seed=SEED):
    rulebook = load(game, compiled="whole")
    names = [BotName(bot) for bot in bots]
    run = Run(rulebook.source, True, rulebook.settle(rules), names, seed, rotate=rotate)
    chunks = list(pool.map(partial(play_batch, run, games=CHUNK), range(0, games, CHUNK)))
    return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}


def twenty_below(pool):
    print("Twenty Below, where a fair share is 25%")
    for bot, rival, games in [
        ("search", "greedy", 2000),
        ("expert", "search", 1600),
    ]:
        rows = played(
            pool,
            "twenty-below",
            [bot, rival, rival, rival],
            games,
            rotate=True,
            seed=TWENTY_BELOW_SEED,
        )
        numbers = np.arange(games)
        wins = np.stack([rows[f"win.seat{seat}"] for seat in range(4)])[numbers % 4, numbers]
        by_deal = wins.reshape(-1, 4).mean(axis=1)
        print(f"{bot} against three {rival}, {games} games: {interval(by_deal, '{:.1%}')}")


def seven_minutes(pool, deals=SEVEN_MINUTES_DEALS):
    for players, games in deals.items():
        scores = {
            bot: played(pool, "seven-minutes", [bot] * players, games, {"players": players})[
                "score.seat0"
            ]
            for bot in ("greedy", "never-build", "search")
        }
        best = max(("greedy", "never-build"), key=lambda bot: scores[bot].mean())
        means = ", ".join(f"{bot} {scored.mean():.3f}" for bot, scored in scores.items())
        lead = interval(scores["search"] - scores[best], "{:+.3f}")
        print(
            f"Seven Minutes, {players} players, {games} deals: {means}; search over {best} {lead}"
        )


def slowest_answers(games=3):
    for name in BUILT_IN:
        seconds = []
        load(name, compiled="whole")
        for seed in range(games):
            game = deckwright.new_game(name, seed=seed, compiled=True)
            bot = deckwright.new_bot("expert", seed)
            while game.to_move is not None:
                began = time.process_time()
                move = bot.choose(game)
                seconds.append(time.process_time() - began)
                game.play(move)
        print(f"expert in {name}: slowest of {len(seconds)} steps {max(seconds):.2f} s")


def main():
    sys.stdout.reconfigure(line_buffering=True)
    slowest_answers()
    with ProcessPoolExecutor() as pool:
        seven_minutes(pool)
        twenty_below(pool)
