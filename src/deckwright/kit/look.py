"""How a game looks. None of it affects play, so no record depends on it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .card_rows import column_key
from .options import Rules, Value

Role = Literal["hand", "played", "kept", "sets", "spread", "pile", "aside"]
Order = Literal["rank", "suit"]


@dataclass(frozen=True)
class Sight:
    """What a look's functions are given. `game` holds only the cards that the viewer can place.

    `seat` is None for a spectator. Read the game, and change nothing in it.
    """

    game: Any
    rules: Rules
    seat: int | None
    # Only for a `reason`: the name of the plan that the crew is following.
    plan: str = ""


Words = str | Callable[[Sight], str]


@dataclass(frozen=True)
class Finale:
    """An ending that is shown card by card: those that the game's last play puts in `zone`.

    `spoilers` names the variables and counters that would give the result away meanwhile.
    """

    zone: str
    spoilers: Sequence[str] = ()


@dataclass(frozen=True)
class Ending:
    """One way for the game to end: `when` it comes, in a few words, and how likely that is."""

    title: str
    when: str
    chance: float
    wins: bool


@dataclass(frozen=True)
class Forecast:
    """The odds of each ending, what they take for granted, and any danger that is close."""

    heading: str
    endings: Sequence[Ending]
    assuming: str
    warning: str = ""


@dataclass(frozen=True)
class Plan:
    """A way for a crew to win. Bots follow the `Strategy` that `strategy` returns.

    Those that search finish their simulations with it, and never choose the verb that it `avoids`.
    """

    name: str
    title: str
    help: Words
    strategy: Callable[[], Any]
    avoids: Words = ""


@dataclass(frozen=True)
class Cue:
    """One of the learner's steps in a lesson, and what they are told before it.

    With a `plan`, the crew follows that one from the start of this play.
    """

    move: str
    say: str
    plan: str = ""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A guided first game for seat 0. `script` has every move: the others' are plain text."""

    deck: str
    script: Sequence[Cue | str]
    closing: str
    rules: Mapping[str, Value] = field(default_factory=dict)
    # What is said before each card of a finale. The last serves for the rest.
    finale: Sequence[str] = ()


Columns = str | Sequence[str] | None


@dataclass(frozen=True, kw_only=True)
class Face:
    """Which columns of a list go where on its cards. None has it guessed, and "" is nothing."""

    # Up to four: top left, top right, bottom left, bottom right.
    corners: Columns = None
    colour: str | None = None
    # The line beneath the picture.
    kind: Columns = None
    text: Columns = None
    flavour: Columns = None
    # Each is written after the text, with its header.
    details: Columns = None
    picture: str | None = None
    # Printed cards with the same cell here get the same back.
    back: str | None = None
    # By a cell of the colour column, or else by a card's name: a colour's name or hex code.
    colours: Mapping[str, str] = field(default_factory=dict)
    # By column: what to call it on the card.
    labels: Mapping[str, str] = field(default_factory=dict)


def column_names(columns: Columns) -> list[str]:
    """As a list's own headers are tidied."""
    if not columns:
        return []
    return [column_key(name) for name in ([columns] if isinstance(columns, str) else columns)]


@dataclass(frozen=True, kw_only=True)
class Look:
    """What the table and the terminal cannot tell from the rules. All of it may be left out."""

    # How to win, in a sentence; and how a score is made up, for the end.
    goal: Words = ""
    scoring: Words = ""
    # What a player should know just now.
    notice: Words = ""
    # Given a legal move, or "pass-turn": what to ask before it is made, or "".
    caution: Callable[[Sight, str], str] | None = None
    # Given the moves of a play that a hint or a review advises: why it is good, or "".
    reason: Callable[[Sight, Sequence[str]], str] | None = None
    # Given worlds that agree with all that the viewer knows.
    forecast: Callable[[Sight, Iterable[Any]], Forecast] | None = None
    # The plans that a crew may call, and the name of the one to follow until it does.
    plans: Sequence[Plan] = ()
    advice: Words = ""
    lesson: Lesson | None = None
    # The rules in Markdown, as they are at this table, for a printed sheet.
    leaflet: Words = ""
    # By preset: why to try it. It is then offered beside the standard rules.
    recommends: Mapping[str, str] = field(default_factory=dict)
    # By the name of a zone; a label may also be for a counter.
    roles: Mapping[str, Role] = field(default_factory=dict)
    labels: Mapping[str, Words] = field(default_factory=dict)
    # By counter: how one seat's number reads. Nothing is shown for an empty text.
    counters: Mapping[str, Callable[[Sight, int], str]] = field(default_factory=dict)
    # By verb or whole move: its button's words, with {} where the card, rank or other choice goes.
    buttons: Mapping[str, Words] = field(default_factory=dict)
    # By verb: the row whose places its number stands for.
    places: Mapping[str, str] = field(default_factory=dict)
    # By zone: the verb that a player means by a card there that cannot be chosen.
    taps: Mapping[str, Words] = field(default_factory=dict)
    # The verb that lets a step go by.
    decline: str = "pass"
    # Whether declining now leaves the player another step of the same turn to decline.
    more_to_pass: Callable[[Sight], bool] | None = None
    sort: Order | None = None
    # The order of the ranks in a hand, from the highest down, such as "2 A K Q J 10 9 8 7 6 5 4 3".
    ranks: str = ""
    # For the terminal's help: a whole play on one line, and what it does.
    example: str = ""
    finale: Finale | None = None
    # The cards of each player's kept piles that a deal's result shows.
    scoring_cards: int = 0
    # For a game with a list of cards.
    face: Face = field(default_factory=Face)
    # For the front page and the form: a few cards, such as "QS", and a question.
    poster: Sequence[str] = ()
    who_starts: str = "Who takes the first seat?"
    # Further keys for the view, which the game's own skin reads.
    extras: Callable[[Sight], Mapping[str, object]] | None = None
