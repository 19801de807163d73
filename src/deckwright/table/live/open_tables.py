"""All the tables of one server: making them, and keeping those in use in memory."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import eq
from pathlib import Path

from pydantic import ValidationError

from ...engine.api import deal, position_of
from ...engine.play.position import Position
from ...engine.play.seats import Seat, checked_name
from ...engine.present.events import Json
from ...engine.present.finale import finale_events
from ...engine.records import record_format
from ...engine.records.captions import WATCH, watch_of
from ...engine.records.replay import doubt_about, record_of, replay
from ...gamefiles.rulebook import Rulebook
from ...kit.cards import each
from ...kit.errors import DeckwrightError, RecordError, SetupError
from ...kit.options import Rules
from .. import requests
from ..catalogue import Catalogue, ServedGame
from ..limits import Limits, Refusal
from ..storage.occupants import EarlierPlayer, Occupant, seat_occupants
from ..storage.store import TITLE, Details, Saved, Store, damaged
from .analyst import Analyst
from .archive import Archive
from .bot_workers import BotWorkers
from .hooks import Hooks
from .room import Room
from .series import Series
from .table import DEAL_FIELDS, DOUBT, STOPPED, Table

# Without look-alikes, for a link that is read out across a room.
ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
ID_LENGTH = 12
IDLE_ROOMS = 200
# In all the idle rooms together, since a few long matches take as much memory as many games.
IDLE_MOVES = 50_000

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
        # How many moves each idle room has, the one that was longest unused first.
        self._idle: OrderedDict[str, int] = OrderedDict()

    def room(self, table_id: str) -> Room:
        """Use it before the next `await`: a room with nobody in it may be put away."""
        if table_id not in self._rooms:
            saved = self.store.load(table_id)
            if saved is None:
                raise Refusal("missing", "there is no such table; check the link")
            self._check_notes(saved.notes | self.store.series_notes(saved.series))
            self._open(table_id, self.catalogue.by_record(saved.opening), saved)
        return self._rooms[table_id]

    async def resume(self) -> None:
        """After a restart, let the bots carry on without waiting for anybody to look."""
        for table_id in self.store.in_play():
            try:
                self.room(table_id)
            except DeckwrightError as error:
                log.warning("Table %s stays closed: %s", table_id, error)
            await asyncio.sleep(0.005)
        await self.archive.repair()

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
        """The next table of a series, whichever of its games is asked. Returns its id."""
        old, series = room.table, room.table.series
        old.require_finished()
        if not series.latest.knows(holder):
            raise Refusal("forbidden", "only a player of the latest game can ask for a rematch")
        if old.details.origin == "record":
            raise Refusal("conflict", "an opened record has no players to seat again")
        origin = "same-deal" if wish.same_deal else "rematch"
        rulebook = old.game.rulebook
        rules = rulebook.settle({**old.position.rules, **(wish.rules or {})})
        latest = old
        # One that no longer opens is no reason not to make another.
        with suppress(Refusal):
            latest = self.room(series.latest_id).table
        if latest.phase != "finished" and _will_do(latest, old, origin, rules):
            return latest.id
        rooms = room.series_rooms
        present = {holder, *(client.holder for each in rooms for client in each.clients)} - {None}
        occupants = [each.for_next_game(each.holder in present) for each in series.latest.occupants]
        if wish.same_deal:
            position = _same_deal(old.position, rulebook, rules)
            occupants = _turned_to_match(occupants, old.names)
        else:
            position, occupants = position_of(deal(rulebook, rules)), occupants[1:] + occupants[:1]
        notes = self._notes_from(lambda hooks: hooks.carried_over(latest))
        table = self.add(old.game, position, series.latest.host, occupants, origin, notes, series)
        for earlier in rooms:
            earlier.refresh()
        return table.id

    def open_record(self, data: bytes, host: str) -> Table:
        try:
            record = record_format.parse(data)
            game = self.catalogue.by_record(record)
            position, seats = replay(record, game.rulebook)
            if not (position.over or record.get("stopped") or WATCH in record):
                raise RecordError("its game is not over; deckwright play --resume continues it")
        except RecordError as error:
            raise RecordError(f"that file cannot be opened: {error}") from None
        occupants = list(map(_recorded_occupant, seats, record["seats"]))
        notes = self._notes_from(lambda hooks: hooks.opened(record))
        notes[DEAL_FIELDS] = {
            name: record[name] for name in record.keys() & {"known_deal", "origin"}
        }
        if not position.over:
            position.withdraw()
            notes[STOPPED] = True
        if watch := watch_of(record):
            notes[WATCH] = watch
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
        self.store.remove(table.id, table.series.id)
        self._idle.pop(table.id, None)
        self._rooms.pop(table.id).close()
        for other in room.series_rooms:
            other.table.series.find_latest()
            other.refresh()

    def add(
        self,
        game: ServedGame,
        position: Position,
        host: str,
        occupants: list[Occupant],
        origin: str,
        notes: Json | None = None,
        series: Series | None = None,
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
        if series:
            saved = replace(saved, series=series.id)
        self.store.add_table(table_id, saved, finished=is_record)
        if series:
            series.find_latest()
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
            table,
            self._workers,
            self.archive,
            self._hooks,
            self._limits,
            self._note_idle,
            self._rooms_of,
        )
        room.wake()
        return room

    def _rooms_of(self, series: Series) -> list[Room]:
        return [room for room in self._rooms.values() if room.table.series is series]

    def _note_idle(self, room: Room) -> None:
        self._idle[room.table.id] = room.table.number
        self._idle.move_to_end(room.table.id)
        while len(self._idle) > IDLE_ROOMS or sum(self._idle.values()) > IDLE_MOVES:
            oldest, _ = self._idle.popitem(last=False)
            if oldest in self._rooms and self._rooms[oldest].is_idle:
                del self._rooms[oldest]


def _will_do(latest: Table, old: Table, origin: str, rules: Rules) -> bool:
    """Whether a game in play answers a request for the next one that was made at `old`."""
    holders = {latest.details.host, *(each.holder for each in latest.occupants)} - {None}
    # Friends stay together, whatever each of them asks for.
    if len(holders) > 1:
        return True
    is_same_deal = latest.position.shuffle_seed == old.position.shuffle_seed
    is_same_wish = latest.details.origin == origin and latest.position.rules == rules
    return is_same_wish and (origin == "rematch" or is_same_deal)


def _turned_to_match(occupants: list[Occupant], names: list[str]) -> list[Occupant]:
    """In the seats that they had in an earlier game, though some may have been replaced since."""
    turns = [occupants[first:] + occupants[:first] for first in range(len(occupants))]
    return max(turns, key=lambda turn: sum(map(eq, (each.name for each in turn), names)))


def _same_deal(old: Position, rulebook: Rulebook, chosen: Rules) -> Position:
    """The same order of cards. One that the new rules add goes to the bottom."""
    position = Position(rulebook, rulebook.settle(chosen))
    cards, order = position.state.kit.cards, old.state.kit.shuffler.made[0]
    deck = [card for card in order if card & cards] + list(each(cards & ~old.state.kit.cards))
    return position.deal(old.shuffle_seed, [deck])


def _recorded_occupant(seat: Seat, recorded: Json) -> Occupant:
    earlier = [
        EarlierPlayer(checked_name(each["name"]), _bot_label(each["bot"]), each["last_play"])
        for each in recorded.get("earlier", [])
    ]
    return Occupant(
        seat.name,
        _bot_label(seat.bot),
        stood_in="stand_in" in recorded,
        seed=seat.seed or 0,
        earlier=earlier,
        stand_in_plays=recorded.get("stand_in", {}).get("plays", []),
    )


def _bot_label(recorded: str | None) -> str | None:
    """An opened record's bots never move, so their names need only be fit to show."""
    if recorded is None or (recorded.isprintable() and 0 < len(recorded) <= 200):
        return recorded
    return "bot"
