"""Explaining a final score without knowing the rules: by asking what each card adds to it."""

from ...engine.play.position import Position
from ...kit import driver
from ...kit.cards import each
from ...kit.names import card_text
from ...kit.zones import SET


def card_points(position: Position) -> list[dict[str, float] | None]:
    """For each seat, the points of each scoring card; or None where they are no plain sum."""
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
    except Exception:
        # A game's scoring need not make sense of a position with a card missing.
        return None
    return points if sum(points.values()) == total else None
