"""The host's setting of the turn clock."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictInt, TypeAdapter

from ...engine.present.events import Json
from ..http.feature import Feature
from ..live.client import Client
from ..live.clock import CLOCK
from ..live.room import Room
from ..live.table import Table
from ..requests import Strict


class SetClock(Strict):
    type: Literal["clock"]
    seconds: Annotated[int, Field(ge=1, le=3_600)] | None


class ClockSetting(Feature):
    note_shapes: ClassVar = {CLOCK: TypeAdapter(StrictInt | None)}
    messages = (SetClock,)

    def obey(self, message: SetClock, client: Client, room: Room) -> None:
        room.table.require_host(client.holder, "set the turn clock")
        room.table.note(CLOCK, message.seconds)
        room.refresh()

    def carried_over(self, table: Table) -> Json:
        return {CLOCK: table.notes[CLOCK]} if table.notes.get(CLOCK) else {}
