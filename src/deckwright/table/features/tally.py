"""A table and its rematches: who has won how often, and which rules came before."""

from typing import ClassVar

from pydantic import TypeAdapter

from ...engine.present.events import Json
from ..http.feature import Feature
from ..live.table import Table
from ..requests import ChosenRules, Strict

# The games before this table's. Wins are kept by name, since the seats turn.
TALLY = "tally"
EARLIER_RULES = "earlier-rules"


class SeriesWins(Strict):
    games: int
    wins: dict[str, int]


class RunningTally(Feature):
    note_shapes: ClassVar = {
        TALLY: TypeAdapter(SeriesWins),
        EARLIER_RULES: TypeAdapter(ChosenRules),
    }

    def public(self, table: Table) -> Json:
        tally = _so_far(table)
        wins = [tally["wins"].get(name, 0) for name in table.names]
        return {
            "tally": {"games": tally["games"], "wins": wins},
            "earlier_rules": table.notes.get(EARLIER_RULES),
        }

    def carried_over(self, table: Table) -> Json:
        return {TALLY: _so_far(table), EARLIER_RULES: dict(table.position.rules)}


def _so_far(table: Table) -> Json:
    before: Json = table.notes.get(TALLY, {"games": 0, "wins": {}})
    if table.phase != "finished" or table.result is None:
        return before
    wins = {
        name: before["wins"].get(name, 0) + (seat in table.result.winners)
        for seat, name in enumerate(table.names)
    }
    return {"games": before["games"] + 1, "wins": wins}
