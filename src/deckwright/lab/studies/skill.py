"""Does skill matter? A ladder of ever stronger bots, all given the same task."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Unpack

from ...engine.players.bot_names import GENERAL_BOTS
from ...kit.errors import SetupError
from ..measures import bot_label, contest_measures
from ..reporting.parts import Bars, Cell, Finding, Table
from ..reporting.report import Report
from ..reporting.words import (
    LUCK,
    RANGES,
    amount,
    at_most,
    between,
    bots_explained,
    change_cell,
    estimate_cell,
)
from ..running.chunks import simulations
from ..statistics import FEWEST_DEALS, Estimate, surely_not_zero
from ..study import Bots, GameName, Settings, Study, deals_for
from ..tally import Tally
from .contests import Contests, results_of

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
    contests = Contests(study)
    runs = [contests.run(bot, field) for bot in rungs]
    deals = deals_for(GAMES if games is None else games, runs[0])
    slow = [games is None and simulations(run) > SLOWEST_IN_FULL for run in runs]
    in_full = slow.index(True) if any(slow) else len(runs)
    words = ["--against", str(field), *([] if games is None else ["--games", str(games)])]
    with study.simulator(rungs, words) as simulator:
        tallies: list[Tally] = []
        steps: list[Estimate] = []
        # The second stage starts one rung down, so that its first step is paired too.
        few = max(FEWEST_DEALS, deals_for(SLOW_GAMES, runs[0]))
        stages = [(runs[:in_full], deals), (runs[max(in_full - 1, 0) :] if any(slow) else [], few)]
        for stage, size in stages:
            if stage:
                pairs = list(pairwise(range(len(stage))))
                title = f"Up to {bot_label(stage[-1].bots[0])}"
                played = simulator.play(
                    title, stage, size, pairs, costly=False, measures=contest_measures
                )
                tallies += played.tallies[1 if tallies else 0 :]
                steps += [pairing.differences["win"] for pairing in played.pairings]
        ladder = dict(zip(map(bot_label, rungs), tallies, strict=True))
        gains = dict(zip(pairwise(ladder), steps, strict=True))
        sure, task = surely_not_zero(gains), contests.against(bot_label(field))
        wins = {bot: tally.metrics["win"] for bot, tally in ladder.items()}
        report = Report(
            f"{study.title}: does skill matter?",
            f"{len(ladder)} bots, weakest first, each playing {task} under {contests.rules}.",
            list(_findings(wins, gains, sure)),
            {
                "rules": runs[0].rules,
                "against": None if contests.team else str(field),
                "ladder": [{"bot": bot, **results_of(tally)} for bot, tally in ladder.items()],
                "steps": [
                    {"from": step[0], "to": step[1], "win": gain.as_json(), "found": step in sure}
                    for step, gain in gains.items()
                ],
            },
            charts=[
                Bars("The ladder", f"Games won {task}.", {"": wins}, True, contests.fair_share)
            ],
            tables=[_table(ladder, gains, sure)],
            method=[contests.method, bots_explained(rungs), RANGES, LUCK.format(count=len(gains))],
        )
        return study.finish(report, simulator, ladder)


Step = tuple[str, str]


def _findings(
    wins: dict[str, Estimate], gains: dict[Step, Estimate], sure: set[Step]
) -> Iterator[Finding]:
    climbs = [step for step in gains if step in sure and gains[step].mean > 0]
    weakest, best = next(iter(wins)), max(wins, key=lambda bot: wins[bot].mean)
    if climbs:
        yield Finding(
            "skill-matters",
            best,
            "good",
            f"Skill matters: {weakest} wins {amount(wins[weakest], True)} of its games, "
            f"and {best} {amount(wins[best], True)}.",
            f"The gain is clear at {len(climbs)} of the ladder's {len(gains)} steps. The more "
            "steps that pay, the longer players can go on improving.",
        )
    else:
        detail = "Either luck decides this game, or it takes more games to see a difference."
        yield Finding(
            "no-skill-found", "", "warning", "No bot clearly beat the one below it.", detail
        )
    for (lower, upper), gain in gains.items():
        if (lower, upper) in sure:
            headline = f"{upper} does {'better' if gain.mean > 0 else 'worse'} than {lower}."
            detail = f"The difference in wins is very likely {between(gain, True)}."
            yield Finding("step", upper, "change", headline, detail)
        else:
            headline = f"No difference found between {lower} and {upper}."
            detail = f"Their wins are within {at_most(gain.bound, True)} of each other."
            yield Finding("no-step", upper, "note", headline, detail)


def _table(ladder: dict[str, Tally], gains: dict[Step, Estimate], sure: set[Step]) -> Table:
    steps = {step[1]: change_cell(gain, True, step in sure) for step, gain in gains.items()}
    rows = [
        [
            Cell(bot, f"{tally.games:,} games"),
            estimate_cell(tally.metrics["win"], True),
            estimate_cell(tally.metrics.get("score"), False),
            steps.get(bot, Cell("–")),
        ]
        for bot, tally in ladder.items()
    ]
    note = "Shaded gains are findings. “pts” are percentage points."
    return Table("The ladder", ["Bot", "Wins", "Score", "Gain on the bot before"], rows, note)
