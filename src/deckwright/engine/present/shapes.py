"""The typed view. `tools/write_types.py` turns these classes into the browser client's types.

There, a name such as `ZoneView` loses its ending.
"""

from typing import Any, Literal, NotRequired, TypedDict

from ...kit.look import Order, Role

Takes = Literal["", "CARD", "RANK", "SUIT", "SEAT", "N"]


class ZoneView(TypedDict):
    id: str
    name: str
    owner: int | None
    shape: Literal["set", "stack", "row"]
    seen_by: Literal["everyone", "owner", "side", "others", "nobody"]
    size: int
    cards: list[str]
    public: list[str]
    ruled_out: NotRequired[list[str]]
    holds_one_of: NotRequired[list[list[str]]]
    places: NotRequired[list[str | None]]
    grid: NotRequired[list[list[int | None]]]
    role: Role
    label: str
    # The number to put beside the label: of sets in a zone of sets, and otherwise of cards.
    count: int
    # Whether moves name this row's places by number.
    numbered: bool


class GameEvent(TypedDict):
    play: int
    kind: str
    seat: NotRequired[int]
    move: NotRequired[str | None]
    text: NotRequired[str]
    zone: NotRequired[str]
    place: NotRequired[int | None]
    to: NotRequired[str]
    to_place: NotRequired[int | None]
    card: NotRequired[str | None]
    cards: NotRequired[list[str]]
    any: NotRequired[bool]
    least: NotRequired[int]
    number: NotRequired[int]
    dealer: NotRequired[int]
    scores: NotRequired[list[float | None]]
    counters: NotRequired[dict[str, list[int | None]]]


class LogLine(TypedDict):
    play: int
    seat: int | None
    text: str
    # Only on the line that gives the result of a deal.
    ends_deal: NotRequired[bool]
    # On a line that the game announced of another seat than `seat`, or of none.
    about: NotRequired[int | None]
    # On the lines of a play that a bot made for a person.
    stand_in: NotRequired[bool]


class ResultView(TypedDict):
    scores: list[float]
    winners: list[int]
    winning_sides: list[int]
    outcome: str
    story: str


class DealView(TypedDict):
    number: int
    dealer: int


class Place(TypedDict):
    zone: str
    number: int


class ChoiceView(TypedDict):
    """A legal move, and all that may stand for it on a screen."""

    move: str
    verb: str
    takes: Takes
    # "Ask Ada", and of that the part that tells it from the verb's other moves: "Ada".
    label: str
    named: str
    cards: list[str]
    # For a card from a list: the zones whose copies it means. Empty if it only names the card.
    zones: NotRequired[list[str]]
    seat: int | None
    place: Place | None


class Score(TypedDict):
    """`part` is what the known cards alone would score. With `none`, there is no value."""

    value: float | None
    known: Literal["whole", "part", "none"]


class Team(TypedDict):
    seats: list[int]
    name: str
    won: bool


class TallyView(TypedDict):
    """A counter, by seat. If it is `by_side`, partners share the number. Show the `texts`."""

    label: str
    values: list[int | None]
    texts: list[str]
    by_side: bool


class FactView(TypedDict):
    variable: str
    label: str
    text: str


class PlayedCard(TypedDict):
    seat: int | None
    card: str | None
    zone: str


class PlayedView(TypedDict):
    """The cards in the middle, in the order played. Once `swept` away, they are the last lot."""

    cards: list[PlayedCard]
    swept: bool
    taker: int | None
    # Who took the last lot, also once the next has begun.
    last_taker: int | None


class SheetRow(TypedDict):
    """One deal of a match. `totals` and `gains` are by team."""

    number: int
    dealer: int
    totals: list[float | None]
    gains: list[float | None]
    tallies: list[TallyView]
    played: PlayedView | None
    # The players' cards that lay face up at its end, and what the game announced then.
    shown: list[ZoneView]
    account: list[str]


class FinaleView(TypedDict):
    zone: str
    cards: int
    turned: int


class Odds(TypedDict):
    title: str
    when: str
    wins: bool
    # Rounded as far as it can be trusted: "35%", "<5%".
    text: str
    chance: float


class ForecastView(TypedDict):
    heading: str
    endings: list[Odds]
    assuming: str
    warning: str


class FacePart(TypedDict):
    """One element of a card's drawing: its classes, what it holds, and its CSS variables."""

    name: str
    children: list["FacePart | str"]
    vars: NotRequired[dict[str, str]]
    # The outline of a symbol, or the key of a picture.
    path: NotRequired[str]
    picture: NotRequired[str]


class FaceView(TypedDict):
    """A kind of card from a designer's list. It comes with the game, and not with each view."""

    card: str
    name: str
    # Beside its symbol, "8" is enough for "8 of Snows".
    short: str
    # Its top corners, as "2/3", less what `short` says already.
    numbers: str
    count: int
    # All but the name, in sentences.
    description: str
    # The standard card that it is drawn as. Otherwise it has a `drawing`.
    standard: str
    drawing: FacePart | None
    # Whether the card shows all of its description.
    is_whole: bool
    rank: str
    # The number of its colour, by which a hand is sorted, and how a chip shows that.
    group: int
    tone: str
    ink: str
    symbol: str
    # Why it has to do without its picture.
    fault: str


class TogetherView(TypedDict):
    choosing: list[int]
    chosen: list[int]
    # The viewer's own, while the others choose.
    choice: str | None


class View(TypedDict):
    # What the viewer knows, as in `Game.view`.
    game: str
    rules: dict[str, str | int | bool]
    seat: int | None
    names: list[str]
    sides: list[int]
    deal: DealView | None
    to_move: int | None
    prompt: str
    legal_moves: list[str]
    unfinished: list[str]
    # Only while the seats choose together.
    together: NotRequired[TogetherView]
    zones: list[ZoneView]
    counters: dict[str, list[int | None]]
    variables: dict[str, Any]
    scores: list[float | None] | None
    result: ResultView | None
    events: list[GameEvent]
    event_count: int
    log: list[LogLine]
    # How to show it.
    goal: str
    scoring: str
    notice: str
    sort: Order
    # The order of the ranks in a hand, from the lowest up.
    ranks: list[str]
    choices: list[ChoiceView]
    # For a known card that no choice has: the move to send, whose refusal says why not.
    attempts: dict[str, str]
    # By move, or "pass-turn": what to ask a player before sending it.
    cautions: dict[str, str]
    # The move that lets this step go by, and whether it could then be made again.
    decline: str | None
    more_to_pass: NotRequired[bool]
    # One for each side, in order. A team is a single seat unless there are `partners`.
    teams: list[Team]
    partners: bool
    # By seat.
    standing: list[Score]
    tallies: list[TallyView]
    facts: list[FactView]
    played: PlayedView | None
    # The zones that need no room: they are empty, and no play has used them.
    unused: list[str]
    # None unless the game is a match of several deals.
    sheet: list[SheetRow] | None
    finale: FinaleView | None
    # Empty until the result is out: "You win", "Ada and Cy win".
    verdict: str
    points: NotRequired[list[dict[str, float] | None]]
