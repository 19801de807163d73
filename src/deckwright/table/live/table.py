"""One table: a game and who sits at it. Every change is stored before it takes effect."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import takewhile
from typing import Any

from ...engine.play.lines import play_line
from ...engine.play.notation import move_text
from ...engine.play.position import Position
from ...engine.players.bot_names import GENERAL_BOTS, BotName
from ...engine.present.events import Json
from ...engine.present.finale import finale_events
from ...engine.present.views import result_of
from ...engine.present.wording import listed
from ...engine.records.replay import is_edited, record_of, replay
from ...kit.driver import MOST_STEPS
from ...kit.errors import DeckwrightError, IllegalMove, RulesError
from ...kit.journal import GATHERED, REFEREE
from ..analysis.bot_jobs import Snapshot
from ..catalogue import ServedGame
from ..limits import Refusal
from ..storage.occupants import STAND_IN, Occupant, free_name
from ..storage.store import RESULT, Details, Play, Saved, Store, StoredResult, damaged

# The seat that turns the cards of a finale.
TURNER = 0
# The origins of a table whose cards its players may have seen before.
KNOWN_DEALS = ("same-deal", "position", "lesson")
# The note of an opened record whose result could not be checked.
DOUBT = "doubt"
# The note of an opened record that has its `known_deal` and `origin`.
DEAL_FIELDS = "deal-fields"
UNVOUCHED = (
    "the rules have changed since this game was played, and its result was not stored; "
    "this is its result under the rules as they are now"
)


class Table:
    def __init__(self, table_id: str, game: ServedGame, saved: Saved, store: Store) -> None:
        self.id = table_id
        self.game = game
        self._take(saved.details)
        # What features keep with the table. Only `note` changes it.
        self.notes = saved.notes
        self._plays = {play.number: play for play in saved.plays}
        self._store = store
        self.position = _replayed(saved, game)
        self.finale = finale_events(self.position)
        self.result = _ending(self.position)
        self._opened_as: Json = saved.opening["game"]
        if self.result and RESULT in self.notes:
            _require_same_ending(StoredResult(**self.notes[RESULT]), self)

    @property
    def doubt(self) -> str:
        """Why a finished game's result cannot be vouched for, if it cannot."""
        is_unnoted = self.result and RESULT not in self.notes
        if is_unnoted and is_edited(self._opened_as, self.game.rulebook):
            return UNVOUCHED
        return str(self.notes.get(DOUBT, ""))

    @property
    def occupants(self) -> list[Occupant]:
        return self.details.occupants

    @property
    def names(self) -> list[str]:
        return [occupant.name for occupant in self.occupants]

    @property
    def number(self) -> int:
        """How many moves have been stored. An unfinished play does not count."""
        return self.position.settled

    @property
    def phase(self) -> str:
        if not self.details.started:
            return "waiting"
        if not self.position.over:
            return "playing"
        return "finale" if self.details.turned < len(self.finale) else "finished"

    @property
    def to_act(self) -> int | None:
        """The seat that the table is waiting for."""
        return {"playing": self.position.state.turn, "finale": TURNER}.get(self.phase)

    @property
    def dealt_again(self) -> bool:
        """Whether the latest play ended one deal of a match, and so began the next."""
        journal = self.position.state.kit.journal
        events = (journal.read(REFEREE, n) for n in reversed(range(journal.complete)))
        latest = takewhile(lambda event: event.play == journal.plays - 1, events)
        return any(event.kind == GATHERED for event in latest)

    def seats_of(self, holder: str | None) -> list[int]:
        return self._seats.get(holder or "", [])

    def knows(self, holder: str | None) -> bool:
        return holder == self.details.host or bool(self.seats_of(holder))

    def require_host(self, holder: str | None, deed: str) -> None:
        if holder != self.details.host:
            raise Refusal("forbidden", f"only the host can {deed}")

    def record(self) -> Json:
        """Full of secrets: for the workers, or for a finished table."""
        record = record_of(self.position, [occupant.as_seat() for occupant in self.occupants])
        if self.doubt == UNVOUCHED:
            # The record must not vouch for a result that the table cannot.
            record["game"] = self._opened_as
            record.pop("ending", None)
        if self.details.origin in KNOWN_DEALS:
            record |= {"known_deal": True, "origin": self.details.origin}
        return record | dict(self.notes.get(DEAL_FIELDS, {}))

    def bot(self, label: str) -> BotName:
        """The stand-in plays for a bot that is missing."""
        return self.game.bot(label, self.position.rules) or BotName(STAND_IN)

    def misses_bot(self, seat: int) -> bool:
        """Whether the seat has a bot that the server does not offer now, or for these rules."""
        label, position = self.occupants[seat].bot, self.position
        if label is None or label in GENERAL_BOTS or position.over:
            return False
        return self.game.bot(label, position.rules) is None

    def snapshot(self) -> Snapshot:
        return Snapshot(self.game.source, self.game.is_compiled, self.record())

    def require_finished(self) -> None:
        if self.phase != "finished":
            raise Refusal("conflict", "that has to wait until the game is over")

    # Moves

    def legal_moves(self) -> list[str]:
        return [move_text(self.position.rulebook.verbs, m) for m in self.position.offers().moves()]

    def forced_play(self) -> list[str]:
        """The next play, if public facts leave no choice in any of its steps."""
        if not self.position.is_publicly_forced():
            return []
        steps = self.legal_moves()
        with self.trying(steps) as complete:
            return steps if complete else []

    def stored_steps(self, number: int, seats: Sequence[int]) -> list[str]:
        """The play, if one of `seats` made it. Asking about another's would be a way to spy."""
        play = self._plays.get(number)
        return play.steps if play is not None and play.seat in seats else []

    @contextmanager
    def trying(self, steps: Sequence[str]) -> Iterator[bool]:
        """Make the steps of one play, and say if it is complete. Only `keep` makes it last."""
        position, number = self.position, self.number
        try:
            for step in steps:
                if position.settled > number:
                    raise IllegalMove("the play is already complete, so no step can follow")
                play_line(position, step, self.names)
            while position.unfinished and position.is_publicly_forced():
                self._check_length()
                position.step(position.offers().nth(0))
            yield position.settled > number
        finally:
            position.withdraw()
            if position.settled > number and number not in self._plays:
                self.position = position.rewound(number)

    def keep(self, number: int, seat: int) -> None:
        """Store the complete play that is being tried."""
        self._check_length()
        position = self.position
        steps = [move_text(position.rulebook.verbs, move) for move in position.moves[number:]]
        play = Play(number, seat, steps, position.trace)
        result = _ending(position)
        notes = {RESULT: asdict(result)} if result else {}
        self._store.add_play(self.id, play, notes)
        self._plays[number] = play
        self.result, self.notes = result, self.notes | notes
        self.finale = finale_events(position)

    def play(self, steps: Sequence[str]) -> None:
        number, seat = self.number, self.position.state.turn
        with self.trying(steps) as complete:
            if not complete:
                raise IllegalMove("the play is not complete")
            self.keep(number, seat)

    def note_result(self) -> None:
        """For a game whose last play was stored without it."""
        if self.result and RESULT not in self.notes and not self.doubt:
            self.note(RESULT, asdict(self.result))

    def _check_length(self) -> None:
        if len(self.position.moves) > MOST_STEPS:
            raise RulesError(f"the game has not ended after {MOST_STEPS:,} moves")

    # Everything else

    def amend(self, **changes: Any) -> None:
        details = replace(self.details, **changes)
        if not any(occupant.is_open for occupant in details.occupants):
            details = replace(details, started=True)
        self._store.save_details(self.id, details)
        self._take(details)

    def _take(self, details: Details) -> None:
        self.details = details
        self._seats: dict[str, list[int]] = {}
        for seat, occupant in enumerate(details.occupants):
            if occupant.holder:
                self._seats.setdefault(occupant.holder, []).append(seat)

    def note(self, name: str, value: object) -> None:
        """Keep a small JSON value with the table."""
        self._store.save_note(self.id, name, value)
        self.notes = self.notes | {name: value}

    def amend_occupant(self, seat: int, **changes: Any) -> None:
        occupants = self.occupants.copy()
        occupants[seat] = replace(occupants[seat], **changes)
        self.amend(occupants=occupants)

    def seat_guest(self, name: str, holder: str) -> int:
        seat = next(
            (seat for seat, occupant in enumerate(self.occupants) if occupant.is_open), None
        )
        if seat is None or self.position.over:
            raise Refusal("conflict", "every seat is taken, but you can watch")
        others = self.names[:seat] + self.names[seat + 1 :]
        self.amend_occupant(seat, name=free_name(name, others), holder=holder)
        return seat


def _ending(position: Position) -> StoredResult | None:
    result = result_of(position)
    return StoredResult(result.winners, result.scores, result.outcome) if result else None


def _require_same_ending(then: StoredResult, table: Table) -> None:
    if then != table.result:
        winners = [name for seat, name in enumerate(table.names) if seat in then.winners]
        # The result is a secret until the last card of a finale is turned.
        told = ""
        if table.phase == "finished":
            told = f"; at the time, {listed(winners) or 'nobody'} won"
        raise Refusal(
            "changed",
            f"the rules have changed since this game of {table.game.rulebook.about.title} was "
            f"played, and would now give it another result{told}",
        )


def _replayed(saved: Saved, game: ServedGame) -> Position:
    try:
        position, seats = replay(saved.opening, game.rulebook)
        names = [seat.name for seat in seats]
        for play in saved.plays:
            for step in play.steps:
                play_line(position, step, names)
            if position.trace != play.trace:
                raise IllegalMove("its moves no longer lead to the same game")
    except DeckwrightError:
        if game.source.built_in and not is_edited(saved.opening["game"], game.rulebook):
            raise damaged() from None
        # The engine's reason could name a card that is still somebody's secret.
        raise Refusal(
            "changed",
            f"the rules of {game.rulebook.about.title} have changed since this table was saved, "
            "and its moves no longer fit them",
        ) from None
    return position
