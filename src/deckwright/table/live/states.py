"""What a client is told. All that concerns the cards comes from one viewer's view."""

from collections.abc import Collection

from ...engine.present.events import Json
from ...engine.present.presenter import present
from ...engine.present.shapes import View
from ...engine.present.wording import YOU
from ...kit.journal import SPECTATOR
from .table import Table


def describe(table: Table, connected: Collection[str | None]) -> Json:
    """The public facts. `connected` has the holders who are present."""
    details, state = table.details, table.position.state
    return {
        "id": table.id,
        "game": table.game.slug,
        "rules": dict(table.position.rules),
        "phase": table.phase,
        "origin": details.origin,
        "sides": [state.side_of(seat) for seat in range(state.seats)],
        "to_act": table.to_act,
        "finale": {"turned": details.turned, "cards": len(table.finale)} if table.finale else None,
        "sequel": details.sequel,
        "doubt": table.doubt,
        "hurried": not table.game.is_compiled,
        "seats": [
            {
                "name": occupant.name,
                "bot": occupant.bot,
                "bot_missing": table.misses_bot(seat),
                "open": occupant.is_open,
                "standing_in": occupant.standing_in,
                "present": occupant.holder is not None and occupant.holder in connected,
            }
            for seat, occupant in enumerate(table.occupants)
        ],
    }


def view_for(table: Table, seat: int | None, since: int, as_you: bool) -> View | None:
    """A seat's view, or a spectator's. `as_you` has it call that seat "You"."""
    if table.phase == "waiting":
        return None
    names = table.names
    if as_you and seat is not None:
        names[seat] = YOU
    viewer = SPECTATOR if seat is None else seat
    return present(table.position, viewer, names, since, table.details.turned)
