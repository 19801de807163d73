"""The statistics of a search, by information set: the moves so far and the cards the mover sees."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.game import Game
from ...kit.moves import Move, Offers
from ...kit.rng import substream
from ..kinds import CardKeys

NO_NODE = -1
# Rewards counted from par vary far less than those of chance playouts.
EXPLORATION_WITH_PLAYOUT = 0.05
EXPLORATION_BY_CHANCE = 0.5
TRUSTED_TRIES = 16
EDGES_PER_NODE = 4


def information_set(game: Game, keys: CardKeys, path: int) -> int:
    """A key, never 0, for all that the seat to move has seen since the search began."""
    seat = game.turn
    key = path
    for zone in game.kit.zones:
        seen = zone.held if zone.viewers >> seat & 1 else zone.shown
        key = (key * 31 + keys.of(seen)) & (1 << 56) - 1
    return substream(key, seat) | 1


@final
class Tree:
    """An open-addressed table of nodes, each with a run of edges, one for each legal move."""

    def __init__(self, most_nodes: int) -> None:
        size = 64
        while size < 2 * most_nodes:
            size *= 2
        edges = EDGES_PER_NODE * most_nodes + 64
        self._keys: Final = vec[i64]([0] * size)
        self._visits: Final = vec[i64]([0] * size)
        self._first_edge: Final = vec[i64]([0] * size)
        self._last_edge: Final = vec[i64]([0] * size)
        self._moves: Final = vec[i64]([0] * edges)
        self._tries: Final = vec[i64]([0] * edges)
        self._rewards: Final = vec[float]([0.0] * edges)
        self._nodes: int = 0
        self._edges: int = 0

    def clear(self) -> None:
        keys = self._keys
        for node in range(len(keys)):
            keys[node] = 0
        self._nodes = 0
        self._edges = 0

    def visit(self, key: int) -> int:
        """The node for an information set; NO_NODE on its first visit, which only notes it."""
        mask = len(self._keys) - 1
        node = key >> 1 & mask
        while self._keys[node] != 0:
            if self._keys[node] == key:
                return node
            node = (node + 1) & mask
        if 2 * self._nodes < mask:
            self._nodes += 1
            self._keys[node] = key
            self._visits[node] = self._first_edge[node] = self._last_edge[node] = 0
        return NO_NODE

    def expand(self, node: int, offered: Offers) -> bool:
        """Give a node its edges if it has none. False if there is no room for them."""
        if self._last_edge[node] > 0:
            return True
        if self._edges + offered.total > len(self._moves):
            return False
        self._first_edge[node] = self._edges
        for skipped in range(offered.total):
            self._moves[self._edges] = offered.nth(skipped)
            self._tries[self._edges] = 0
            self._rewards[self._edges] = 0.0
            self._edges += 1
        self._last_edge[node] = self._edges
        return True

    def select(self, node: int, default: Move, guided: bool, unit: float) -> int:
        """The edge to try next. If a playout strategy gave `default`, it gets the first tries."""
        self._visits[node] += 1
        exploration = EXPLORATION_WITH_PLAYOUT if guided else EXPLORATION_BY_CHANCE
        width = unit * exploration * math.sqrt(math.log(float(self._visits[node])))
        trust = float(TRUSTED_TRIES if guided else 1)
        best, best_value = NO_NODE, -math.inf
        for edge in range(self._first_edge[node], self._last_edge[node]):
            tries = float(self._tries[edge])
            if self._moves[edge] == default and tries < trust:
                return edge
            value = (
                math.inf if tries == 0 else self._rewards[edge] / tries + width / math.sqrt(tries)
            )
            if value > best_value:
                best, best_value = edge, value
        return best

    def move(self, edge: int) -> Move:
        return self._moves[edge]

    def reward(self, edge: int, reward: float) -> None:
        self._tries[edge] += 1
        self._rewards[edge] += reward
