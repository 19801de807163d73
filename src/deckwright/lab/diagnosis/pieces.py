"""A diagnosis's unit of work and of saving: some deals of one probe. Runs in a worker."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

import numpy as np

from ...engine.loading.loader import load
from ...engine.play.position import Position
from ...engine.play.seats import Seat
from ...engine.play.seeds import stream
from ...engine.players.bot_names import BotName
from ...engine.present.events import Json
from ...engine.records.replay import record_of
from ...gamefiles.faults import blaming
from ...gamefiles.sources import GameSource
from ...kit.errors import RulesError
from ...kit.options import Value
from ..experiments.chunks import RecordedFault, Rows, simulations_of
from ..experiments.folder import digest
from ..experiments.watchdog import Watchdog
from .playing import MINDLESS, RANDOM, Table, Work
from .probes import Duel, Luck, Probe


@dataclass(frozen=True)
class Piece:
    """Each `stage` has deals of its own. A deal depends on the seed, that and its number alone."""

    source: GameSource
    compiled: bool
    rules: dict[str, Value]
    probe: Probe
    patience: int
    seed: int
    stage: str
    first_deal: int
    deals: int

    @property
    def games(self) -> int:
        """How many rows it gives."""
        return self.deals

    @property
    def name(self) -> str:
        key = digest(self.rules, repr(self.probe), self.patience, self.seed, self.stage)
        return f"{key}-{self.first_deal}-{self.deals}"

    def luck(self, number: int) -> Luck:
        deal, bots = (stream(self.seed, f"{self.stage} {of} {number}") for of in ("deal", "bots"))
        return Luck(number, deal, bots >> 1, self.patience)


def play_piece(piece: Piece, watchdog: Watchdog) -> Rows:
    rows = []
    with _table(piece, watchdog) as table:
        for number in range(piece.first_deal, piece.first_deal + piece.deals):
            table.work = Work()
            row = piece.probe.play(table, piece.luck(number))
            if not all(math.isfinite(row[f"payoff.{side}"]) for side in range(table.sides)):
                raise RulesError("a score must be finite")
            rows.append(row | {f"work.{what}": n for what, n in asdict(table.work).items()})
    return {name: np.array([row[name] for row in rows], dtype=np.float64) for name in rows[0]}


def record_piece(piece: Piece, watchdog: Watchdog) -> Json:
    """The game to watch of a piece's first deal."""
    with _table(piece, watchdog) as table:
        piece.probe.show(table, piece.luck(piece.first_deal))
    return _record(piece, table, watchdog)


@contextmanager
def _table(piece: Piece, watchdog: Watchdog) -> Iterator[Table]:
    rulebook, probe = load(piece.source, piece.compiled), piece.probe
    bots = [probe.bot, probe.field] if isinstance(probe, Duel) else [probe.bot]
    watchdog.allow(max(map(simulations_of, bots)), rulebook.compiled)
    table = Table(rulebook, piece.rules, probe.one_deal, watchdog)
    try:
        with blaming(piece.source):
            yield table
    except RulesError as error:
        raise RecordedFault(str(error), _record(piece, table, watchdog)) from None


def _record(piece: Piece, table: Table, watchdog: Watchdog) -> Json:
    """The table's latest game, with a move that fails as its last."""
    position, probe = Position(table.rulebook, piece.rules), piece.probe
    watchdog.pulse()
    try:
        position.deal(table.deal, [])
        for move in table.moves:
            position.step(move)
    except RulesError:
        position.moves = table.moves[: len(position.moves) + 1]
    others = probe.field if isinstance(probe, Duel) else probe.bot
    seats = range(position.state.seats)
    bots = [probe.bot if table.side_of[seat] == 0 else others for seat in seats]
    return record_of(position, [Seat(f"Seat {seat + 1}", _known(bots[seat])) for seat in seats])


def _known(bot: BotName) -> str:
    """A short training leaves no file that a record could name."""
    return str(RANDOM if bot.kind in MINDLESS else replace(bot, policy=None))
