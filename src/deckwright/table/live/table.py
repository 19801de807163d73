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
from ...engine.records.captions import WATCH
from ...engine.records.credits import Credits
from ...engine.records.record_format import STAND_IN
from ...engine.records.replay import is_edited, record_of
from ...kit.driver import MOST_STEPS
from ...kit.errors import DeckwrightError, IllegalMove
from ...kit.journal import GATHERED, REFEREE
from ..analysis.bot_jobs import Snapshot
from ..catalogue import ServedGame
from ..limits import Refusal
from ..storage.occupants import EarlierPlayer, Occupant, free_name, spare_name
from ..storage.store import LATE, RESULT, Play, Saved, Store, StoredResult
from .replaying import note_round, replayed
from .round import CHOICES, Choice, Round, as_note, make_choice, round_at
from .series import series_of

# The seat that turns the cards of a finale.
TURNER = 0
# The origins of a table whose cards its players may have seen before.
KNOWN_DEALS = ("same-deal", "position", "lesson")
NEXT_GAMES = ("rematch", "same-deal")
# The note of a game whose next play would not fit within the limit on moves.
STOPPED = "stopped"
TOO_LONG = (
    f"this game has not ended within {MOST_STEPS:,} moves, which is the most that a game may "
    "have, so it stops here with no winner"
)
CUT_SHORT = "this example stops before the end of its game"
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
        self.series = series_of(saved.series, store)
        self.details = saved.details
        # What features keep with the table. Only `note` changes it.
        self.notes = saved.notes
        self._plays = {play.number: play for play in saved.plays}
        self._store = store
        # For each move of a finished round of choices, the numbers of all that round's moves.
        self._rounds: dict[int, range] = {}
        self.position = replayed(saved, game, self._rounds)
        self._round = round_at(self.position)
        if self._round:
            self._round.restore(self.notes.get(CHOICES, {}), self.names)
        self.finale = finale_events(self.position)
        self.result = _ending(self.position)
        self._opening = saved.opening
        self._opened_as: Json = saved.opening["game"]
        # By seat: how many plays its person was too late for, and the latest play made there.
        self.late_plays, self._last_plays = [0] * len(self.occupants), [0] * len(self.occupants)
        # The latest play that a bot made for want of time.
        self.last_missed: Json | None = None
        self.credits = Credits([_recorded(each, each.stand_in_plays) for each in self.occupants])
        first = last_play_of(self.position) - len(saved.plays) + 1
        for ordinal, play in enumerate(saved.plays, first):
            self._credit(ordinal, play)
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
    def round(self) -> Round | None:
        """The round in play, if several seats are choosing at once."""
        return self._round if self.phase == "playing" else None

    @property
    def told_number(self) -> int:
        """What clients are told: in a round, the number that `to_act` would have in turn."""
        return self.number + (self.round.steps_in_turn if self.round else 0)

    @property
    def deal(self) -> int:
        deals = self.position.state.kit.deals
        return deals.number if deals else 1

    @property
    def is_stopped(self) -> bool:
        """Whether the game has run out of moves before its end."""
        is_at_limit = self.number >= MOST_STEPS or STOPPED in self.notes
        return is_at_limit and not self.position.over

    @property
    def is_over(self) -> bool:
        return self.position.over or self.is_stopped

    @property
    def sequel(self) -> Json | None:
        """The table that its people have gone on to."""
        series = self.series
        if series.latest_id == self.id:
            return None
        finished = self._store.is_finished(series.latest_id)
        return {"id": series.latest_id, "origin": series.latest.origin, "finished": finished}

    @property
    def phase(self) -> str:
        if not self.details.started:
            return "waiting"
        if not self.is_over:
            return "playing"
        return "finale" if self.details.turned < len(self.finale) else "finished"

    @property
    def awaited(self) -> list[int]:
        """The seats that the table is waiting for."""
        if self.round:
            return self.round.choosing
        return {"playing": [self.position.state.turn], "finale": [TURNER]}.get(self.phase, [])

    @property
    def to_act(self) -> int | None:
        return next(iter(self.awaited), None)

    @property
    def movers(self) -> list[int]:
        """The seats that may move, or change their choice."""
        return self.round.seats if self.round else self.awaited

    def position_for(self, seat: int | None) -> Position:
        if self.round and seat is not None and seat in self.round.seats:
            return self.round.asking(seat)
        return self.position

    @property
    def dealt_again(self) -> bool:
        """Whether the latest play ended one deal of a match, and so began the next."""
        journal = self.position.state.kit.journal
        events = (journal.read(REFEREE, n) for n in reversed(range(journal.complete)))
        latest = takewhile(lambda event: event.play == journal.plays - 1, events)
        return any(event.kind == GATHERED for event in latest)

    def seats_of(self, holder: str | None) -> list[int]:
        return self.details.seats_of(holder)

    def knows(self, holder: str | None) -> bool:
        return self.details.knows(holder)

    def require_host(self, holder: str | None, deed: str) -> None:
        if holder != self.details.host:
            raise Refusal("forbidden", f"only the host can {deed}")

    def record(self) -> Json:
        """Full of secrets: for the workers, or for a finished table."""
        record = record_of(self.position, [occupant.as_seat() for occupant in self.occupants])
        record["seats"] = self.recorded_seats()
        if self.is_stopped:
            record["stopped"] = True
        if self.doubt == UNVOUCHED:
            # The record must not vouch for a result that the table cannot.
            record["game"] = self._opened_as
            record.pop("ending", None)
        if self.details.origin in KNOWN_DEALS:
            record |= {"known_deal": True, "origin": self.details.origin}
        if self.details.origin == "record" and WATCH in self.notes:
            record[WATCH] = self.notes[WATCH]
        return record | dict(self.notes.get(DEAL_FIELDS, {}))

    def recorded_seats(self) -> list[Json]:
        stand_ins = self.credits.stand_ins
        return [
            _recorded(occupant, [play for play in stand_ins if stand_ins[play] == seat])
            for seat, occupant in enumerate(self.occupants)
        ]

    def bot(self, label: str) -> BotName:
        """The stand-in plays for a bot that is missing."""
        return self.game.bot(label, self.position.rules) or BotName(STAND_IN)

    def misses_bot(self, seat: int) -> bool:
        """Whether the seat has a bot that the server does not offer now, or for these rules."""
        label, position = self.occupants[seat].bot, self.position
        if label is None or label in GENERAL_BOTS or self.is_over:
            return False
        return self.game.bot(label, position.rules) is None

    def snapshot(self, seat: int) -> Snapshot:
        """The game in play. Writing its whole record for each move would slow a long match."""
        opening = self._opening | {"seats": [asdict(each.as_seat()) for each in self.occupants]}
        moves = self.position.moves[: self.number]
        chooser = seat if self.round else None
        return Snapshot(self.game.source, self.game.is_compiled, opening, self.id, moves, chooser)

    def require_finished(self) -> None:
        if self.phase != "finished":
            raise Refusal("conflict", "that has to wait until the game is over")

    # Moves

    def forced_play(self, seat: int) -> list[str]:
        """The seat's next play, if public facts leave no choice in any of its steps."""
        position = self.position_for(seat)
        if not position.is_publicly_forced():
            return []
        ahead = position.copy()
        ahead.step(ahead.offers().nth(0))
        _make_forced_steps(ahead)
        return [] if ahead.unfinished else position.legal_moves()

    def stored_steps(self, number: int, seats: list[int], in_view: int | None) -> list[list[str]]:
        """What one of `seats` played at that number. Asking about another's would be spying.

        Of a round, in which two of them may have chosen alike, it is the play of the one in view.
        """
        if number in self._rounds and in_view is not None:
            seats = [in_view]
        plays = map(self._plays.get, self._rounds.get(number, [number]))
        return [play.steps for play in plays if play is not None and play.seat in seats]

    @contextmanager
    def trying(self, seat: int, steps: Sequence[str]) -> Iterator[list[str]]:
        """Make the steps of one play, and give it all if it is complete. `keep` makes it last."""
        position, round = self.position_for(seat), self.round
        number = position.settled
        try:
            for step in steps:
                if position.settled > number:
                    raise IllegalMove("the play is already complete, so no step can follow")
                play_line(position, step, self.names)
            _make_forced_steps(position)
            made = position.moves[number : position.settled]
            yield [move_text(position.rulebook.verbs, move) for move in made]
        finally:
            if round:
                round.forget(seat)
            else:
                position.withdraw()
                if position.settled > number and number not in self._plays:
                    self.position = position.rewound(number)

    def keep(self, seat: int, play: list[str], stand_in: str | None = None) -> None:
        """Store the complete play that is being tried. In a round, it waits for the others."""
        if self._round:
            self._choose(self._round, seat, Choice(play, stand_in))
        else:
            number = self.number - len(play)
            self._keep_plays([Play(number, seat, play, self.position.trace, stand_in)])

    def play(self, seat: int, steps: Sequence[str], stand_in: str | None = None) -> None:
        with self.trying(seat, steps) as play:
            if not play:
                raise IllegalMove("the play is not complete")
            self.keep(seat, play, stand_in)

    def note_result(self) -> None:
        """For a game whose last play was stored without it."""
        if self.result and RESULT not in self.notes and not self.doubt:
            self.note(RESULT, asdict(self.result))

    def stop(self) -> None:
        """After a play was refused with GameTooLong."""
        self.note(STOPPED, True)

    def _choose(self, round: Round, seat: int, choice: Choice) -> None:
        choices = round.choices | {seat: choice}
        if len(choices) < len(round.seats):
            self._keep_waiting(round, choices)
            return
        position, plays = self.position, []
        try:
            for each in round.seats:
                number, made = position.settled, choices[each]
                make_choice(position, each, made, self.names)
                plays.append(Play(number, each, made.steps, position.trace, made.stand_in))
            self._keep_plays(plays)
        except DeckwrightError:
            self.position = position.rewound(round.number)
            self._round = Round(self.position, round.seats)
            self._round.choices = round.choices
            raise

    def _keep_waiting(self, round: Round, choices: dict[int, Choice]) -> None:
        self.note(CHOICES, as_note(choices))
        round.choices = choices

    def _keep_plays(self, plays: list[Play]) -> None:
        """One play, or all those of a round, which are stored together or not at all."""
        position, result = self.position, _ending(self.position)
        notes: Json = {RESULT: asdict(result)} if result else {}
        if self.notes.get(CHOICES):
            notes[CHOICES] = {}
        self._store.add_plays(self.id, plays, notes)
        if len(plays) > 1:
            note_round(self._rounds, plays)
        for ordinal, play in enumerate(plays, last_play_of(position) - len(plays) + 1):
            self._plays[play.number] = play
            self._credit(ordinal, play)
        self.result, self.notes = result, self.notes | notes
        self.finale = finale_events(position)
        self._round = round_at(position)

    def _credit(self, ordinal: int, play: Play) -> None:
        self._last_plays[play.seat] = ordinal
        if play.stand_in:
            self.credits.stand_ins[ordinal] = play.seat
        if play.stand_in == LATE:
            self.late_plays[play.seat] += 1
            moves = self._rounds.get(play.number) or range(play.number + len(play.steps))
            self.last_missed = {"seat": play.seat, "number": moves.stop}

    # Everything else

    def amend(self, **changes: Any) -> None:
        details = replace(self.details, **changes)
        if not any(occupant.is_open for occupant in details.occupants):
            details = replace(details, started=True)
        self._store.save_details(self.id, details)
        self.details = details
        if self.series.latest_id == self.id:
            self.series.latest = details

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
        if seat is None or self.is_over:
            raise Refusal("conflict", "every seat is taken, but you can watch")
        others = self.names[:seat] + self.names[seat + 1 :]
        self.amend_occupant(seat, name=free_name(name, others), holder=holder)
        return seat

    def free_seat(self, seat: int) -> None:
        """The plays that its guest made keep that guest's name. A choice that waits is dropped."""
        if self.round and seat in self.round.choices:
            others = {each: made for each, made in self.round.choices.items() if each != seat}
            self._keep_waiting(self.round, others)
        guest, earlier = self.occupants[seat], self.occupants[seat].earlier
        if self._last_plays[seat] > max((each.last_play for each in earlier), default=0):
            earlier = [*earlier, EarlierPlayer(guest.name, None, last_play_of(self.position))]
        name = spare_name(seat, [*self.names[:seat], *self.names[seat + 1 :]])
        self.amend_occupant(seat, name=name, holder=None, standing_in=False, earlier=earlier)
        self.credits = Credits(self.recorded_seats())
        if guest.holder:
            self.series.note_departure(guest.holder, "freed")


def last_play_of(position: Position) -> int:
    """The number of the latest complete play, as in a log."""
    return position.state.kit.journal.plays - 1


def _make_forced_steps(position: Position) -> None:
    while position.unfinished and position.is_publicly_forced():
        position.step(position.offers().nth(0))


def _recorded(occupant: Occupant, stand_in_plays: list[int]) -> Json:
    seat = asdict(occupant.as_seat())
    if stand_in_plays or occupant.stood_in:
        seat["stand_in"] = {"bot": STAND_IN, "plays": stand_in_plays}
    if occupant.earlier:
        seat["earlier"] = [asdict(each) for each in occupant.earlier]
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
