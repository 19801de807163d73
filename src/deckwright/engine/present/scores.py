"""Who stands where: the sides, what a viewer can know of each score, and the verdict."""

from functools import lru_cache
from operator import attrgetter

from ...gamefiles.rulebook import Rulebook
from ...kit import driver
from ...kit.cards import each
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.journal import REFEREE
from ...kit.options import Rules
from ...kit.rng import Rng
from ...kit.zones import SET, Zone
from ..play.position import Position
from .shapes import Score, Team, View
from .views import score_seen
from .wording import YOU, listed

_CONSULTED = attrgetter("consulted")


def teams_of(view: View) -> list[Team]:
    winners = set(view["result"]["winners"] if view["result"] else ())
    return [
        {"seats": list(seats), "name": name, "won": not winners.isdisjoint(seats)}
        for seats, name in _named_sides(tuple(view["sides"]), tuple(view["names"]))
    ]


@lru_cache(maxsize=4096)
def _named_sides(sides: tuple[int, ...], names: tuple[str, ...]) -> list[tuple[list[int], str]]:
    seated = [[seat for seat, its in enumerate(sides) if its == side] for side in sorted({*sides})]
    return [(seats, listed([names[seat] for seat in seats])) for seats in seated]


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


def standing_of(
    view: View, viewer: int, imagination: Imagination, rulebook: Rulebook
) -> list[Score]:
    """A score is known if the rules work it out without reading a zone that hides a card."""
    if view["result"]:
        return [Score(value=score, known="whole") for score in view["result"]["scores"]]
    world, parts = imagination.imagine(rulebook.own(Rng)(0)), view["scores"]
    hiding = [
        zone
        for zone, seen in zip(world.kit.zones, view["zones"], strict=True)
        if seen["size"] > len(seen["cards"])
    ]
    standing: list[Score] = []
    for seat in range(world.seats):
        value = _plain_score(world, seat, viewer, hiding)
        if value is not None:
            standing.append({"value": value, "known": "whole"})
        elif parts and parts[seat]:
            standing.append({"value": parts[seat], "known": "part"})
        else:
            standing.append({"value": None, "known": "none"})
    return standing


def _plain_score(world: Game, seat: int, viewer: int, hiding: list[Zone]) -> float | None:
    for zone in hiding:
        zone.consulted = False
    try:
        value = score_seen(world, seat, viewer)
    except (Exception, SystemExit):
        # A game's scoring need not make sense before the end.
        return None
    return None if any(map(_CONSULTED, hiding)) else value


def counters_that_are_the_score(rulebook: Rulebook, rules: Rules) -> set[str]:
    """Those whose numbers `score` hands back as they are."""
    found = set()
    for index in range(len(rulebook.blank(rules).kit.counters)):
        game = rulebook.blank(rules)
        counter = game.kit.counters[index]
        for seat in range(game.seats):
            counter[seat] = seat + 2
        if list(counter) == [_plain_score(game, seat, REFEREE, []) for seat in range(game.seats)]:
            found.add(counter.name)
    return found


def card_points(position: Position) -> list[dict[str, float] | None]:
    """For each seat, what each card adds to its final score; or None where that is no plain sum."""
    with position.rulebook.source.files.declared_cards:
        return [_points_of(position, seat) for seat in range(position.state.seats)]


def _points_of(position: Position, seat: int) -> dict[str, float] | None:
    rulebook = position.rulebook
    scratch = rulebook.blank(position.rules)
    rulebook.own(driver.copy_state)(position.state, scratch)
    points: dict[str, float] = {}
    added: list[float] = []
    try:
        total = scratch.score(seat)
        for zone in scratch.kit.zones:
            if zone.owner != seat or zone.shape != SET:
                continue
            for card in each(zone.held):
                zone.held ^= card
                if worth := total - scratch.score(seat):
                    points[rulebook.card_list.text(card)] = worth
                    added.append(worth)
                zone.held ^= card
    except (Exception, SystemExit):
        # A game's scoring need not make sense of a position with a card missing.
        return None
    return points if sum(added) == total else None
