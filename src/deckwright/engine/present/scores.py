"""Who stands where: the sides, what a viewer can know of each score, and the verdict."""

from contextlib import suppress

from ...kit import driver
from ...kit.cards import each
from ...kit.errors import RulesError
from ...kit.names import card_text
from ...kit.rng import Rng
from ...kit.zones import SET
from ..loading.faults import blaming
from ..play.position import Position
from .shapes import Score, Team, View
from .wording import YOU, listed


def teams_of(view: View) -> list[Team]:
    winners = view["result"]["winners"] if view["result"] else []
    teams = []
    for side in sorted(set(view["sides"])):
        seats = [seat for seat, theirs in enumerate(view["sides"]) if theirs == side]
        name = listed([view["names"][seat] for seat in seats])
        teams.append(Team(seats=seats, name=name, won=any(seat in winners for seat in seats)))
    return teams


def verdict_of(view: View) -> str:
    if not view["result"]:
        return ""
    winners = [view["names"][seat] for seat in view["result"]["winners"]]
    if not winners:
        return "Nobody wins"
    if len(winners) == 1:
        return "You win" if winners == [YOU] else f"{winners[0]} wins"
    if len(view["teams"]) == 1 and len(winners) == len(view["names"]):
        return "Everyone wins"
    won = [team["name"] for team in view["teams"] if team["won"]]
    if len(won) == 1:
        return f"{listed(winners)} win"
    if view["partners"]:
        return f"{', '.join(won[:-1])} share the win with {won[-1].replace('You and', 'you and')}"
    return f"{listed(winners)} share the win"


def standing_of(view: View, position: Position, viewer: int) -> list[Score]:
    """A score is known if the rules work it out without reading a zone that hides a card."""
    if view["result"]:
        return [Score(value=score, known="whole") for score in view["result"]["scores"]]
    rulebook = position.rulebook
    world = position.imagination(viewer).imagine(rulebook.own(Rng)(0))
    hiding = [
        zone
        for zone, seen in zip(world.kit.zones, view["zones"], strict=True)
        if seen["size"] > len(seen["cards"])
    ]
    standing = []
    for seat in range(world.seats):
        part = view["scores"][seat] if view["scores"] else 0
        score = Score(value=part, known="part") if part else Score(value=None, known="none")
        for zone in hiding:
            zone.consulted = False
        # A game's scoring need not make sense before the end.
        with suppress(RulesError), blaming(rulebook.source):
            value = world.score(seat)
            if not any(zone.consulted for zone in hiding):
                score = Score(value=int(value) if value == int(value) else value, known="whole")
        standing.append(score)
    return standing


def card_points(position: Position) -> list[dict[str, float] | None]:
    """For each seat, what each card adds to its final score; or None where that is no plain sum."""
    return [_points_of(position, seat) for seat in range(position.state.seats)]


def _points_of(position: Position, seat: int) -> dict[str, float] | None:
    rulebook = position.rulebook
    scratch = rulebook.blank(position.rules)
    rulebook.own(driver.copy_state)(position.state, scratch)
    points = {}
    try:
        total = scratch.score(seat)
        for zone in scratch.kit.zones:
            if zone.owner != seat or zone.shape != SET:
                continue
            for card in each(zone.held):
                zone.held ^= card
                if worth := total - scratch.score(seat):
                    points[card_text(card)] = worth
                zone.held ^= card
    except (Exception, SystemExit):
        # A game's scoring need not make sense of a position with a card missing.
        return None
    return points if sum(points.values()) == total else None
