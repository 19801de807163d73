"""A browser's games for the front page: in play, finished, or no longer able to open."""

import asyncio
from dataclasses import asdict
from pathlib import PureWindowsPath

from fastapi import APIRouter, Request

from ...engine.present.events import Json
from ..http.feature import Feature
from ..http.service import Service
from ..limits import Refusal
from ..live.open_tables import OpenTables
from ..requests import Tickets
from ..storage.occupants import digest
from ..storage.store import RESULT, TITLE, Saved


class MyGames(Feature):
    def add_routes(self, routes: APIRouter, service: Service) -> None:
        @routes.post("/my-games")
        async def my_games(request: Request) -> Json:
            rows = []
            for table_id, token in (await service.read(request, Tickets)).tokens.items():
                if row := _row(service.tables, table_id, digest(token)):
                    rows.append(row)
                # Opening a table replays it, and games in play must not wait for a hundred.
                await asyncio.sleep(0)
            return {"games": sorted(rows, key=lambda row: -(row["played"] or 0))}


def _row(tables: OpenTables, table_id: str, holder: str) -> Json | None:
    row: Json = {"id": table_id, "game": None, "title": None, "rules": {}, "origin": None}
    row |= {"seats": [], "yours": [], "phase": None, "to_act": None, "awaited": []}
    row |= {"played": None, "result": None, "stopped": False, "problem": None}
    try:
        saved = tables.store.load(table_id)
        if saved is None:
            return None
        row |= _stored_facts(saved, holder)
        if not row["yours"] and holder != saved.details.host:
            return None
        if tables.store.is_finished(table_id):
            row |= {"phase": "finished", "result": saved.notes.get(RESULT)}
        game = tables.catalogue.by_record(saved.opening)
        row |= {"game": game.slug, "title": game.rulebook.about.title}
        if not row["result"] or not game.source.built_in:
            table = tables.room(table_id).table
            row |= {"phase": table.phase, "to_act": table.to_act, "stopped": table.is_stopped}
            row["awaited"] = table.awaited
            if table.phase == "finished" and table.result and not table.doubt:
                row["result"] = asdict(table.result)
    except Refusal as refusal:
        row["problem"] = str(refusal)
    return row


def _stored_facts(saved: Saved, holder: str) -> Json:
    occupants = saved.details.occupants
    return {
        "title": saved.notes.get(TITLE) or PureWindowsPath(saved.opening["game"]["name"]).stem,
        "rules": saved.opening["rules"],
        "origin": saved.details.origin,
        "seats": [{"name": each.name, "bot": each.bot, "open": each.is_open} for each in occupants],
        "yours": saved.details.seats_of(holder),
        "played": saved.touched,
    }
