"""Moving a seat to another device, and freeing one that was taken by mistake."""

import secrets
import time
from dataclasses import replace
from typing import ClassVar, Literal

import segno
from fastapi import APIRouter, Request
from pydantic import TypeAdapter

from ...engine.present.events import Json
from ..http.feature import Feature
from ..http.service import Service, holder_of
from ..limits import MINUTES_TO_MOVE, Refusal
from ..live.client import Client
from ..live.room import Room
from ..live.table import Table
from ..requests import SeatNumber, Short, Strict, Tickets
from ..storage.occupants import digest, new_token, spare_name

# By seat: the digest of its private link's code, who asked for it, and when it lapses.
MOVING = "moving"


class FreeSeat(Strict):
    type: Literal["free-seat"]
    seat: SeatNumber


class SeatLink(Strict):
    seat: SeatNumber


class SeatCode(Strict):
    code: Short


class Offer(Strict):
    code: str
    holder: str
    until: float


class Seating(Feature):
    note_shapes: ClassVar = {MOVING: TypeAdapter(dict[int, Offer])}
    messages = (FreeSeat,)

    def obey(self, message: FreeSeat, client: Client, room: Room) -> None:
        table, seat = room.table, message.seat
        table.require_host(client.holder, "free a seat")
        if table.position.over:
            raise Refusal("conflict", "the game is over")
        if seat >= len(table.occupants) or table.occupants[seat].holder in (None, client.holder):
            raise Refusal("conflict", "no guest has that seat")
        name = spare_name(seat, table.names[:seat] + table.names[seat + 1 :])
        table.amend_occupant(seat, name=name, holder=None, standing_in=False)
        room.reseat()

    def add_routes(self, routes: APIRouter, service: Service) -> None:
        @routes.post("/tables/{table_id}/seat-link")
        async def seat_link(table_id: str, request: Request) -> Json:
            seat = (await service.read(request, SeatLink)).seat
            code = _offer(service.tables.room(table_id).table, seat, holder_of(request))
            link = f"{service.link_to(table_id, request)}#seat={code}"
            rows = segno.make(link, error="m").matrix
            return {"code": code, "link": link, "qr": ["".join(map(str, row)) for row in rows]}

        @routes.post("/tables/{table_id}/take-seat")
        async def take_seat(table_id: str, request: Request) -> Json:
            code = (await service.read(request, SeatCode)).code
            room, holder = service.tables.room(table_id), holder_of(request)
            # A browser keeps one token for a table, so one that it has already must stay good.
            token = None if room.table.knows(holder) else new_token()
            seat = _move(room.table, code, digest(token) if token else holder)
            room.reseat()
            return {"seat": seat, "token": token}

        @routes.post("/tables/{table_id}/recognise")
        async def recognise(table_id: str, request: Request) -> Json:
            tokens = (await service.read(request, Tickets)).tokens
            table = service.tables.room(table_id).table
            known = (other for other, token in tokens.items() if table.knows(digest(token)))
            return {"same_as": next(known, None)}


def _offer(table: Table, seat: int, holder: str | None) -> str:
    if seat not in table.seats_of(holder):
        raise Refusal("forbidden", "that is not your seat")
    if table.details.sequel:
        raise Refusal("conflict", "the next game has begun; move your seat there")
    code = secrets.token_urlsafe(16)
    offer = {"code": digest(code), "holder": holder, "until": time.time() + 60 * MINUTES_TO_MOVE}
    table.note(MOVING, table.notes.get(MOVING, {}) | {str(seat): offer})
    return code


def _move(table: Table, code: str, holder: str | None) -> int:
    offers: Json = table.notes.get(MOVING, {})
    for key, offer in offers.items():
        seat, old = int(key), offer["holder"]
        is_good = seat in table.seats_of(old) and time.time() < offer["until"]
        if offer["code"] == digest(code) and is_good:
            table.note(MOVING, {other: each for other, each in offers.items() if other != key})
            occupants = table.occupants.copy()
            occupants[seat] = replace(occupants[seat], holder=holder)
            host_moves = old == table.details.host and table.seats_of(old) == [seat]
            table.amend(occupants=occupants, host=holder if host_moves else table.details.host)
            return seat
    raise Refusal(
        "forbidden", "that private link has been used, or has lapsed; make another under Players"
    )
