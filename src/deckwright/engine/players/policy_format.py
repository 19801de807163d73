"""The policy format: a NumPy archive of plain arrays, with a header in JSON."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

import numpy as np
from numpy.lib.format import read_array
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from ...bots.learned.network import HIDDEN, ROWS_AT, WIDTH
from ...bots.learned.position_features import USUAL_CHOICES
from ...bots.learned.rows import BY_SUIT, UNRELATED
from ...kit.errors import SetupError
from ...kit.moves import MOST_CHOICES
from .policy_files import LARGEST_FILE, PolicyFile

FORMAT = "deckwright-policy"
VERSION = 2
# No training comes near these, and the sums of squares that are made of them cannot overflow.
LARGEST_FIGURE, LARGEST_COUNT = 1e50, 10**15

Arrays = Mapping[str, NDArray[Any]]
Count = Annotated[int, Field(ge=0, le=LARGEST_COUNT)]
Figure = Annotated[float, Field(ge=-LARGEST_FIGURE, le=LARGEST_FIGURE)]
Size = Annotated[float, Field(ge=1 / LARGEST_FIGURE, le=LARGEST_FIGURE)]
Share = Annotated[float, Field(ge=0, le=1)]
# A name, a kind and a number of rows.
Block = tuple[str, Annotated[int, Field(ge=UNRELATED, le=BY_SUIT)], Count]
Goal = Literal["highest", "lowest", "together"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class StoredVariable(_Part):
    """`part` leads to one item inside a list or dictionary, as `VariableReader` takes it."""

    name: str
    part: tuple[Annotated[str, Field(max_length=4_000)], ...] = ()
    kind: Annotated[int, Field(ge=0, le=2)]
    labels: tuple[str, ...] = ()


class CurvePoint(_Part):
    """On the learning curve: a result against random players, with its 95% margin."""

    seconds: Figure
    games: Count
    result: Figure
    margin: Figure


class SampleGame(_Part):
    """A game of random moves: a hash of how it ended, and what it was worth to each seat."""

    ending: str
    results: tuple[Figure, ...]


class Header(_Part):
    game: str
    # Version 1 has neither of these two.
    goal: Goal | None = None
    samples: tuple[SampleGame, ...] = ()
    rules: dict[str, bool | int | str]
    seats: int
    zones: tuple[str, ...]
    verbs: tuple[tuple[str, int], ...]
    # A list's own, in its order, by which rows are matched. The standard deck gives none.
    cards: tuple[str, ...] = ()
    ranks: tuple[str, ...] = ()
    suits: tuple[str, ...] = ()
    # How many of a move's numbers a model tells apart.
    numbers: Annotated[int, Field(ge=1, le=MOST_CHOICES)] = USUAL_CHOICES
    variables: tuple[StoredVariable, ...]
    kind: Literal["model", "table"]
    unit: Size
    # How many real choices a seat has in a deal of random play.
    choices: Size = 10.0
    guidance: Share = 0.0
    # The share of situations that a table had not met under its own rules.
    missed: Share = 0.0
    position_blocks: tuple[Block, ...] = ()
    move_blocks: tuple[Block, ...] = ()
    rounds: Count = 0
    curve: tuple[CurvePoint, ...] = ()


@dataclass(frozen=True, eq=False)
class StoredPolicy:
    """A model has `weights`. A table has `keys`, `shares` and `regrets`."""

    header: Header
    arrays: Arrays

    def as_bytes(self) -> bytes:
        header = {"format": FORMAT, "version": VERSION} | self.header.model_dump()
        written = io.BytesIO()
        with zipfile.ZipFile(written, "w") as archive:
            # With no date in it, the same policy is the same bytes.
            archive.writestr(
                zipfile.ZipInfo("header.json"), json.dumps(header), zipfile.ZIP_DEFLATED
            )
            for name, array in self.arrays.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                    np.save(member, array, allow_pickle=False)
        return written.getvalue()


def rows_in(blocks: tuple[Block, ...]) -> int:
    return sum(size for _, _, size in blocks)


@lru_cache(8)
def opened(file: PolicyFile) -> StoredPolicy:
    refusal = f"{file.path} is not a policy from `deckwright train`, or it is damaged"
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise SetupError(f"{file.path} unpacks to more than the limit of 200 MB")
            said = json.loads(archive.read("header.json"))
            if said["format"] != FORMAT or type(said["version"]) is not int or said["version"] < 1:
                raise SetupError(refusal)
            if said["version"] > VERSION:
                raise SetupError(
                    f"{file.path} was written by a newer Deckwright; upgrade to use it"
                )
            header = Header.model_validate(said)
            names = ["weights"] if header.kind == "model" else ["keys", "shares", "regrets"]
            arrays = {
                name: read_array(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
                for name in names
            }
    except SetupError:
        raise
    except Exception:
        # The readers of archives, of each kind of compression and of arrays all have their own.
        raise SetupError(refusal) from None
    if not _is_sound(header, arrays):
        raise SetupError(refusal)
    return StoredPolicy(header, arrays)


def _is_sound(header: Header, arrays: Arrays) -> bool:
    if header.kind == "model":
        size = ROWS_AT + HIDDEN * rows_in(header.position_blocks)
        size += WIDTH * rows_in(header.move_blocks)
        return bool(arrays["weights"].shape == (size,) and arrays["weights"].dtype == "<i2")
    keys, shares, regrets = arrays.values()
    return bool(
        keys.shape == shares.shape == regrets.shape == (keys.size,)
        and (keys.dtype.str, shares.dtype.str, regrets.dtype.str) == ("<i8", "<f8", "<f8")
        and (abs(regrets) <= LARGEST_FIGURE).all()
        and ((shares >= 0) & (shares <= LARGEST_FIGURE)).all()
    )
