"""What happens in a game under one set of rules."""

from dataclasses import replace
from typing import Unpack

from ..experiments.playing import is_slow
from ..experiments.simulator import Simulator
from ..figures.measures import GROUPS, Measure, Topic
from ..figures.tallies import play_runs
from ..figures.tally import Tally
from ..questions.early_warnings import early_warnings
from ..questions.evidence import Evidence, usual_effort
from ..questions.observations import observations
from ..questions.seats import WORK_TO_CONFIRM, SecondOpinions, edges_in
from ..reports.illustrations import examples, overview
from ..reports.parts import Cell, ReportTable
from ..reports.report import Report
from ..reports.words import (
    LUCK,
    RANGES,
    bots_explained,
    counted,
    measure_cell,
    metric_cell,
    players,
)
from ..statistics import FEWEST_TO_SHOW
from .precision import Size
from .study import Bots, GameName, Settings, Study

QUICK_GAMES, SLOW_GAMES = 10_000, 400


def playtest(
    game: GameName,
    *,
    bots: Bots = "greedy",
    games: int | None = None,
    precision: float | str | None = None,
    rotate: bool = False,
    **settings: Unpack[Settings],
) -> Report:
    """Let bots play a game many times, and measure it."""
    study = Study("playtest", game, settings)
    named = study.bots(bots)
    run = study.run(named, rotate=rotate)
    size = Size(study, [run], games, precision, SLOW_GAMES if is_slow(run) else QUICK_GAMES)

    def measure(simulator: Simulator) -> Report:
        played = play_runs(simulator, study.title, [run], size.deals(simulator, []))
        tally, rules = played.tallies[0], study.rules_in_words(run.rules)
        tested, who = len(edges_in(tally)), players(run)
        evidence, effort = Evidence(simulator, run), usual_effort(simulator.may_be_compiled)
        others = SecondOpinions(evidence, run.bots, effort * WORK_TO_CONFIRM)
        report = Report(
            f"{study.title}: playtest",
            f"{counted(tally.games, 'game')} under {rules}, played by {who}.",
            [*early_warnings(evidence, tally), *observations(tally, others)],
            {
                "games": tally.games,
                "rules": run.rules,
                "bots": [str(bot) for bot in run.bots],
                "fair_share": tally.fair_share,
                "metrics": {name: found.as_json() for name, found in tally.metrics.items()},
                "definitions": {name: tally.measures[name].help for name in tally.metrics},
            },
            charts=list(overview({"": tally})),
            tables=[_table(tally, group) for group in GROUPS],
            method=[
                bots_explained(run.bots),
                RANGES,
                *([LUCK.format(count=tested)] if tested else []),
                *size.method(played),
            ],
            examples=examples(simulator, tally),
        )
        return study.finish(report, simulator, {rules: tally})

    return study.conduct(named, size.words, measure)


def _table(tally: Tally, group: str) -> ReportTable:
    rows = [
        [measure_cell(measure), _figure_cell(tally, measure)]
        for name, measure in tally.measures.items()
        if measure.group == group and name in tally.metrics and measure.topic != Topic.UNTOLD
        if not measure.sampled or tally.metrics[name].deals >= FEWEST_TO_SHOW
    ]
    return ReportTable(group, ["Measure", "Average (likely range)"], rows)


def _figure_cell(tally: Tally, measure: Measure) -> Cell:
    cell = metric_cell(tally, measure)
    if not measure.sampled:
        return cell
    sample = tally.setup.deals(tally.metrics[measure.name].deals)
    return replace(cell, aside=f"{cell.aside}, {sample}")
