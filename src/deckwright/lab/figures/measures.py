"""What a metric is: its words, how much it matters, and how it comes from a game's row."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ..experiments.chunks import Column, Rows
from ..setup import GameSetup

RESULTS = "Results"
LENGTH = "Length"
DEALS = "Deal by deal"
OWN = "This game's own measures"
DRAMA = "Drama"
DECISIONS = "Decisions"
MOVES = "Moves"
GROUPS = (RESULTS, LENGTH, DEALS, OWN, DRAMA, DECISIONS, MOVES)


class Topic(IntEnum):
    """What a metric tells a designer, the most important first."""

    WINNERS = 0
    ENDINGS = 1
    LENGTH = 2
    OWN = 3
    OTHER = 4
    # It mostly repeats other metrics.
    MINOR = 5
    # It is another metric under a second name, so only programs are given it.
    UNTOLD = 6


class Games:
    """The rows of some whole deals, with what several metrics need worked out once."""

    def __init__(self, rows: Rows, run: Run, setup: GameSetup) -> None:
        self.rows, self.run, self.setup = rows, run, setup
        self.count = len(rows["steps"])

    def __getitem__(self, name: str) -> Column:
        return self.rows[name] if name in self.rows else np.full(self.count, np.nan)

    def by_side(self, what: str) -> NDArray[np.float64]:
        return np.array([self.rows[side.column(what)] for side in self.setup.sides])

    @cached_property
    def ranked(self) -> NDArray[np.float64]:
        """A line for each finishing place, the best scores first."""
        scores = np.sort(self.by_side("score"), axis=0)
        return scores if self.setup.lowest_wins else scores[::-1]

    def of_bots(self, what: str, places: Collection[int]) -> Column:
        """The mean over the sides that have one of the run's bots that are listed at `places`."""
        found, values, seatings = np.empty(self.count), self.by_side(what), self.run.seatings
        for shift, seating in enumerate(seatings):
            held = [any(seating[seat] in places for seat in s.seats) for s in self.setup.sides]
            found[shift :: len(seatings)] = values[held, shift :: len(seatings)].mean(axis=0)
        return found


@dataclass(frozen=True)
class Measure:
    """The total of `top` over the total of `bottom`, or over the games in which `top` applies.

    A `share` is one rival's part of the wins. An `edge` is a distance from what is fair.
    """

    name: str
    label: str
    help: str
    group: str
    top: Callable[[Games], Column]
    bottom: Callable[[Games], Column] | None = None
    rate: bool = False
    sampled: bool = False
    topic: Topic = Topic.OTHER
    share: bool = False
    edge: bool = False

    def parts(self, games: Games) -> NDArray[np.float64]:
        """Two lines, top and bottom, with a column for each deal."""
        parts = np.ones((2, games.count))
        parts[0] = self.top(games)
        if self.bottom:
            parts[1] = self.bottom(games)
        if (missing := np.isnan(parts[0])).any():
            parts[:, missing] = 0.0
        per_deal = games.run.games_per_deal
        return parts if per_deal == 1 else parts.reshape(2, -1, per_deal).sum(axis=2)


def bot_label(bot: BotName) -> str:
    """A bot's name, without the folders of a user's own.

    A policy keeps those below the present one, since two trainings often differ only in that.
    """
    if bot.label:
        return bot.label
    if bot.policy and bot.policy.path.is_relative_to(here := Path.cwd()):
        bot = replace(bot, policy=replace(bot.policy, path=bot.policy.path.relative_to(here)))
    return str(
        replace(bot, kind=f"{bot.own.file.path.name}:{bot.own.class_name}") if bot.own else bot
    )
