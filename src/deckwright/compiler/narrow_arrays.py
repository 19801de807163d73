"""What `kit/card_array.py` becomes in a build whose sets of cards are one machine word."""

from typing import TypeAlias

import librt.vecs
import mypy_extensions
from librt.vecs import append, pop, vec
from mypy_extensions import i64

CardArray: TypeAlias = "vec[i64]"
# Where `i64` is a value, mypyc turns it into `int`, which `vec` refuses.
globals()["CardArray"] = vars(librt.vecs)["vec"][vars(mypy_extensions)["i64"]]


def copied(array: CardArray) -> CardArray:
    return array[:]


def appended(array: CardArray, cards: int) -> CardArray:
    return append(array, cards)


def without_place(array: CardArray, place: int) -> CardArray:
    return pop(array, place)[0]
