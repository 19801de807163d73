"""Whether a finished game, and each finished deal, makes sense as a result."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..engine.play.position import Position
from ..gamefiles.wrong_results import place_of, wrong_result
from ..kit.errors import RulesError, nearest
from ..kit.game import Game
from ..kit.journal import DEAL_ENDED, REFEREE
from .findings import Fault, Kind, fault, found

DECLARE = "Declare a kit.Metric for it, at the top level of the file."


def undeclared_result(position: Position) -> Fault | None:
    rulebook, outcome = position.rulebook, position.state.kit.outcome
    files, declared = [rulebook.source.rules], [metric.name for metric in rulebook.metrics]
    if wrong := wrong_result(position.state, files):
        return fault(RulesError(wrong), position)
    for name in position.state.measure():
        if name not in declared:
            advice = f"Did you mean {nearest(str(name), declared)}?" if declared else DECLARE
            stray = f"measure returns {name!r}, and no Metric has that name. {advice}"
            place = place_of(position.state, "measure", files, name)
            return found(Kind.ERROR, position, f"{place}: {stray}", "measure")
    if rulebook.about.outcomes and outcome not in rulebook.about.outcomes:
        unlisted = f"The game ends as {outcome!r}, which About does not list among its outcomes."
        return found(Kind.ERROR, position, unlisted, outcome)
    return None


def split_partners(position: Position) -> Fault | None:
    game = position.state
    partners = [
        (seat, other)
        for seat, other in combinations(range(game.seats), 2)
        if game.side_of(seat) == game.side_of(other)
    ]
    # Players who are merely all on one side may each be credited with their own part.
    names_sides = type(game).side_of is not Game.side_of
    for when, scores in _standings(position) if partners and names_sides else ():
        for seat, other in partners:
            if scores[seat] != scores[other]:
                explanation = (
                    f"Seats {seat + 1} and {other + 1} are on one side, yet {when} they score "
                    f"{scores[seat]:g} and {scores[other]:g}."
                )
                return found(Kind.PARTNERS_DIFFER, position, explanation)
    for seat, other in partners if position.over else ():
        if bool(game.wins(seat)) != bool(game.wins(other)):
            winner = seat if game.wins(seat) else other
            both = f"Seats {seat + 1} and {other + 1}"
            explanation = f"{both} are on one side, yet only seat {winner + 1} wins."
            return found(Kind.PARTNERS_DIFFER, position, explanation)
    return None


def _standings(position: Position) -> Iterator[tuple[str, Sequence[float]]]:
    game, journal = position.state, position.state.kit.journal
    for index in range(journal.length() if game.kit.deals else 0):
        event = journal.read(REFEREE, index)
        if event.kind == DEAL_ENDED:
            yield f"after deal {event.number}", event.scores
    if position.over:
        yield "at the end", [game.score(seat) for seat in range(game.seats)]
