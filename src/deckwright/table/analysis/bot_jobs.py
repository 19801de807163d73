"""Jobs that run in a worker: a bot's play, a hint, and the frames of a replay."""

import asyncio
import gzip
import io
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar, cast

from ...bots.search.searching import SearchBot
from ...engine.advice import Advice, advise
from ...engine.api import Bot, Game, position_of
from ...engine.loading.loader import load
from ...engine.play.position import Position
from ...engine.play.seats import Seat
from ...engine.play.together import asking
from ...engine.players.bot_names import SIMULATIONS, BotName, bot_names, hurried, make_bot
from ...engine.present.events import Json, spoken_move
from ...engine.present.presenter import Presenter
from ...engine.present.wording import YOU
from ...engine.records.credits import Credits
from ...engine.records.replay import replay
from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook
from ...gamefiles.sources import GameSource
from ...jobs.supervisor import Job, Supervisor
from ...kit.errors import DeckwrightError, GameTooLong
from ...kit.journal import REFEREE
from ...kit.moves import Move
from ...kit.rng import Rng
from ...kit.stack import Stack
from ...kit.zones import STACK
from ..encoding import encode
from ..limits import Refusal
from ..offered_bots import objection

T = TypeVar("T")

PLAYS_TO_SET_A_PACE = 50
GAMES_KEPT = 256
# A move takes about 1.5 kB.
MOVES_KEPT = 30_000

_lately: dict[str, deque[float]] = {}
# By table, the one that was longest unused first.
_in_play: dict[str, Position] = {}


def bot_workers(size: int, seconds: float) -> Supervisor:
    """They give way to the server, which must answer at once."""
    return Supervisor(size, seconds, attempts=3, niceness=10)


async def ask(workers: Supervisor, job: Callable[..., T], *given: object, priority: int = 0) -> T:
    return await answer_to(workers.submit(job, *given, priority=priority))


async def answer_to(job: Job[T]) -> T:
    try:
        return await asyncio.wrap_future(job)
    except GameTooLong:
        raise
    except DeckwrightError as error:
        raise Refusal("fault", str(error)) from None


@dataclass(frozen=True)
class Snapshot:
    """A table's game, in a form that crosses to another process."""

    source: GameSource
    compiled: bool
    record: Json
    # For a game in play, `record` is how its table began, and `moves` are all those so far.
    table: str = ""
    moves: list[Move] = field(default_factory=list)
    # The seat to ask, where several are choosing at once.
    chooser: int | None = None

    def open(self) -> Game:
        """A worker keeps the games that it has lately seen, and makes only their new moves."""
        rulebook = load(self.source, self.compiled)
        if not self.table:
            return Game(*replay(self.record, rulebook))
        position = _in_play.pop(self.table, None)
        if position is not None:
            position.withdraw()
        if position is None or not self._goes_on_from(position, rulebook):
            position = replay(self.record, rulebook)[0]
        for move in self.moves[len(position.moves) :]:
            position.step(move)
        _in_play[self.table] = position
        while len(_in_play) > GAMES_KEPT or _moves_kept() > MOVES_KEPT:
            del _in_play[next(iter(_in_play))]
        if self.chooser is not None:
            position = asking(position, self.chooser)
        return Game(position, tuple(Seat(**seat) for seat in self.record["seats"]))

    def _goes_on_from(self, position: Position, rulebook: Rulebook) -> bool:
        made = position.moves
        return position.rulebook is rulebook and made == self.moves[: len(made)]


def _moves_kept() -> int:
    return sum(len(position.moves) for position in _in_play.values())


def bot_play(snapshot: Snapshot, name: BotName, seed: int) -> list[str]:
    game = snapshot.open()
    position = position_of(game)
    name = hurried(name, position.rulebook)
    if name.kind in SIMULATIONS and position.offers().total == 1:
        # An instant answer would tell the table that the bot had no choice.
        rulebook = position.rulebook
        searcher = cast("SearchBot", make_bot(name, rulebook, position.rules))
        with blaming(rulebook.source):
            imagination = position.imagination(position.state.turn)
            searcher.appraise(imagination, position.offers(), rulebook.own(Rng)(0))
    if name.kind in bot_names(position.rulebook):
        return Bot(name, seed).choose_play(game)
    # This loads the bot, which must not count as thinking.
    objection(name, position.rulebook, position.rules)
    with _at_an_even_pace(name):
        return Bot(name, seed).choose_play(game)


@contextmanager
def _at_an_even_pace(name: BotName) -> Iterator[None]:
    """A host's bot may think longer over some hands, so each play lasts as its slowest lately."""
    began = time.thread_time()
    yield
    spent = time.thread_time() - began
    lately = _lately.setdefault(str(name), deque(maxlen=PLAYS_TO_SET_A_PACE))
    lately.append(spent)
    time.sleep(max(lately) - spent)


def hint(snapshot: Snapshot, begun: list[str], called_plan: str | None) -> Advice:
    game = snapshot.open()
    for step in begun:
        game.play(step)
    return advise(game, called_plan)


def packed_replay(snapshot: Snapshot, you: int | None) -> bytes:
    """The answer to a request for the frames, in gzip. A long match's would fill the memory."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=4, mtime=0) as file:
        file.write(b'{"frames":[')
        for count, frame in enumerate(replay_frames(snapshot, you)):
            if count:
                file.write(b",")
            file.write(encode(frame))
        file.write(b"]}")
    return packed.getvalue()


def replay_frames(snapshot: Snapshot, you: int | None) -> Iterator[Json]:
    """The referee's view at the deal and after each play. One seat may be called "You"."""
    game = snapshot.open()
    names = [YOU if number == you else seat.name for number, seat in enumerate(game.seats)]
    position, moves = position_of(game).rewound(0), position_of(game).moves
    # Each collection of garbage would look through the finished game's journal.
    del game
    credits = Credits(snapshot.record["seats"])
    yield (frame := _frame(position, names, credits, 0))
    for move in moves:
        position.step(move)
        if not position.unfinished:
            yield (frame := _frame(position, names, credits, frame["event_count"]))


def _frame(position: Position, names: list[str], credits: Credits, since: int) -> Json:
    view = Presenter(position, None, read_only=False).view(REFEREE, names, since, whole_sheet=False)
    credits.add_to(view, position, REFEREE)
    # A choice made in secret has no line of its own until the last seat has chosen.
    if [event["kind"] for event in view["events"]] == ["choose"]:
        play, seat, move = (
            cast("Json", view)["events"][0][key] for key in ("play", "seat", "move")
        )
        text = f"{names[seat]} chose in secret: {spoken_move(move, position, names)}."
        view["log"].append({"play": play, "seat": seat, "text": text})
    card_list = position.rulebook.card_list
    for shown, zone in zip(view["zones"], position.state.kit.zones, strict=True):
        shown.pop("ruled_out", None)
        shown.pop("holds_one_of", None)
        # The referee knows only the cards that have moved, which leaves out most of a deck.
        shown["cards"] = card_list.texts(zone.held)
        if zone.shape == STACK:
            order = cast("Stack", zone).order
            shown["places"] = [card_list.text(order[place]) for place in range(shown["size"])]
    return {**view, "number": position.settled}
