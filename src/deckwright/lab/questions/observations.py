"""A playtest's findings: who wins, how it ends, how long it takes, and then the rest."""

from collections.abc import Iterator

from ..experiments.playing import is_skilled, is_slow
from ..figures.bot_titles import bot_title
from ..figures.measures import OWN, Topic, bot_label
from ..figures.tally import Tally
from ..reports.parts import Finding
from ..reports.words import amount, fair_share_is, listed, roughly, sentences, span, with_bots
from ..statistics import ALPHA, Estimate
from .difficulty import is_too_easy_or_hard
from .seats import SecondOpinions, seat_findings


def observations(tally: Tally, others: SecondOpinions, risk: float = ALPHA) -> Iterator[Finding]:
    yield from _team(tally, risk) if tally.setup.team else _bots(tally)
    yield from seat_findings(tally, others, risk)
    for part in (_endings, _length, _own, _race, _doubt, _habits):
        yield from part(tally)
    if not is_skilled(tally.run):
        yield Finding(
            "quick-bots",
            "",
            "note",
            "All of this is what quick bots do, and they are not clever.",
            "Skilled players may find another game here. Check what matters with --bots search.",
        )


def _said(tally: Tally, name: str) -> str:
    found = tally.metrics[name]
    return amount(found, True, 0.01) if tally.measures[name].rate else roughly(found.mean)


def _so_many(tally: Tally, name: str, noun: str) -> str:
    number = _said(tally, name)
    return f"{number} {noun}" if number == "1" else f"{number} {noun}s"


def _has(tally: Tally, name: str) -> bool:
    return name in tally.metrics and tally.is_general(name)


def _team(tally: Tally, risk: float) -> Iterator[Finding]:
    who = tally.setup.who
    if not tally.setup.always_wins:
        win = tally.metrics["win"]
        yield Finding(
            "wins",
            "win",
            "warning" if is_too_easy_or_hard(win, risk) else "change",
            with_bots(tally.run, f"{who} wins {amount(win, True)} of games."),
            f"The likely range is {span(win, True)}.",
        )
    if tally.setup.for_score and _has(tally, "score"):
        score = amount(tally.metrics["score"], False)
        yield Finding(
            "score",
            "score",
            "change",
            with_bots(tally.run, f"{who} scores {score} on average."),
            f"The likely range is {span(tally.metrics['score'], False)}. Games ran from "
            f"{tally.lowest['score'][0]:g} to {tally.highest['score'][0]:g}.",
        )


def _bots(tally: Tally) -> Iterator[Finding]:
    run, setup = tally.run, tally.setup
    bots = list(dict.fromkeys(map(bot_label, run.bots)))
    if len(bots) == 1:
        return
    wins, scores = (
        listed([f"{bot_title(bot, bots)} {_said(tally, f'{what}.{bot}')}" for bot in bots])
        for what in ("win", "score")
    )
    metric = "score" if setup.for_score else "win"
    ranges = listed([span(tally.metrics[f"{metric}.{bot}"], metric == "win") for bot in bots])
    headline, detail = f"Wins for each bot: {wins}.", f"The likely ranges are {ranges}."
    if setup.for_score:
        best = " (lower is better)" if setup.lowest_wins else ""
        headline, detail = f"The score of each bot{best}: {scores}.", f"{detail} {headline}"
    caveat = "" if run.rotate else f" Each kept its {setup.place}; --rotate evens that out."
    yield Finding(
        "bots", metric, "change", headline, detail + fair_share_is(tally.fair_share) + caveat
    )


def _endings(tally: Tally) -> Iterator[Finding]:
    endings = [name for name in tally.metrics if tally.measures[name].topic == Topic.ENDINGS]
    if len(endings) < 2:
        return
    endings.sort(key=lambda name: -tally.metrics[name].mean)
    words = {name: f"“{name.removeprefix('outcome.')}”" for name in endings}
    first, *rest = endings
    seen = [f"{words[n]} {amount(tally.metrics[n], True)}" for n in rest if tally.metrics[n].mean]
    unseen = [words[name] for name in rest if not tally.metrics[name].mean]
    detail = sentences(
        f"Then {listed(seen)}." if seen else None,
        f"No game here ended as {listed(unseen, 'or')}." if unseen else None,
    )
    headline = f"{amount(tally.metrics[first], True)} of these games ended as {words[first]}."
    yield Finding("endings", first, "note", headline, detail)


def _length(tally: Tally) -> Iterator[Finding]:
    if not _has(tally, "steps"):
        return
    length, details = f"These games took {_so_many(tally, 'steps', 'move')} on average.", []
    if tally.setup.match and _has(tally, "deals"):
        length = (
            f"These matches took {_so_many(tally, 'deals', 'deal')} on average, "
            f"or {_so_many(tally, 'steps', 'move')}."
        )
    least, most = tally.lowest["steps"][0], tally.highest["steps"][0]
    if least < most:
        details.append(f"The shortest took {least:,.0f} moves, and the longest {most:,.0f}.")
    if tally.setup.match and _has(tally, "steps-per-deal") and _has(tally, "points-per-deal"):
        details.append(
            f"One deal took {_so_many(tally, 'steps-per-deal', 'move')}, and brought "
            f"{tally.setup.who} "
            f"{_so_many(tally, 'points-per-deal', 'point')}."
        )
    yield Finding("length", "steps", "note", length, sentences(*details))


def _own(tally: Tally) -> Iterator[Finding]:
    def basis(found: Estimate) -> str:
        is_rare = not found.is_enough and found.deals < tally.deals
        return f", but it applied to only {tally.setup.deals(found.deals)}" if is_rare else ""

    figures = [
        f"{measure.label}: {amount(tally.metrics[name], measure.rate)}{basis(tally.metrics[name])}"
        for name, measure in tally.measures.items()
        if measure.group == OWN and name in tally.metrics
    ]
    if figures:
        headline = "These games, by the game's own measures:"
        yield Finding("own", "", "note", headline, points=figures)


def _race(tally: Tally) -> Iterator[Finding]:
    if all(_has(tally, name) for name in ("margin", "score", "tie")):
        lead = f"The best score led the next by {_so_many(tally, 'margin', 'point')} on average."
        ties = amount(tally.metrics["tie"], True)
        yield Finding(
            "margin",
            "margin",
            "note",
            lead,
            f"The average score was {_said(tally, 'score')}, and "
            + (
                f"{ties} of games ended in a shared win."
                if tally.metrics["tie"].mean
                else "no win was shared."
            ),
        )
    if (
        _has(tally, "comeback")
        and _has(tally, "lead-changes")
        and tally.metrics["lead-changes"].mean
    ):
        comes = f"The winner came from behind in {_said(tally, 'comeback')} of these games."
        yield Finding(
            "comeback",
            "comeback",
            "note",
            comes,
            f"That is, another {tally.setup.rival} had the best score at half-way. "
            f"The lead changed hands {_so_many(tally, 'lead-changes', 'time')} a game.",
        )


def _doubt(tally: Tally) -> Iterator[Finding]:
    metrics = tally.metrics
    if tally.surprises_the_onlooker:
        yield Finding(
            "no-suspense-figure",
            "suspense",
            "note",
            "Suspense could not be measured with these bots.",
            "It rests on an onlooker who imagines quick endings, and these games did not end as "
            "those did. A Playout strategy that plays more like these bots would mend that.",
        )
    if _has(tally, "settled") and metrics["settled"].is_enough:
        early, late = metrics["settled"].high < 0.5, metrics["settled"].low > 0.5
        when = (
            "stays open" if late else f"is usually clear {'early' if early else 'near the middle'}"
        )
        rough = ""
        if is_slow(tally.run):
            rough = " It imagines quicker play than these bots', so that is rough."
        yield Finding(
            "settled",
            "settled",
            "warning" if early else "good" if late else "note",
            with_bots(tally.run, f"the result {when}."),
            f"On average {_said(tally, 'settled')} of a game has been played before an onlooker "
            f"can call it, and be right four times in five.{rough}",
        )
    name = "deal-decides"
    if _has(tally, name) and metrics[name].is_enough:
        headline = f"the cards dealt decide about {metrics[name].mean:.0%} of the result."
        detail = f"The likely range is {span(metrics[name], True)}. The rest comes from the play."
        if metrics[name].mean == 1:
            headline = "the same cards always give the same result."
            detail = "Either they never vary their play, or no decision of theirs matters."
        yield Finding(name, name, "note", with_bots(tally.run, headline), detail)


def _habits(tally: Tally) -> Iterator[Finding]:
    metrics = tally.metrics
    if all(_has(tally, name) for name in ("steps", "choices", "options-per-choice")):
        share = metrics["choices"].mean / metrics["steps"].mean
        yield Finding(
            "choices",
            "choices-per-turn",
            "note",
            f"{share:.0%} of the moves were a decision, and not forced.",
            f"A decision had {_said(tally, 'options-per-choice')} options on average.",
        )
    uptake = {
        f"“{name.removeprefix('uptake.')}”": found
        for name, found in metrics.items()
        if name.startswith("uptake.")
    }
    habits = {
        "hardly ever": [verb for verb, found in uptake.items() if found.high < 0.02],
        "nearly always": [verb for verb, found in uptake.items() if found.low > 0.98],
    }
    if said := [f"{often} pick {listed(verbs)}" for often, verbs in habits.items() if verbs]:
        detail = "The command “deckwright choices” tests whether they are right to."
        yield Finding("habits", "", "note", f"Given the choice, these bots {listed(said)}.", detail)
