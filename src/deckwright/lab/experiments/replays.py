"""Single games as records: examples, and games that went wrong. Runs in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine.play.position import Position
from ...engine.play.seats import numbered_seats
from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ...engine.present.events import Json
from ...engine.present.views import Result, result_of
from ...engine.records.replay import record_of
from ...kit.driver import MOST_STEPS
from ...kit.errors import RulesError
from .branching import RANDOM
from .chunks import Experiment
from .plain import PlainGames
from .playing import GameFault, GamePlayer
from .watchdog import Watchdog

# Random games in which to look for a fault that first showed in an imagined game.
GAMES_TO_SEARCH = {True: 20_000, False: 300}


@dataclass(frozen=True)
class NumberedGame:
    run: Run
    number: int
    experiment: Experiment = PlainGames()  # noqa: RUF009 (it is frozen)
    most_moves: int = MOST_STEPS


@dataclass(frozen=True)
class Reproduction:
    """If it is `exact`, replaying `record` meets the fault; else that comes after its moves."""

    cause: str
    record: Json
    exact: bool


def record_game(game: NumberedGame, watchdog: Watchdog) -> tuple[Json, Result | None]:
    player = game.experiment.player(game.run, 1, watchdog)
    game.experiment.show(player, game.number)
    position, _ = _retrace(player, game.most_moves)
    return _record(position, player.named()), result_of(position)


def reproduce(task: tuple[GameFault, Experiment], watchdog: Watchdog) -> Reproduction:
    """Play the game again, interpreted if it took its process with it."""
    fault, experiment = task
    run = replace(fault.run, compiled=False) if fault.fatal else fault.run
    player = experiment.player(run, 1, watchdog)
    cause = _fault_in(experiment, player, fault.number)
    position, is_exact = _retrace(player)
    if not is_exact:
        games = GAMES_TO_SEARCH[player.rulebook.compiled]
        blind = GamePlayer(replace(run, bots=[RANDOM] * len(run.bots)), games, watchdog)
        met = None
        for number in range(games):
            met = _fault_in(PlainGames(), blind, number)
            # Games that never end would make this search take too long.
            if met or not blind.loop.game.kit.over:
                break
        if met and (fault.fatal or met == fault.cause):
            elsewhere, shows = _retrace(blind)
            if shows:
                return Reproduction(met, _record(elsewhere, blind.seated()), True)
    return Reproduction(cause or fault.cause, _record(position, player.seated()), is_exact)


def _fault_in(experiment: Experiment, player: GamePlayer, number: int) -> str | None:
    try:
        experiment.repeat(player, number)
    except GameFault as fault:
        return fault.cause
    return None


def _retrace(player: GamePlayer, most_moves: int = MOST_STEPS) -> tuple[Position, bool]:
    """The latest game, with a move that fails as its last. Also whether anything failed."""
    position, moves = Position(player.rulebook, player.run.rules), player.loop.moves()[:most_moves]
    player.pulse()
    try:
        position.deal(player.loop.deal, player.loop.game.kit.shuffler.script)
        for move in moves:
            position.step(move)
        if not position.over:
            position.offers()
    except RulesError:
        position.moves = moves[: len(position.moves) + 1]
        return position, True
    return position, False


def _record(position: Position, bots: Sequence[BotName | str]) -> Json:
    seats = zip(numbered_seats(len(bots)), bots, strict=True)
    return record_of(position, [replace(seat, bot=str(bot)) for seat, bot in seats])
