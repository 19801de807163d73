"""Learning a game: a guided first deal, and a sheet of rules to print."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from ...engine.api import deal, position_of
from ...engine.loading.rules_files import chosen_rules
from ...engine.present.events import Json
from ...engine.present.lesson import LEARNER, course_of
from ...engine.present.sheet import SHEET_POLICY, sheet_html
from ...kit.look import Cue
from ..http.feature import Feature
from ..http.service import Service
from ..limits import Refusal
from ..live.client import Client
from ..live.table import Table
from ..requests import SeatWish, Short, Strict
from ..storage.occupants import digest, new_token, seat_occupants

LESSON = "lesson"


class Learner(Strict):
    name: Short = ""


class Teaching(Feature):
    """A lesson keeps no state of its own: the moves made say how far it has got."""

    def add_routes(self, routes: APIRouter, service: Service) -> None:
        tables = service.tables

        @routes.post("/games/{slug}/lesson")
        async def begin(slug: str, request: Request) -> Json:
            game, learner = tables.catalogue.by_slug(slug), await service.read(request, Learner)
            course, token = course_of(game.rulebook), new_token()
            if course is None:
                raise Refusal("missing", "this game has no lesson")
            service.admit_new_table(request)
            lesson = course.lesson
            position = position_of(deal(game.rulebook, lesson.rules, deck=lesson.deck.split()))
            wishes = [SeatWish(kind="bot")] * position.state.seats
            wishes[LEARNER] = SeatWish(kind="here", name=learner.name)
            occupants = seat_occupants(wishes, digest(token))
            table = tables.add(game, position, digest(token), occupants, LESSON)
            return {"id": table.id, "token": token}

        @routes.get("/games/{slug}/sheet")
        async def sheet(slug: str, request: Request) -> HTMLResponse:
            game = tables.catalogue.by_slug(slug)
            house = game.house_rules.rules if game.house_rules else {}
            pairs = [f"{name}={value}" for name, value in request.query_params.items()]
            rules = game.rulebook.settle({**house, **chosen_rules(game.rulebook, pairs)})
            headers = {"Content-Security-Policy": SHEET_POLICY}
            return HTMLResponse(sheet_html(game.rulebook, rules), headers=headers)

    def private(self, table: Table, client: Client) -> Json:
        play = _scripted(table, LEARNER)
        course = play is not None and client.seat == LEARNER and course_of(table.position.rulebook)
        if not course:
            return {}
        lesson, say = course.lesson, ""
        if table.phase == "finished":
            say = lesson.closing
        elif table.phase == "finale" and lesson.finale:
            say = lesson.finale[min(table.details.turned, len(lesson.finale) - 1)]
        told = [number for number, steps in course.plays.items() for cue in steps if cue.say]
        guide = {
            "cues": [{"move": cue.move, "say": cue.say} for cue in play or []],
            "say": say,
            "done": sum(number < table.number for number in told),
            "steps": len(told),
        }
        return {LESSON: guide}

    def holds(self, table: Table) -> bool:
        """The learner makes even a forced move, so as to have time to read about it."""
        play = _scripted(table, LEARNER)
        return bool(play and play[0].say) and not table.occupants[LEARNER].standing_in

    def bot_play(self, table: Table, seat: int) -> list[str] | None:
        return [cue.move for cue in _scripted(table, seat) or []] or None


def _scripted(table: Table, seat: int) -> list[Cue] | None:
    """The steps that the seat is to make now. Off the script, a game goes on as any other."""
    course = course_of(table.position.rulebook) if table.details.origin == LESSON else None
    if course is None or course.play_at(table.position) is None:
        return None
    if seat not in table.awaited:
        return []
    number = table.number
    for _ in range(table.movers.index(seat)):
        number += len(course.plays[number])
    return course.plays.get(number, [])
