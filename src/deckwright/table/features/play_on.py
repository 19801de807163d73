"""A new game from a position of a finished one."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from ...engine.present.events import Json
from ...engine.records.credits import players_until
from ...engine.records.record_format import STAND_IN
from ...kit.errors import SetupError
from ...kit.journal import MOST_SEATS
from ..http.feature import Feature
from ..http.service import Service, holder_of
from ..live.table import Table, last_play_of
from ..requests import MoveNumber, SeatNumber, Strict
from ..storage.occupants import EarlierPlayer, Occupant, digest, new_token, spare_name


class PlayOn(Strict):
    number: MoveNumber
    seats: Annotated[list[SeatNumber], Field(min_length=1, max_length=MOST_SEATS)]


class PlayingOn(Feature):
    def add_routes(self, routes: APIRouter, service: Service) -> None:
        @routes.post("/tables/{table_id}/play-on")
        async def play_on(table_id: str, request: Request) -> Json:
            wish, token = await service.read(request, PlayOn), new_token()
            old = service.finished(table_id)
            service.admit_new_table(request)
            if max(wish.seats) >= len(old.occupants):
                raise SetupError(f"there is no seat {max(wish.seats)}")
            position = old.position.rewound(wish.number)
            if position.over or position.unfinished:
                raise SetupError("a game can go on only from between two plays, before its end")
            host, own = digest(token), old.seats_of(holder_of(request))
            occupants = [
                _with_past(occupant, recorded, last_play_of(position))
                for occupant, recorded in zip(
                    _occupants(old, wish.seats, own, host), old.recorded_seats(), strict=True
                )
            ]
            return {"id": service.tables.play_on(old, position, host, occupants).id, "token": token}


def _occupants(old: Table, taken: list[int], own: list[int], host: str) -> list[Occupant]:
    """Nobody plays under another's name. One who changes seats takes their own along."""
    brought = [old.names[seat] for seat in own if seat not in taken]
    used = [*old.names, *(player.name for each in old.occupants for player in each.earlier)]
    occupants = []
    for seat, before in enumerate(old.occupants):
        if seat in taken:
            if seat in own:
                name = before.name
            else:
                name = brought.pop(0) if brought else spare_name(seat, used)
            occupants.append(Occupant(name, holder=host))
        elif before.bot and old.game.bot(before.bot, old.position.rules):
            occupants.append(Occupant(before.name, before.bot))
        else:
            occupants.append(Occupant(spare_name(seat, used, is_bot=True), STAND_IN))
        used.append(occupants[-1].name)
    return occupants


def _with_past(occupant: Occupant, recorded: Json, last_play: int) -> Occupant:
    """The plays that were made keep the names of those who made them."""
    if not last_play:
        return occupant
    earlier = [EarlierPlayer(**each) for each in players_until(recorded, last_play)]
    if (earlier[-1].name, earlier[-1].bot) == (occupant.name, occupant.bot):
        earlier.pop()
    stood_in = [play for play in recorded.get("stand_in", {}).get("plays", []) if play <= last_play]
    return replace(occupant, earlier=earlier, stand_in_plays=stood_in)
