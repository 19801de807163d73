"""Moving a seat to another device, and freeing one that was taken by mistake."""

import secrets
import time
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
from ..live.series import DEPARTED
from ..live.table import Table
from ..requests import OwnToken, SeatNumber, Short, Strict, Tickets
from ..storage.occupants import digest, new_token

# A series' note of its private links, by the name of the person whose seat each one moves.
MOVING = "moving"


class FreeSeat(Strict):
    type: Literal["free-seat"]
    seat: SeatNumber


class SeatLink(Strict):
    seat: SeatNumber


class SeatCode(Strict):
    code: Short
    token: OwnToken | None = None


class Offer(Strict):
    code: str
    holder: str
    until: float
    taker: str | None = None


class Seating(Feature):
    note_shapes: ClassVar = {
        MOVING: TypeAdapter(dict[str, Offer]),
        DEPARTED: TypeAdapter(dict[str, str]),
    }
    messages = (FreeSeat,)

    def obey(self, message: FreeSeat, client: Client, room: Room) -> None:
        table, seat = room.table, message.seat
        table.require_host(client.holder, "free a seat")
        if table.is_over:
            raise Refusal("conflict", "the game is over")
        if seat >= len(table.occupants) or table.occupants[seat].holder in (None, client.holder):
            raise Refusal("conflict", "no guest has that seat")
        table.free_seat(seat)
        room.reseat()

    def private(self, table: Table, client: Client) -> Json:
        series, holder = table.series, client.holder
        departed = None if table.seats_of(holder) else series.departure_of(holder)
        return {"in_series": series.latest.knows(holder), "departed": departed}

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
            wish = await service.read(request, SeatCode)
            room, holder = service.tables.room(table_id), holder_of(request)
            # A browser keeps one token for a table, so one that it has already must stay good.
            if holder and (room.table.knows(holder) or room.table.series.latest.knows(holder)):
                return {"seat": _move(room, wish.code, holder), "token": None}
            token = wish.token or new_token()
            return {"seat": _move(room, wish.code, digest(token)), "token": token}

        @routes.post("/tables/{table_id}/recognise")
        async def recognise(table_id: str, request: Request) -> Json:
            tokens = (await service.read(request, Tickets)).tokens
            return {"same_as": _same_as(service.tables.room(table_id).table, tokens)}


def _offer(table: Table, seat: int, holder: str | None) -> str:
    if seat not in table.seats_of(holder):
        raise Refusal("forbidden", "that is not your seat")
    code, name = secrets.token_urlsafe(16), table.names[seat]
    offer = {"code": digest(code), "holder": holder, "until": time.time() + 60 * MINUTES_TO_MOVE}
    table.series.note(MOVING, table.series.notes.get(MOVING, {}) | {name: offer})
    return code


def _move(room: Room, code: str, holder: str) -> int:
    """The seat moves at every table of the series. The device that took it may ask again."""
    table, series = room.table, room.table.series
    offers: Json = series.notes.get(MOVING, {})
    for name, offer in offers.items():
        if offer["code"] != digest(code):
            continue
        seat = table.details.seat_of(name, offer.get("taker") or offer["holder"])
        if seat is not None and offer.get("taker") == holder:
            return seat
        if seat is not None and "taker" not in offer and time.time() < offer["until"]:
            used = {MOVING: offers | {name: offer | {"taker": holder}}}
            moved = series.move_seat(name, offer["holder"], holder, used)
            for each in room.series_rooms:
                each.table.details = moved.get(each.table.id, each.table.details)
                each.reseat()
            return seat
    raise Refusal(
        "forbidden", "that private link has been used, or has lapsed; make another under Players"
    )


def _same_as(table: Table, tokens: dict[str, str]) -> str | None:
    """Which of a browser's tokens means most here. Among equals, the table's own is kept."""
    series = table.series
    holders = {other: digest(token) for other, token in tokens.items()}
    candidates = sorted(holders, key=lambda other: other != table.id)
    for means_something in (table.knows, series.latest.knows, series.departure_of):
        for other in candidates:
            if means_something(holders[other]):
                return other
    return None
