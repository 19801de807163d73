"""A chunk is the unit of work and of saving: some consecutive deals of one run."""

import math
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...batch.story import MOMENTS, Story
from ...engine.play.seeds import stream
from ...engine.players.batches import Batch, Run
from ...engine.players.bot_names import GUIDED_SIMULATIONS, SIMULATIONS, BotName
from ...gamefiles.faults import blaming
from ...kit.driver import winners
from ...kit.errors import RulesError
from ..shape import Shape, shape_of
from .traits import Traits
from .watchdog import Watchdog

Column = NDArray[np.float64]
Rows = dict[str, Column]

# A result counts as called once an onlooker gives it this chance.
LIKELY = 0.8
# Each averages 0 if the onlooker judges well.
MISJUDGEMENTS = ("overconfidence", "optimism")
WORKINGS = ("same-deal", "other-deal", *MISJUDGEMENTS)
SAMPLED_COLUMNS = ("lead-changes", "comeback", "settled", "suspense", *WORKINGS)
GAMES_BETWEEN_PULSES = 100
# A guess, which only sizes the chunks.
DEALS_IN_A_MATCH = 10


@dataclass(frozen=True)
class Sample:
    """How many of a run's first deals get each of the costly measures."""

    raced: int = 0
    forecast: int = 0
    replayed: int = 0


@dataclass(frozen=True)
class Chunk:
    run: Run
    first_deal: int
    deals: int
    sample: Sample
    # Whether the rows also say what each side held, did and was.
    traits: bool = False

    @property
    def first_game(self) -> int:
        return self.first_deal * self.run.games_per_deal

    @property
    def games(self) -> int:
        return self.deals * self.run.games_per_deal


class Piece(Protocol):
    """Other work that is saved as a chunk is: it gives so many rows, and names its own file."""

    @property
    def games(self) -> int: ...

    @property
    def name(self) -> str: ...


class RecordedFault(RulesError):
    """A game of a piece raised an error, and `record` holds it as far as it went."""

    def __init__(self, cause: str, record: dict[str, Any]) -> None:
        super().__init__(cause, record)
        self.cause, self.record = cause, record


class GameFault(RulesError):
    """One game of a run raised an error, or was `fatal` to its process by a hang or a crash."""

    def __init__(self, run: Run, number: int, cause: str, fatal: bool = False) -> None:
        super().__init__(run, number, cause, fatal)
        self.run, self.number, self.cause, self.fatal = run, number, cause, fatal


def simulations(run: Run) -> int:
    """The most that any of a run's bots plays for one step."""
    return max(map(simulations_of, run.bots))


def simulations_of(bot: BotName) -> int:
    is_guided = bot.policy is not None and bot.kind == "guided"
    return bot.simulations or (GUIDED_SIMULATIONS if is_guided else SIMULATIONS.get(bot.kind, 0))


def has_own_bot(run: Run) -> bool:
    return any(bot.own for bot in run.bots)


def is_slow(run: Run) -> bool:
    """Whether a game takes long enough that hundreds are a fair sample, not thousands."""
    return simulations(run) >= 100 or has_own_bot(run)


def is_skilled(run: Run) -> bool:
    return is_slow(run) or any(bot.policy for bot in run.bots)


def sample_for(run: Run, deals: int, match: bool) -> Sample:
    """Sized so that the costly measures take a small part of the run's time."""
    forecast = deals if is_slow(run) else deals // 50
    return Sample(
        min(deals, 5_000), min(forecast, 60 if match else 300), min(deals // 20, 2_500) * 2
    )


def chunk_size(runs: list[Run], deals: int, match: bool) -> int:
    """An even number of deals, about a second's work at most. It never depends on the workers."""

    length = DEALS_IN_A_MATCH if match else 1

    def most_deals(run: Run) -> int:
        quick = 10_000 if all(bot.kind == "random" for bot in run.bots) else 2_000
        effort = max(simulations(run), 100 * has_own_bot(run))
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


def play_chunk(chunk: Chunk, watchdog: Watchdog) -> Rows:
    """A row for each game. A costly measure is NaN, or left out, beyond its sample."""
    run, per_deal = chunk.run, chunk.run.games_per_deal
    batch = watched_batch(run, chunk.games, watchdog)
    if chunk.traits:
        return _with_traits(chunk, batch, watchdog)
    end = chunk.first_game + chunk.games
    followed = min(max(chunk.sample.raced * per_deal, chunk.first_game), end)
    sampled: Rows = {}
    if followed > chunk.first_game:
        sampled = {name: np.full(chunk.games, math.nan) for name in SAMPLED_COLUMNS}
        story, shape = batch.story(), shape_of(batch.rulebook, run.rules)
        story.pulse = watchdog.pulse if shape.match else None
        for row, number in enumerate(range(chunk.first_game, followed)):
            play_games(batch, number, 1, watchdog)
            forecast = number < chunk.sample.forecast * per_deal and number % per_deal == 0
            for name, value in _follow(batch, story, shape, forecast).items():
                sampled[name][row] = value
    is_brief = batch.rulebook.compiled and batch.runner.game.kit.deals is None
    stride = GAMES_BETWEEN_PULSES if is_brief and not watchdog.careful else 1
    for number in range(followed, end, stride):
        play_games(batch, number, min(stride, end - number), watchdog)
    rows = batch.rows() | sampled
    _replay_deals(chunk, rows, watchdog)
    return rows


def _with_traits(chunk: Chunk, batch: Batch, watchdog: Watchdog) -> Rows:
    traits = Traits(batch, chunk.games)
    for row in range(chunk.games):
        play_games(batch, chunk.first_game + row, 1, watchdog)
        traits.follow(row)
    return batch.rows() | traits.rows()


def watched_batch(run: Run, games: int, watchdog: Watchdog) -> Batch:
    batch = Batch(run, games)
    watchdog.allow(simulations(run), batch.rulebook.compiled and not has_own_bot(run))
    if simulations(run) or has_own_bot(run):
        batch.runner.pulse = watchdog.pulse
    return batch


def play_games(batch: Batch, first: int, games: int, watchdog: Watchdog) -> None:
    watchdog.begin(batch.run.luck, first)
    try:
        batch.play(first, games)
    except RulesError as error:
        raise GameFault(batch.run, batch.runner.number, str(error)) from None


def _follow(batch: Batch, story: Story, shape: Shape, forecast: bool) -> dict[str, float]:
    runner = batch.runner
    moves = runner.moves()
    found: dict[str, float] = {}
    try:
        with blaming(batch.run.source):
            if not shape.team:
                found["lead-changes"], found["comeback"] = story.race(runner.deal, moves)
            if forecast and not shape.always_wins:
                forecasts = story.forecasts(runner.deal, moves, stream(runner.deal, "onlooker"))
                found["settled"], found["suspense"] = settled_and_suspense(forecasts)
                found["overconfidence"] = overconfidence(forecasts)
                won = batch.rulebook.own(winners)(runner.game)
                if shape.team or (len(shape.sides) == 2 and won):
                    found["optimism"] = optimism(forecasts, bool(won & 1))
    except RulesError as error:
        raise GameFault(batch.run, runner.number, str(error)) from None
    return found


def _replay_deals(chunk: Chunk, rows: Rows, watchdog: Watchdog) -> None:
    """For each two deals: how far results differ when a deal is replayed, and between deals."""
    run, per_deal = chunk.run, chunk.run.games_per_deal
    deals = min(chunk.deals, chunk.sample.replayed - chunk.first_deal) // 2 * 2
    if deals <= 0:
        return
    batch = watched_batch(replace(run, luck=~run.luck), deals, watchdog)
    for deal in range(deals):
        play_games(batch, chunk.first_game + deal * per_deal, 1, watchdog)
    replayed = batch.rows()
    wins = [side.column("win") for side in shape_of(batch.rulebook, run.rules).sides]
    first = np.array([rows[name][::per_deal][:deals] for name in wins]).T
    again = np.array([replayed[name] for name in wins]).T
    for deal in range(0, deals, 2):
        same, other = distances(*first[deal : deal + 2], *again[deal : deal + 2])
        rows["same-deal"][deal * per_deal], rows["other-deal"][deal * per_deal] = same, other


def distances(a: Column, b: Column, a_again: Column, b_again: Column) -> tuple[float, float]:
    """The mean squared distance between results of the same deal, and of different deals."""
    same = [(a, a_again), (b, b_again)]
    other = [(a, b), (a, b_again), (a_again, b), (a_again, b_again)]
    near, far = (fmean(((x - y) ** 2).sum() for x, y in pairs) for pairs in (same, other))
    return near, far
