"""Which strategy is best? Each against a field of each other one, on the same deals."""

from collections.abc import Iterator
from itertools import combinations, permutations
from statistics import fmean
from typing import Unpack

from ...kit.errors import SetupError
from ..experiments.chunks import is_slow
from ..measures import bot_label
from ..metrics import contest_measures
from ..reports.parts import Bars, Cell, Finding, Table
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, counted, fair_share_is, listed
from ..simulator import Simulator
from ..statistics import Estimate, surely_not_zero
from ..study import Bots, GameName, Settings, Study, deals_for
from ..tally import Tally
from .contests import Contests, results_of

QUICK_GAMES, SLOW_GAMES = 4_000, 400
MOST_BOTS = 16

# A bot and its opponents. A team's "opponents" are its own kind.
Meeting = tuple[str, str]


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
    contests = Contests(study)
    meetings = [(b, b) for b in entrants] if contests.team else list(permutations(entrants, 2))
    runs = [contests.run(entrants[bot], entrants[field]) for bot, field in meetings]
    if games is None:
        games = study.usual(SLOW_GAMES if any(map(is_slow, runs)) else QUICK_GAMES, runs[0])
    duels = list(combinations(entrants, 2))
    halves = [((a, a), (b, b)) if contests.team else ((a, b), (b, a)) for a, b in duels]
    pairs = [(meetings.index(first), meetings.index(second)) for first, second in halves]
    deals = deals_for(games, runs[0])

    def measure(simulator: Simulator) -> Report:
        played = simulator.play(
            study.title, runs, deals, pairs, costly=False, measures=contest_measures
        )
        tallies = dict(zip(meetings, played.tallies, strict=True))
        leads = {
            duel: contests.gain(pairing.differences[contests.metric])
            for duel, pairing in zip(duels, played.pairings, strict=True)
        }
        ranking = sorted(
            entrants,
            key=lambda bot: -fmean(contests.worth(t) for m, t in tallies.items() if m[0] == bot),
        )
        report = Report(
            f"{study.title}: tournament",
            f"{len(entrants)} bots under {contests.rules}, with "
            f"{counted(played.tallies[0].games, 'game')} for each "
            + ("bot." if contests.team else "bot against each other one."),
            list(_findings(ranking, tallies, leads, contests)),
            {
                "rules": runs[0].rules,
                **contests.as_json(contests.fair_share(played.tallies)),
                "ranking": ranking,
                "matches": [
                    {"bot": bot, "against": None if contests.team else field, **results_of(tally)}
                    for (bot, field), tally in tallies.items()
                ],
            },
            charts=list(_charts(ranking, tallies, contests)),
            tables=list(_tables(ranking, tallies, contests)),
            method=[
                contests.method,
                bots_explained(list(entrants.values())),
                RANGES,
                LUCK.format(count=len(leads)),
            ],
        )
        labels = [bot if contests.team else f"{bot} against {field}" for bot, field in meetings]
        return study.finish(report, simulator, dict(zip(labels, played.tallies, strict=True)))

    return study.conduct(list(entrants.values()), ["--games", str(games)], measure)


def _findings(
    ranking: list[str],
    tallies: dict[Meeting, Tally],
    leads: dict[Meeting, Estimate],
    contests: Contests,
) -> Iterator[Finding]:
    best = ranking[0]
    beats = {(b, a) if leads[a, b].mean > 0 else (a, b) for a, b in surely_not_zero(leads)}
    if all((best, other) in beats for other in ranking[1:]):
        headline = f"{best} beats every other bot here."
    else:
        headline = f"{best} came first, but did not clearly beat every other bot."
    order = f"From the top{', by score' * contests.by_score}: {listed(ranking)}."
    yield Finding("ranking", best, "change", headline, order)
    for other in ranking[1:]:
        lead = leads.get((best, other)) or leads[other, best]
        if {(best, other), (other, best)} & beats:
            winner, loser = (best, other) if (best, other) in beats else (other, best)
            if contests.team:
                detail = (
                    f"It {contests.does(tallies[winner, winner])}, and {loser} "
                    f"{contests.does(tallies[loser, loser])}. "
                    f"The gap is very likely {contests.between(lead)}."
                )
            else:
                detail = (
                    f"It {contests.does(tallies[winner, loser])} {contests.against(loser)}. "
                    f"With the roles swapped, {loser} {contests.does(tallies[loser, winner])}."
                    + fair_share_is(tallies[winner, loser].fair_share)
                )
            yield Finding("beats", winner, "note", f"{winner} beats {loser}.", detail)
        else:
            headline = f"No difference found between {best} and {other}."
            yield Finding("no-difference", other, "note", headline, contests.within(lead))


def _charts(
    ranking: list[str], tallies: dict[Meeting, Tally], contests: Contests
) -> Iterator[Bars]:
    found = {meeting: tally.metrics[contests.metric] for meeting, tally in tallies.items()}
    rate, mark = not contests.by_score, contests.mark(contests.fair_share(tallies.values()))
    if contests.team:
        caption = f"{contests.charted} for each bot, {contests.against('')}."
        yield Bars("Results", caption, {"": {bot: found[bot, bot] for bot in ranking}}, rate)
        return
    for field in ranking:
        bars = {bot: found[bot, field] for bot in ranking if bot != field}
        caption = f"{contests.charted} {contests.against(field)}."
        yield Bars(f"Against {field}", caption, {"": bars}, rate, mark)


def _tables(
    ranking: list[str], tallies: dict[Meeting, Tally], contests: Contests
) -> Iterator[Table]:
    columns = contests.columns(contests.fair_share(tallies.values()))
    cells = {meeting: contests.cells(tally) for meeting, tally in tallies.items()}
    if contests.team:
        yield Table("Results", ["Bot", *columns], [[Cell(b), *cells[b, b]] for b in ranking])
        return
    for at, title in enumerate(columns if contests.by_score else columns[:1]):
        rows = [
            [
                Cell(bot),
                *(Cell("–") if bot == field else cells[bot, field][at] for field in ranking),
            ]
            for bot in ranking
        ]
        yield Table(title, ["Bot", *(f"against {bot}" for bot in ranking)], rows)
