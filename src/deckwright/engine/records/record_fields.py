"""The fields of a record and their types. docs/records.md says what each means."""

import re
from typing import Any, NotRequired, TypedDict

import msgspec

from ...kit.errors import RecordError


class RecordedGame(TypedDict):
    name: str
    version: int
    source: NotRequired[str | None]
    identity: NotRequired[str | None]
    studio_version: NotRequired[int]


class RecordedStandIn(TypedDict):
    bot: str
    plays: list[int]


class RecordedPlayer(TypedDict):
    name: str
    bot: str | None
    last_play: int


class RecordedSeat(TypedDict):
    name: str
    bot: NotRequired[str | None]
    seed: NotRequired[int | None]
    stand_in: NotRequired[RecordedStandIn]
    earlier: NotRequired[list[RecordedPlayer]]


class RecordedEnding(TypedDict):
    winners: list[int]
    sides: list[int]


class RecordedWatch(TypedDict):
    step: int
    caption: str


class RecordFields(TypedDict):
    game: RecordedGame
    rules: dict[str, Any]
    seats: list[RecordedSeat]
    deck: list[str]
    shuffles: list[list[str]]
    shuffle_seed: str
    moves: list[str]
    trace: str
    checksum: str
    ending: NotRequired[RecordedEnding]
    known_deal: NotRequired[bool]
    origin: NotRequired[str]
    stopped: NotRequired[bool]
    watch: NotRequired[RecordedWatch]


def checked_fields(record: dict[str, Any]) -> dict[str, Any]:
    """Fields that are not listed here, such as a table's `feedback`, are kept as they are."""
    try:
        return record | dict(msgspec.convert(record, RecordFields))
    except msgspec.ValidationError as error:
        fault, _, place = str(error).replace("`", "").partition(" - at $.")
        where = f"in its {place}, " if place else ""
        fault = re.sub(r"Object missing required field (\w+)", r"the field \1 is missing", fault)
        raise RecordError(f"it is damaged: {where}{fault[0].lower()}{fault[1:]}") from None
    except UnicodeError:
        raise RecordError("it is damaged: the name of a field is not text") from None
