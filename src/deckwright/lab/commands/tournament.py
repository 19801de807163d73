"""Which strategy is best? Each against a field of each other one, on the same deals."""

from collections.abc import Iterator
from itertools import combinations, permutations
from statistics import fmean
from typing import Unpack

from ...kit.errors import SetupError
from ..experiments.playing import is_slow
from ..experiments.simulator import Simulator
from ..figures.measures import bot_label
from ..figures.metrics import contest_measures
from ..figures.tallies import play_runs
from ..figures.tally import Tally
from ..questions.ranking import Meeting, ranking_findings
from ..reports.contest_words import ContestWords, results_of
from ..reports.parts import Bars, Cell, ReportTable
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, counted
from .study import Bots, GameName, Settings, Study, deals_for

QUICK_GAMES, SLOW_GAMES = 4_000, 400
MOST_BOTS = 16


def tournament(
    game: GameName,
    *,
    bots: Bots | None = None,
    games: int | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Rank `bots`: by default `random`, `greedy` and the game's named strategies."""
    study = Study("tournament", game, settings)
    usual = ["random", "greedy", *study.rulebook.strategies]
    entrants = {bot_label(bot): bot for bot in study.bots(usual if bots is None else bots)}
    if not 2 <= len(entrants) <= MOST_BOTS:
        raise SetupError(f"a tournament takes 2 to {MOST_BOTS} differently named bots")
    words = ContestWords(study.setup())
    meetings = [(b, b) for b in entrants] if words.team else list(permutations(entrants, 2))
    runs = [study.contest(entrants[bot], entrants[field]) for bot, field in meetings]
    if games is None:
        games = study.usual(SLOW_GAMES if any(map(is_slow, runs)) else QUICK_GAMES, runs[0])
    duels = list(combinations(entrants, 2))
    halves = [((a, a), (b, b)) if words.team else ((a, b), (b, a)) for a, b in duels]
    pairs = [(meetings.index(first), meetings.index(second)) for first, second in halves]
    deals = deals_for(games, runs[0])

    def measure(simulator: Simulator) -> Report:
        played = play_runs(
            simulator, study.title, runs, deals, pairs, drama=False, measures=contest_measures
        )
        tallies = dict(zip(meetings, played.tallies, strict=True))
        leads = {
            duel: words.gain(pairing.differences[words.metric])
            for duel, pairing in zip(duels, played.pairings, strict=True)
        }
        ranking = sorted(
            entrants,
            key=lambda bot: -fmean(words.worth(t) for m, t in tallies.items() if m[0] == bot),
        )
        report = Report(
            f"{study.title}: tournament",
            f"{len(entrants)} bots under {study.rules_in_words(runs[0].rules)}, with "
            f"{counted(played.tallies[0].games, 'game')} for each "
            + ("bot." if words.team else "bot against each other one."),
            list(ranking_findings(ranking, tallies, leads, words)),
            {
                "rules": runs[0].rules,
                **words.as_json(words.fair_share(played.tallies)),
                "ranking": ranking,
                "matches": [
                    {"bot": bot, "against": None if words.team else field, **results_of(tally)}
                    for (bot, field), tally in tallies.items()
                ],
            },
            charts=list(_charts(ranking, tallies, words)),
            tables=list(_tables(ranking, tallies, words)),
            method=[
                words.method,
                bots_explained(list(entrants.values())),
                RANGES,
                LUCK.format(count=len(leads)),
            ],
        )
        labels = [bot if words.team else f"{bot} against {field}" for bot, field in meetings]
        return study.finish(report, simulator, dict(zip(labels, played.tallies, strict=True)))

    return study.conduct(list(entrants.values()), ["--games", str(games)], measure)


def _charts(
    ranking: list[str], tallies: dict[Meeting, Tally], words: ContestWords
) -> Iterator[Bars]:
    found = {meeting: tally.metrics[words.metric] for meeting, tally in tallies.items()}
    rate, mark = not words.by_score, words.mark(words.fair_share(tallies.values()))
    if words.team:
        caption = f"{words.charted} for each bot, {words.against('')}."
        yield Bars("Results", caption, {"": {bot: found[bot, bot] for bot in ranking}}, rate)
        return
    for field in ranking:
        bars = {bot: found[bot, field] for bot in ranking if bot != field}
        caption = f"{words.charted} {words.against(field)}."
        yield Bars(f"Against {field}", caption, {"": bars}, rate, mark)


def _tables(
    ranking: list[str], tallies: dict[Meeting, Tally], words: ContestWords
) -> Iterator[ReportTable]:
    columns = words.columns(words.fair_share(tallies.values()))
    cells = {meeting: words.cells(tally) for meeting, tally in tallies.items()}
    if words.team:
        yield ReportTable("Results", ["Bot", *columns], [[Cell(b), *cells[b, b]] for b in ranking])
        return
    for at, title in enumerate(columns if words.by_score else columns[:1]):
        rows = [
            [
                Cell(bot),
                *(Cell("–") if bot == field else cells[bot, field][at] for field in ranking),
            ]
            for bot in ranking
        ]
        yield ReportTable(title, ["Bot", *(f"against {bot}" for bot in ranking)], rows)
