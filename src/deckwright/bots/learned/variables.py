"""A game's own variables, read as numbers without knowing what they mean."""

from collections import deque
from typing import Final, final

from ...kit.game import Game
from ...kit.variables import SCALARS, attributes_of, frozen, is_from_kit

# How a variable is read.
AS_NUMBER = 0
AS_CARDS = 1
AS_LABEL = 2

LARGEST = (1 << 60) - 1
# The key under which a collection's size is read.
SIZE = "#"
MOST_ITEMS = 32


@final
class VariableReader:
    """Reads a variable, or the item inside it that the indexes and keys of `part` lead to.

    A label reads as its place among `labels`, from 1, or as 0 if it is not among them.
    """

    def __init__(self, variable: str, part: list[str], kind: int, labels: list[str]) -> None:
        self.name: Final = variable + "".join([f"[{key}]" for key in part])
        self._variable: Final = variable
        self._part: Final = part
        self.kind: Final = kind
        self.labels: Final = labels
        self._places: Final[dict[object, int]] = {}
        self._latest: object = self
        self._latest_place: int = 0

    def of(self, game: Game) -> int:
        value: object = getattr(game, self._variable, None)
        for key in self._part:
            value = _item(value, key)
        if self.kind == AS_LABEL:
            if value is not self._latest:
                self._latest = frozen(value)
                self._latest_place = self._place_of(self._latest)
            return self._latest_place
        if isinstance(value, float):
            return round(value) if abs(value) < float(LARGEST) else 0
        number: int = getattr(value, "real", 0)
        return number

    def _place_of(self, value: object) -> int:
        if value not in self._places:
            label = label_of(value)
            if label not in self.labels:
                return 0
            self._places[value] = self.labels.index(label) + 1
        return self._places[value]


def items_of(value: object) -> dict[str, object] | None:
    """What a list, dictionary, set or object holds, by key. None for any other value."""
    if isinstance(value, (*SCALARS, tuple, frozenset, Game)) or is_from_kit(value):
        return None
    items: dict[str, object] = {}
    if isinstance(value, dict):
        for key, item in value.items():
            items[label_of(frozen(key))] = item
    elif isinstance(value, set):
        for item in value:
            items[label_of(frozen(item))] = 1
    elif isinstance(value, list | deque):
        for index in range(min(len(value), MOST_ITEMS)):
            items[str(index)] = value[index]
    else:
        return attributes_of(value)
    items[SIZE] = len(value)
    return items


def _item(value: object, key: str) -> object:
    if isinstance(value, list) and key.isdecimal():
        return value[int(key)] if int(key) < len(value) else None
    items = items_of(value)
    return None if items is None else items.get(key)


def label_of(value: object) -> str:
    """For a frozen value. The same in every process, and whether or not the game is compiled."""
    if isinstance(value, frozenset):
        return " ".join(sorted([label_of(each) for each in value]))
    if isinstance(value, tuple):
        return " ".join([label_of(each) for each in value])
    # `real` makes the same plain number of a truth value and of a card that prints as a card.
    return str(getattr(value, "name", getattr(value, "real", value)))
