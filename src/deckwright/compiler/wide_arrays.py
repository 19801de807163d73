"""What `kit/card_array.py` becomes in a wide build. Each set takes several items of a `vec`.

`array_access.py` turns indexing and `len` into C, and that includes their uses here. So the
methods that seem to call themselves do not, and serve only Python.
"""

from collections.abc import Iterator
from typing import final

from librt.vecs import append, pop, vec
from mypy_extensions import i64


def words_of_a_set() -> int:
    raise NotImplementedError("wide.h stands in for this")


@final
class CardArray:
    def __init__(self, sets: list[int]) -> None:
        self.words: vec[i64] = vec[i64]([0] * (len(sets) * words_of_a_set()))
        for place in range(len(sets)):
            self[place] = sets[place]

    def __len__(self) -> int:
        return len(self)

    def __getitem__(self, place: int) -> int:
        return self[place]

    def __setitem__(self, place: int, cards: int) -> None:
        self[place] = cards

    def __iter__(self) -> Iterator[int]:
        return iter([self[place] for place in range(len(self))])


def copied(array: CardArray) -> CardArray:
    copy = CardArray([])
    copy.words = array.words[:]
    return copy


def appended(array: CardArray, cards: int) -> CardArray:
    for _ in range(words_of_a_set()):
        array.words = append(array.words, 0)
    array[-1] = cards
    return array


def without_place(array: CardArray, place: int) -> CardArray:
    for later in range(place + 1, 0 if place < 0 else len(array)):
        array[later - 1] = array[later]
    for _ in range(words_of_a_set()):
        array.words = pop(array.words)[0]
    return array
