"""Does this choice matter? Bots that never, or always, make a move, set against free ones."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any, Unpack

from ...engine.players.bot_names import BotName
from ...kit.errors import SetupError, unknown
from ...kit.options import tidy_name
from ..measures import bot_label
from ..metrics import contest_measures
from ..reports.parts import Bars, Cell, Finding, Table
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, change_cell, counted
from ..simulator import Played, Simulator
from ..statistics import surely_not_zero
from ..study import GameName, Settings, Study, deals_for
from ..variants import as_list
from .contests import Contests, results_of
from .verdicts import NEGLIGIBLE_SCORE, NEGLIGIBLE_WINS, Judge, Trial

# A team's deal takes one game, so it can have more of them.
GAMES, TEAM_GAMES = 400, 800
SCOUTING_GAMES = 500
RANDOM = BotName("random")
TONES_BY_URGENCY = ("warning", "good", "note")


def choices(
    game: GameName,
    *,
    bots: str = "search",
    moves: str | Iterable[str] | None = None,
    games: int | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Test each optional kind of move, or those in `moves`, and the simple strategies."""
    study = Study("choices", game, settings)
    thinker, *others = study.bots(bots)
    if others:
        raise SetupError("choices tests one kind of bot at a time, as in --bots search")
    contests, asked = Contests(study), _read_moves(study, moves)
    table = contests.run(thinker, thinker)
    if games is None:
        games = study.usual(TEAM_GAMES if contests.team else GAMES, table)
    deals = deals_for(games, table)
    words = [*(["--moves", ",".join(asked)] if asked else []), "--games", str(games)]
    # A free bot among its equals gets a fair share of the wins. Anything else must be measured.
    needs_free = contests.team or contests.by_score

    def measure(simulator: Simulator) -> Report:
        optional = _optional_verbs(study, simulator)
        for verb in asked:
            if verb not in optional:
                raise SetupError(f"“{verb}” is never offered beside another kind of move")
        verbs = asked or optional
        habits = {verb: _habits(thinker, verb) for verb in verbs}
        simple = _simple_bots(study, verbs, thinker, contests.team)
        bound = [*chain(*habits.values()), *simple]
        tested = [thinker] * needs_free + bound
        runs = [contests.run(bot, thinker) for bot in tested]
        pairs = [(0, later) for later in range(1, len(runs))] if needs_free else []
        played = simulator.play(
            study.title, runs, deals, pairs, costly=False, measures=contest_measures
        )
        trials = dict(zip(bound, _trials(played, contests.team), strict=True))
        first, fair = played.tallies[0], contests.fair_share(played.tallies)
        free = contests.does(first) if needs_free else f"wins {fair:.0%}"
        if fair is not None:
            free += ", a fair share of the wins" if needs_free else ", a fair share"
        limit = NEGLIGIBLE_SCORE * first.score_scatter if contests.by_score else NEGLIGIBLE_WINS
        judge = Judge(contests, free, limit)
        name, task = bot_label(thinker), contests.against(f"free {bot_label(thinker)}")
        strategies = {bot_label(bot): trials[bot] for bot in simple}
        findings = [
            *(judge.move(verb, trials[n], trials[a]) for verb, (n, a) in habits.items()),
            judge.strategies(strategies, name),
        ]
        if not verbs:
            detail = "Every step offers one kind of move, so there was no habit to test."
            findings.append(
                Finding("no-optional-moves", "", "note", "No move is optional.", detail)
            )
        metric, rate = contests.metric, not contests.by_score
        mark = contests.mark(fair) or ("Choosing freely", first.metrics[metric].mean)
        by_habit = {
            title: {verb: trials[habits[verb][index]].tally.metrics[metric] for verb in verbs}
            for index, title in enumerate(("Never", "Always"))
        }
        by_strategy = {"": {bot: trial.tally.metrics[metric] for bot, trial in strategies.items()}}
        charts = [
            Bars(title, f"{contests.charted} {how}, {task}.", series, rate, mark)
            for title, how, series in [
                ("Fixed habits", f"for {name} with one habit", by_habit),
                ("Simple strategies", "without thinking ahead", by_strategy),
            ]
        ]
        report = Report(
            f"{study.title}: which choices matter?",
            f"Each way of playing had {counted(first.games, 'game')} {task}, "
            f"under {contests.rules}. The findings rest on the {name} bot.",
            sorted(findings, key=lambda finding: TONES_BY_URGENCY.index(finding.tone)),
            {
                "rules": runs[0].rules,
                **contests.as_json(fair),
                "free": results_of(first) if needs_free else None,
                "trials": [_as_json(bot, trial) for bot, trial in trials.items()],
            },
            charts=[chart for chart in charts if all(chart.series.values())],
            tables=[_table(trials, contests, fair)],
            method=[
                "A bot with a habit follows it whenever the rules leave a choice, plans with that "
                "in mind, and is otherwise free. A habit does as well as free play if it was not "
                f"found to lose, and very likely costs under {contests.at_most(limit)}"
                + (", a tenth of the usual scatter of scores." if contests.by_score else "."),
                contests.method,
                bots_explained(tested),
                RANGES,
                LUCK.format(count=len(trials) * (2 if needs_free else 1)),
            ],
        )
        tallies = dict(zip(map(bot_label, tested), played.tallies, strict=True))
        return study.finish(report, simulator, tallies)

    return study.conduct([thinker], words, measure)


def _read_moves(study: Study, moves: str | Iterable[str] | None) -> list[str]:
    verbs = {tidy_name(verb.name): verb.name for verb in study.rulebook.verbs}
    typed = as_list(moves)
    for name in typed:
        if tidy_name(name) not in verbs:
            raise SetupError(unknown("move", name, verbs))
    return list(dict.fromkeys(verbs[tidy_name(name)] for name in typed))


def _optional_verbs(study: Study, simulator: Simulator) -> list[str]:
    """Those that random or greedy play meets beside another verb."""
    runs = [study.run([RANDOM]), study.run([BotName("greedy")])]
    games = study.usual(SCOUTING_GAMES, runs[0])
    scouts = simulator.play("Finding the optional moves", runs, games, costly=False).tallies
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
    tallies = [pairing.second for pairing in played.pairings] or played.tallies
    changes = [{} if team else {"win": tally.metrics["edge"]} for tally in tallies]
    for place, pairing in enumerate(played.pairings):
        changes[place] = {n: pairing.differences[n] for n in ("win", "score")} | changes[place]
    sure = surely_not_zero(
        {(place, name): each[name] for place, each in enumerate(changes) for name in each}
    )
    return [
        Trial(tally, changes[place], {name for at, name in sure if at == place})
        for place, tally in enumerate(tallies)
    ]


def _as_json(bot: BotName, trial: Trial) -> dict[str, Any]:
    found = {"change": trial.changes["win"].as_json(), "found": "win" in trial.sure}
    if score := trial.changes.get("score"):
        found |= {"score_change": score.as_json(), "score_found": "score" in trial.sure}
    return {"bot": bot_label(bot), **results_of(trial.tally), **found}


def _table(trials: dict[BotName, Trial], contests: Contests, fair: float | None) -> Table:
    metric, rate = contests.metric, not contests.by_score
    rows = [
        [
            Cell(bot_label(bot)),
            *contests.cells(trial.tally),
            change_cell(trial.changes[metric], rate, metric in trial.sure),
        ]
        for bot, trial in trials.items()
    ]
    last = f"{'Wins' if rate else 'Score'} less free play's"
    note = "Shaded differences are findings." + " “pts” are percentage points." * rate
    return Table("Every way of playing", ["Bot", *contests.columns(fair), last], rows, note)
