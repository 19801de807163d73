"""Single games of a run as records: examples, and games that went wrong. Runs in a worker."""

from dataclasses import dataclass, replace

from ...engine.play.position import Position
from ...engine.play.seats import Seat
from ...engine.players.batches import Batch, Run
from ...engine.players.bot_names import BotName
from ...engine.present.events import Json
from ...engine.present.views import Result, result_of
from ...engine.records.replay import record_of
from ...kit.errors import RulesError
from .chunks import GameFault, watched_batch
from .watchdog import Watchdog

# Random games in which to look for a fault that first showed in an imagined game.
GAMES_TO_SEARCH = {True: 20_000, False: 300}


@dataclass(frozen=True)
class Autopsy:
    """If it `reproduces`, replaying `record` meets the fault; else that comes after its moves."""

    cause: str
    record: Json
    reproduces: bool


def record_game(game: tuple[Run, int], watchdog: Watchdog) -> tuple[Json, Result | None]:
    run, number = game
    batch = watched_batch(run, 1, watchdog)
    watchdog.pulse()
    batch.play(number, 1)
    position, _ = _retrace(batch, watchdog)
    return _record(batch, position), result_of(position)


def examine(fault: GameFault, watchdog: Watchdog) -> Autopsy:
    """Play the game again, interpreted if it took its process with it."""
    run = replace(fault.run, compiled=fault.run.compiled and not fault.fatal)
    batch = watched_batch(run, 1, watchdog)
    cause = _fault_in(batch, fault.number, watchdog)
    position, reproduces = _retrace(batch, watchdog)
    if not reproduces:
        games = GAMES_TO_SEARCH[batch.rulebook.compiled]
        blind = replace(run, bots=[BotName("random")] * len(run.bots))
        others = watched_batch(blind, games, watchdog)
        faults = (_fault_in(others, number, watchdog) for number in range(games))
        if (met := next(filter(None, faults), None)) and (fault.fatal or met == fault.cause):
            elsewhere, shows = _retrace(others, watchdog)
            if shows:
                return Autopsy(met, _record(others, elsewhere), True)
    return Autopsy(cause or fault.cause, _record(batch, position), reproduces)


def _fault_in(batch: Batch, number: int, watchdog: Watchdog) -> str | None:
    watchdog.pulse()
    try:
        batch.play(number, 1)
    except RulesError as error:
        return str(error)
    return None


def _retrace(batch: Batch, watchdog: Watchdog) -> tuple[Position, bool]:
    """The batch's latest game, with a move that fails as its last. Also whether anything failed."""
    position, moves = Position(batch.rulebook, batch.run.rules), batch.runner.moves()
    watchdog.pulse()
    try:
        position.deal(batch.runner.deal, [])
        for move in moves:
            position.step(move)
        if not position.over:
            position.offers()
    except RulesError:
        position.moves = moves[: len(position.moves) + 1]
        return position, True
    return position, False


def _record(batch: Batch, position: Position) -> Json:
    bots = batch.run.seated(batch.runner.number)
    plain = [str(replace(bot, avoids=None, insists=None)) for bot in bots]
    return record_of(position, [Seat(f"Seat {seat + 1}", bot) for seat, bot in enumerate(plain)])
