"""What a game says about itself, at the top level of its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .errors import RulesError, quoted

LONGEST_QUESTION = 120
LONGEST_ANSWER = 40
MOST_ANSWERS = 7
ANSWER_COUNTS = (0, *range(2, MOST_ANSWERS + 1))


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


@dataclass(frozen=True)
class Question:
    """Put to people when they rate a game. They pick one of `answers`, or with none write one."""

    text: str
    answers: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not _is_line(self.text, LONGEST_QUESTION):
            raise RulesError(f"a question is a line of 1 to {LONGEST_QUESTION} characters")
        answers = self.answers
        if not isinstance(answers, list | tuple) or len(answers) not in ANSWER_COUNTS:
            raise RulesError(f"a question has a list of 2 to {MOST_ANSWERS} answers, or none")
        if not all(_is_line(answer, LONGEST_ANSWER) for answer in answers):
            raise RulesError(f"an answer is a line of 1 to {LONGEST_ANSWER} characters")
        if len({answer.strip() for answer in answers}) < len(answers):
            raise RulesError("a question's answers must differ")


def _is_line(text: object, longest: int) -> bool:
    return isinstance(text, str) and len(text.strip().splitlines()) == 1 and len(text) <= longest
