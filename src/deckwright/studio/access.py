"""The studio has two ports: the designer's on loopback, and one for friends with only the table."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..kit.errors import DeckwrightError
from ..table.http.addresses import Site
from ..table.http.look_files import LookFiles
from ..table.http.request_checks import RequestChecks, refusal_response
from ..table.limits import Limits, Refusal
from .catalogue import VersionTables

LOOPBACK = "127.0.0.1"
OWN_NAMES = (LOOPBACK, "localhost")
PAGE = "/studio"
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip", "cf-connecting-ip")


@dataclass
class Friends:
    """Where friends reach the table, once their port is open."""

    site: Site | None = None


@dataclass(frozen=True)
class TableSite(Site):
    friends: Friends = field(default_factory=Friends)

    @property
    def shared_url(self) -> str | None:
        site = self.friends.site
        return (site.shared_url or site.own_url) if site else None


class TableWithLooks:
    """The table, with each version's look."""

    def __init__(self, table: ASGIApp, tables: VersionTables, site: Site, limits: Limits) -> None:
        self._table = table
        self._tables = tables
        self._looks = RequestChecks(self._look_file, site, limits)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        section, name = [*scope.get("path", "").split("/"), "", ""][1:3]
        if section == "t":
            # The page is about to ask for the games, and this table's version must be among them.
            with suppress(DeckwrightError):
                self._tables.room(name)
        is_look = section == "looks" and scope["type"] == "http"
        await (self._looks if is_look else self._table)(scope, receive, send)

    async def _look_file(self, scope: Scope, receive: Receive, send: Send) -> None:
        slug = [*scope["path"].split("/"), ""][2]
        folder = self._tables.catalogue.look_folder(slug)
        files = LookFiles(directory=folder, check_dir=False)
        await ExceptionMiddleware(files)({**scope, "root_path": f"/looks/{slug}"}, receive, send)


class DesignerOnly:
    """Lets in the designer's own browser, for the studio and for the table.

    A proxy can hide every sign of itself, so where one is known of there is a `key` as well.
    """

    def __init__(self, studio: ASGIApp, table: ASGIApp, key: str | None) -> None:
        self._studio, self._table, self._key = studio, table, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._table
        if scope["type"] != "lifespan":
            try:
                app = self._app_for(HTTPConnection(scope))
            except Refusal as refusal:
                app = refusal_response(refusal)
        await app(scope, receive, send)

    def _app_for(self, request: HTTPConnection) -> ASGIApp:
        path, headers = request.scope["path"], request.headers
        if not _is_direct(headers):
            raise Refusal(
                "forbidden",
                "this port is for the designer's own machine; friends and proxies use the "
                "table's port, which the studio prints",
            )
        if path == "/":
            return RedirectResponse(PAGE)
        if not path.startswith(PAGE):
            return self._table
        if path.startswith(f"{PAGE}/api/"):
            if _is_from_elsewhere(headers):
                raise Refusal("forbidden", "requests from other sites are refused")
            given = request.query_params.get("key", "").encode()
            if self._key and not secrets.compare_digest(given, self._key.encode()):
                raise Refusal("forbidden", "open the studio by the link that it printed")
        return self._studio


def _is_direct(headers: Headers) -> bool:
    with suppress(ValueError):
        if urlsplit(f"//{headers.get('host', '')}").hostname in OWN_NAMES:
            return not any(name.startswith(PROXY_HEADERS) for name in headers)
    return False


def _is_from_elsewhere(headers: Headers) -> bool:
    """Another port of this machine, such as the friends', is another site too."""
    own = f"http://{headers['host']}"
    fetched_by = headers.get("sec-fetch-site", "none")
    return headers.get("origin", own) != own or fetched_by not in ("same-origin", "none")
