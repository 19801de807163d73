"""One connected browser."""

import asyncio
from dataclasses import dataclass, field

from pydantic_core import to_json

from ...engine.present.events import Json
from ...engine.present.shapes import View
from ..requests import Speed


@dataclass(eq=False)
class Client:
    address: str
    holder: str | None
    speed: Speed
    most_unsent: int
    # The seats that it had when its view began.
    seats: list[int] = field(default_factory=list)
    # Whose cards it is looking at. None is a spectator's view.
    seat: int | None = None
    # How many events of that view it has been sent.
    since: int = 0
    # The view that it was last sent.
    view: View | None = None
    # Text to send, then None once the connection is to close.
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    closed: bool = False

    def send(self, message: Json) -> None:
        """Never waits. A client that stops reading is dropped, and catches up when it returns."""
        if self.outbox.qsize() >= self.most_unsent:
            self.close()
        if not self.closed:
            self.outbox.put_nowait(to_json(message).decode())

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.outbox.put_nowait(None)
