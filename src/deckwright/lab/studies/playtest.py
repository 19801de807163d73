"""What happens in a game under one set of rules."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Unpack

from ..measures import GROUPS, OWN, Measure, bot_label, is_team
from ..reporting.parts import Cell, Finding, Table, Tone
from ..reporting.report import Report
from ..reporting.words import (
    LUCK,
    RANGES,
    amount,
    at_most,
    bots_explained,
    counted,
    estimate_cell,
    listed,
    measure_cell,
    players,
    span,
)
from ..running.chunks import is_slow
from ..statistics import FEWEST_DEALS, Estimate, surely_not_zero
from ..study import Bots, GameName, Settings, Study
from ..tally import Tally
from .illustrations import SEAT_WINS, examples, overview
from .precision import Size

QUICK_GAMES, SLOW_GAMES = 10_000, 400
# A seat's edge is worth a designer's attention from this part of a fair share.
NOTABLE_EDGE = 0.1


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
    with study.simulator(named, [*size.words, *["--rotate"] * rotate]) as simulator:
        played = simulator.play(study.title, [run], size.deals(simulator, []))
        tally, rules = played.tallies[0], study.rules_in_words(run.rules)
        team = is_team(study.rulebook, run)
        report = Report(
            f"{study.title}: playtest",
            f"{counted(tally.games, 'game')} under {rules}, played by {players(run)}.",
            [*(_team_findings(tally) if team else _rival_findings(tally)), *_play_findings(tally)],
            {
                "games": tally.games,
                "rules": run.rules,
                "bots": [str(bot) for bot in run.bots],
                "metrics": {name: found.as_json() for name, found in tally.metrics.items()},
                "definitions": {name: tally.measures[name].help for name in tally.metrics},
            },
            charts=list(overview({"": tally})),
            tables=[_table(tally, group) for group in GROUPS],
            method=[
                bots_explained(run.bots),
                RANGES,
                *([] if team else [LUCK.format(count=f"{len(run.bots)} seats")]),
                *size.method(played),
            ],
            examples=examples(simulator, tally),
        )
        return study.finish(report, simulator, {rules: tally})


def _table(tally: Tally, group: str) -> Table:
    rows = [
        [measure_cell(measure), _figure_cell(tally.metrics[name], measure)]
        for name, measure in tally.measures.items()
        if measure.group == group and name in tally.metrics
    ]
    return Table(group, ["Measure", "Average (likely range)"], rows)


def _figure_cell(found: Estimate, measure: Measure) -> Cell:
    cell = estimate_cell(found, measure.rate)
    if not measure.sampled:
        return cell
    return replace(cell, aside=f"{cell.aside}, {counted(found.deals, 'deal')}")


def _said(tally: Tally, name: str) -> str:
    return amount(tally.metrics[name], tally.measures[name].rate)


def _team_findings(tally: Tally) -> Iterator[Finding]:
    win = tally.metrics["win"]
    endings = sorted(
        (
            name
            for name, found in tally.metrics.items()
            if name.startswith("outcome.") and found.mean
        ),
        key=lambda name: -tally.metrics[name].mean,
    )
    shares = [f"“{name.removeprefix('outcome.')}” {_said(tally, name)}" for name in endings]
    yield Finding(
        "wins",
        "win",
        "warning" if win.high < 0.1 or win.low > 0.9 else "change",
        f"The team wins {amount(win, True)} of its games.",
        f"The likely range is {span(win, True)}."
        + (f" The endings, commonest first: {listed(shares)}." if shares else ""),
    )


def _rival_findings(tally: Tally) -> Iterator[Finding]:
    run, metrics = tally.run, tally.metrics
    bots = list(dict.fromkeys(map(bot_label, run.bots)))
    if len(bots) > 1:
        shares = [f"{bot} {_said(tally, f'win.{bot}')}" for bot in bots]
        caveat = "" if run.rotate else " Each kept its seat; --rotate evens out the seats."
        ranges = listed([span(metrics[f"win.{bot}"], True) for bot in bots])
        fair = f"The likely ranges are {ranges}. A fair share is {1 / len(run.bots):.0%}.{caveat}"
        yield Finding("bots", "win", "change", f"Wins for each bot: {listed(shares)}.", fair)
    if len(bots) == 1 or run.rotate:
        yield _fairness(tally)
    yield Finding(
        "margin",
        "margin",
        "note",
        f"The winner finishes {_said(tally, 'margin')} points ahead, on average.",
        f"The average score is {_said(tally, 'score')}, first and last are "
        f"{_said(tally, 'score-spread')} apart, and {_said(tally, 'tie')} of wins are shared.",
    )
    if "lead-changes" in metrics and metrics["lead-changes"].mean:
        yield Finding(
            "comeback",
            "comeback",
            "note",
            f"The winner comes from behind in {_said(tally, 'comeback')} of games.",
            "That is, somebody else had the best score at half-way. "
            f"The lead changes hands {_said(tally, 'lead-changes')} times a game.",
        )


def _fairness(tally: Tally) -> Finding:
    seats = range(len(tally.run.bots))
    wins = [tally.metrics[f"{SEAT_WINS}{seat}"] for seat in seats]
    fair = fmean(found.mean for found in wins)
    edges = {seat: wins[seat].minus(fair) for seat in seats}
    if not surely_not_zero(edges):
        bound = at_most(max(edge.bound for edge in edges.values()), True)
        if tally.deals < FEWEST_DEALS:
            return Finding("seats-unknown", "win", "note", "Too few games to judge the seats.")
        detail = f"Each seat is within {bound} of a fair share of the wins."
        return Finding("seats-fair", "win", "good", "No seat was found to have an edge.", detail)
    best, worst = (pick(seats, key=lambda seat: wins[seat].mean) for pick in (max, min))
    notable = max(edges[best].mean, -edges[worst].mean) >= NOTABLE_EDGE * fair
    tone: Tone = "warning" if notable else "good"
    return Finding(
        "seats-unfair" if notable else "seats-nearly-fair",
        "win",
        tone,
        "Where you sit matters." if notable else "The seats are close to fair.",
        f"Seat {best} wins {amount(wins[best], True)} of games and seat {worst} wins "
        f"{amount(wins[worst], True)}, where a fair share is {fair:.0%}. The gap is "
        + ("too large to be luck." if notable else "real, but small."),
    )


def _play_findings(tally: Tally) -> Iterator[Finding]:
    metrics = tally.metrics
    own = [name for name in metrics if tally.measures[name].group == OWN]
    if own:
        figures = [f"{tally.measures[name].label}: {_said(tally, name)}" for name in own]
        yield Finding("own", "", "note", "By this game's own measures:", points=figures)
    if "settled" in metrics and metrics["settled"].deals >= FEWEST_DEALS:
        early = metrics["settled"].high < 0.5
        yield Finding(
            "settled",
            "settled",
            "warning" if early else "good",
            "The result is usually clear early." if early else "The result stays open.",
            f"On average {_said(tally, 'settled')} of a game has been played before an onlooker "
            "can call it, and be right four times in five.",
        )
    if "deal-decides" in metrics and metrics["deal-decides"].deals >= FEWEST_DEALS:
        yield _deal_finding(tally)
    if "options-per-choice" in metrics:
        yield Finding(
            "choices",
            "choices-per-turn",
            "note",
            f"A turn holds {_said(tally, 'choices-per-turn')} real choices.",
            f"Each has {_said(tally, 'options-per-choice')} options on average. A game takes "
            f"{_said(tally, 'steps')} moves, of which {_said(tally, 'choices')} are not forced.",
        )
    yield from _habits(tally)
    if not is_slow(tally.run):
        yield Finding(
            "quick-bots",
            "",
            "note",
            "These bots are quick, and not clever.",
            "Skilled players may find another game here. Check what matters with --bots search.",
        )


def _deal_finding(tally: Tally) -> Finding:
    found, name = tally.metrics["deal-decides"], "deal-decides"
    if found.mean == 1:
        detail = "Either they never vary their play, or no choice of theirs matters."
        return Finding(
            name, name, "note", "For these bots, a deal always ends the same way.", detail
        )
    return Finding(
        name,
        name,
        "note",
        f"The deal decides about {found.mean:.0%} of the result.",
        f"The likely range is {span(found, True)}. The rest comes from how the cards are played.",
    )


def _habits(tally: Tally) -> Iterator[Finding]:
    uptake = {
        f"“{name.removeprefix('uptake.')}”": found
        for name, found in tally.metrics.items()
        if name.startswith("uptake.")
    }
    habits = {
        "hardly ever": [verb for verb, found in uptake.items() if found.high < 0.02],
        "nearly always": [verb for verb, found in uptake.items() if found.low > 0.98],
    }
    if said := [f"{often} pick {listed(verbs)}" for often, verbs in habits.items() if verbs]:
        detail = "The command “deckwright choices” tests whether they are right to."
        yield Finding("habits", "", "note", f"Given the choice, these bots {listed(said)}.", detail)
