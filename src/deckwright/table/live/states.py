"""What a client is told. All that concerns the cards comes from one viewer's view."""

from collections.abc import Collection
from typing import cast

from ...engine.play.position import Position
from ...engine.present.events import Json
from ...engine.present.presenter import Presenter
from ...engine.present.shapes import View
from ...engine.present.wording import YOU
from ...engine.records.captions import WATCH
from ...kit.journal import SPECTATOR
from .client import Client
from .round import Round
from .table import CUT_SHORT, TOO_LONG, Table

# The parts of a view that ask for a move, as they are for a seat that has chosen.
NOT_ASKED: Json = {"prompt": "", "legal_moves": [], "decline": None}
NOT_ASKED |= {"choices": [], "attempts": {}, "cautions": {}}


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
        "awaited": table.awaited,
        "round": table.round and {"number": table.round.number, "seats": table.round.seats},
        "sequel": table.sequel,
        "stopped": (CUT_SHORT if WATCH in table.notes else TOO_LONG) if table.is_stopped else "",
        "watch": table.notes.get(WATCH),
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
        self._presenters: dict[Position, Presenter] = {}

    def view_for(self, client: Client) -> View | None:
        """A seat's view, or a spectator's. Somebody who has one seat is called "You"."""
        table, seat = self._table, client.seat
        if not table.details.started:
            return None
        names = table.names
        if seat is not None and len(table.seats_of(client.holder)) == 1:
            names[seat] = YOU
        viewer = SPECTATOR if seat is None else seat
        position = table.position_for(seat)
        if position not in self._presenters:
            self._presenters[position] = Presenter(position, table.details.turned, read_only=True)
        view = self._presenters[position].view(viewer, names, client.since, whole_sheet=False)
        table.credits.add_to(view, position, viewer)
        if table.round and not view["unfinished"]:
            _add_round(cast("Json", view), table.round, table.names)
        return view


def _add_round(view: Json, round: Round, names: list[str]) -> None:
    """The view is of the round's start. Of the choices since, it gains the viewer's own alone."""
    seat = view["seat"]
    choice = round.choices.get(seat)
    if seat not in round.choosing:
        view["to_move"] = round.choosing[0]
    if together := view.get("together"):
        view["together"] = {
            "choosing": round.choosing,
            "chosen": sorted([*together["chosen"], *round.choices]),
            "choice": choice.steps[0] if choice else together["choice"],
        }
    if choice:
        view["chosen"] = {
            "steps": choice.steps,
            "buttons": round.buttons(seat, names),
            "stand_in": choice.stand_in is not None,
            "instead": {key: view[key] for key in NOT_ASKED},
        }
        # A program that moves whenever it has a legal move must not choose over and over.
        view |= NOT_ASKED
