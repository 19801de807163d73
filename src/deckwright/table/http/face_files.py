"""What the browser needs to draw a designer's cards: their style sheet, and their pictures."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from ...engine.present.faces.drawing import STYLE
from ...engine.present.faces.face import faces_of
from ..limits import Refusal
from .service import Service

# An SVG picture that is opened by itself is a page, and must not run a script as this site.
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


def face_routes(service: Service) -> APIRouter:
    routes = APIRouter()

    @routes.get("/faces.css")
    async def style() -> Response:
        return FileResponse(STYLE, media_type="text/css")

    @routes.get("/pictures/{slug}/{key}")
    async def picture(slug: str, key: str) -> Response:
        for face in faces_of(service.tables.catalogue.by_slug(slug).rulebook).values():
            if face.picture and face.picture.key == key:
                headers = {
                    "Content-Security-Policy": PICTURE_POLICY,
                    # Its address changes with its contents.
                    "Cache-Control": "private, max-age=31536000, immutable",
                }
                return Response(
                    face.picture.data, headers=headers, media_type=face.picture.media_type
                )
        raise Refusal("missing", "no card of that game has that picture")

    return routes
