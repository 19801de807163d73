"""Does skill matter? A ladder of ever stronger bots, all given the same task."""

from itertools import pairwise
from typing import Unpack

from ...engine.players.bot_names import GENERAL_BOTS
from ...kit.errors import SetupError
from ..experiments.playing import simulations_of
from ..experiments.simulator import Simulator
from ..figures.measures import bot_label
from ..figures.metrics import contest_measures
from ..figures.tallies import play_runs
from ..figures.tally import Pairing, Tally
from ..questions.flaws import checked, examples_of
from ..questions.skill import Rungs, ladder_findings
from ..reports.contest_words import ContestWords, results_of
from ..reports.parts import Bars, Cell, ReportTable
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, change_cell, shading_note
from ..statistics import FEWEST_DEALS, Estimate, surely_not_zero
from .ladder_limits import LadderLimits
from .study import Bots, GameName, Settings, Study, deals_for

GAMES = 800
# A bot that thinks longer than this plays fewer games, unless their number is given.
SLOWEST_IN_FULL = 5_000
SLOW_GAMES = 120


def skill(
    game: GameName,
    *,
    bots: Bots = GENERAL_BOTS,
    against: str = "greedy",
    games: int | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Measure each of `bots`, weakest first, against the same opponents or as a team."""
    study = Study("skill", game, settings)
    rungs, field = list(dict.fromkeys(study.bots(bots))), study.bots([against])[0]
    if len(rungs) < 2:
        raise SetupError("a ladder needs two different bots or more, as in --bots random,search")
    words, names = ContestWords(study.setup()), [bot_label(bot) for bot in rungs]
    runs = [study.contest(bot, field) for bot in rungs]
    deals = deals_for(study.usual(GAMES, runs[0]) if games is None else games, runs[0])
    slow = [games is None and simulations_of(*run.bots) > SLOWEST_IN_FULL for run in runs]
    in_full = slow.index(True) if any(slow) else len(runs)
    flags = ["--against", str(field), *([] if games is None else ["--games", str(games)])]
    few = max(FEWEST_DEALS, deals_for(study.usual(SLOW_GAMES, runs[0]), runs[0]))
    stages = [(0, in_full, deals)]
    if any(slow):
        # It starts one rung down, so that its first step is paired too.
        stages.append((max(in_full - 1, 0), len(runs), few))

    def measure(simulator: Simulator) -> Report:
        share = deals * runs[0].games_per_deal / study.usual(GAMES, runs[0])
        trial = LadderLimits(simulator, runs[0], share)
        tallies: list[Tally] = []
        pairings: list[Pairing] = []
        for start, end, size in stages:
            if end > start:
                pairs, title = list(pairwise(range(end - start))), f"Up to {names[end - 1]}"
                played = play_runs(
                    simulator,
                    title,
                    runs[start:end],
                    size,
                    pairs,
                    drama=False,
                    measures=contest_measures,
                )
                tallies += played.tallies[1 if tallies else 0 :]
                pairings += played.pairings
        ladder = dict(zip(names, tallies, strict=True))
        steps = dict(zip(pairwise(ladder), pairings, strict=True))
        changes = {
            name: {step: pairing.differences[name] for step, pairing in steps.items()}
            for name in ("win", "score")
        }
        sure = {name: surely_not_zero(each) for name, each in changes.items()}
        metric, task = words.metric, words.against(bot_label(field))
        fair = words.fair_share(tallies)
        bars = {"": {bot: tally.metrics[metric] for bot, tally in ladder.items()}}
        caption, rate = f"{words.charted} {task}.", not words.by_score
        ranked = sorted(zip(rungs, tallies, strict=True), key=lambda r: -words.worth(r[1]))
        verdicts, limits = trial.judge([bot for bot, _ in ranked])
        rules = study.rules_in_words(runs[0].rules)
        report = Report(
            f"{study.title}: does skill matter?",
            f"{len(ladder)} bots, weakest first, each playing {task} under {rules}.",
            list(ladder_findings(ladder, rungs, changes[metric], sure[metric], words)),
            {
                "rules": runs[0].rules,
                **words.as_json(fair),
                "against": None if words.team else str(field),
                "ladder": [{"bot": bot, **results_of(tally)} for bot, tally in ladder.items()],
                "steps": [
                    {"from": step[0], "to": step[1]}
                    | {name: each[step].as_json() for name, each in changes.items()}
                    | {"found": step in sure["win"], "score_found": step in sure["score"]}
                    for step in steps
                ],
                "checked": checked(verdicts),
                "limits": [limit.as_json() for limit in limits],
            },
            charts=[Bars("The ladder", caption, bars, rate, words.mark(fair))],
            tables=[_table(ladder, changes[metric], sure[metric], words)],
            method=[
                words.method,
                bots_explained(rungs),
                RANGES,
                LUCK.format(count=len(steps)),
                *(f"{each.question.text} {each.answer.figure}" for each in verdicts),
            ],
            examples=examples_of(limits),
            remarks=[*limits, *trial.left_open(verdicts)],
        )
        return study.finish(report, simulator, ladder)

    return study.conduct(rungs, flags, measure)


def _table(
    ladder: dict[str, Tally], changes: dict[Rungs, Estimate], sure: set[Rungs], words: ContestWords
) -> ReportTable:
    rate = not words.by_score
    steps = {step[1]: change_cell(each, rate, step in sure) for step, each in changes.items()}
    rows = [
        [Cell(bot, f"{tally.games:,} games"), *words.cells(tally), steps.get(bot, Cell("–"))]
        for bot, tally in ladder.items()
    ]
    columns = words.columns(words.fair_share(ladder.values()))
    last = f"{'Wins' if rate else 'Score'} less the bot before's"
    return ReportTable("The ladder", ["Bot", *columns, last], rows, shading_note(rate))
