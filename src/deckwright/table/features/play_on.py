"""A new game from a position of a finished one."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from ...engine.present.events import Json
from ...engine.present.wording import YOU
from ...kit.errors import SetupError
from ...kit.journal import MOST_SEATS
from ..http.feature import Feature
from ..http.service import Service
from ..live.table import Table
from ..requests import MoveNumber, SeatNumber, SeatWish, Strict
from ..storage.occupants import digest, new_token, seat_occupants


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
            wishes = [_wish(old, seat, seat in wish.seats) for seat in range(len(old.occupants))]
            host = digest(token)
            occupants = seat_occupants(wishes, host)
            table = service.tables.play_on(old, position, host, occupants)
            return {"id": table.id, "token": token}


def _wish(table: Table, seat: int, is_taken: bool) -> SeatWish:
    """A name stays only with its kind, so that no bot plays under a person's."""
    old = table.occupants[seat]
    keeps_name = is_taken == (old.bot is None) and old.name.casefold() != YOU.casefold()
    wish = SeatWish(kind="here" if is_taken else "bot", name=old.name if keeps_name else "")
    if old.bot and table.game.bot(old.bot, table.position.rules):
        wish.bot = old.bot
    return wish
