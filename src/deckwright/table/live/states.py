"""What a client is told. All that concerns the cards comes from one viewer's view."""

from collections.abc import Collection
from functools import cached_property

from ...engine.present.events import Json
from ...engine.present.presenter import Presenter
from ...engine.present.shapes import View
from ...engine.present.wording import YOU
from ...kit.journal import SPECTATOR
from .client import Client
from .table import TOO_LONG, Table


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
        "sequel": table.sequel,
        "stopped": TOO_LONG if table.is_stopped else "",
        "doubt": table.doubt,
        "hurried": not table.game.is_compiled,
        "seats": [
            {
                "name": occupant.name,
                "bot": occupant.bot,
                "bot_missing": table.misses_bot(seat),
                "open": occupant.is_open,
                "standing_in": occupant.standing_in,
                "late_plays": table.late_plays[seat],
                "present": occupant.holder is not None and occupant.holder in connected,
            }
            for seat, occupant in enumerate(table.occupants)
        ],
    }


class Viewing:
    """The views of a table, until its game next changes."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def view_for(self, client: Client) -> View | None:
        """A seat's view, or a spectator's. Somebody who has one seat is called "You"."""
        table, seat = self._table, client.seat
        if not table.details.started:
            return None
        names = table.names
        if seat is not None and len(table.seats_of(client.holder)) == 1:
            names[seat] = YOU
        viewer = SPECTATOR if seat is None else seat
        view = self._presenter.view(viewer, names, client.since, whole_sheet=False)
        table.credits.add_to(view, table.position, viewer)
        return view

    @cached_property
    def _presenter(self) -> Presenter:
        return Presenter(self._table.position, self._table.details.turned, read_only=True)
