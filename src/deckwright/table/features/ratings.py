"""What each player thought of a finished game."""

from fastapi import APIRouter, Request

from ...engine.loading.questions import checked_answers, questions_of
from ...engine.present.events import Json
from ...engine.present.wording import printable
from .. import requests
from ..http.feature import Feature
from ..http.service import Service, holder_of
from ..limits import Refusal
from ..live.client import Client
from ..live.table import Table


class Ratings(Feature):
    def private(self, table: Table, client: Client) -> Json:
        if table.phase != "finished":
            return {}
        seats = table.seats_of(client.holder)
        own = [each for each in table.details.feedback if each["seat"] in seats]
        return {"feedback": own, "questions": questions_of(table.game.rulebook)}

    def add_routes(self, routes: APIRouter, service: Service) -> None:
        @routes.post("/tables/{table_id}/feedback")
        async def feedback(table_id: str, request: Request) -> Json:
            given = await service.read(request, requests.Feedback)
            room = service.tables.room(table_id)
            _keep(room.table, given, holder_of(request))
            room.refresh()
            await service.tables.archive.rewrite(room.table)
            return {}


def _keep(table: Table, given: requests.Feedback, holder: str | None) -> None:
    """A field that is left out keeps its value."""
    table.require_finished()
    seats = [seat for seat in table.seats_of(holder) if given.seat in (None, seat)]
    if not seats:
        raise Refusal("forbidden", "only a player can rate the game")
    entries = {each["seat"]: each for each in table.details.feedback}
    earlier = entries.get(seats[0], {"seat": seats[0], "rating": None, "comment": ""})
    entry = earlier | given.model_dump(exclude_unset=True, exclude={"seat", "answers"})
    if "answers" in given.model_fields_set:
        answers = {question: printable(answer) for question, answer in given.answers.items()}
        entry |= checked_answers(table.game.rulebook, answers)
    entries[seats[0]] = entry | {"comment": printable(entry["comment"]).strip()}
    table.amend(feedback=[entries[seat] for seat in sorted(entries)])
