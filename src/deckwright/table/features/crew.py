"""A crew's plan, which any of its people may call and its bots follow; and each seat's odds."""

from functools import partial
from typing import ClassVar, Literal, cast

from fastapi import APIRouter
from pydantic import TypeAdapter, ValidationError

from ...bots.search.searching import SearchBot
from ...engine.api import Bot, position_of
from ...engine.play.notation import move_text
from ...engine.players.bot_names import GENERAL_BOTS, SIMULATIONS, BotName, hurried, make_bot
from ...engine.players.plans import advised_plan, following, plans_under
from ...engine.present.events import Json
from ...engine.present.forecast import forecast_of
from ...engine.present.lesson import LEARNER, course_of
from ...gamefiles.faults import blaming
from ...kit.errors import unknown
from ...kit.journal import SPECTATOR
from ...kit.rng import Rng
from ..analysis.bot_jobs import Snapshot
from ..analysis.calls import plan_called_by
from ..http.feature import Feature
from ..http.service import Service
from ..limits import Refusal
from ..live.client import Client
from ..live.hooks import BotJob
from ..live.room import Room
from ..live.table import Table
from ..requests import MoveNumber, SeatNumber, Short, Strict
from ..storage.occupants import STAND_IN
from .teaching import LESSON

CALLS = "calls"
MOST_CALLS = 100


class CallPlan(Strict):
    type: Literal["call-plan"]
    plan: Short


class AskOdds(Strict):
    type: Literal["odds"]


class Call(Strict):
    """A plan that a seat called once so many moves had been made."""

    number: MoveNumber
    seat: SeatNumber
    plan: Short


CALL_LIST: TypeAdapter[list[Call]] = TypeAdapter(list[Call])


def calls_of(table: Table) -> list[Json]:
    """In order. A lesson makes its own for the learner."""
    calls = [*_lessons_calls(table), *table.notes.get(CALLS, [])]
    return sorted(calls, key=lambda call: call["number"])


def _lessons_calls(table: Table) -> list[Json]:
    script = course_of(table.position.rulebook) if table.details.origin == LESSON else None
    if script is None:
        return []
    reached = script.moves_followed(table.position)
    return [
        {"number": number, "seat": LEARNER, "plan": cue.plan}
        for number, cues in script.plays.items()
        for cue in cues
        if cue.plan and number <= reached
    ]


def called_plan(table: Table) -> str | None:
    return plan_called_by(calls_of(table), table.number)


class Crew(Feature):
    note_shapes: ClassVar = {CALLS: CALL_LIST}
    messages = (CallPlan, AskOdds)

    def add_routes(self, routes: APIRouter, service: Service) -> None:
        @routes.get("/tables/{table_id}/calls")
        async def calls(table_id: str) -> Json:
            table = service.finished(table_id)
            return {CALLS: calls_of(table)} | self.public(table)

    def obey(self, message: CallPlan | AskOdds, client: Client, room: Room) -> None:
        table = room.table
        if isinstance(message, CallPlan):
            _call(message.plan, client, table)
            room.changed()
            return
        viewer = SPECTATOR if client.seat is None else client.seat
        forecast = forecast_of(table.position, viewer) if table.phase == "playing" else None
        number = table.told_number
        client.send({"type": "odds", "number": number, "seat": client.seat, "forecast": forecast})

    def public(self, table: Table) -> Json:
        rulebook, rules = table.position.rulebook, table.position.rules
        plans = plans_under(rulebook, rules)
        if not plans:
            return {}
        advised, calls = advised_plan(rulebook, rules), calls_of(table)
        crew = {
            "plans": [{"name": plan.name, "title": plan.title, "help": why} for plan, why in plans],
            "advised": advised,
            "following": called_plan(table) or advised,
            "caller": calls[-1]["seat"] if calls else None,
        }
        return {"crew": crew}

    def called_plan(self, table: Table) -> str | None:
        return called_plan(table)

    def recorded(self, table: Table) -> Json:
        return self.played_on(table, table.number)

    def played_on(self, table: Table, number: int) -> Json:
        calls = [call for call in calls_of(table) if call["number"] <= number]
        return {CALLS: calls} if calls else {}

    def opened(self, record: Json) -> Json:
        try:
            calls = CALL_LIST.validate_python(record.get(CALLS, []))
        except ValidationError:
            raise Refusal(
                "invalid", "each of a record's calls has a number, a seat and a plan"
            ) from None
        if any(call.seat >= len(record["seats"]) for call in calls):
            raise Refusal("invalid", "one of the record's calls is by a seat that it does not have")
        return {CALLS: [call.model_dump() for call in calls]} if calls else {}

    def bot_play(self, table: Table, seat: int) -> BotJob | None:
        occupant, position = table.occupants[seat], table.position
        name = table.bot(occupant.played_by or STAND_IN)
        if name.kind not in GENERAL_BOTS:
            return None
        name = following(name, position, called_plan(table))
        return partial(_planned_play, name=name, seed=occupant.seed) if name.plan else None


def _call(plan: str, client: Client, table: Table) -> None:
    seats = table.seats_of(client.holder)
    if not seats:
        raise Refusal("forbidden", "only one of the crew can call its plan")
    names = [each.name for each, _ in plans_under(table.position.rulebook, table.position.rules)]
    if plan not in names:
        raise Refusal(
            "invalid", unknown("plan", plan, names) if names else "this game has no plans"
        )
    if table.position.over:
        raise Refusal("conflict", "the game is over")
    if plan == called_plan(table):
        return
    calls = table.notes.get(CALLS, [])
    if len(calls) >= MOST_CALLS:
        raise Refusal("conflict", f"a crew can change its plan {MOST_CALLS} times in a game")
    seat = seats[0] if client.seat is None else client.seat
    table.note(CALLS, [*calls, {"number": table.number, "seat": seat, "plan": plan}])


def _planned_play(snapshot: Snapshot, name: BotName, seed: int) -> list[str]:
    game = snapshot.open()
    position = position_of(game)
    rulebook, offered = position.rulebook, position.offers()
    verbs = [move_text(rulebook.verbs, move).partition(" ")[0] for move in offered.moves()]
    name = hurried(name, rulebook)
    if name.kind in SIMULATIONS and sum(verb != name.avoids for verb in verbs) <= 1:
        # An instant answer would tell the table that the bot had no choice.
        plain = BotName(name.kind, name.simulations)
        searcher = cast("SearchBot", make_bot(plain, rulebook, position.rules))
        with blaming(rulebook.source):
            imagination = position.imagination(position.state.turn)
            searcher.appraise(imagination, offered, rulebook.own(Rng)(0))
    return Bot(name, seed).choose_play(game)
