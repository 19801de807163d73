"""The charts and example games that a playtest and a comparison both show."""

from collections.abc import Iterator, Mapping

import numpy as np

from ...engine.present.events import Json
from ...engine.present.views import Result
from ..reporting.parts import Bars, Chart, Example, Histogram
from ..reporting.words import listed
from ..simulator import Simulator
from ..tally import Tally

SEAT_WINS = "win.seat"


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


def overview(tallies: Mapping[str, Tally]) -> Iterator[Chart]:
    """With a series for each tally."""
    first = next(iter(tallies.values()))
    seats = {len(tally.run.bots) for tally in tallies.values()}
    if f"{SEAT_WINS}0" in first.metrics:
        fair = ("A fair share", 1 / min(seats)) if len(seats) == 1 else None
        wins = family(tallies, SEAT_WINS, "Seat {}").series
        yield Bars("Who wins", "Games won from each seat. Seat 0 is dealt first.", wins, True, fair)
    endings = family(tallies, "outcome.").series
    if max(map(len, endings.values())) > 1:
        yield Bars("How games end", "The share of games with each ending.", endings, True)
    if all("margin" in tally.metrics for tally in tallies.values()):
        margins = {name: tally.values("margin").tolist() for name, tally in tallies.items()}
        caption = "Close finishes are on the left, and runaway wins on the right."
        yield Histogram("Winning margin", caption, "Points ahead of the runner-up", margins)
    lengths = {name: tally.values("steps").tolist() for name, tally in tallies.items()}
    if any(len(set(values)) > 1 for values in lengths.values()):
        yield Histogram("Length", "Short games are on the left.", "Moves in the game", lengths)
    uptake = family(tallies, "uptake.").series
    if any(uptake.values()):
        caption = "How often each kind of move is picked when another kind is legal too."
        yield Bars("Optional moves", caption, uptake, True)


def examples(
    simulator: Simulator, tally: Tally, variant: str = "", stem: str = ""
) -> list[Example]:
    """A typical game and the extreme ones. They are played again, so only for a saved report."""
    if simulator.folder is None:
        return []
    picks = {"typical": ("A typical game", _typical(tally))}
    if "margin" in tally.lowest:
        picks["closest"] = "The closest finish", tally.lowest["margin"][1]
        picks["runaway"] = "The widest win", tally.highest["margin"][1]
    else:
        picks["lowest"] = "The lowest score", tally.lowest["score"][1]
        picks["highest"] = "The highest score", tally.highest["score"][1]
    if not variant:
        picks["shortest"] = "The shortest game", tally.lowest["steps"][1]
        picks["longest"] = "The longest game", tally.highest["steps"][1]
    played = simulator.records([(tally.run, number) for _, number in picks.values()])
    return [
        Example(
            f"{title} with “{variant}”" if variant else title,
            _description(record, result),
            f"records/{stem}{name}.json",
            record,
        )
        for (name, (title, _)), (record, result) in zip(picks.items(), played, strict=True)
    ]


def _typical(tally: Tally) -> int:
    """The game that lies nearest the middle in score, margin and length together."""
    shapes = [tally.values(name) for name in tally.lowest]
    distances = [np.abs(values - np.median(values)) / (values.std() or 1) for values in shapes]
    return int(np.sum(distances, axis=0).argmin())


def _description(record: Json, result: Result | None) -> str:
    assert result is not None
    scores = [f"{score:g}" for score in result.scores]
    scored = f"a score of {scores[0]}" if len(set(scores)) == 1 else f"scores of {listed(scores)}"
    return f"It took {len(record['moves'])} moves, and ended as “{result.outcome}” with {scored}."
