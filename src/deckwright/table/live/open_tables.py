"""All the tables of one server: making them, and keeping those in use in memory."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from ...engine.api import deal, position_of
from ...engine.play.position import Position
from ...engine.present.events import Json
from ...engine.present.finale import finale_events
from ...engine.records import record_format
from ...engine.records.replay import doubt_about, record_of, replay
from ...gamefiles.rulebook import Rulebook
from ...kit.cards import each
from ...kit.errors import DeckwrightError, RecordError, SetupError
from ...kit.options import Rules
from .. import requests
from ..catalogue import Catalogue, ServedGame
from ..limits import Limits, Refusal
from ..storage.occupants import Occupant, seat_occupants
from ..storage.store import TITLE, Details, Saved, Store, damaged
from .analyst import Analyst
from .archive import Archive
from .bot_workers import BotWorkers
from .hooks import Hooks
from .room import Room
from .table import DEAL_FIELDS, DOUBT, Table

# Without look-alikes, for a link that is read out across a room.
ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
ID_LENGTH = 12
IDLE_ROOMS = 200

log = logging.getLogger("deckwright.table")


class OpenTables:
    def __init__(
        self,
        catalogue: Catalogue,
        store: Store,
        records: Path,
        limits: Limits,
        hooks: Sequence[Hooks],
    ) -> None:
        self.catalogue = catalogue
        self.store = store
        self._limits = limits
        self._hooks = hooks
        self.archive = Archive(records, store, hooks)
        self.analyst = Analyst(limits, self.archive)
        self._workers = BotWorkers(limits.seconds_to_think)
        self._rooms: dict[str, Room] = {}
        self._idle: OrderedDict[str, None] = OrderedDict()

    def room(self, table_id: str) -> Room:
        """Use it before the next `await`: a room with nobody in it may be put away."""
        if table_id not in self._rooms:
            saved = self.store.load(table_id)
            if saved is None:
                raise Refusal("missing", "there is no such table; check the link")
            self._check_notes(saved.notes)
            self._open(table_id, self.catalogue.by_record(saved.opening), saved)
        room = self._rooms[table_id]
        sequel = room.table.details.sequel
        if sequel and not self.store.holds(sequel["id"]):
            room.table.amend(sequel=None)
        return room

    async def resume(self) -> None:
        """After a restart, let the bots carry on without waiting for anybody to look."""
        for table_id in self.store.in_play():
            try:
                self.room(table_id)
            except DeckwrightError as error:
                log.warning("Table %s stays closed: %s", table_id, error)
            await asyncio.sleep(0.005)

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        self._workers.close()
        self.analyst.stop()

    def create(self, wish: requests.NewTable, host: str) -> Table:
        game = self.catalogue.by_slug(wish.game)
        house = game.house_rules.rules if game.house_rules else {}
        position = position_of(deal(game.rulebook, {**house, **wish.rules}))
        first = secrets.randbelow(len(wish.seats)) if wish.first is None else wish.first
        if first >= len(wish.seats):
            raise SetupError(f"there is no seat {first} to start")
        occupants = seat_occupants(wish.seats, host)
        for seat, occupant in enumerate(occupants):
            if occupant.bot is not None:
                game.require_bot(seat, occupant.bot, position.rules)
        return self.add(game, position, host, occupants[first:] + occupants[:first], "new")

    def rematch(self, room: Room, wish: requests.Rematch, holder: str | None) -> str:
        """A table with the same players, whose tokens all open it. Returns its id."""
        old, details = room.table, room.table.details
        old.require_finished()
        if not old.knows(holder):
            raise Refusal("forbidden", "only a player can ask for a rematch")
        if details.origin == "record":
            raise Refusal("conflict", "an opened record has no players to seat again")
        origin = "same-deal" if wish.same_deal else "rematch"
        rulebook = old.game.rulebook
        rules = rulebook.settle({**old.position.rules, **(wish.rules or {})})
        if made := self._same_sequel(old, origin, rules):
            return made.id
        # Friends stay together, whatever each of them asks for.
        is_group = len({details.host, *(each.holder for each in old.occupants)} - {None}) > 1
        latest = self._latest(old) if is_group else old
        if latest.phase != "finished":
            return latest.id
        present = {holder, *(client.holder for client in room.clients)} - {None}
        occupants = [each.for_next_game(each.holder in present) for each in old.occupants]
        if wish.same_deal:
            position = _same_deal(old.position, rulebook, rules)
        else:
            position, occupants = position_of(deal(rulebook, rules)), occupants[1:] + occupants[:1]
        notes = self._notes_from(lambda hooks: hooks.carried_over(latest))
        table = self.add(old.game, position, details.host, occupants, origin, notes)
        for earlier in {old.id, latest.id}:
            self.room(earlier).table.amend(sequel={"id": table.id, "origin": origin})
            self.room(earlier).refresh()
        return table.id

    def open_record(self, data: bytes, host: str) -> Table:
        try:
            record = record_format.parse(data)
            game = self.catalogue.by_record(record)
            position, seats = replay(record, game.rulebook)
            if not position.over:
                raise RecordError("its game is not over; deckwright play --resume continues it")
        except RecordError as error:
            raise RecordError(f"that file cannot be opened: {error}") from None
        occupants = [
            Occupant(seat.name, _bot_label(seat.bot), seed=seat.seed or 0) for seat in seats
        ]
        notes = self._notes_from(lambda hooks: hooks.opened(record))
        notes[DEAL_FIELDS] = {
            name: record[name] for name in record.keys() & {"known_deal", "origin"}
        }
        if doubt := doubt_about(record, position):
            notes[DOUBT] = doubt
        return self.add(game, position, host, occupants, "record", notes)

    def play_on(self, old: Table, position: Position, host: str, seated: list[Occupant]) -> Table:
        notes = self._notes_from(lambda hooks: hooks.played_on(old, position.settled))
        return self.add(old.game, position, host, seated, "position", notes)

    def remove(self, room: Room, holder: str | None) -> None:
        table = room.table
        if any(occupant.holder not in (None, holder) for occupant in table.occupants):
            raise Refusal("forbidden", "other people have seats at this table")
        table.require_host(holder, "clear a table away")
        self.store.remove(table.id)
        self._idle.pop(table.id, None)
        self._rooms.pop(table.id).close()

    def _same_sequel(self, old: Table, origin: str, rules: Rules) -> Table | None:
        """Friends who ask for the same thing at once must end up at one table."""
        table = self._sequel(old)
        if table and table.details.origin == origin and table.position.rules == rules:
            return None if origin == "same-deal" and table.phase == "finished" else table
        return None

    def _sequel(self, table: Table) -> Table | None:
        """One that no longer opens is no reason not to make another."""
        with suppress(Refusal):
            return self.room(table.details.sequel["id"]).table if table.details.sequel else None
        return None

    def _latest(self, table: Table) -> Table:
        while sequel := self._sequel(table):
            table = sequel
        return table

    def add(
        self,
        game: ServedGame,
        position: Position,
        host: str,
        occupants: list[Occupant],
        origin: str,
        notes: Json | None = None,
    ) -> Table:
        """A table that begins at `position`, which may be some complete plays into a game."""
        if len(occupants) != position.state.seats:
            raise SetupError(
                f"these rules seat {position.state.seats} players, not {len(occupants)}"
            )
        in_play, stored = self.store.counts()
        if in_play >= self._limits.unfinished_tables or stored >= self._limits.stored_tables:
            raise Refusal("busy", "this server has as many tables as it can hold")
        is_record = origin == "record"
        details = Details(
            host,
            occupants,
            started=is_record or not any(occupant.is_open for occupant in occupants),
            origin=origin,
            turned=len(finale_events(position)) if is_record else 0,
        )
        table_id = "".join(secrets.choice(ID_LETTERS) for _ in range(ID_LENGTH))
        opening = record_of(position, [occupant.as_seat() for occupant in occupants])
        saved = Saved(opening, details, [], {TITLE: game.rulebook.about.title, **(notes or {})})
        self.store.add_table(table_id, saved, finished=is_record)
        game.start_compiling()
        return self._open(table_id, game, saved).table

    def _notes_from(self, ask: Callable[[Hooks], Json]) -> Json:
        return {name: value for hooks in self._hooks for name, value in ask(hooks).items()}

    def _check_notes(self, notes: Json) -> None:
        try:
            for hooks in self._hooks:
                for name in notes.keys() & hooks.note_shapes:
                    hooks.note_shapes[name].validate_python(notes[name])
        except ValidationError:
            raise damaged() from None

    def _open(self, table_id: str, game: ServedGame, saved: Saved) -> Room:
        table = Table(table_id, game, saved, self.store)
        # A full disk must not keep a finished game from being looked at.
        with suppress(Refusal):
            table.note_result()
        room = self._rooms[table_id] = Room(
            table, self._workers, self.archive, self._hooks, self._note_idle
        )
        room.wake()
        return room

    def _note_idle(self, room: Room) -> None:
        self._idle[room.table.id] = None
        self._idle.move_to_end(room.table.id)
        while len(self._idle) > IDLE_ROOMS:
            oldest, _ = self._idle.popitem(last=False)
            if oldest in self._rooms and self._rooms[oldest].is_idle:
                del self._rooms[oldest]


def _same_deal(old: Position, rulebook: Rulebook, chosen: Rules) -> Position:
    """The same order of cards. One that the new rules add goes to the bottom."""
    position = Position(rulebook, rulebook.settle(chosen))
    cards, order = position.state.kit.cards, old.state.kit.shuffler.made[0]
    deck = [card for card in order if card & cards] + list(each(cards & ~old.state.kit.cards))
    return position.deal(old.shuffle_seed, [deck])


def _bot_label(recorded: str | None) -> str | None:
    """An opened record's bots never move, so their names need only be fit to show."""
    if recorded is None or (recorded.isprintable() and 0 < len(recorded) <= 200):
        return recorded
    return "bot"
