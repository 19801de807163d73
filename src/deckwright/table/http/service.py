"""What every route works with: the server's tables, and a request read within its limits."""

from typing import TypeVar

from fastapi import Request

from .. import requests
from ..limits import Allowance, Limits, Refusal
from ..live.open_tables import OpenTables
from ..live.table import Table
from ..storage.occupants import digest
from .addresses import Site
from .request_checks import address_of

T = TypeVar("T")


class Service:
    def __init__(self, tables: OpenTables, site: Site, limits: Limits) -> None:
        self.tables = tables
        self.site = site
        self.limits = limits
        self._new_tables = Allowance(limits.new_tables, "new tables")

    def admit_new_table(self, request: Request) -> None:
        self._new_tables.spend(address_of(request.scope))

    def finished(self, table_id: str) -> Table:
        table = self.tables.room(table_id).table
        table.require_finished()
        return table

    def link_to(self, table_id: str, request: Request) -> str:
        return f"{self.site.shared_url or str(request.base_url).rstrip('/')}/t/{table_id}"

    async def read(self, request: Request, shape: type[T]) -> T:
        return requests.parse(shape, await body_of(request, self.limits.request_bytes))


def holder_of(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return digest(token) if scheme.lower() == "bearer" and token else None


async def body_of(request: Request, most: int) -> bytes:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > most:
            raise Refusal("too-large", f"that is too large: the limit is {most // 1000:,} kB")
    return bytes(data)
