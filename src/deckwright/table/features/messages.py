"""Short messages between the people who have seats. A table and its rematches share them."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, TypeAdapter

from ...engine.present.events import Json
from ...engine.present.wording import printable
from ..http.feature import Feature
from ..limits import KEPT_MESSAGES, LONGEST_MESSAGE, SAYINGS, Allowance, Refusal
from ..live.client import Client
from ..live.room import Room
from ..live.table import Table
from ..requests import MoveNumber, Strict

MESSAGES = "messages"
SILENT = "silent"


class Say(Strict):
    type: Literal["say"]
    text: str
    # Chosen by the sender, so that a message sent again after a reconnection is kept once.
    id: Annotated[str, Field(max_length=40)] | None = None


class ReadMessages(Strict):
    type: Literal["read-messages"]
    after: MoveNumber = 0


class AllowMessages(Strict):
    type: Literal["allow-messages"]
    on: bool


class KeptMessage(Strict):
    number: int
    seat: int
    name: str
    text: str
    id: str | None = None


class Messages(Feature):
    note_shapes: ClassVar = {MESSAGES: TypeAdapter(list[KeptMessage])}
    messages = (Say, ReadMessages, AllowMessages)

    def __init__(self) -> None:
        self._allowance = Allowance(SAYINGS, "messages")

    def public(self, table: Table) -> Json:
        return {"messages_allowed": not table.series.notes.get(SILENT)}

    def private(self, table: Table, client: Client) -> Json:
        return {"last_message": _last(table) if _is_player(client, table) else 0}

    def obey(self, message: Say | ReadMessages | AllowMessages, client: Client, room: Room) -> None:
        table = room.table
        if isinstance(message, AllowMessages):
            table.require_host(client.holder, "switch messages on or off")
            table.series.note(SILENT, not message.on)
            _refresh(room)
        elif not _is_player(client, table):
            raise Refusal("forbidden", "messages are for the players")
        elif isinstance(message, Say):
            self._keep(message, client, table)
            client.send({"type": "said", "id": message.id})
            _refresh(room)
        else:
            unread = [each for each in _kept(table) if each["number"] > message.after]
            # The seats turn from one game to the next.
            seats = {name: seat for seat, name in enumerate(table.names)}
            placed = [each | {"seat": seats.get(each["name"])} for each in unread]
            client.send({"type": "messages", "series": table.series.id, "messages": placed})

    def _keep(self, say: Say, client: Client, table: Table) -> None:
        seats = table.seats_of(client.holder)
        names = [table.names[seat] for seat in seats]
        if say.id and any(m.get("id") == say.id and m["name"] in names for m in _kept(table)):
            return
        if table.series.notes.get(SILENT):
            raise Refusal("forbidden", "the host has switched messages off")
        text = " ".join(printable(say.text).split())
        if not text:
            raise Refusal("invalid", "that message is empty")
        if len(text) > LONGEST_MESSAGE:
            raise Refusal("too-large", f"a message has at most {LONGEST_MESSAGE} characters")
        self._allowance.spend(f"{table.series.id} {client.holder}")
        seat = seats[0] if client.seat is None else client.seat
        entry = {"seat": seat, "name": table.names[seat], "text": text, "id": say.id}
        kept = [*_kept(table), {"number": _last(table) + 1, **entry}]
        table.series.note(MESSAGES, kept[-KEPT_MESSAGES:])


def _is_player(client: Client, table: Table) -> bool:
    """One whose seat was freed in a later game no longer hears the others."""
    return bool(table.seats_of(client.holder) and table.series.latest.seats_of(client.holder))


def _refresh(room: Room) -> None:
    for each in room.series_rooms:
        each.refresh()


def _kept(table: Table) -> list[Json]:
    return list(table.series.notes.get(MESSAGES, []))


def _last(table: Table) -> int:
    kept = table.series.notes.get(MESSAGES)
    return int(kept[-1]["number"]) if kept else 0
