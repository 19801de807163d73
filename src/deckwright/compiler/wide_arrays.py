"""What `kit/card_array.py` becomes in a wide build. Each set takes several items of a `vec`."""

from collections.abc import Iterator
from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64


def words_of_a_set() -> int:
    raise NotImplementedError("wide.h stands in for this")


def load_set(words: vec[i64], place: int) -> int:
    raise NotImplementedError("wide.h stands in for this")


def store_set(words: vec[i64], place: int, cards: int) -> int:
    raise NotImplementedError("wide.h stands in for this")


def place_among(size: i64, place: int) -> int:
    """A negative place counts from the end. -1 if there is no such place."""
    raise NotImplementedError("wide.h stands in for this")


@final
class CardArray:
    def __init__(self, sets: list[int]) -> None:
        self.words: vec[i64] = vec[i64]([0] * (len(sets) * words_of_a_set()))
        self.size: int = len(sets)
        for place in range(self.size):
            store_set(self.words, place, sets[place])

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, place: int) -> int:
        found = place_among(self.size, place)
        if found < 0:
            raise IndexError
        return load_set(self.words, found)

    def __setitem__(self, place: int, cards: int) -> None:
        found = place_among(self.size, place)
        if found < 0:
            raise IndexError
        store_set(self.words, found, cards)

    def __iter__(self) -> Iterator[int]:
        return iter([load_set(self.words, place) for place in range(self.size)])


def copied(array: CardArray) -> CardArray:
    copy = CardArray([])
    copy.words, copy.size = array.words[:], array.size
    return copy


def appended(array: CardArray, cards: int) -> CardArray:
    array.size += 1
    while len(array.words) < array.size * words_of_a_set():
        array.words = append(array.words, 0)
    array[array.size - 1] = cards
    return array


def without_place(array: CardArray, place: int) -> CardArray:
    found = place_among(array.size, place)
    if found < 0:
        raise IndexError
    array.size -= 1
    for later in range(found, array.size):
        store_set(array.words, later, load_set(array.words, later + 1))
    return array
