"""What a batch of games measured: named columns of floats, a row for each game."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..kit.bits import bit_count, lowest_index
from ..kit.deals import finite_score
from ..kit.driver import share_of_win, winners
from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.journal import DEAL_ENDED, REFEREE
from ..kit.moves import Move, Offers, verb_index

# Each verb has so many counts: its moves, and the steps in which it was optional and chosen.
PER_VERB = 3
ENDLESS: Final = "endless"


def dealer_gain(game: Game) -> float:
    seat_of_side = {game.side_of(seat): seat for seat in range(game.seats)}
    rivals, journal = len(seat_of_side) - 1, game.kit.journal
    if not rivals:
        return math.nan
    total, before = 0.0, [0.0] * game.seats
    for index in range(journal.length()):
        event = journal.read(REFEREE, index)
        if event.kind == DEAL_ENDED:
            for side, seat in seat_of_side.items():
                gain = event.scores[seat] - before[seat]
                total += gain if side == game.side_of(event.seat) else -gain / float(rivals)
            before = event.scores
    return total


@final
class Columns:
    """`values` holds the rows one after another. A metric that does not apply is NaN.

    A game that was left unfinished is `endless`, and nothing else applies to it. A stint is a run
    of steps by one seat, a choice is a step with several legal moves, and `options` adds up the
    moves that the choices offered. A verb is `optional` in a step that offers another verb too,
    and `chosen` if it is played in such a step.

    In a match, `dealer-gain` adds up the points that each deal brought its dealer's side, less
    the average that it brought the other sides. That takes a journal.
    """

    def __init__(self, blank: Game, outcomes: list[str], metrics: list[str], rows: int) -> None:
        verbs = blank.kit.verbs
        sides = blank.kit.sides if blank.kit.has_partners else 0
        self.names: Final = [
            *[f"{what}.seat{seat}" for seat in range(blank.seats) for what in ("score", "win")],
            *[f"{what}.side{side}" for side in range(sides) for what in ("score", "win")],
            *["steps", "stints", "choices", "options"],
            *[f"{what}.{verb.name}" for verb in verbs for what in ("moves", "optional", "chosen")],
            *[f"outcome.{outcome}" for outcome in outcomes],
            *[f"own.{metric}" for metric in metrics],
            *([] if blank.kit.deals is None else ["deals", "starting-score", "dealer-gain"]),
            ENDLESS,
        ]
        self.values: Final = vec[float]([0.0] * (rows * len(self.names)))
        self._sides: Final = sides
        self._outcomes: Final = outcomes
        self._metrics: Final = metrics
        self._counts: Final = vec[i64]([0] * (PER_VERB * len(verbs)))
        self._steps: int = 0
        self._stints: int = 0
        self._choices: int = 0
        self._options: int = 0
        # The seat that made the last step, as a bit.
        self._mover: int = 0
        self._next: int = 0
        self._starting_score: float = 0.0

    def rewind(self) -> None:
        """The next row takes the place of the first."""
        self._next = 0

    def begin_game(self, game: Game) -> None:
        self._steps = self._stints = self._choices = self._options = self._mover = 0
        counts = self._counts
        for index in range(len(counts)):
            counts[index] = 0
        # Scores that are all alike after the first deal are a stake, such as lives or chips.
        if game.kit.deals is not None:
            scores = [game.score(seat) for seat in range(game.seats)]
            self._starting_score = scores[0] if min(scores) == max(scores) else 0.0

    def add_step(self, seat: int, move: Move, offered: Offers) -> None:
        counts = self._counts
        self._steps += 1
        # Arithmetic in place of branches, which would often be mispredicted.
        self._stints += bit_count(1 << seat & ~self._mover)
        self._mover = 1 << seat
        played = PER_VERB * verb_index(move)
        counts[played] += 1
        is_choice = (1 - offered.total) >> 63 & 1
        self._choices += is_choice
        self._options += is_choice * offered.total
        verbs = offered.verbs
        if verbs & verbs - 1:
            counts[played + 2] += 1
            while verbs:
                counts[PER_VERB * lowest_index(verbs) + 1] += 1
                verbs &= verbs - 1

    def add_game(self, game: Game) -> None:
        if not game.kit.over:
            for _ in range(len(self.names) - 1):
                self._put(math.nan)
            self._put(1.0)
            return
        won = winners(game)
        for seat in range(game.seats):
            self._put(finite_score(game, seat))
            self._put(share_of_win(game, won, seat))
        for side in range(self._sides):
            seats = [seat for seat in range(game.seats) if game.side_of(seat) == side]
            self._put(game.score(seats[0]) if seats else math.nan)
            self._put(share_of_win(game, won, seats[0]) if seats else math.nan)
        self._put(float(self._steps))
        self._put(float(self._stints))
        self._put(float(self._choices))
        self._put(float(self._options))
        counts = self._counts
        for index in range(len(counts)):
            self._put(float(counts[index]))
        if self._outcomes and game.kit.outcome not in self._outcomes:
            raise RulesError(f"the game ended as {game.kit.outcome!r}, which About does not list")
        for outcome in self._outcomes:
            self._put(1.0 if outcome == game.kit.outcome else 0.0)
        if self._metrics:
            measured = game.measure()
            for metric in self._metrics:
                value = measured.get(metric, math.nan)
                if math.isinf(value) or (math.isnan(value) and metric in measured):
                    raise RulesError(f"a metric must be finite, and {metric} is {value}")
                self._put(value)
        deals = game.kit.deals
        if deals is not None:
            self._put(float(deals.number))
            self._put(self._starting_score)
            self._put(dealer_gain(game))
        self._put(0.0)

    def _put(self, value: float) -> None:
        self.values[self._next] = value
        self._next += 1
