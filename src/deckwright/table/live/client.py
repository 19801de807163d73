"""One connected browser."""

import asyncio
from dataclasses import dataclass, field

import msgspec

from ...engine.present.events import Json
from ..encoding import encode
from ..requests import Speed


@dataclass(eq=False)
class Client:
    address: str
    # The digest of its token, which need not hold a seat.
    holder: str | None
    speed: Speed
    most_unsent: int
    # The seats that it had when its view began.
    seats: list[int] = field(default_factory=list)
    # Whose cards it is looking at. None is a spectator's view.
    seat: int | None = None
    # How many events of that view it has been sent.
    since: int = 0
    # The view that it was last sent. As text, it gives the garbage collector nothing to look at.
    view: msgspec.Raw | None = None
    # Text to send, then None once the connection is to close.
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    closed: bool = False

    def send(self, message: Json) -> None:
        """Never waits. A client that stops reading is dropped, and catches up when it returns."""
        if self.outbox.qsize() >= self.most_unsent:
            self.close()
        if not self.closed:
            self.outbox.put_nowait(encode(message).decode())

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.outbox.put_nowait(None)
