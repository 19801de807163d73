"""Which strategy is best? Each against a field of each other one, on the same deals."""

from collections.abc import Iterator
from itertools import combinations, permutations
from statistics import fmean
from typing import Unpack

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
    counted,
    estimate_cell,
    listed,
)
from ..running.chunks import is_slow
from ..statistics import Estimate, surely_not_zero
from ..study import Bots, GameName, Settings, Study, deals_for
from ..tally import Tally
from .contests import Contests, results_of

QUICK_GAMES, SLOW_GAMES = 4_000, 400
MOST_BOTS = 16

# A bot and its opponents. A team's "opponents" are its own kind.
Match = tuple[str, str]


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
    matches = [(bot, bot) for bot in entrants] if contests.team else list(permutations(entrants, 2))
    runs = [contests.run(entrants[bot], entrants[field]) for bot, field in matches]
    if games is None:
        games = SLOW_GAMES if any(map(is_slow, runs)) else QUICK_GAMES
    duels = list(combinations(entrants, 2))
    sides = [((a, a), (b, b)) if contests.team else ((a, b), (b, a)) for a, b in duels]
    pairs = [(matches.index(first), matches.index(second)) for first, second in sides]
    deals = deals_for(games, runs[0])
    with study.simulator(list(entrants.values()), ["--games", str(games)]) as simulator:
        played = simulator.play(
            study.title, runs, deals, pairs, costly=False, measures=contest_measures
        )
        tallies = dict(zip(matches, played.tallies, strict=True))
        leads = {d: p.differences["win"] for d, p in zip(duels, played.pairings, strict=True)}
        sure = surely_not_zero(leads)
        wins = {match: tally.metrics["win"] for match, tally in tallies.items()}
        average = {b: fmean(w.mean for m, w in wins.items() if m[0] == b) for b in entrants}
        ranking = sorted(entrants, key=lambda bot: -average[bot])
        report = Report(
            f"{study.title}: tournament",
            f"{len(entrants)} bots under {contests.rules}, with "
            f"{counted(played.tallies[0].games, 'game')} to a match.",
            list(_findings(ranking, wins, leads, sure, contests)),
            {
                "rules": runs[0].rules,
                "ranking": ranking,
                "matches": [
                    {"bot": bot, "against": None if contests.team else field, **results_of(tally)}
                    for (bot, field), tally in tallies.items()
                ],
            },
            charts=list(_charts(ranking, wins, contests)),
            tables=[_table(ranking, tallies, contests)],
            method=[
                contests.method,
                bots_explained(list(entrants.values())),
                RANGES,
                LUCK.format(count=len(leads)),
            ],
        )
        labels = [bot if contests.team else f"{bot} against {field}" for bot, field in matches]
        return study.finish(report, simulator, dict(zip(labels, played.tallies, strict=True)))


def _findings(
    ranking: list[str],
    wins: dict[Match, Estimate],
    leads: dict[Match, Estimate],
    sure: set[Match],
    contests: Contests,
) -> Iterator[Finding]:
    best = ranking[0]
    beats = {(b, a) if leads[a, b].mean > 0 else (a, b) for a, b in sure}
    if all((best, other) in beats for other in ranking[1:]):
        headline = f"{best} beats every other bot here."
    else:
        headline = f"{best} came first, but did not clearly beat every other bot."
    yield Finding("ranking", best, "change", headline, f"From the top: {listed(ranking)}.")
    for other in ranking[1:]:
        lead = leads.get((best, other)) or leads[other, best]
        if {(best, other), (other, best)} & beats:
            winner, loser = (best, other) if (best, other) in beats else (other, best)
            if contests.team:
                detail = f"Its team wins {between(lead, True)} more of the games."
            else:
                detail = (
                    f"It wins {amount(wins[winner, loser], True)} of games "
                    f"{contests.against(loser)}. With the roles swapped, {loser} wins "
                    f"{amount(wins[loser, winner], True)}."
                )
            yield Finding("beats", winner, "note", f"{winner} beats {loser}.", detail)
        else:
            headline = f"No difference found between {best} and {other}."
            detail = f"Their wins are within {at_most(lead.bound, True)} of each other."
            yield Finding("no-difference", other, "note", headline, detail)


def _charts(ranking: list[str], wins: dict[Match, Estimate], contests: Contests) -> Iterator[Bars]:
    if contests.team:
        teams = {bot: wins[bot, bot] for bot in ranking}
        yield Bars("Wins", "Games won by a whole team of each bot.", {"": teams}, True)
        return
    for field in ranking:
        bars = {bot: wins[bot, field] for bot in ranking if bot != field}
        caption = f"Games won by a lone bot {contests.against(field)}."
        yield Bars(f"Against {field}", caption, {"": bars}, True, contests.fair_share)


def _table(ranking: list[str], tallies: dict[Match, Tally], contests: Contests) -> Table:
    def cell(match: Match, metric: str = "win") -> Cell:
        found = tallies[match].metrics.get(metric) if match in tallies else None
        return estimate_cell(found, metric == "win")

    if contests.team:
        rows = [[Cell(bot), cell((bot, bot)), cell((bot, bot), "score")] for bot in ranking]
        return Table("Results", ["Team", "Wins", "Score"], rows)
    rows = [[Cell(bot), *(cell((bot, field)) for field in ranking)] for bot in ranking]
    return Table("Games won by a lone bot", ["Bot", *(f"against {bot}" for bot in ranking)], rows)
