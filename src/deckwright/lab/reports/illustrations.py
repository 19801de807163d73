"""The charts and example games that a playtest and a comparison both show."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from ...engine.present.events import Json
from ...engine.present.views import Result
from ...engine.records.captions import captioned
from ..experiments.replays import NumberedGame
from ..experiments.simulator import Simulator
from ..figures.tally import Tally
from ..statistics import Estimate
from .parts import Bars, Chart, Example, Histogram
from .words import counted, listed

EXTREMES = {
    "margin": [("closest", "The closest finish"), ("runaway", "The widest win")],
    "score": [("lowest", "The lowest score"), ("highest", "The highest score")],
    "steps": [("shortest", "The shortest game"), ("longest", "The longest game")],
}


def family(tallies: Mapping[str, Tally], prefix: str, label: str = "{}") -> Bars:
    """Untitled bars for the metrics whose names start alike."""
    series = {
        variant: {
            label.format(name.removeprefix(prefix)): found
            for name, found in tally.metrics.items()
            if name.startswith(prefix)
        }
        for variant, tally in tallies.items()
    }
    return Bars("", "", series)


def fair_mark(tallies: Mapping[str, Tally]) -> tuple[str, float] | None:
    """Only if it is the same for all."""
    shares = {round(tally.fair_share or 0, 2) for tally in tallies.values()}
    fair = next(iter(tallies.values())).fair_share
    return ("A fair share", fair) if fair and len(shares) == 1 else None


def _who_wins(tallies: Mapping[str, Tally]) -> Iterator[Chart]:
    rivals = {name: tally for name, tally in tallies.items() if not tally.setup.team}
    if not rivals:
        return

    def by_side(what: str, tally: Tally) -> dict[str, Estimate]:
        return {s.in_full.capitalize(): tally.metrics[f"{what}.{s.key}"] for s in tally.setup.sides}

    setup, mark = next(iter(rivals.values())).setup, fair_mark(rivals)
    if setup.for_score:
        caption = f"The average score of each {setup.place}."
        if setup.lowest_wins:
            caption += " Lower is better."
        yield Bars("Who scores", caption, {name: by_side("score", t) for name, t in rivals.items()})
    wins = {
        name if mark else f"{name} (a fair share is {tally.fair_share:.0%})": by_side("win", tally)
        for name, tally in rivals.items()
    }
    yield Bars("Who wins", f"Games won by each {setup.place}.", wins, True, mark)


def _ended(tally: Tally, metric: str) -> list[float]:
    return [value for value in tally.values(metric).tolist() if not math.isnan(value)]


def overview(tallies: Mapping[str, Tally]) -> Iterator[Chart]:
    """With a series for each tally."""
    yield from _who_wins(tallies)
    endings = family(tallies, "outcome.").series
    if max(map(len, endings.values())) > 1:
        yield Bars("How games end", "The share of games with each ending.", endings, True)
    if all("margin" in tally.lowest for tally in tallies.values()):
        margins = {name: _ended(tally, "margin") for name, tally in tallies.items()}
        caption = "Close finishes are on the left, and runaway wins on the right."
        yield Histogram("Winning margin", caption, "Points ahead of the runner-up", margins)
    in_deals = all(tally.setup.match and "deals" in tally.lowest for tally in tallies.values())
    metric, unit = ("deals", "Deals in the match") if in_deals else ("steps", "Moves in the game")
    lengths = {name: _ended(t, metric) for name, t in tallies.items() if metric in t.lowest}
    if any(len(set(values)) > 1 for values in lengths.values()):
        yield Histogram("Length", "Short games are on the left.", unit, lengths)
    uptake = family(tallies, "uptake.").series
    if any(uptake.values()):
        caption = "How often each kind of move is picked when another kind is legal too."
        yield Bars("Optional moves", caption, uptake, True)


def examples(
    simulator: Simulator, tally: Tally, variant: str = "", stem: str = ""
) -> list[Example]:
    """A typical game and the extreme ones.

    They are played again, so only for a saved report whose games this release played.
    """
    if simulator.folder is None or not simulator.can_play:
        return []
    picks = example_numbers(tally, by_length=not variant)
    played = simulator.records(NumberedGame(tally.run, number) for _, number in picks.values())
    return [
        example_of(
            f"{title} with “{variant}”" if variant else title,
            *game,
            tally,
            f"records/{stem}{name}.json",
        )
        for (name, (title, _)), game in zip(picks.items(), played, strict=True)
    ]


def example_of(
    title: str, record: Json, result: Result | None, tally: Tally, file: str = ""
) -> Example:
    description = _described(record, result, tally)
    return Example(title, description, file, captioned(record, f"{title}. {description}"))


def example_numbers(tally: Tally, by_length: bool = True) -> dict[str, tuple[str, int]]:
    """By a short name, the title and number of a typical game and of each extreme one."""
    picks = {"typical": ("A typical game", _typical(tally))}
    result = "score" if tally.setup.team else "margin"
    for metric in (result, "steps") if by_length else (result,):
        # Where every game is alike, the two extremes would be one game.
        if metric in tally.lowest and tally.lowest[metric][0] < tally.highest[metric][0]:
            for (name, title), end in zip(
                EXTREMES[metric], (tally.lowest, tally.highest), strict=True
            ):
                picks[name] = title, end[metric][1]
    return picks


def _typical(tally: Tally) -> int:
    """The game that lies nearest the middle in score, margin and length together."""
    kept = [tally.values(name) for name in tally.lowest]
    distances = [
        np.abs(values - np.nanmedian(values)) / (np.nanstd(values) or 1) for values in kept
    ]
    return int(np.nan_to_num(np.sum(distances, axis=0), nan=np.inf).argmin())


def _described(record: Json, result: Result | None, tally: Tally) -> str:
    assert result is not None
    scores = [f"{result.scores[side.seats[0]]:g}" for side in tally.setup.sides]
    scored = f"a score of {scores[0]}" if len(set(scores)) == 1 else f"scores of {listed(scores)}"
    ending = f" as “{result.outcome}”" if f"outcome.{result.outcome}" in tally.measures else ""
    return f"It took {counted(len(record['moves']), 'move')}, and ended{ending} with {scored}."
