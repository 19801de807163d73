"""A run's games as they come, with the costly measures of their drama for the first few."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from statistics import fmean

import numpy as np

from ...batch.story import MOMENTS, Story
from ...engine.play.seeds import stream
from ...engine.players.batches import Run
from ...kit.driver import winners
from .chunks import Chunk, Column, Experiment, Rows
from .playing import GamePlayer, has_own_bot, is_slow, simulations_of

# A result counts as called once an onlooker gives it this chance.
LIKELY = 0.8
# Each averages 0 if the onlooker judges well.
MISJUDGEMENTS = ("overconfidence", "optimism")
# Metrics are worked out from these, which mean nothing for one game.
INTERNAL_COLUMNS = ("same-deal", "other-deal", *MISJUDGEMENTS)
SAMPLED_COLUMNS = ("lead-changes", "comeback", "settled", "suspense", *INTERNAL_COLUMNS)
GAMES_BETWEEN_PULSES = 100
# A guess, which only sizes the chunks.
DEALS_IN_A_MATCH = 10


@dataclass(frozen=True)
class PlainGames(Experiment):
    """So many of the run's first deals get each costly measure. Beyond that, it is NaN."""

    raced: int = 0
    forecast: int = 0
    replayed: int = 0

    def facts(self, run: Run) -> Sequence[object]:
        return [astuple(self), *run.sides]

    def play(self, chunk: Chunk, player: GamePlayer) -> Rows:
        per_deal, end = chunk.run.games_per_deal, chunk.first_game + chunk.games
        followed = min(max(self.raced * per_deal, chunk.first_game), end)
        sampled: Rows = {}
        if followed > chunk.first_game:
            sampled = {name: np.full(chunk.games, math.nan) for name in SAMPLED_COLUMNS}
            story = player.batch.story()
            if player.setup.match or not player.rulebook.compiled:
                story.pulse = player.pulse
            for row, number in enumerate(range(chunk.first_game, followed)):
                player.play_rows(number, 1)
                forecast = number < self.forecast * per_deal and number % per_deal == 0
                with player.playing(number):
                    for name, value in _follow(player, story, forecast).items():
                        sampled[name][row] = value
        is_brief = player.rulebook.compiled and not player.setup.match
        stride = GAMES_BETWEEN_PULSES if is_brief and not player.watchdog.careful else 1
        for number in range(followed, end, stride):
            player.play_rows(number, min(stride, end - number))
        rows = player.batch.rows() | sampled
        self._replay_deals(chunk, rows, player)
        return rows

    def _replay_deals(self, chunk: Chunk, rows: Rows, player: GamePlayer) -> None:
        """For each two deals: how far results differ when a deal is replayed, and between deals."""
        run, per_deal = chunk.run, chunk.run.games_per_deal
        deals = min(chunk.deals, self.replayed - chunk.first_deal) // 2 * 2
        if deals <= 0:
            return
        other_luck = GamePlayer(replace(run, luck=~run.luck), deals, player.watchdog)
        other_luck.watch_for_build()
        for deal in range(deals):
            other_luck.play_rows(chunk.first_game + deal * per_deal, 1)
        replayed = other_luck.batch.rows()
        wins = [side.column("win") for side in player.setup.sides]
        first = np.array([rows[name][::per_deal][:deals] for name in wins]).T
        again = np.array([replayed[name] for name in wins]).T
        for deal in range(0, deals, 2):
            same, other = distances(*first[deal : deal + 2], *again[deal : deal + 2])
            rows["same-deal"][deal * per_deal], rows["other-deal"][deal * per_deal] = same, other


def with_drama(run: Run, deals: int, match: bool) -> PlainGames:
    """Sized so that the costly measures take a small part of the run's time."""
    forecast = deals if is_slow(run) else deals // 50
    return PlainGames(
        min(deals, 5_000), min(forecast, 60 if match else 300), min(deals // 20, 2_500) * 2
    )


def chunk_size(runs: list[Run], deals: int, match: bool) -> int:
    """An even number of deals, about a second's work at most. It never depends on the workers."""

    length = DEALS_IN_A_MATCH if match else 1

    def most_deals(run: Run) -> int:
        quick = 10_000 if all(bot.kind == "random" for bot in run.bots) else 2_000
        effort = max(simulations_of(*run.bots), 100 if has_own_bot(run) else 0)
        # A policy takes longer over each step.
        effort = 5 * max(effort, 1) if any(bot.policy for bot in run.bots) else effort
        return min(4_000 // effort if effort else quick, quick) // run.games_per_deal // length

    # Enough chunks to share out, unless they would be so small that their overhead shows.
    shared_out = max(deals * len(runs) // 32, 0 if any(map(is_slow, runs)) else 100 // length)
    return max(1, min(shared_out, *map(most_deals, runs)) // 2) * 2


def settled_and_suspense(forecasts: list[tuple[float, float]]) -> tuple[float, float]:
    """From a game's forecasts: when its true result stayed likely, and how long nothing was."""
    doubted = [moment for moment, (right, _) in enumerate(forecasts) if right < LIKELY]
    open_moments = sum(likeliest < LIKELY for _, likeliest in forecasts)
    return (doubted[-1] + 1 if doubted else 0) / MOMENTS, open_moments / MOMENTS


def overconfidence(forecasts: list[tuple[float, float]]) -> float:
    """The chance given to the likeliest result, less how often it came."""
    return sum(likeliest - (right == likeliest) for right, likeliest in forecasts) / MOMENTS


def optimism(forecasts: list[tuple[float, float]], won: bool) -> float:
    """Where there are two results: the chance given to the first seat's win, less the truth."""
    return sum(right - 1 if won else 1 - right for right, _ in forecasts) / MOMENTS


def _follow(player: GamePlayer, story: Story, forecast: bool) -> dict[str, float]:
    loop, setup = player.loop, player.setup
    found: dict[str, float] = {}
    if not loop.game.kit.over:
        return found
    moves = loop.moves()
    if not setup.team:
        found["lead-changes"], found["comeback"] = story.race(loop.deal, moves)
    if forecast and not setup.always_wins:
        forecasts = story.forecasts(loop.deal, moves, stream(loop.deal, "onlooker"))
        found["settled"], found["suspense"] = settled_and_suspense(forecasts)
        found["overconfidence"] = overconfidence(forecasts)
        won = player.rulebook.own(winners)(loop.game)
        if setup.team or (len(setup.sides) == 2 and won):
            found["optimism"] = optimism(forecasts, bool(won & 1))
    return found


def distances(a: Column, b: Column, a_again: Column, b_again: Column) -> tuple[float, float]:
    """The mean squared distance between results of the same deal, and of different deals."""
    same = [(a, a_again), (b, b_again)]
    other = [(a, b), (a, b_again), (a_again, b), (a_again, b_again)]
    near, far = (fmean(((x - y) ** 2).sum() for x, y in pairs) for pairs in (same, other))
    return near, far
