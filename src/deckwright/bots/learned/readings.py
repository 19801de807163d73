"""A game's own variables, read as numbers without knowing what they mean."""

from typing import Final, final

from ...kit.game import Game

# How a variable is read.
AS_NUMBER = 0
AS_CARDS = 1
AS_LABEL = 2

LARGEST = (1 << 60) - 1


@final
class Reading:
    """A label reads as its place among `labels`, from 1, or as 0 if it is not among them."""

    def __init__(self, name: str, kind: int, labels: list[str]) -> None:
        self.name: Final = name
        self.kind: Final = kind
        self.labels: Final = labels
        self._places: Final[dict[object, int]] = {}
        self._latest: object = self
        self._latest_place: int = 0

    def of(self, game: Game) -> int:
        value: object = getattr(game, self.name, None)
        if self.kind == AS_LABEL:
            if value is not self._latest:
                self._latest, self._latest_place = value, self._place_of(value)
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


def label_of(value: object) -> str:
    """The same in every process, and whether or not the game is compiled."""
    if isinstance(value, frozenset):
        return " ".join(sorted([label_of(each) for each in value]))
    if isinstance(value, tuple):
        return " ".join([label_of(each) for each in value])
    # `real` makes the same plain number of a truth value and of a card that prints as a card.
    return str(getattr(value, "name", getattr(value, "real", value)))
