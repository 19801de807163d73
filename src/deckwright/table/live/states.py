"""What a client is told. All that concerns the cards comes from one viewer's view."""

from collections.abc import Collection

from ...engine.play.position import Position
from ...engine.present.events import Json
from ...engine.present.views import view_of
from ...kit import driver
from ...kit.journal import SPECTATOR
from ...kit.rng import Rng
from .finale import hold_back
from .scoring import card_points
from .table import Table


def describe(table: Table, present: Collection[str | None]) -> Json:
    """The public facts. `present` holds the holders who are connected."""
    details = table.details
    return {
        "id": table.id,
        "game": table.game.slug,
        "rules": dict(table.position.rules),
        "phase": table.phase,
        "origin": details.origin,
        "to_act": table.to_act,
        "finale": {"turned": details.turned, "cards": len(table.finale)} if table.finale else None,
        "sequel": details.sequel,
        "hurried": not table.game.fastest.compiled,
        "seats": [
            {
                "name": occupant.name,
                "bot": occupant.bot,
                "open": occupant.is_open,
                "standing_in": occupant.standing_in,
                "present": occupant.holder is not None and occupant.holder in present,
            }
            for occupant in table.occupants
        ],
    }


def view_for(table: Table, seat: int | None, since: int, as_you: bool) -> Json | None:
    """A seat's view, or a spectator's. `as_you` has the log call that seat "You"."""
    phase = table.phase
    if phase == "waiting":
        return None
    position, names = table.position, table.names
    viewer = SPECTATOR if seat is None else seat
    if as_you and seat is not None:
        names[seat] = "You"
    view = view_of(position, viewer, names, since)
    if phase == "finale":
        return hold_back(view, position, viewer, names, since, table.finale[table.details.turned])
    if phase == "finished":
        view["points"] = card_points(position)
    elif "pass" in view["legal_moves"]:
        view["more_to_pass"] = _passes_twice(position, viewer)
    return view


def _passes_twice(position: Position, seat: int) -> bool:
    """Whether a pass would leave this seat with another step to pass, as far as it can tell."""
    rulebook = position.rulebook
    passing = next(verb for verb in rulebook.verbs if verb.name == "pass")
    world = position.imagination(seat).imagine(rulebook.own(Rng)(0))
    try:
        rulebook.own(driver.step)(world, passing.move(0))
        if world.kit.over or world.turn != seat:
            return False
        return rulebook.own(driver.legal_moves)(world).has(passing)
    except Exception:
        # A fault in the rules is reported if and when the seat really passes.
        return False
