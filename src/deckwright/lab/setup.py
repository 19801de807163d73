"""What the lab asks a game about itself: who plays with whom, for what, and for how long."""

from dataclasses import dataclass

from ..gamefiles.rulebook import Rulebook
from ..kit.game import Game
from ..kit.options import Rules


@dataclass(frozen=True)
class Side:
    """Partners, or one player. `key` ends its metrics' names, and `name` counts from 1."""

    key: str
    name: str
    seats: tuple[int, ...]

    def column(self, what: str) -> str:
        """Partners have one score and one share of the win, so any of their seats will do."""
        return f"{what}.seat{self.seats[0]}"

    @property
    def in_full(self) -> str:
        if self.key.startswith("seat"):
            return self.name
        *others, last = (str(seat + 1) for seat in self.seats)
        seats = f"seats {', '.join(others)} and {last}" if others else f"seat {last}"
        return f"{self.name} ({seats})"


@dataclass(frozen=True)
class GameSetup:
    """A `team` has nobody to beat, and `always_wins` if the rules give it no way to lose.

    `sides` are the `seats` unless the game names `partners`. A `match` is a game of several deals.
    """

    seats: tuple[Side, ...]
    sides: tuple[Side, ...]
    partners: bool
    team: bool
    always_wins: bool
    for_score: bool
    lowest_wins: bool
    match: bool

    @property
    def contenders(self) -> list[tuple[int, ...]]:
        """The seats of each that has a result of its own: the sides, or the whole team."""
        if self.team:
            return [tuple(range(len(self.seats)))]
        return [side.seats for side in self.sides]

    @property
    def payoff(self) -> str:
        """The metric that it is played for."""
        return "score" if self.for_score else "win"

    @property
    def who(self) -> str:
        if self.team:
            return "the player" if len(self.seats) == 1 else "the team"
        return f"a {self.rival}"

    @property
    def place(self) -> str:
        return "side" if self.partners else "seat"

    @property
    def rival(self) -> str:
        return "side" if self.partners else "player"

    @property
    def even(self) -> bool:
        return len({len(side.seats) for side in self.sides}) == 1

    def deals(self, number: int) -> str:
        """So many pieces of evidence. In a match, one is all the deals that a game gets."""
        plural = "" if number == 1 else "s"
        return f"{number:,} set{plural} of deals" if self.match else f"{number:,} deal{plural}"


def setup_of(rulebook: Rulebook, rules: Rules) -> GameSetup:
    game = rulebook.blank(rules)
    kit, numbers = game.kit, range(game.seats)
    seats = tuple(Side(f"seat{seat}", f"seat {seat + 1}", (seat,)) for seat in numbers)
    sides = tuple(
        Side(f"side{side}", f"side {side + 1}", members)
        for side in range(kit.sides)
        if (members := tuple(seat for seat in numbers if game.side_of(seat) == side))
    )
    team = len(sides) == 1
    # Also where each side happens to have one seat, so that its tables of any size compare.
    partners = not team and rulebook.game_class.side_of is not rulebook.own(Game).side_of
    return GameSetup(
        seats=seats,
        sides=sides if partners else seats,
        partners=partners,
        team=team,
        always_wins=team and rulebook.game_class.wins is rulebook.own(Game).wins,
        for_score=kit.plays_for_score,
        lowest_wins=kit.lowest_wins,
        match=kit.deals is not None,
    )
