"""The life of one WebSocket: a greeting, then messages both ways until either end stops."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from ...engine.present.events import Json
from ...kit.errors import DeckwrightError, RulesError
from .. import requests
from ..limits import Allowance, Limits, Refusal
from ..live.client import Client
from ..live.open_tables import OpenTables
from ..live.room import FAULT, Room
from ..storage.occupants import digest
from .commands import obey
from .feature import Feature
from .request_checks import address_of

POLICY_VIOLATION = 1008

log = logging.getLogger("deckwright.table")


class Sockets:
    def __init__(self, tables: OpenTables, limits: Limits, features: Sequence[Feature]) -> None:
        self._features = {shape: feature for feature in features for shape in feature.messages}
        self._shapes = requests.messages_with(self._features)
        self._tables = tables
        self._limits = limits
        self._open = 0

    async def serve(self, socket: WebSocket, table_id: str) -> None:
        self._open += 1
        try:
            # Starlette raises RuntimeError for a send after the other end has closed.
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.accept()
                try:
                    client, room = await self._greet(socket, table_id)
                except DeckwrightError as error:
                    await socket.send_json(_refused(error) | {"fatal": True})
                    await socket.close(POLICY_VIOLATION)
                else:
                    await self._converse(socket, client, room)
        finally:
            self._open -= 1

    async def _greet(self, socket: WebSocket, table_id: str) -> tuple[Client, Room]:
        limits = self._limits
        if self._open > limits.connections:
            raise Refusal("busy", "this server has as many connections as it can hold")
        try:
            async with asyncio.timeout(limits.seconds_to_greet):
                hello = requests.parse(requests.Hello, await _receive(socket))
        except TimeoutError:
            raise Refusal("malformed", "no hello arrived") from None
        room = self._tables.room(table_id)
        holder = digest(hello.token) if hello.token else None
        # Each player has an allowance apart, so that a crowd of spectators cannot keep one out.
        is_player = room.table.knows(holder)
        alike = sum(
            other.holder == holder if is_player else not room.table.knows(other.holder)
            for other in room.clients
        )
        if alike >= limits.connections_at_a_table:
            if is_player:
                raise Refusal(
                    "busy",
                    f"you have this table open in {alike} other tabs, which is the limit; "
                    "close one of them, then reload this one",
                )
            raise Refusal("busy", "this table has as many spectators as it can hold")
        return Client(address_of(socket.scope), holder, hello.speed, limits.unsent_messages), room

    async def _converse(self, socket: WebSocket, client: Client, room: Room) -> None:
        listening = asyncio.create_task(self._listen(socket, client, room))
        try:
            room.enter(client)
            while (text := await client.outbox.get()) is not None:
                await socket.send_text(text)
            await socket.close()
        finally:
            listening.cancel()
            room.leave(client)

    async def _listen(self, socket: WebSocket, client: Client, room: Room) -> None:
        allowance = Allowance(self._limits.messages, "messages")
        try:
            while not client.closed:
                data = await _receive(socket)
                try:
                    allowance.spend()
                except Refusal as flood:
                    client.send(_refused(flood))
                    return
                self._answer(data, client, room)
        except WebSocketDisconnect:
            pass
        finally:
            client.close()

    def _answer(self, data: str | bytes, client: Client, room: Room) -> None:
        message = None
        try:
            message = requests.parse(self._shapes, data)
            if feature := self._features.get(type(message)):
                feature.obey(message, client, room)
            else:
                obey(message, client, room, self._tables.analyst)
        except DeckwrightError as error:
            client.send(_refused(error) | {"to": message.type if message else None})


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


def _refused(error: DeckwrightError) -> Json:
    if isinstance(error, RulesError):
        log.error("%s", error)
        return {"type": "refused", "code": "fault", "reason": FAULT}
    code = error.code if isinstance(error, Refusal) else "illegal"
    return {"type": "refused", "code": code, "reason": str(error)}
