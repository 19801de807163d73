"""The record as a file: versioned JSON, checked before any of it is used."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...kit.driver import MOST_STEPS
from ...kit.errors import RecordError
from ..present.events import Json
from .files import replace_text

FORMAT = "deckwright-record"
VERSION = 2
# Room for a game that shuffles a few times in each of the most moves that it may have.
LARGEST_RECORD = 16_000_000
_TOO_LARGE = "it is too large for a record: the limit is 16 MB"
# The bot that plays for a person at a table.
STAND_IN = "search"


def checksum(record: Mapping[str, Any], defaults: Mapping[str, object]) -> str:
    """Catches a damaged or edited record, but is no signature.

    Options at their defaults are left out, so that one added later changes no checksum.
    """
    facts = [record[field] for field in ("deck", "shuffles", "shuffle_seed", "moves")]
    facts += sorted(item for item in record["rules"].items() if item not in defaults.items())
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def read_file(path: Path) -> Json:
    try:
        with path.open("rb") as file:
            return parse(file.read(LARGEST_RECORD + 1))
    except OSError as error:
        raise RecordError(f"it cannot be read: {error.strerror}") from None


def parse(data: bytes) -> Json:
    if len(data) > LARGEST_RECORD:
        raise RecordError(_TOO_LARGE)
    if not data.strip():
        raise RecordError("it is empty")
    try:
        return checked(json.loads(data))
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise RecordError("it is not a Deckwright record") from None
        raise RecordError(
            f"it is cut short or damaged: its JSON breaks at line {error.lineno}"
        ) from None
    except RecordError:
        raise
    except UnicodeDecodeError:
        if FORMAT.encode() not in data:
            raise RecordError("it is not a Deckwright record") from None
        raise RecordError(
            "it is not UTF-8 text; if it was edited, save it again as UTF-8"
        ) from None
    except (ValueError, RecursionError):
        raise RecordError("it is not a Deckwright record") from None


def checked(record: object) -> Json:
    """A record of any format, in the current one."""
    # Its library is loaded late, since most programs never open a record.
    from .record_fields import checked_fields

    if not isinstance(record, Mapping) or record.get("format") != FORMAT:
        raise RecordError("it is not a Deckwright record")
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise RecordError("it is damaged: it has no format version")
    if version > VERSION:
        raise RecordError(
            f"it is from a newer Deckwright "
            f"(format {version}, and this one reads up to {VERSION}); upgrade to open it"
        )
    fields = checked_fields(dict(record))
    if len(fields["moves"]) > MOST_STEPS:
        raise RecordError(f"it is too long for a record: the limit is {MOST_STEPS:,} moves")
    return _from_format_1(fields) if version == 1 else fields


def _from_format_1(record: Json) -> Json:
    """Format 1 called a person a bot once one had stood in. Only a rating tells the two apart."""
    feedback = record.get("feedback")
    entries = feedback if isinstance(feedback, list) else []
    raters = [entry.get("seat") for entry in entries if isinstance(entry, dict)]
    for number, seat in enumerate(record["seats"]):
        if seat.get("bot") == STAND_IN and number in raters:
            seat |= {"bot": None, "seed": None, "stand_in": {"bot": STAND_IN, "plays": []}}
    return record | {"version": 2, "game": record["game"] | {"identity": None}}


def played_throughout(seat: Json) -> bool:
    """Whether the person or bot that a record names for a seat made all of its plays."""
    return "stand_in" not in seat and not seat.get("earlier")


def as_text(record: Json) -> str:
    """JSON with a line for each field."""
    fields = [f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in record.items()]
    return "{\n" + ",\n".join(fields) + "\n}\n"


def write_file(record: Json, path: Path) -> None:
    text = as_text(record)
    if len(text) > LARGEST_RECORD:
        raise RecordError(f"the game cannot be saved to {path}: {_TOO_LARGE}")
    try:
        # A record shows every hand, so it is its owner's alone.
        replace_text(path, text, mode=0o600)
    except OSError as error:
        raise RecordError(f"the game cannot be saved to {path}: {error.strerror}") from None
