"""What training makes: a chance for each legal move, from what the seat to move knows."""

import math
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...kit.bits import lowest_index
from ...kit.cards import Cards
from ...kit.game import Game
from ...kit.moves import MOST_CHOICES, Move, Offers, pack_move, verb_index
from ...kit.rng import MASK, Rng, substream
from ...kit.zones import SET
from ..kinds import keys_of
from ..memory import Memory
from .move_features import MoveFeatures
from .network import ROW_ONE, judge
from .position_features import PositionFeatures
from .rows import Rows
from .variables import AS_CARDS, VariableReader

GRAINS = 1 << 30
# A model gives every move some chance. In play, one this far below the best is dropped.
NEGLIGIBLE = 0.05
ROWS_OF_A_MOVE = 24


class Policy:
    """After `weigh`, the first `count` of `moves` have `chances`, which add up to 1."""

    def __init__(self, blank: Game) -> None:
        self.moves: Final = vec[i64]([0] * (MOST_CHOICES * len(blank.kit.verbs)))
        self.chances: Final = vec[float]([0.0] * len(self.moves))
        self.count: int = 0
        # What the mover expects its standing to gain in the rest of the deal, if `has_value`.
        self.value: float = 0.0
        self.has_value: bool = False

    def weigh(self, game: Game, memory: Memory, offered: Offers) -> None:
        raise NotImplementedError

    def trim(self) -> None:
        """Drop the moves that only training should try."""

    def choose(self, game: Game, memory: Memory, offered: Offers, rng: Rng) -> Move:
        if offered.total == 1:
            return offered.nth(0)
        self.weigh(game, memory, offered)
        self.trim()
        return self.moves[self.draw(rng)]

    def draw(self, rng: Rng) -> int:
        """A place in `moves`."""
        left, place = float(rng.below(GRAINS)) / float(GRAINS), 0
        for index in range(self.count):
            if self.chances[index] > 0.0 and left >= 0.0:
                left -= self.chances[index]
                place = index
        return place

    def list_moves(self, offered: Offers) -> None:
        if offered.large:
            self.count = offered.total
            for place in range(self.count):
                self.moves[place] = offered.nth(place)
            return
        count, verbs = 0, offered.verbs
        while verbs:
            verb = lowest_index(verbs)
            choices = offered.bits(verb)
            while choices:
                self.moves[count] = pack_move(verb, lowest_index(choices))
                count += 1
                choices &= choices - 1
            verbs &= verbs - 1
        self.count = count

    def normalise(self) -> None:
        chances, total = self.chances, 0.0
        for index in range(self.count):
            total += chances[index]
        for index in range(self.count):
            chances[index] = chances[index] / total if total > 0.0 else 1.0 / float(self.count)


@final
class RandomPolicy(Policy):
    """Any legal move, each as likely as the next."""

    def weigh(self, game: Game, memory: Memory, offered: Offers) -> None:
        self.list_moves(offered)
        for index in range(self.count):
            self.chances[index] = 1.0 / float(self.count)


@final
class ModelPolicy(Policy):
    """A small network. Its `weights` must be set, to fit the blocks of its features."""

    def __init__(
        self,
        blank: Game,
        readers: list[VariableReader],
        numbers: int,
        heights: list[int],
        families: list[Cards],
    ) -> None:
        super().__init__(blank)
        self.has_value = True
        self.of_position: Final = PositionFeatures(blank, readers, numbers)
        self.of_moves: Final = MoveFeatures(blank, self.of_position, heights, families)
        self.weights: bytes = b""
        most_rows = len(self.moves) * (ROWS_OF_A_MOVE + self.of_moves.most_tests)
        most_rows += self.of_position.blocks.size + blank.kit.table.size
        self.rows: Final = Rows(blank.kit.table, most_rows, len(self.moves))
        self._logits: Final = vec[i64]([0] * len(self.moves))

    def weigh(self, game: Game, memory: Memory, offered: Offers) -> None:
        rows, logits = self.rows, self._logits
        self.list_moves(offered)
        rows.count = 0
        self.of_position.describe(game, memory, rows)
        rows.end(0)
        self.of_moves.prepare(game, memory)
        for index in range(self.count):
            self.of_moves.describe(game, memory, self.moves[index], rows)
            rows.end(index + 1)
        size, unit = self.of_position.blocks.size, 1.0 / float(ROW_ONE * ROW_ONE)
        self.value = unit * float(
            judge(self.weights, size, rows.rows, rows.ends, self.count, logits)
        )
        best = logits[0]
        for index in range(self.count):
            best = max(best, logits[index])
        for index in range(self.count):
            self.chances[index] = math.exp(max(unit * float(logits[index] - best), -30.0))
        self.normalise()

    def trim(self) -> None:
        chances, best = self.chances, 0.0
        for index in range(self.count):
            best = max(best, chances[index])
        for index in range(self.count):
            if chances[index] < NEGLIGIBLE * best:
                chances[index] = 0.0
        self.normalise()


@final
class TablePolicy(Policy):
    """A table with an entry for each move in each situation: its share of play, and its regret."""

    def __init__(self, blank: Game, readers: list[VariableReader]) -> None:
        super().__init__(blank)
        self.keys: vec[i64] = vec[i64]()
        self.shares: vec[float] = vec[float]()
        self.regrets: vec[float] = vec[float]()
        # How many situations were weighed, and how many of those the table has never met.
        self.weighed: int = 0
        self.missed: int = 0
        self._readers: Final = readers
        self._entries: dict[int, int] = {}
        self._card_keys: Final = keys_of(blank.kit.table)
        self._verbs: Final = blank.kit.verbs

    def load(self, keys: vec[i64], shares: vec[float], regrets: vec[float]) -> None:
        self.keys, self.shares, self.regrets = keys, shares, regrets
        self._entries = {keys[entry]: entry for entry in range(len(keys))}

    def situation(self, game: Game, memory: Memory) -> int:
        """A hash of the public history, and of all that the mover sees."""
        key, cards = substream(memory.path, game.turn), self._card_keys
        for zone in game.kit.zones:
            seen = memory.seen_in(zone, game.turn)
            key = substream(key ^ cards.of(seen), zone.size)
            for place in range(len(zone.order) if zone.shape != SET and seen & ~zone.shown else 0):
                key = substream(key, cards.of(zone.order[place] & seen))
        for counter in game.kit.counters:
            for seat in range(game.seats):
                key = substream(key ^ counter.numbers[seat] & MASK, 0)
        for reader in self._readers:
            value = reader.of(game)
            if reader.kind == AS_CARDS:
                value = cards.of(value)
            key = substream(key ^ value & MASK, 0)
        return key

    def entry(self, situation: int, move: Move) -> int:
        """Made if it is new."""
        key = self._key(situation, move)
        found = self._entries.get(key, -1)
        if found < 0:
            found = self._entries[key] = len(self.keys)
            self.keys = append(self.keys, key)
            self.shares = append(self.shares, 0.0)
            self.regrets = append(self.regrets, 0.0)
        return found

    def weigh(self, game: Game, memory: Memory, offered: Offers) -> None:
        self.list_moves(offered)
        situation, is_known = self.situation(game, memory), False
        for index in range(self.count):
            found = self._entries.get(self._key(situation, self.moves[index]), -1)
            self.chances[index] = 0.0 if found < 0 else self.shares[found]
            is_known = is_known or found >= 0
        self.weighed += 1
        self.missed += 0 if is_known else 1
        self.normalise()

    def _key(self, situation: int, move: Move) -> int:
        return substream(situation, self._card_keys.of_move(self._verbs[verb_index(move)], move))
