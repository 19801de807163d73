"""Whether a review's chance of winning a match comes true as often as it says.

`greedy` bots play whole matches. At random moves, the move is appraised as a review does it, and
the chance is set beside the mover's share of the win. The model of a match was tuned on Hearts
and Spades, with other seeds, and never on the examples.
"""

import random
from pathlib import Path

import numpy as np

import deckwright
from deckwright.engine.api import position_of
from deckwright.engine.players.appraisal import Appraisal
from deckwright.engine.players.bot_names import BotName

from .strength import SEED

EXAMPLES = Path(__file__).parent.parent / "examples"
# Each game's rules, how many matches it plays, and one move in how many is appraised.
MATCHES = {
    "hearts": ({"length": "to-100"}, 800, 60),
    "spades": ({}, 800, 80),
    EXAMPLES / "scopa": ({}, 500, 20),
    EXAMPLES / "weathervane": ({}, 500, 15),
}
SEARCH = BotName("search", 300)
BANDS = (0.1, 0.3, 0.5, 0.7, 0.9)


def forecasts(name, rules, matches, rarity):
    """A row for each appraised move: its match, its chance, and the share that its seat won."""
    rows = []
    for seed in range(SEED, SEED + matches):
        game = deckwright.new_game(name, rules, seed=seed, compiled=True)
        bot, rng, said = deckwright.new_bot("greedy", seed), random.Random(seed), []
        while (seat := game.to_move) is not None:
            move = bot.choose(game)
            if rng.randrange(rarity) == 0:
                position = position_of(game)
                number = position.offers().moves()[game.legal_moves().index(move)]
                said.append((seat, Appraisal(position, SEARCH, seed=1).chance(number)))
            game.play(move)
        result = game.result()
        share = 1 / len(result.winning_sides)
        rows += [(seed, chance, share * (seat in result.winners)) for seat, chance in said]
    return np.array(rows)


def margin(rows):
    """At 95%, for the gap between chances and wins. The moves of one match go together."""
    gaps = rows[:, 2] - rows[:, 1]
    by_match = np.bincount((rows[:, 0] - SEED).astype(int), gaps - gaps.mean())
    return 1.96 * np.sqrt((by_match**2).sum()) / len(rows)


def report(name, rows):
    _, chances, wins = rows.T
    brier = np.mean((wins - chances) ** 2)
    print(f"{Path(name).name}: {len(rows):,} moves, mean squared error {brier:.4f}")
    for middle in BANDS:
        band = rows[np.minimum(chances * len(BANDS) // 1, len(BANDS) - 1) == BANDS.index(middle)]
        if len(band):
            called, won = band[:, 1:].mean(axis=0)
            print(f"  called {called:.1%}, won {won:.1%} ± {margin(band):.1%}, of {len(band):,}")


def main():
    for name, plan in MATCHES.items():
        report(name, forecasts(name, *plan))
