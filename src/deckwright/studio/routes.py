"""The studio's page and its commands. None of them takes code or a path."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from ..engine.present.events import Json
from ..engine.records.captions import WATCH, watch_of
from ..engine.records.replay import replay
from ..kit.errors import DeckwrightError
from ..table.http.addresses import Site
from ..table.http.request_checks import RequestChecks, refusal_response
from ..table.http.service import body_of
from ..table.limits import Limits, Refusal
from ..table.live.table import STOPPED
from ..table.requests import SeatWish, Short, Strict, parse
from ..table.storage.occupants import Occupant, digest, new_token, seat_occupants
from .access import PAGE
from .session import DesignSession
from .state import games_to_watch, state_of

STATIC = Path(__file__).parent / "static"
MOST_MINUTES = 60
SECONDS_BETWEEN_STATES = 0.1

Kind = Literal["check", "playtest", "vary", "diagnose", "cards", "train"]
Question = Literal["diagnose", "cards"]


class PinRequest(Strict):
    version: Annotated[int, Field(ge=1)] | None


class PlaytestRequest(Strict):
    bots: Short


class VaryRequest(Strict):
    option: Short
    values: list[bool | int | str]


class QuestionRequest(Strict):
    effort: float | None = None


class CardsRequest(QuestionRequest):
    bots: Short | None = None


class TrainRequest(Strict):
    minutes: Annotated[float, Field(gt=0, le=MOST_MINUTES)]


class CancelRequest(Strict):
    run: Kind


class WatchRequest(Strict):
    run: Kind
    game: Short


def studio_app(
    session: DesignSession, site: Site, limits: Limits, invite: Callable[[], None]
) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.include_router(_commands(session, limits, invite))
    for error in (DeckwrightError, ClientDisconnect, OSError):
        app.add_exception_handler(error, _explain)
    app.mount(f"{PAGE}/static", StaticFiles(directory=STATIC))

    @app.get(PAGE)
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get(f"{PAGE}/api/state")
    async def state() -> Json:
        return state_of(session, site.shared_url)

    @app.get(f"{PAGE}/api/report")
    async def report(of: Question = "diagnose") -> Response:
        name = session.runs[of].found.get("page")
        if (
            not name
            or not (file := session.versions.folder / "runs" / name / "report.html").exists()
        ):
            raise Refusal("missing", "there is no such report; ask for it again")
        policy = (
            "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
        )
        headers = {"Content-Security-Policy": policy}
        return Response(file.read_bytes(), media_type="text/html", headers=headers)

    @app.websocket(f"{PAGE}/api/socket")
    async def follow(socket: WebSocket) -> None:
        async def tell() -> None:
            with suppress(WebSocketDisconnect, RuntimeError):
                while True:
                    stale.clear()
                    await socket.send_json(state_of(session, site.shared_url))
                    await asyncio.sleep(SECONDS_BETWEEN_STATES)
                    await stale.wait()

        await socket.accept()
        session.listeners.add(stale := asyncio.Event())
        telling = asyncio.create_task(tell())
        try:
            # The page says nothing here, so whatever comes is the end.
            await socket.receive()
        finally:
            telling.cancel()
            session.listeners.discard(stale)

    return RequestChecks(app, site, limits)


def _commands(session: DesignSession, limits: Limits, invite: Callable[[], None]) -> APIRouter:
    routes = APIRouter(prefix=f"{PAGE}/api")

    async def body(request: Request) -> bytes:
        return await body_of(request, limits.request_bytes)

    @routes.post("/pin")
    async def pin(request: Request) -> Json:
        session.pin(parse(PinRequest, await body(request)).version)
        return {}

    @routes.post("/playtest")
    async def playtest(request: Request) -> Json:
        session.choose_bots(parse(PlaytestRequest, await body(request)).bots)
        return {}

    @routes.post("/vary")
    async def vary(request: Request) -> Json:
        wish = parse(VaryRequest, await body(request))
        session.vary(wish.option, wish.values)
        return {}

    @routes.post("/diagnose")
    async def diagnose(request: Request) -> Json:
        session.diagnose(parse(QuestionRequest, await body(request) or b"{}").effort)
        return {}

    @routes.post("/cards")
    async def cards(request: Request) -> Json:
        wish = parse(CardsRequest, await body(request) or b"{}")
        session.measure_cards(wish.effort, wish.bots)
        return {}

    @routes.post("/train")
    async def train(request: Request) -> Json:
        session.train(parse(TrainRequest, await body(request)).minutes)
        return {}

    @routes.post("/cancel")
    async def cancel(request: Request) -> Json:
        session.cancel(parse(CancelRequest, await body(request)).run)
        return {}

    @routes.post("/invite")
    async def let_friends_in() -> Json:
        invite()
        session.changed()
        return {}

    @routes.post("/watch")
    async def watch(request: Request) -> Json:
        wish = parse(WatchRequest, await body(request))
        for game in games_to_watch(session.runs[wish.run]):
            if game["record"]["checksum"] == wish.game:
                return _table_for(session, game["record"])
        raise Refusal("missing", "newer games have taken that one's place; choose again")

    return routes


def _table_for(session: DesignSession, record: Json) -> Json:
    """It opens face up. But where the moment is still to be played, the designer has every seat."""
    tables, token = session.tables, new_token()
    game = tables.catalogue.by_record(record)
    position, seats = replay(record, game.rulebook)
    watch, settled = watch_of(record), position.rewound(position.settled)
    notes: Json = {WATCH: watch} if watch else {}
    if position.over or (watch and watch["step"] < position.settled):
        notes |= {} if position.over else {STOPPED: True}
        label_of = session.added.label_of
        occupants = [Occupant(seat.name, label_of(seat.bot or "random")) for seat in seats]
        table = tables.add(game, settled, digest(token), occupants, "record", notes)
        return {"id": table.id, "token": token, "path": f"/t/{table.id}/review"}
    wishes = [SeatWish(kind="here", name=seat.name) for seat in seats]
    occupants = seat_occupants(wishes, digest(token))
    table = tables.add(game, settled, digest(token), occupants, "position", notes)
    return {"id": table.id, "token": token, "path": f"/t/{table.id}"}


async def _explain(_: Request, error: Exception) -> Response:
    return refusal_response(error if isinstance(error, Refusal) else Refusal("invalid", str(error)))
