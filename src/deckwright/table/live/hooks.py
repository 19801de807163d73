"""Where a feature has its say in a table. Each hook does nothing until it is overridden."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from pydantic import TypeAdapter

from ...engine.present.events import Json
from ..analysis.bot_jobs import Snapshot
from .client import Client
from .table import Table

# Runs in a worker, so it must pickle: a module's function, or a `partial` of one.
BotJob = Callable[[Snapshot], list[str]]


class Hooks:
    # The notes that it keeps, with a table or a series. One of another shape counts as damage.
    note_shapes: ClassVar[dict[str, TypeAdapter[Any]]] = {}

    def public(self, table: Table) -> Json:
        """Keys for a state's `table`, which everybody gets."""
        return {}

    def private(self, table: Table, client: Client) -> Json:
        """Keys for a state's `you`. They may depend only on what `client.seat` knows."""
        return {}

    def recorded(self, table: Table) -> Json:
        """Keys for the finished game's record."""
        return {}

    def carried_over(self, table: Table) -> Json:
        """The notes that a finished table's rematch starts with."""
        return {}

    def played_on(self, table: Table, number: int) -> Json:
        """The notes of a new table that goes on from this one's first `number` moves."""
        return {}

    def opened(self, record: Json) -> Json:
        """The notes of a table that is made from a record. Its own keys are not yet checked."""
        return {}

    def bot_play(self, table: Table, seat: int) -> list[str] | BotJob | None:
        """A bot's next play, or the job that finds it. None leaves it to the seat's own bot."""
        return None

    def called_plan(self, table: Table) -> str | None:
        """The plan that hints are to follow, in place of the look's advice."""
        return None

    def holds(self, table: Table) -> bool:
        """Whether the moves that no person makes must wait for the room's next change."""
        return False

    def check_play(self, table: Table, seat: int, steps: Sequence[str]) -> None:
        """Raise IllegalMove to refuse the steps that a person has sent."""
