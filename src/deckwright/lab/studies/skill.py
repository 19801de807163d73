"""Does skill matter? A ladder of ever stronger bots, all given the same task."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Unpack

from ...engine.players.bot_names import GENERAL_BOTS
from ...kit.errors import SetupError
from ..diagnosis.flaws import checked, examples_of
from ..experiments.chunks import simulations
from ..measures import bot_label
from ..metrics import contest_measures
from ..reports.parts import Bars, Cell, Finding, Table
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, change_cell, fair_share_is
from ..simulator import Simulator
from ..statistics import FEWEST_DEALS, Estimate, surely_not_zero
from ..study import Bots, GameName, Settings, Study, deals_for
from ..tally import Pairing, Tally
from .contests import Contests, results_of
from .ladder_limits import LadderLimits

GAMES = 800
# A bot that thinks longer than this plays fewer games, unless their number is given.
SLOWEST_IN_FULL = 5_000
SLOW_GAMES = 120

Step = tuple[str, str]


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
    contests, names = Contests(study), [bot_label(bot) for bot in rungs]
    runs = [contests.run(bot, field) for bot in rungs]
    deals = deals_for(study.usual(GAMES, runs[0]) if games is None else games, runs[0])
    slow = [games is None and simulations(run) > SLOWEST_IN_FULL for run in runs]
    in_full = slow.index(True) if any(slow) else len(runs)
    words = ["--against", str(field), *([] if games is None else ["--games", str(games)])]
    few = max(FEWEST_DEALS, deals_for(study.usual(SLOW_GAMES, runs[0]), runs[0]))
    # The second stage starts one rung down, so that its first step is paired too.
    stages = [(0, in_full, deals), *[(max(in_full - 1, 0), len(runs), few)] * any(slow)]

    def measure(simulator: Simulator) -> Report:
        share = deals * runs[0].games_per_deal / study.usual(GAMES, runs[0])
        trial = LadderLimits(simulator, runs[0], share)
        tallies: list[Tally] = []
        pairings: list[Pairing] = []
        for start, end, size in stages:
            if end > start:
                pairs, title = list(pairwise(range(end - start))), f"Up to {names[end - 1]}"
                played = simulator.play(
                    title, runs[start:end], size, pairs, costly=False, measures=contest_measures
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
        metric, task = contests.metric, contests.against(bot_label(field))
        fair = contests.fair_share(tallies)
        bars = {"": {bot: tally.metrics[metric] for bot, tally in ladder.items()}}
        caption, rate = f"{contests.charted} {task}.", not contests.by_score
        ranked = sorted(zip(rungs, tallies, strict=True), key=lambda r: -contests.worth(r[1]))
        verdicts, limits = trial.judge([bot for bot, _ in ranked])
        report = Report(
            f"{study.title}: does skill matter?",
            f"{len(ladder)} bots, weakest first, each playing {task} under {contests.rules}.",
            list(_findings(ladder, changes[metric], sure[metric], contests)),
            {
                "rules": runs[0].rules,
                **contests.as_json(fair),
                "against": None if contests.team else str(field),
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
            charts=[Bars("The ladder", caption, bars, rate, contests.mark(fair))],
            tables=[_table(ladder, changes[metric], sure[metric], contests)],
            method=[
                contests.method,
                bots_explained(rungs),
                RANGES,
                LUCK.format(count=len(steps)),
                *(f"{each.suspect.question} {each.reading.figure}" for each in verdicts),
            ],
            examples=examples_of(limits),
            remarks=[*limits, *trial.left_open(verdicts)],
        )
        return study.finish(report, simulator, ladder)

    return study.conduct(rungs, words, measure)


def _findings(
    ladder: dict[str, Tally], changes: dict[Step, Estimate], sure: set[Step], contests: Contests
) -> Iterator[Finding]:
    climbs = [step for step in sure if contests.gain(changes[step]).mean > 0]
    worst, best = (pick(ladder, key=lambda bot: contests.worth(ladder[bot])) for pick in (min, max))
    if climbs:
        yield Finding(
            "skill-matters",
            best,
            "good",
            f"Skill matters: {worst} {contests.does(ladder[worst])}, "
            f"and {best} {contests.does(ladder[best])}.",
            f"The gain is clear at {len(climbs)} of the ladder's {len(changes)} steps. The more "
            "steps that pay, the longer players can go on improving."
            + fair_share_is(contests.fair_share(ladder.values())),
        )
    else:
        detail = "Either luck decides this game, or it takes more games to see a difference."
        yield Finding(
            "no-skill-found", "", "warning", "No bot clearly beat the one below it.", detail
        )
    for (lower, upper), change in changes.items():
        if (lower, upper) in sure:
            does = "better" if contests.gain(change).mean > 0 else "worse"
            what = "score" if contests.by_score else "wins"
            detail = f"The difference in {what} is very likely {contests.between(change)}."
            yield Finding("step", upper, "change", f"{upper} does {does} than {lower}.", detail)
        else:
            headline = f"No difference found between {lower} and {upper}."
            yield Finding("no-step", upper, "note", headline, contests.within(change))


def _table(
    ladder: dict[str, Tally], changes: dict[Step, Estimate], sure: set[Step], contests: Contests
) -> Table:
    rate = not contests.by_score
    steps = {step[1]: change_cell(each, rate, step in sure) for step, each in changes.items()}
    rows = [
        [Cell(bot, f"{tally.games:,} games"), *contests.cells(tally), steps.get(bot, Cell("–"))]
        for bot, tally in ladder.items()
    ]
    columns = contests.columns(contests.fair_share(ladder.values()))
    last = f"{'Wins' if rate else 'Score'} less the bot before's"
    note = "Shaded differences are findings." + " “pts” are percentage points." * rate
    return Table("The ladder", ["Bot", *columns, last], rows, note)
