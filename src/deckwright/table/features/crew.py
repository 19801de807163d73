"""A crew's plan, which any of its people may call and its bots follow; and each seat's odds."""

from functools import partial
from typing import Literal, cast

from ...bots.search.searching import SearchBot
from ...engine.api import Bot, position_of
from ...engine.play.notation import move_text
from ...engine.players.bot_names import GENERAL_BOTS, SIMULATIONS, BotName, hurried, make_bot
from ...engine.players.plans import advised_plan, following, plans_under
from ...engine.present.events import Json
from ...engine.present.forecast import forecast_of
from ...gamefiles.faults import blaming
from ...kit.errors import unknown
from ...kit.journal import SPECTATOR
from ...kit.rng import Rng
from ..analysis.bot_jobs import Snapshot
from ..http.feature import Feature
from ..limits import Refusal
from ..live.client import Client
from ..live.hooks import BotJob
from ..live.room import Room
from ..live.table import Table
from ..requests import Short, Strict
from ..storage.occupants import STAND_IN

CALLS = "calls"
MOST_CALLS = 100


class CallPlan(Strict):
    type: Literal["call-plan"]
    plan: Short


class AskOdds(Strict):
    type: Literal["odds"]


def called_plan(table: Table) -> str | None:
    calls = table.notes.get(CALLS)
    return str(calls[-1]["plan"]) if calls else None


class Crew(Feature):
    messages = (CallPlan, AskOdds)

    def obey(self, message: CallPlan | AskOdds, client: Client, room: Room) -> None:
        table = room.table
        if isinstance(message, CallPlan):
            _call(message.plan, client, table)
            room.changed()
            return
        viewer = SPECTATOR if client.seat is None else client.seat
        forecast = forecast_of(table.position, viewer) if table.phase == "playing" else None
        client.send(
            {"type": "odds", "number": table.number, "seat": client.seat, "forecast": forecast}
        )

    def public(self, table: Table) -> Json:
        rulebook, rules = table.position.rulebook, table.position.rules
        plans = plans_under(rulebook, rules)
        if not plans:
            return {}
        advised, calls = advised_plan(rulebook, rules), table.notes.get(CALLS)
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
        return {CALLS: calls} if (calls := table.notes.get(CALLS)) else {}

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
