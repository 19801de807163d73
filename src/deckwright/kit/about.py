"""What a game says about itself, at the top level of its file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .errors import RulesError, quoted


def checked_aim(plays_for: str | None) -> str | None:
    if plays_for not in (None, "win", "score"):
        raise RulesError(f'plays_for is "win" or "score", not {quoted(plays_for)}')
    return plays_for


@dataclass(frozen=True)
class About:
    """A game's title page.

    `version` rises whenever a change of rules would alter a recorded game. `outcomes` names each
    way to end, with a sentence for it. A `narrated` game tells its own log with `announce`;
    any other gets a line for every move and every card that changes place. `aces_high`
    only sorts the cards that people see. Bots play for the "win" or for the "score": left
    out, for the win where there are rivals or `Game.wins` is overridden.
    """

    title: str
    summary: str = ""
    credit: str = ""
    version: int = 1
    outcomes: Mapping[str, str] = field(default_factory=dict)
    cooperative: bool = False
    lowest_wins: bool = False
    narrated: bool = False
    aces_high: bool = False
    plays_for: str | None = None

    def __post_init__(self) -> None:
        checked_aim(self.plays_for)


@dataclass(frozen=True)
class Metric:
    """A number that `Game.measure` reports for a playtest. A `rate` runs from 0 to 1."""

    name: str
    help: str
    rate: bool = False


@dataclass(frozen=True)
class Preset:
    """House rules: values for some options, under a name. They never change the defaults."""

    name: str
    title: str
    help: str
    rules: Mapping[str, str | int | bool]


@dataclass(frozen=True)
class Display:
    """One of the game's variables, shown to everyone. `kind` is CARD, RANK, SEAT or the like."""

    variable: str
    label: str
    kind: int
