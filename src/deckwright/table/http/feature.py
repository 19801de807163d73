"""A part of the table with routes, messages and state of its own. `features/` lists them."""

from typing import Any, ClassVar

from fastapi import APIRouter

from ..live.client import Client
from ..live.hooks import Hooks
from ..live.room import Room
from ..requests import Strict
from .service import Service


class Feature(Hooks):
    # The socket messages that `obey` takes. Each has a `type` that is one Literal.
    messages: ClassVar[tuple[type[Strict], ...]] = ()

    def add_routes(self, routes: APIRouter, service: Service) -> None:
        """`routes` lies under /api."""

    def obey(self, message: Any, client: Client, room: Room) -> None:
        """Act on one of `messages`. `room.changed()` then tells everybody."""
