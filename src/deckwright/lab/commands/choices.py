"""Does this choice matter? Bots that never, or always, make a move, set against free ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Unpack

from ...engine.players.bot_names import BotName
from ...kit.errors import SetupError, unknown
from ...kit.options import tidy_name
from ..experiments.branching import GREEDY, RANDOM
from ..experiments.chunks import Chunk, Rows
from ..experiments.contest import FREE, Challenger, Contest, games_of
from ..experiments.progress import progress
from ..experiments.simulator import Simulator
from ..figures.measures import bot_label
from ..figures.metrics import contest_measures
from ..figures.tallies import Tallies, play_runs, require_figures
from ..figures.tally import Tally
from ..questions.evidence import CONFIRMING, FIRST_DEALS, Evidence
from ..questions.habits import ALWAYS, NEVER, habit_of, move_finding
from ..questions.strategies import strategy_finding
from ..reports.contest_words import ContestWords, results_of
from ..reports.parts import Bars, Cell, Finding, ReportTable
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, change_cell, counted, shading_note
from ..statistics import ALPHA, Estimate, surely_not_zero
from ..variants import as_list
from .study import GameName, Settings, Study, deals_for

# A team's deal takes one game, so it can have more of them.
GAMES, TEAM_GAMES = 400, 800
SCOUTING_GAMES = 500
TONES_BY_URGENCY = ("warning", "good", "note")
HABITS = (
    "Each deal is first played by free bots. A side then plays it again with a habit, from the "
    "first moment at which it did otherwise, with the same cards and the same luck. It follows the "
    "habit whenever the rules leave a choice, and plans with that in mind. The verdicts are those "
    "of “deckwright diagnose”, on these games."
)


@dataclass(frozen=True)
class WayOfPlaying:
    """Its `changes` from free play by metric, and those of them that are `sure`."""

    tally: Tally
    changes: dict[str, Estimate]
    sure: set[str]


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
    words, asked = ContestWords(study.setup()), _read_moves(study, moves)
    if asked:
        study.leaves_out("every optional move")
    table = study.contest(thinker, thinker)
    if games is None:
        games = study.usual(TEAM_GAMES if words.team else GAMES, table)
    deals = deals_for(games, table)
    flags = [*(["--moves", ",".join(asked)] if asked else []), "--games", str(games)]
    # A free bot among its equals gets a fair share of the wins. Anything else must be measured.
    needs_free = words.team or words.by_score

    def measure(simulator: Simulator) -> Report:
        optional = _optional_verbs(study, simulator)
        for verb in asked:
            if verb not in optional:
                raise SetupError(f"“{verb}” is never offered beside another kind of move")
        verbs = asked or optional
        habits = {(v, way): habit_of(thinker, v, way) for v in verbs for way in (NEVER, ALWAYS)}
        simple = _simple_bots(study, verbs, thinker, words.team)
        challengers = (*habits.values(), *(Challenger(str(bot), bot) for bot in simple))
        evidence = Evidence(simulator, table)
        evidence.thinker = thinker
        contest = Contest(thinker, bool(verbs), challengers, keeps_games=True)
        rows, played = _play(study, evidence, contest, deals)
        ways = dict(zip((c.bot for c in challengers), _ways(played, needs_free), strict=True))
        first, fair = played.tallies[0], words.fair_share(played.tallies)
        free = words.does(first) if needs_free else f"wins {fair:.0%}"
        if fair is not None:
            free += ", a fair share of the wins" if needs_free else ", a fair share"
        risk = ALPHA / (len(verbs) + len(simple))

        def about(verb: str) -> Finding:
            never, always = (words.does(ways[habits[verb, w].bot].tally) for w in (NEVER, ALWAYS))
            said = (
                f"Never making it {never}, always making it {always}, and choosing freely {free}."
            )
            return move_finding(evidence, evidence.verbs.index(verb), rows, risk, said)

        does = {bot: words.does(ways[bot].tally) for bot in simple}
        findings = [*map(about, verbs), strategy_finding(evidence, rows, does, free, risk)]
        if not verbs:
            detail = "Every step offers one kind of move, so there was no habit to test."
            findings.append(
                Finding("no-optional-moves", "", "note", "No move is optional.", detail)
            )
        name, task = bot_label(thinker), words.against(f"free {bot_label(thinker)}")
        results = {bot: way.tally.metrics[words.metric] for bot, way in ways.items()}
        mark = words.mark(fair) or ("Choosing freely", first.metrics[words.metric].mean)
        by_habit = {
            way.capitalize(): {verb: results[habits[verb, way].bot] for verb in verbs}
            for way in (NEVER, ALWAYS)
        }
        by_strategy = {"": {bot_label(bot): results[bot] for bot in simple}}
        charts = [
            Bars(title, f"{words.charted} {how}, {task}.", series, not words.by_score, mark)
            for title, how, series in [
                ("Fixed habits", f"for {name} with one habit", by_habit),
                ("Simple strategies", "without thinking ahead", by_strategy),
            ]
        ]
        report = Report(
            f"{study.title}: which choices matter?",
            f"Each way of playing had {counted(first.games, 'game')} {task}, "
            f"under {study.rules_in_words(table.rules)}. The findings rest on the {name} bot.",
            sorted(findings, key=lambda finding: TONES_BY_URGENCY.index(finding.tone)),
            {
                "rules": table.rules,
                **words.as_json(fair),
                "free": results_of(first) if needs_free else None,
                "trials": [_as_json(bot, way) for bot, way in ways.items()],
            },
            charts=[chart for chart in charts if all(chart.series.values())],
            tables=[_table(ways, words, fair)],
            method=[
                HABITS,
                words.method,
                bots_explained([thinker, *ways]),
                RANGES,
                LUCK.format(count=sum(len(way.changes) for way in ways.values())),
            ],
        )
        tallies = {bot_label(tally.run.bots[0]): tally for tally in played.tallies}
        return study.finish(report, simulator, tallies)

    return study.conduct([thinker], flags, measure)


def _play(study: Study, evidence: Evidence, contest: Contest, deals: int) -> tuple[Rows, Tallies]:
    """The contest's rows, and a tally of the free games and then of each challenger's."""
    names = [FREE, *(each.name for each in contest.challengers)]
    bots = [contest.bot, *(each.bot for each in contest.challengers)]
    seed = evidence.seed_of(CONFIRMING)
    runs = [replace(study.contest(bot, contest.bot), seed=seed) for bot in bots]
    played = Tallies(runs, [(0, later) for later in range(1, len(runs))], contest_measures)
    simulator, per_deal = evidence.simulator, evidence.sides * len(runs)

    simulator.long_run.begin_part(deals)
    with progress(study.title, deals * per_deal, simulator.show_progress) as advance:

        def add(chunk: Chunk, rows: Rows) -> None:
            for place, name in enumerate(names):
                games = games_of(rows, name, evidence.sides)
                played.add(place, games, games.copy)
            advance(chunk.deals * per_deal)
            simulator.long_run.advance(chunk.deals)

        # The first few tell how many deals go into a chunk.
        evidence.sample(contest, min(FIRST_DEALS, deals), CONFIRMING, add)
        rows = evidence.sample(contest, deals, CONFIRMING, add)
    for tally in played.tallies:
        require_figures(simulator, tally)
    return rows, played


def _read_moves(study: Study, moves: str | Iterable[str] | None) -> list[str]:
    verbs = {tidy_name(verb.name): verb.name for verb in study.rulebook.verbs}
    typed = as_list(moves)
    for name in typed:
        if tidy_name(name) not in verbs:
            raise SetupError(unknown("move", name, verbs))
    return list(dict.fromkeys(verbs[tidy_name(name)] for name in typed))


def _optional_verbs(study: Study, simulator: Simulator) -> list[str]:
    """Those that random or greedy play meets beside another verb."""
    runs = [study.run([RANDOM]), study.run([GREEDY])]
    games = study.usual(SCOUTING_GAMES, runs[0])
    scouts = play_runs(simulator, "Finding the optional moves", runs, games, drama=False).tallies
    verbs = [verb.name for verb in study.rulebook.verbs]
    return [verb for verb in verbs if any(f"uptake.{verb}" in scout.metrics for scout in scouts)]


def _simple_bots(study: Study, verbs: list[str], thinker: BotName, team: bool) -> list[BotName]:
    """The named strategies, and for a team, whose games cost little, a habit with no thought."""
    named = [BotName(kind) for kind in dict.fromkeys(["greedy", *study.rulebook.strategies])]
    mindless = [habit_of(RANDOM, v, way).bot for v in verbs if team for way in (NEVER, ALWAYS)]
    return [bot for bot in [RANDOM, *named, *mindless] if bot.kind != thinker.kind]


def _ways(played: Tallies, needs_free: bool) -> list[WayOfPlaying]:
    changes = [
        {name: pairing.differences[name] for name in (("win", "score") if needs_free else ("win",))}
        for pairing in played.pairings
    ]
    sure = surely_not_zero(
        {(place, name): each[name] for place, each in enumerate(changes) for name in each}
    )
    return [
        WayOfPlaying(tally, changes[place], {name for at, name in sure if at == place})
        for place, tally in enumerate(played.tallies[1:])
    ]


def _as_json(bot: BotName, way: WayOfPlaying) -> dict[str, Any]:
    found = {"change": way.changes["win"].as_json(), "found": "win" in way.sure}
    if score := way.changes.get("score"):
        found |= {"score_change": score.as_json(), "score_found": "score" in way.sure}
    return {"bot": bot_label(bot), **results_of(way.tally), **found}


def _table(
    ways: dict[BotName, WayOfPlaying], words: ContestWords, fair: float | None
) -> ReportTable:
    metric, rate = words.metric, not words.by_score
    rows = [
        [
            Cell(bot_label(bot)),
            *words.cells(way.tally),
            change_cell(way.changes[metric], rate, metric in way.sure),
        ]
        for bot, way in ways.items()
    ]
    last = f"{'Wins' if rate else 'Score'} less free play's"
    return ReportTable(
        "Every way of playing", ["Bot", *words.columns(fair), last], rows, shading_note(rate)
    )
