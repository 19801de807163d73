"""Uniformly random play, against the figures of a separate implementation of each game."""

import numpy as np
import pytest

from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName

GAMES = 100_000
# A true figure falls outside four standard errors once in 16,000 seeds.
STANDARD_ERRORS = 4

FIGURES = {
    ("twenty-below", 60_000): {
        "win.seat0": "0.213",
        "win.seat1": "0.245",
        "win.seat2": "0.276",
        "win.seat3": "0.266",
        "score": "31.7",
        "turns": "11.27",
        "captures": "12.06",
        "core-taken": "0.862",
        "core-taker-wins": "0.636",
    },
    ("seven-minutes", 100_000): {
        "outcome.safe": "0.001",
        "outcome.glitch": "0.011",
        "outcome.garbled": "0.040",
        "outcome.lost": "0.789",
        "outcome.life": "0.160",
        "rounds": "1.56",
        "one-round": "0.513",
    },
}


@pytest.mark.parametrize(("name", "their_games"), FIGURES)
def test_random_play_agrees_with_the_check_figures(name, their_games):
    rulebook = load(name, compiled=True)
    rules = rulebook.settle()
    seats = rulebook.blank(rules).seats
    run = Run(rulebook.source, True, rules, [BotName("random")] * seats, seed=2012)
    columns = play_batch(run, 0, GAMES)
    columns["score"] = np.mean([columns[f"score.seat{seat}"] for seat in range(seats)], axis=0)
    for metric, figure in FIGURES[name, their_games].items():
        column = columns.get(f"own.{metric}", columns.get(metric))
        values = column[~np.isnan(column)]
        error = values.std() * np.sqrt((1 + GAMES / their_games) / len(values))
        rounding = 0.5 * 10 ** -len(figure.partition(".")[2])
        allowed = STANDARD_ERRORS * error + rounding
        assert values.mean() == pytest.approx(float(figure), abs=allowed), metric
