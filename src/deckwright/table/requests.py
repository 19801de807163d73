"""The shape of everything that a client may send."""

import operator
from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from ..kit.errors import quoted
from ..kit.journal import MOST_SEATS
from .limits import LONGEST_COMMENT, Refusal

T = TypeVar("T")

Short = Annotated[str, Field(max_length=200)]
SeatNumber = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
MoveNumber = Annotated[int, Field(ge=0, le=1_000_000)]
ChosenRules = Annotated[dict[Short, bool | int | Short], Field(max_length=100)]
# One that a device makes up before it asks for a seat, so that a lost answer loses nothing.
OwnToken = Annotated[str, Field(min_length=32, max_length=200)]
Speed = Literal["slow", "normal", "fast", "instant"]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class SeatWish(Strict):
    kind: Literal["here", "friend", "bot"]
    name: Short = ""
    bot: Short = "search"


class NewTable(Strict):
    game: Short
    seats: Annotated[list[SeatWish], Field(min_length=1, max_length=MOST_SEATS)]
    rules: ChosenRules = {}
    first: SeatNumber | None = 0


class RulesChoice(Strict):
    rules: ChosenRules


class Rematch(Strict):
    same_deal: bool = False
    rules: ChosenRules | None = None


class Joining(Strict):
    name: Short
    token: OwnToken | None = None


class Feedback(Strict):
    rating: Annotated[int, Field(ge=1, le=5)] | None = None
    comment: Annotated[str, Field(max_length=LONGEST_COMMENT)] = ""
    answers: Annotated[
        dict[Short, Annotated[str, Field(max_length=LONGEST_COMMENT)]], Field(max_length=100)
    ] = {}
    seat: SeatNumber | None = None


class Tickets(Strict):
    tokens: Annotated[dict[Short, Short], Field(max_length=100)]


class Hello(Strict):
    type: Literal["hello"]
    token: Short | None = None
    speed: Speed = "normal"


class Move(Strict):
    type: Literal["move"]
    number: MoveNumber
    steps: Annotated[list[Short], Field(min_length=1, max_length=64)]


class PassTurn(Strict):
    type: Literal["pass-turn"]
    number: MoveNumber


class Hint(Strict):
    type: Literal["hint"]
    number: MoveNumber
    steps: Annotated[list[Short], Field(max_length=64)] = []


class LookFrom(Strict):
    type: Literal["look"]
    seat: SeatNumber | None
    since: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0


class Ready(Strict):
    type: Literal["ready"]
    deal: MoveNumber


class TurnCard(Strict):
    type: Literal["turn-card"]
    turned: MoveNumber


class StandIn(Strict):
    type: Literal["stand-in"]
    seat: SeatNumber
    on: bool


class SetSpeed(Strict):
    type: Literal["speed"]
    speed: Speed


class Ping(Strict):
    type: Literal["ping"]


Message = Move | PassTurn | Hint | LookFrom | Ready | TurnCard | StandIn | SetSpeed | Ping


def messages_with(more: Iterable[type[Strict]]) -> TypeAdapter[Any]:
    shapes: Any = reduce(operator.or_, more, Message)
    return TypeAdapter(Annotated[shapes, Field(discriminator="type")])


_adapter_for: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def parse(shape: type[T] | TypeAdapter[T], data: str | bytes) -> T:
    adapter: TypeAdapter[T] = shape if isinstance(shape, TypeAdapter) else _adapter_for(shape)
    try:
        return adapter.validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"])
        where = f" at {quoted(place)}" if place else ""
        raise Refusal("malformed", f"unreadable message{where}: {first['msg'][:200]}") from None
