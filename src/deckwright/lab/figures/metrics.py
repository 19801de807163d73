"""Every metric of a playtest, with its name and its definition."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ...batch.columns import ENDLESS
from ...engine.players.batches import Run
from ...gamefiles.rulebook import Rulebook
from ...kit.driver import MOST_STEPS
from ..experiments.chunks import Column
from ..setup import GameSetup, setup_of
from .bot_titles import bot_title
from .measures import (
    DEALS,
    DECISIONS,
    DRAMA,
    GROUPS,
    LENGTH,
    MOVES,
    OWN,
    RESULTS,
    Games,
    Measure,
    Topic,
    bot_label,
)

Values = Callable[[Games], Column]

NEVER_ENDS = Measure(
    ENDLESS,
    "Games that never end",
    f"Games that are still going after {MOST_STEPS:,} moves, which all other figures leave out",
    LENGTH,
    lambda games: games[ENDLESS],
    rate=True,
)


def measures_of(rulebook: Rulebook, run: Run) -> dict[str, Measure]:
    """In the order of a report. A game's own metric replaces a general one of the same name."""
    setup = setup_of(rulebook, run.rules)
    general = [
        *(_team_results(setup) if setup.team else _rival_results(run, setup)),
        *_outcomes(rulebook),
        *_length(setup),
        *(_deals(setup) if setup.match else ()),
        *(() if setup.team else _race(setup)),
        *(() if setup.always_wins else _doubt(setup)),
        *_decisions(),
        *_moves(rulebook),
    ]
    own = [
        Measure(m.name, m.help, m.help, OWN, _column(f"own.{m.name}"), rate=m.rate, topic=Topic.OWN)
        for m in rulebook.metrics
    ]
    by_name = {measure.name: measure for measure in [*general, *own]}
    return dict(sorted(by_name.items(), key=lambda item: GROUPS.index(item[1].group)))


def measures_with_edges(rulebook: Rulebook, run: Run) -> dict[str, Measure]:
    """For tables of different sizes, whose wins compare only through their fair shares."""
    measures = measures_of(rulebook, run)
    edges = [
        replace(
            _edge(wins, "win", f"edge{wins.name.removeprefix('win')}"),
            label=f"{wins.label} above a fair share",
            help="The share of games won, less a fair share at that table",
        )
        for wins in measures.values()
        if wins.share
    ]
    return {edge.name: edge for edge in edges} | measures


def contest_measures(rulebook: Rulebook, run: Run) -> dict[str, Measure]:
    """How well the first side's bots do, or the team. An `edge` of 0 is a fair share."""
    setup = setup_of(rulebook, run.rules)
    if setup.team:
        return {measure.name: measure for measure in _team_results(setup)}
    places = list(setup.sides[0].seats)
    wins = _wins("win", "Wins", "Games won", _bot_mean("win", places))
    return {
        "win": wins,
        "score": Measure("score", "Score", "The final score", RESULTS, _bot_mean("score", places)),
        "edge": replace(_edge(wins, "win", "edge"), label="Edge", help="Wins above a fair share"),
    }


def _column(name: str) -> Values:
    return lambda games: games[name]


def _mean(what: str) -> Values:
    return lambda games: games.by_side(what).mean(axis=0)


def _bot_mean(what: str, places: list[int]) -> Values:
    return lambda games: games.of_bots(what, places)


def _gain(score: Values) -> Values:
    return lambda games: score(games) - games["starting-score"]


def _above(measure: Measure, what: str) -> Values:
    return lambda games: measure.top(games) - _mean(what)(games)


def _edge(measure: Measure, what: str, name: str) -> Measure:
    return replace(measure, name=name, top=_above(measure, what), share=False, edge=True)


def _wins(name: str, label: str, about: str, top: Values) -> Measure:
    about = f"{about}; a shared win is split"
    return Measure(name, label, about, RESULTS, top, rate=True, topic=Topic.WINNERS, share=True)


def _team_results(setup: GameSetup) -> Iterator[Measure]:
    who = setup.who.removeprefix("the ")
    topic = Topic.UNTOLD if setup.always_wins else Topic.WINNERS
    about = f"Games that the {who} wins"
    yield Measure("win", "Wins", about, RESULTS, _mean("win"), rate=True, topic=topic)
    topic = Topic.WINNERS if setup.for_score else Topic.OTHER
    yield Measure(
        "score", "Score", f"The {who}'s final score", RESULTS, _mean("score"), topic=topic
    )


def _rival_results(run: Run, setup: GameSetup) -> Iterator[Measure]:
    yield from _results_by_bot(run, setup)
    # Partners' seats only repeat their side's figures.
    places = dict.fromkeys(setup.sides + setup.seats)
    for side in places:
        name, about = f"win.{side.key}", f"Games won by {side.in_full}"
        wins = _wins(name, f"Wins for {side.name}", about, _column(side.column("win")))
        yield wins if side in setup.sides else replace(wins, topic=Topic.UNTOLD)
    about = f"A {setup.rival}'s final score, over all {setup.place}s"
    yield Measure("score", "Score", about, RESULTS, _mean("score"))
    for side in places:
        name, about = f"score.{side.key}", f"The final score of {side.in_full}"
        topic = Topic.MINOR if side in setup.sides else Topic.UNTOLD
        label, top = f"Score for {side.name}", _column(side.column("score"))
        score = Measure(name, label, about, RESULTS, top, topic=topic)
        yield score
        if setup.for_score and side in setup.sides:
            yield replace(
                _edge(score, "score", f"score-edge.{side.key}"),
                label=f"Points above the average for {side.name}",
                help=f"{about}, less the table's average",
                topic=Topic.WINNERS,
            )
    yield Measure(
        "score-spread",
        "Gap from first to last",
        f"Points between the best and the worst {setup.rival}'s final score",
        RESULTS,
        lambda games: np.abs(games.ranked[0] - games.ranked[-1]),
        topic=Topic.OTHER if len(setup.sides) > 2 else Topic.UNTOLD,
    )
    yield Measure(
        "margin",
        "Winning margin",
        f"Points between the best and the second-best {setup.rival}'s final score",
        RESULTS,
        lambda games: np.abs(games.ranked[0] - games.ranked[1]),
    )
    yield Measure(
        "tie",
        "Shared wins",
        f"Games that more than one {setup.rival} wins",
        RESULTS,
        # The sign of NaN is NaN, so a game that never ended is left out.
        lambda games: np.clip(np.sign(games.by_side("win")).sum(axis=0) - 1, 0, 1),
        rate=True,
    )


def _results_by_bot(run: Run, setup: GameSetup) -> Iterator[Measure]:
    bots = [bot_label(bot) for bot in run.bots]
    for bot in dict.fromkeys(bots) if len(set(bots)) > 1 else ():
        places = [place for place, name in enumerate(bots) if name == bot]
        title = bot_title(bot, bots)
        who = f"a side that {title} plays for" if setup.partners else f"one {title} bot"
        yield _wins(
            f"win.{bot}", f"Wins for {title}", f"Games won by {who}", _bot_mean("win", places)
        )
        yield Measure(
            f"score.{bot}",
            f"Score for {title}",
            f"The final score of {who}",
            RESULTS,
            _bot_mean("score", places),
            topic=Topic.WINNERS if setup.for_score else Topic.OTHER,
        )


def _outcomes(rulebook: Rulebook) -> Iterator[Measure]:
    for outcome in rulebook.about.outcomes:
        name, label = f"outcome.{outcome}", f"Ending “{outcome}”"
        about = f"Games that end as “{outcome}”"
        yield Measure(name, label, about, RESULTS, _column(name), rate=True, topic=Topic.ENDINGS)


def _length(setup: GameSetup) -> Iterator[Measure]:
    about = f"Moves made in a {'match' if setup.match else 'game'}, forced ones included"
    yield Measure("steps", "Length in moves", about, LENGTH, _column("steps"), topic=Topic.LENGTH)
    if setup.match:
        label, about = "Deals in a match", "Times that the cards are dealt in a match"
        yield Measure("deals", label, about, LENGTH, _column("deals"), topic=Topic.LENGTH)
    yield NEVER_ENDS


def _deals(setup: GameSetup) -> Iterator[Measure]:
    def per_deal(name: str, label: str, about: str, top: Values) -> Measure:
        return Measure(name, label, about, DEALS, top, _column("deals"))

    about = "Moves made in one deal, forced ones included"
    yield per_deal("steps-per-deal", "Moves in a deal", about, _column("steps"))
    about = f"Points that {'the team' if setup.team else 'a ' + setup.rival} gains in one deal"
    yield per_deal("points-per-deal", "Points in a deal", about, _gain(_mean("score")))
    for side in () if setup.team else setup.sides:
        name, label = f"points-per-deal.{side.key}", f"Points in a deal for {side.name}"
        about = f"Points that {side.in_full} gains in one deal"
        gain = _gain(_column(side.column("score")))
        yield replace(per_deal(name, label, about, gain), topic=Topic.MINOR)
    # A larger side deals more often, so its own edge would pass for the dealer's.
    if not setup.team and setup.even:
        dealer = "dealer's side" if setup.partners else "dealer"
        about = f"Points that the {dealer} gains in a deal, less the average of the others"
        edge = per_deal("dealer-edge", "The dealer's extra points", about, _column("dealer-gain"))
        yield replace(edge, edge=True)


def _race(setup: GameSetup) -> Iterator[Measure]:
    name = "lead-changes"
    about = f"Times that the best score so far passes to another {setup.rival}"
    yield Measure(name, "Lead changes", about, DRAMA, _column(name), sampled=True)
    name, about = "comeback", f"Games won by a {setup.rival} that was behind at half-way"
    yield Measure(name, "Comebacks", about, DRAMA, _column(name), rate=True, sampled=True)


def _doubt(setup: GameSetup) -> Iterator[Measure]:
    result = "winning or losing" if setup.team else "the winner"
    yield Measure(
        "settled",
        "Played before the result is clear",
        "The part of a game that passes before an onlooker stays 80% sure of the true result",
        DRAMA,
        _column("settled"),
        rate=True,
        sampled=True,
    )
    yield Measure(
        "suspense",
        "Time in suspense",
        f"The part of a game in which an onlooker is less than 80% sure about {result}",
        DRAMA,
        _column("suspense"),
        rate=True,
        sampled=True,
    )
    yield Measure(
        "deal-decides",
        "Decided by the cards dealt",
        "How far the same cards repeat a result: 0% no more than other cards do, 100% always",
        DRAMA,
        lambda games: games["other-deal"] - games["same-deal"],
        _column("other-deal"),
        rate=True,
        sampled=True,
    )


def _decisions() -> Iterator[Measure]:
    about = "Moves in a game that were picked from two or more legal ones"
    yield Measure("choices", "Decisions in a game", about, DECISIONS, _column("choices"))
    yield Measure(
        "choices-per-turn",
        "Decisions in a turn",
        "Unforced moves that a player makes before another player moves",
        DECISIONS,
        _column("choices"),
        _column("stints"),
        topic=Topic.MINOR,
    )
    yield Measure(
        "options-per-choice",
        "Options in a decision",
        "Legal moves to pick from, where there are two or more",
        DECISIONS,
        _column("options"),
        _column("choices"),
    )


def _moves(rulebook: Rulebook) -> Iterator[Measure]:
    for verb in (verb.name for verb in rulebook.verbs):
        name, about = f"moves.{verb}", f"Times that “{verb}” is played in a game"
        label = f"“{verb}” moves in a game"
        yield Measure(name, label, about, MOVES, _column(name), topic=Topic.MINOR)
        yield Measure(
            f"uptake.{verb}",
            f"“{verb}” when it is optional",
            f"How often “{verb}” is picked when another kind of move is legal too",
            MOVES,
            _column(f"chosen.{verb}"),
            _column(f"optional.{verb}"),
            rate=True,
        )
