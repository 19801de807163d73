"""How long a bot's simulated games may go on, since some lines of play never end."""

from typing import final

LONGEST_PLAYOUT = 2_000
SHORTEST_PLAYOUT = 30
ENOUGH_ENDLESS_PLAYOUTS = 16


@final
class PlayoutLimit:
    """Within one choice, each playout that is cut off halves the `steps` that the next may take.

    They never fall below twice the length of a playout that did end.
    """

    def __init__(self) -> None:
        self.steps: int = LONGEST_PLAYOUT
        self._least: int = SHORTEST_PLAYOUT
        self._playouts: int = 0
        self._first_result: float = 0.0
        self._all_endless_and_alike: bool = True

    def reset(self) -> None:
        self.steps, self._least = LONGEST_PLAYOUT, SHORTEST_PLAYOUT
        self._playouts, self._all_endless_and_alike = 0, True

    def note(self, steps: int, result: float) -> None:
        """A playout took so many steps, and was worth `result` where it stopped."""
        if self._playouts == 0:
            self._first_result = result
        self._playouts += 1
        if steps < self.steps or result != self._first_result:
            self._all_endless_and_alike = False
        if steps < self.steps:
            self._least = max(self._least, min(2 * steps, LONGEST_PLAYOUT))
        else:
            self.steps //= 2
        self.steps = max(self.steps, self._least)

    def is_futile(self) -> bool:
        """Whether more playouts would tell the moves apart no better than these have."""
        return self._all_endless_and_alike and self._playouts >= ENOUGH_ENDLESS_PLAYOUTS
