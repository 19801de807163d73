"""The HTTP interface under /api. docs/protocol.md describes it."""

import gzip
import io

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from ...engine.loading.rules_files import read_rules_text
from ...engine.present.cover import goal_under
from ...engine.present.events import Json
from ...engine.records.record_format import as_text
from ...kit.options import Rules
from .. import requests
from ..live import states
from ..storage.occupants import digest, new_token
from .request_checks import address_of
from .service import Service, body_of, holder_of

CHUNK_BYTES = 250_000


def game_routes(service: Service) -> APIRouter:
    tables, site, limits = service.tables, service.site, service.limits
    routes = APIRouter(prefix="/api/games")
    catalogue = tables.catalogue

    def settled(slug: str, chosen: Rules) -> Json:
        rulebook = catalogue.by_slug(slug).rulebook
        rules = rulebook.settle(chosen)
        game = rulebook.blank(rules)
        sides = [game.side_of(seat) for seat in range(game.seats)]
        return {
            "rules": rules,
            "seats": game.seats,
            "sides": sides,
            "goal": goal_under(rulebook, rules),
            "bots": catalogue.by_slug(slug).offered(rules),
        }

    @routes.get("")
    async def games() -> Json:
        described = [game.describe() for game in catalogue.games.values()]
        return {"games": described, "shared_url": site.shared_url}

    @routes.get("/{slug}/page")
    async def rules_page(slug: str) -> Json:
        return {"html": catalogue.by_slug(slug).rules_html()}

    @routes.post("/{slug}/rules")
    async def check_rules(slug: str, request: Request) -> Json:
        return settled(slug, (await service.read(request, requests.RulesChoice)).rules)

    @routes.post("/{slug}/rules-file")
    async def read_rules_file(slug: str, request: Request) -> Json:
        data = await body_of(request, limits.request_bytes)
        return settled(slug, read_rules_text(catalogue.by_slug(slug).rulebook, data))

    return routes


def table_routes(service: Service) -> APIRouter:
    tables, limits = service.tables, service.limits
    routes = APIRouter(prefix="/api")

    @routes.post("/tables")
    async def create(request: Request) -> Json:
        wish, token = await service.read(request, requests.NewTable), new_token()
        service.admit_new_table(request)
        return {"id": tables.create(wish, digest(token)).id, "token": token}

    @routes.post("/records")
    async def open_record(request: Request) -> Json:
        service.admit_new_table(request)
        data, token = await body_of(request, limits.record_bytes), new_token()
        return {"id": tables.open_record(data, digest(token)).id, "token": token}

    @routes.get("/tables/{table_id}")
    async def describe(table_id: str, request: Request) -> Json:
        table = tables.room(table_id).table
        return states.describe(table, ()) | {"yours": table.seats_of(holder_of(request))}

    @routes.delete("/tables/{table_id}")
    async def remove(table_id: str, request: Request) -> Json:
        tables.remove(tables.room(table_id), holder_of(request))
        return {}

    @routes.post("/tables/{table_id}/join")
    async def join(table_id: str, request: Request) -> Json:
        wish = await service.read(request, requests.Joining)
        room, token = tables.room(table_id), wish.token or new_token()
        seats = room.table.seats_of(digest(token))
        seat = seats[0] if seats else room.table.seat_guest(wish.name, digest(token))
        room.reseat()
        return {"seat": seat, "token": token}

    @routes.post("/tables/{table_id}/rematch")
    async def rematch(table_id: str, request: Request) -> Json:
        wish = await service.read(request, requests.Rematch)
        service.admit_new_table(request)
        return {"id": tables.rematch(tables.room(table_id), wish, holder_of(request))}

    @routes.get("/tables/{table_id}/invitation.svg")
    async def invitation(table_id: str, request: Request) -> Response:
        picture = io.BytesIO()
        code = segno.make(service.link_to(tables.room(table_id).table.id, request), error="m")
        code.save(picture, kind="svg", border=2, dark="#10202e", light="#fff", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    @routes.get("/tables/{table_id}/record")
    async def record(table_id: str) -> Response:
        table = service.finished(table_id)
        attachment = f'attachment; filename="{table.game.slug}-{table.id}.json"'
        headers = {"Content-Disposition": attachment}
        return Response(
            as_text(tables.archive.record(table)), media_type="application/json", headers=headers
        )

    @routes.get("/tables/{table_id}/replay")
    async def replay(table_id: str, request: Request) -> Response:
        table = service.finished(table_id)
        seats = table.seats_of(holder_of(request))
        you = seats[0] if len(seats) == 1 else None
        packed = await tables.analyst.replay(table, address_of(request.scope), you)
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
            return Response(packed, media_type="application/json", headers=headers)
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(packed))
        chunks = iter(lambda: unpacked.read(CHUNK_BYTES), b"")
        return StreamingResponse(chunks, media_type="application/json")

    @routes.get("/tables/{table_id}/review")
    async def review(table_id: str, request: Request) -> Json:
        return await tables.analyst.review(service.finished(table_id), address_of(request.scope))

    return routes
