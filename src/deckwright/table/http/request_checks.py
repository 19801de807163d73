"""Checks on every request before it reaches a route, and the headers on every answer."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..limits import Allowance, Limits, Refusal
from .addresses import Site

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def address_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def refusal_response(refusal: Refusal) -> JSONResponse:
    return JSONResponse({"code": refusal.code, "reason": str(refusal)}, refusal.status)


class RequestChecks:
    def __init__(self, app: ASGIApp, site: Site, limits: Limits) -> None:
        self._app = app
        self._site = site
        self._requests = Allowance(limits.requests, "requests")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        is_api = scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", "no-store" if is_api else "no-cache")
            await send(message)

        try:
            self._check(Headers(scope=scope))
            if is_api:
                self._requests.spend(address_of(scope))
        except Refusal as refusal:
            await refusal_response(refusal)(scope, receive, send_with_headers)
            return
        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _check(self, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._site.answers_to(host):
            raise Refusal("forbidden", "this server does not go by that name; see --public-url")
        if origin is not None and not self._site.trusts(origin, host):
            raise Refusal("forbidden", "requests from other sites are refused")
