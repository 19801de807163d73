"""What a report holds, whichever study made it and wherever it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..statistics import Estimate

if TYPE_CHECKING:
    from ...engine.present.faces.face import CardFace

Tone = Literal["warning", "change", "good", "note"]


@dataclass(frozen=True)
class Finding:
    """`kind` and `about` are for programs: a fixed name, and a metric, move or bot."""

    kind: str
    about: str
    tone: Tone
    headline: str
    detail: str = ""
    points: Sequence[str] = ()

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"points": list(self.points)}


@dataclass(frozen=True)
class Cell:
    """`aside` is small print. A cell with a `metric` heads that metric's row."""

    text: str
    aside: str = ""
    strong: bool = False
    metric: str = ""


@dataclass(frozen=True)
class ReportTable:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    in_terminal: bool = True


@dataclass(frozen=True)
class Bars:
    """A bar for each label in each series, with its interval, beside a `mark` or a `goal`."""

    title: str
    caption: str
    series: Mapping[str, Mapping[str, Estimate]]
    rate: bool = False
    mark: tuple[str, float] | None = None
    goal: tuple[float, float] | None = None
    # Each label gets the colour that it has as a series in other charts.
    tinted: bool = False


@dataclass(frozen=True)
class Histogram:
    title: str
    caption: str
    unit: str
    series: Mapping[str, Sequence[float]]


@dataclass(frozen=True)
class CardBars:
    """A bar for each card, by its name, beside its face or else its short text.

    A face may be a standard card's text. The `marked` cards are in a finding.
    """

    title: str
    caption: str
    bars: Mapping[str, Estimate]
    rate: bool
    faces: Mapping[str, "CardFace | str"]
    texts: Mapping[str, str]
    marked: Sequence[str] = ()


@dataclass(frozen=True)
class Scatter:
    """Named points with their intervals, around a `line` of this level and slope."""

    title: str
    caption: str
    across: str
    up: str
    points: Mapping[str, tuple[float, Estimate]]
    rate: bool
    line: tuple[float, float]
    marked: Sequence[str] = ()


Chart = Bars | Histogram | Scatter


@dataclass(frozen=True)
class Example:
    title: str
    description: str
    file: str
    record: dict[str, Any]


@dataclass(repr=False)
class Contents:
    """`data` is what `--json` prints, and `folder` is where the report was saved.

    `remarks` are shown after the findings, and are not among them.
    """

    title: str
    basis: str
    findings: list[Finding]
    data: dict[str, Any]
    charts: list[Chart] = field(default_factory=list)
    tables: list[ReportTable] = field(default_factory=list)
    method: list[str] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    command: str = ""
    folder: Path | None = None
    remarks: list[Finding] = field(default_factory=list)
    # What was not looked at, which is said last of all.
    omitted: Finding | None = None

    @property
    def told(self) -> list[Finding]:
        return [*self.findings, *self.remarks, *filter(None, [self.omitted])]

    card_charts: list[CardBars] = field(default_factory=list)
