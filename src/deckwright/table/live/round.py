"""A round in which several seats choose at once. The game stays at its start until all have."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import takewhile

from pydantic import TypeAdapter, ValidationError

from ...engine.play.lines import play_line
from ...engine.play.position import Position
from ...engine.play.together import asking, still_choosing
from ...engine.present.choices import buttons_of
from ...engine.present.events import Json
from ...kit.errors import DeckwrightError, IllegalMove, RulesError
from ..storage.store import damaged

# The note that has the choices which are waiting. It is as secret as the deal.
CHOICES = "choices"


@dataclass(frozen=True)
class Choice:
    """A whole play, and why a stand-in made it, if one did."""

    steps: list[str]
    stand_in: str | None = None


_NOTED: TypeAdapter[dict[int, Choice]] = TypeAdapter(dict[int, Choice])


class Round:
    def __init__(self, position: Position, seats: list[int]) -> None:
        self._position = position
        self.number = position.settled
        # In the order of the record.
        self.seats = seats
        self.choices: dict[int, Choice] = {}
        self._asked: dict[int, Position] = {}

    @property
    def choosing(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.choices]

    @property
    def steps_in_turn(self) -> int:
        """Those that the seats before the first who is still choosing have made."""
        earlier = takewhile(self.choices.__contains__, self.seats)
        return sum(len(self.choices[seat].steps) for seat in earlier)

    def asking(self, seat: int) -> Position:
        """The game with this seat to move, as if nobody else had chosen."""
        if seat not in self._asked:
            self._asked[seat] = asking(self._position, seat)
        return self._asked[seat]

    def forget(self, seat: int) -> None:
        """After steps were tried on its copy of the game."""
        self._asked.pop(seat, None)

    def buttons(self, seat: int, names: Sequence[str]) -> list[str]:
        """The words for each step of a seat's choice."""
        before = self.asking(seat)
        after = before.copy()
        make_choice(after, seat, self.choices[seat], names)
        return buttons_of(before, after.moves[before.settled :])

    def restore(self, note: object, names: Sequence[str]) -> None:
        """A seat whose choice no longer fits the rules is asked again."""
        try:
            noted = _NOTED.validate_python(note)
        except ValidationError:
            raise damaged() from None
        for seat in noted.keys() & self.seats:
            with suppress(DeckwrightError):
                make_choice(self.asking(seat).copy(), seat, noted[seat], names)
                self.choices[seat] = noted[seat]
        if not self.choosing:
            # Only an edit that leaves a seat out can do this, and the last choice ends a round.
            del self.choices[self.seats[-1]]


def round_at(position: Position) -> Round | None:
    """None at an ordinary turn, and where one seat alone is left to choose."""
    try:
        seats = still_choosing(position)
    except RulesError:
        # The fault comes to light when that seat is asked in its turn.
        return None
    return Round(position, seats) if len(seats) > 1 else None


def as_note(choices: dict[int, Choice]) -> Json:
    return {str(seat): asdict(choice) for seat, choice in choices.items()}


def make_choice(position: Position, seat: int, choice: Choice, names: Sequence[str]) -> None:
    start = position.settled
    # The reason for a refusal could name this seat's cards to the one that chose last.
    with suppress(IllegalMove):
        for step in choice.steps:
            if position.to_move == seat and position.settled == start:
                play_line(position, step, names)
    if position.settled != start + len(choice.steps):
        raise RulesError(
            f"the choice of seat {seat + 1} is no longer legal once others have chosen"
        )
