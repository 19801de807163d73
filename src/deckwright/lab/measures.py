"""Every metric of a playtest: its name, its definition, and how it comes from a game's row."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..engine.loading.rulebook import Rulebook
from ..engine.players.batches import Run
from ..engine.players.bot_names import BotName
from .running.chunks import Column, Rows

RESULTS = "Results"
OWN = "This game's own measures"
DRAMA = "Drama"
CHOICES = "Length and choices"
MOVES = "Moves"
GROUPS = (RESULTS, OWN, DRAMA, CHOICES, MOVES)


class Games:
    """The rows of some whole deals, with what several metrics need worked out once."""

    def __init__(self, rows: Rows, run: Run, lowest_wins: bool = False) -> None:
        self.rows, self.run, self.lowest_wins = rows, run, lowest_wins
        self.count = len(rows["steps"])

    def __getitem__(self, name: str) -> Column:
        return self.rows[name] if name in self.rows else np.full(self.count, np.nan)

    def by_seat(self, what: str) -> NDArray[np.float64]:
        return np.array([self.rows[f"{what}.seat{seat}"] for seat in range(len(self.run.bots))])

    @cached_property
    def ranked(self) -> NDArray[np.float64]:
        """A line for each finishing place, the best scores first."""
        scores = np.sort(self.by_seat("score"), axis=0)
        return scores if self.lowest_wins else scores[::-1]

    def of_bots(self, what: str, places: list[int]) -> Column:
        """The mean over those of the run's bots that are listed at these places."""
        games, values = np.arange(self.count), self.by_seat(what)
        shifts = games % self.run.games_per_deal
        found: Column = np.mean([values[(at + shifts) % len(values), games] for at in places], 0)
        return found


@dataclass(frozen=True)
class Measure:
    """The total of `top` over the total of `bottom`, or over the games in which `top` applies."""

    name: str
    label: str
    help: str
    group: str
    top: Callable[[Games], Column]
    bottom: Callable[[Games], Column] | None = None
    rate: bool = False
    sampled: bool = False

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
    """A bot's name, without the folders of a user's own."""
    return str(
        replace(bot, kind=f"{bot.own.file.path.name}:{bot.own.class_name}") if bot.own else bot
    )


def is_team(rulebook: Rulebook, run: Run) -> bool:
    """Whether there is nobody to beat, as in a cooperative game or a patience."""
    return rulebook.about.cooperative or len(run.bots) == 1


def measures_of(rulebook: Rulebook, run: Run) -> dict[str, Measure]:
    """In the order of a report. A game's own metric replaces a general one of the same name."""
    team = is_team(rulebook, run)
    general = [
        *(_team_results() if team else _rival_results(run)),
        *_outcomes(rulebook),
        *(() if team else _race()),
        *_doubt(team),
        *_choices(),
        *_moves(rulebook),
    ]
    own = [
        Measure(m.name, m.help, m.help, OWN, _column(f"own.{m.name}"), rate=m.rate)
        for m in rulebook.metrics
    ]
    by_name = {measure.name: measure for measure in [*general, *own]}
    return dict(sorted(by_name.items(), key=lambda item: GROUPS.index(item[1].group)))


def contest_measures(rulebook: Rulebook, run: Run) -> dict[str, Measure]:
    """How well the first of a run's bots does, or the team. An `edge` of 0 is a fair share."""
    if is_team(rulebook, run):
        return {measure.name: measure for measure in _team_results()}
    wins, fair = _bot_mean("win", [0]), _seat_mean("win")
    measures = [
        Measure("win", "Wins", "Games won; a shared win is split", RESULTS, wins, rate=True),
        Measure("score", "Score", "The final score", RESULTS, _bot_mean("score", [0])),
        Measure("edge", "Edge", "Wins above a fair share", RESULTS, lambda g: wins(g) - fair(g)),
    ]
    return {measure.name: measure for measure in measures}


def _column(name: str) -> Callable[[Games], Column]:
    return lambda games: games[name]


def _seat_mean(what: str) -> Callable[[Games], Column]:
    return lambda games: games.by_seat(what).mean(axis=0)


def _bot_mean(what: str, places: list[int]) -> Callable[[Games], Column]:
    return lambda games: games.of_bots(what, places)


def _team_results() -> Iterator[Measure]:
    yield Measure("win", "Wins", "Games that the team wins", RESULTS, _seat_mean("win"), rate=True)
    yield Measure("score", "Score", "The team's final score", RESULTS, _seat_mean("score"))


def _rival_results(run: Run) -> Iterator[Measure]:
    bots = [bot_label(bot) for bot in run.bots]
    for bot in dict.fromkeys(bots) if len(set(bots)) > 1 else ():
        places = [place for place, name in enumerate(bots) if name == bot]
        about = f"Games won by one {bot} bot; a shared win is split"
        wins, score = _bot_mean("win", places), _bot_mean("score", places)
        yield Measure(f"win.{bot}", f"Wins for {bot}", about, RESULTS, wins, rate=True)
        about = f"The final score of one {bot} bot"
        yield Measure(f"score.{bot}", f"Score for {bot}", about, RESULTS, score)
    for seat in range(len(bots)):
        name, about = f"win.seat{seat}", f"Games won from seat {seat}; a shared win is split"
        yield Measure(name, f"Wins for seat {seat}", about, RESULTS, _column(name), rate=True)
    about = "A player's final score, over all seats"
    yield Measure("score", "Score", about, RESULTS, _seat_mean("score"))
    for seat in range(len(bots)):
        name, about = f"score.seat{seat}", f"The final score in seat {seat}"
        yield Measure(name, f"Score for seat {seat}", about, RESULTS, _column(name))
    yield Measure(
        "score-spread",
        "Gap from first to last",
        "Points between the best and the worst final score",
        RESULTS,
        lambda games: np.abs(games.ranked[0] - games.ranked[-1]),
    )
    yield Measure(
        "margin",
        "Winning margin",
        "Points between the best and the second-best final score",
        RESULTS,
        lambda games: np.abs(games.ranked[0] - games.ranked[1]),
    )
    yield Measure(
        "tie",
        "Shared wins",
        "Games with more than one winner",
        RESULTS,
        lambda games: (np.count_nonzero(games.by_seat("win"), axis=0) > 1).astype(np.float64),
        rate=True,
    )


def _outcomes(rulebook: Rulebook) -> Iterator[Measure]:
    for outcome in rulebook.about.outcomes:
        name, about = f"outcome.{outcome}", f"Games that end as “{outcome}”"
        yield Measure(name, f"Ending “{outcome}”", about, RESULTS, _column(name), rate=True)


def _race() -> Iterator[Measure]:
    name, about = "lead-changes", "Times that the best score so far passes to another player"
    yield Measure(name, "Lead changes", about, DRAMA, _column(name), sampled=True)
    name, about = "comeback", "Games won by a player who was behind at half-way"
    yield Measure(name, "Comebacks", about, DRAMA, _column(name), rate=True, sampled=True)


def _doubt(team: bool) -> Iterator[Measure]:
    result = "winning or losing" if team else "the winner"
    yield Measure(
        "settled",
        "Played before the result is clear",
        "The part of a game that passes before an onlooker stays 80% sure of the true result",
        DRAMA,
        _column("settled"),
        rate=True,
        sampled=True,
    )
    yield Measure(
        "suspense",
        "Time in suspense",
        f"The part of a game in which an onlooker is less than 80% sure about {result}",
        DRAMA,
        _column("suspense"),
        rate=True,
        sampled=True,
    )
    yield Measure(
        "deal-decides",
        "Decided by the deal",
        "How far replaying a deal repeats its result: 0% no more than a new deal does, 100% always",
        DRAMA,
        lambda games: games["other-deal"] - games["same-deal"],
        _column("other-deal"),
        rate=True,
        sampled=True,
    )


def _choices() -> Iterator[Measure]:
    about = "Moves made in a game, forced ones included"
    yield Measure("steps", "Length in moves", about, CHOICES, _column("steps"))
    about = "Moves in a game that were picked from two or more legal ones"
    yield Measure("choices", "Real choices in a game", about, CHOICES, _column("choices"))
    yield Measure(
        "choices-per-turn",
        "Real choices in a turn",
        "Real choices that a player makes before another player moves",
        CHOICES,
        _column("choices"),
        _column("stints"),
    )
    yield Measure(
        "options-per-choice",
        "Options in a choice",
        "Legal moves to pick from in a real choice",
        CHOICES,
        _column("options"),
        _column("choices"),
    )


def _moves(rulebook: Rulebook) -> Iterator[Measure]:
    for verb in (verb.name for verb in rulebook.verbs):
        name, about = f"moves.{verb}", f"Times that “{verb}” is played in a game"
        yield Measure(name, f"“{verb}” moves in a game", about, MOVES, _column(name))
        yield Measure(
            f"uptake.{verb}",
            f"“{verb}” when it is optional",
            f"How often “{verb}” is picked when another kind of move is legal too",
            MOVES,
            _column(f"chosen.{verb}"),
            _column(f"optional.{verb}"),
            rate=True,
        )
