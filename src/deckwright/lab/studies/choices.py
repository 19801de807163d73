"""Does this choice matter? Bots that never, or always, make a move, set against free ones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Unpack

from ...engine.players.bot_names import BotName
from ...kit.errors import SetupError, unknown
from ...kit.options import tidy_name
from ..measures import bot_label, contest_measures
from ..reporting.parts import Bars, Cell, Finding, Table
from ..reporting.report import Report
from ..reporting.words import (
    LUCK,
    RANGES,
    amount,
    bots_explained,
    change_cell,
    counted,
    estimate_cell,
)
from ..simulator import Played, Simulator
from ..statistics import surely_not_zero
from ..study import GameName, Settings, Study, deals_for
from .contests import Contests, results_of
from .verdicts import NEGLIGIBLE, Trial, judge_move, judge_strategies

# A team's deal takes one game, so it can have more of them.
GAMES, TEAM_GAMES = 400, 800
SCOUTING_GAMES = 500
RANDOM = BotName("random")
TONES_BY_URGENCY = ("warning", "good", "note")


def choices(
    game: GameName,
    *,
    bots: str = "search",
    moves: str | Sequence[str] | None = None,
    games: int | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Test each optional kind of move, or those in `moves`, and the simple strategies."""
    study = Study("choices", game, settings)
    thinker, *others = study.bots(bots)
    if others:
        raise SetupError("choices tests one kind of bot at a time, as in --bots search")
    contests, asked = Contests(study), _read_moves(study, moves)
    if games is None:
        games = TEAM_GAMES if contests.team else GAMES
    deals = deals_for(games, contests.run(thinker, thinker))
    words = [*(["--moves", ",".join(asked)] if asked else []), "--games", str(games)]
    with study.simulator([thinker], words) as simulator:
        optional = _optional_verbs(study, simulator)
        for verb in asked:
            if verb not in optional:
                raise SetupError(f"“{verb}” is never offered beside another kind of move")
        verbs = asked or optional
        habits = {verb: _habits(thinker, verb) for verb in verbs}
        simple = _simple_bots(study, verbs, thinker, contests.team)
        bound = [*chain(*habits.values()), *simple]
        # A team is compared with a free team. A lone bot's equal would get a fair share.
        tested = [thinker] * contests.team + bound
        runs = [contests.run(bot, thinker) for bot in tested]
        pairs = [(0, later) for later in range(1, len(runs))] if contests.team else []
        played = simulator.play(
            study.title, runs, deals, pairs, costly=False, measures=contest_measures
        )
        trials = dict(zip(bound, _trials(played, contests.team), strict=True))
        free = played.tallies[0].metrics["win"]
        mark = ("Choosing freely", free.mean if contests.team else 1 / contests.seats)
        said = amount(free, True) if contests.team else f"{mark[1]:.0%}"
        name, task = bot_label(thinker), contests.against(f"free {bot_label(thinker)}")
        strategies = {bot_label(bot): trials[bot] for bot in simple}
        findings = [
            *(judge_move(v, trials[n], trials[a], said) for v, (n, a) in habits.items()),
            judge_strategies(strategies, name, said),
        ]
        if not verbs:
            detail = "Every step offers one kind of move, so there was no habit to test."
            findings.append(
                Finding("no-optional-moves", "", "note", "No move is optional.", detail)
            )
        tallies = dict(zip(map(bot_label, tested), played.tallies, strict=True))
        by_habit = {
            title: {verb: trials[habits[verb][index]].wins for verb in verbs}
            for index, title in enumerate(("Never", "Always"))
        }
        charts = [
            Bars(
                "Fixed habits", f"Games won by {name} with one habit, {task}.", by_habit, True, mark
            ),
            Bars(
                "Simple strategies",
                f"Games won without thinking ahead, {task}.",
                {"": {bot: trial.wins for bot, trial in strategies.items()}},
                True,
                mark,
            ),
        ]
        report = Report(
            f"{study.title}: which choices matter?",
            f"Each way of playing had {counted(played.tallies[0].games, 'game')} {task}, "
            f"under {contests.rules}. The findings rest on the {name} bot.",
            sorted(findings, key=lambda finding: TONES_BY_URGENCY.index(finding.tone)),
            {
                "rules": runs[0].rules,
                "free": results_of(played.tallies[0]) if contests.team else None,
                "trials": [
                    {
                        "bot": bot_label(bot),
                        **results_of(tallies[bot_label(bot)]),
                        "change": trial.change.as_json(),
                        "found": trial.sure,
                    }
                    for bot, trial in trials.items()
                ],
            },
            charts=[chart for chart in charts if all(chart.series.values())],
            tables=[_table(trials)],
            method=[
                "A bot with a habit follows it whenever the rules leave a choice, plans with that "
                "in mind, and is otherwise free. A habit does as well as free play if it was not "
                f"found to lose, and very likely costs under {NEGLIGIBLE * 100:g} wins in 100.",
                contests.method,
                bots_explained(tested),
                RANGES,
                LUCK.format(count=len(trials) * (2 if contests.team else 1)),
            ],
        )
        return study.finish(report, simulator, tallies)


def _read_moves(study: Study, moves: str | Sequence[str] | None) -> list[str]:
    verbs = {tidy_name(verb.name): verb.name for verb in study.rulebook.verbs}
    typed = moves.split(",") if isinstance(moves, str) else moves or []
    for name in typed:
        if tidy_name(name) not in verbs:
            raise SetupError(unknown("move", name, verbs))
    return list(dict.fromkeys(verbs[tidy_name(name)] for name in typed))


def _optional_verbs(study: Study, simulator: Simulator) -> list[str]:
    """Those that random or greedy play meets beside another verb."""
    runs = [study.run([RANDOM]), study.run([BotName("greedy")])]
    scouts = simulator.play(
        "Finding the optional moves", runs, SCOUTING_GAMES, costly=False
    ).tallies
    verbs = [verb.name for verb in study.rulebook.verbs]
    return [verb for verb in verbs if any(f"uptake.{verb}" in scout.metrics for scout in scouts)]


def _habits(bot: BotName, verb: str) -> tuple[BotName, BotName]:
    return replace(bot, avoids=verb), replace(bot, insists=verb)


def _simple_bots(study: Study, verbs: list[str], thinker: BotName, team: bool) -> list[BotName]:
    """The named strategies, and for a team, whose games cost little, a habit with no thought."""
    named = [BotName(kind) for kind in dict.fromkeys(["greedy", *study.rulebook.strategies])]
    mindless = [bot for verb in verbs for bot in _habits(RANDOM, verb)] if team else []
    return [bot for bot in [RANDOM, *named, *mindless] if bot.kind != thinker.kind]


def _trials(played: Played, team: bool) -> list[Trial]:
    if not team:
        edges = {place: tally.metrics["edge"] for place, tally in enumerate(played.tallies)}
        sure = surely_not_zero(edges)
        return [Trial(played.tallies[n].metrics["win"], edges[n], n in sure) for n in edges]
    changes = {
        (place, name): change
        for place, pairing in enumerate(played.pairings)
        for name, change in pairing.differences.items()
    }
    found = surely_not_zero(changes)
    return [
        Trial(
            pairing.second.metrics["win"],
            changes[place, "win"],
            (place, "win") in found,
            (place, "score") in found and pairing.second.is_worse(changes[place, "score"].mean),
        )
        for place, pairing in enumerate(played.pairings)
    ]


def _table(trials: dict[BotName, Trial]) -> Table:
    rows = [
        [Cell(bot_label(bot)), estimate_cell(t.wins, True), change_cell(t.change, True, t.sure)]
        for bot, t in trials.items()
    ]
    note = "Shaded differences are findings. “pts” are percentage points."
    return Table("Every way of playing", ["Bot", "Wins", "Difference from free play"], rows, note)
