"""A hash of where every card lay after each play, by which a replay is checked."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ...batch.stepping import whereabouts
from ...gamefiles.rulebook import Rulebook
from ...kit.cards import Cards
from ...kit.game import Game
from ...kit.zones import Zone


def zone_id(zone: Zone) -> str:
    return zone.name if zone.owner < 0 else f"{zone.name}:{zone.owner}"


class Trace:
    """Noting a play is cheap. The hashing waits until somebody asks."""

    def __init__(self, rulebook: Rulebook) -> None:
        # No version number guards a designer's file, so its trace must notice finer changes.
        self._in_detail = not rulebook.source.built_in
        self._whereabouts = rulebook.own(whereabouts)
        self._card_list = rulebook.card_list
        self._hash = ""
        self._waiting: list[tuple[Iterable[int], int | None, Sequence[object]]] = []

    def copy_from(self, other: "Trace") -> None:
        self._hash, self._waiting = other._hash, other._waiting.copy()

    def note(self, state: Game, to_move: int | None, ending: Sequence[object]) -> None:
        self._waiting.append((self._whereabouts(state, self._in_detail), to_move, ending))

    def read(self, zones: Sequence[Zone]) -> str:
        shapes = [(zone_id(zone), len(zone.order)) for zone in zones]
        digest, waiting = self._hash, self._waiting
        for numbers, to_move, ending in waiting:
            filled = sorted(self._filled_zones(iter(numbers), shapes))
            facts: list[object] = [digest, *[(name, held) for name, held, _ in filled]]
            if self._in_detail:
                facts += [(name, detail[0], detail[1:]) for name, _, detail in filled]
                facts.append(to_move)
            digest = hashlib.sha256(repr([*facts, *ending]).encode()).hexdigest()[:16]
        self._hash, self._waiting = digest, []
        return digest

    def _filled_zones(
        self, numbers: Iterator[int], shapes: list[tuple[str, int]]
    ) -> Iterator[tuple[str, object, list[Any]]]:
        for name, places in shapes:
            held = next(numbers)
            detail = list(islice(numbers, places + 1)) if self._in_detail else []
            if held and self._card_list.is_standard:
                yield name, held, detail
            elif held:
                # By name, since an edit to the list renumbers cards that it leaves as they were.
                order = [self._names(cards) for cards in detail]
                while len(order) > 1 and not order[-1]:
                    order.pop()
                yield name, self._names(held), order

    def _names(self, cards: Cards) -> str:
        return " ".join(sorted(self._card_list.texts(cards))).casefold() if cards else ""
