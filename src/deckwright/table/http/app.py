"""The web application: routes, sockets and the client's files, behind the checks on requests."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response, WebSocket
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from ...engine.loading.looks import look_folder
from ...kit.errors import DeckwrightError, RulesError
from ..limits import Limits, Refusal
from ..live.open_tables import OpenTables
from ..live.room import FAULT, log
from .addresses import Site
from .face_files import face_routes
from .feature import Feature
from .look_files import LookFiles
from .request_checks import RequestChecks, refusal_response
from .routes import game_routes, table_routes
from .service import Service
from .sockets import Sockets

STATIC = Path(__file__).parents[1] / "static"
PAGES = ("/", "/new/{slug}", "/t/{table_id}", "/t/{table_id}/review")


def make_app(
    tables: OpenTables, site: Site, limits: Limits, features: Sequence[Feature]
) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        resuming = asyncio.create_task(tables.resume())
        yield
        resuming.cancel()
        tables.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    service, added = Service(tables, site, limits), APIRouter(prefix="/api")
    for feature in features:
        feature.add_routes(added, service)
    for routes in (game_routes(service), table_routes(service), face_routes(service), added):
        app.include_router(routes)
    app.add_exception_handler(DeckwrightError, _explain)
    app.add_exception_handler(ClientDisconnect, _explain)
    sockets = Sockets(tables, limits, features)

    @app.websocket("/api/tables/{table_id}/socket")
    async def connect(socket: WebSocket, table_id: str) -> None:
        await sockets.serve(socket, table_id)

    for path in PAGES:
        app.add_api_route(path, _page, methods=["GET", "HEAD"])
    # Windows can have .js registered as plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))
    for slug, game in tables.catalogue.games.items():
        if folder := look_folder(game.source):
            app.mount(f"/looks/{slug}", LookFiles(directory=folder))
    return RequestChecks(GZipMiddleware(app, compresslevel=4), site, limits)


async def _page() -> Response:
    return FileResponse(STATIC / "index.html")


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, RulesError) or (isinstance(error, Refusal) and error.code == "fault"):
        # Its text has the designer's path and line, and could name a hidden card.
        log.error("%s", error)
        error = Refusal("fault", FAULT)
    return refusal_response(error if isinstance(error, Refusal) else Refusal("invalid", str(error)))
