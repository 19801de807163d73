"""Jobs that run in a worker: a bot's play, a hint, and the frames of a replay."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar, cast

from ...bots.search.searching import SearchBot
from ...engine.advice import Advice, advise
from ...engine.api import Bot, Game, position_of
from ...engine.loading.loader import load
from ...engine.play.position import Position
from ...engine.players.bot_names import SIMULATIONS, BotName, bot_names, hurried, make_bot
from ...engine.present.events import Json
from ...engine.present.presenter import present
from ...engine.present.wording import YOU
from ...engine.records.replay import replay
from ...gamefiles.faults import blaming
from ...gamefiles.sources import GameSource
from ...jobs.supervisor import Job, Supervisor
from ...kit.errors import DeckwrightError
from ...kit.journal import REFEREE
from ...kit.names import card_text, card_texts
from ...kit.rng import Rng
from ...kit.zones import STACK, Stack
from ..limits import Refusal
from ..offered_bots import objection

T = TypeVar("T")

PLAYS_TO_SET_A_PACE = 50

_lately: dict[str, deque[float]] = {}


def bot_workers(size: int, seconds: float) -> Supervisor:
    """They give way to the server, which must answer at once."""
    return Supervisor(size, seconds, attempts=3, niceness=10)


async def ask(workers: Supervisor, job: Callable[..., T], *given: object, priority: int = 0) -> T:
    return await answer_to(workers.submit(job, *given, priority=priority))


async def answer_to(job: Job[T]) -> T:
    try:
        return await asyncio.wrap_future(job)
    except DeckwrightError as error:
        raise Refusal("fault", str(error)) from None


@dataclass(frozen=True)
class Snapshot:
    """A table's game, in a form that crosses to another process."""

    source: GameSource
    compiled: bool
    record: Json

    def open(self) -> Game:
        return Game(*replay(self.record, load(self.source, self.compiled)))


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


def replay_frames(snapshot: Snapshot, you: int | None) -> list[Json]:
    """The referee's view at the deal and after each play. One seat may be called "You"."""
    game = snapshot.open()
    names = [YOU if number == you else seat.name for number, seat in enumerate(game.seats)]
    position = position_of(game).rewound(0)
    frames = [_frame(position, names, 0)]
    for move in position_of(game).moves:
        position.step(move)
        if not position.unfinished:
            frames.append(_frame(position, names, frames[-1]["event_count"]))
    return frames


def _frame(position: Position, names: list[str], since: int) -> Json:
    view = present(position, REFEREE, names, since)
    for shown, zone in zip(view["zones"], position.state.kit.zones, strict=True):
        shown.pop("ruled_out", None)
        shown.pop("holds_one_of", None)
        # The referee knows only the cards that have moved, which leaves out most of a deck.
        shown["cards"] = card_texts(zone.held)
        if zone.shape == STACK:
            order = cast("Stack", zone).order
            shown["places"] = [card_text(order[place]) for place in range(shown["size"])]
    return {**view, "number": position.settled}
