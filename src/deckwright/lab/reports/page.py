"""A report as one web page, which needs no other file and runs no script."""

import base64
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...engine.records import record_format
from .card_bars import head_of, lines_of
from .parts import Bars, Chart, Contents, Scatter
from .words import amount

TONES = {"warning": "Needs a look", "change": "Finding", "good": "Looks fine", "note": "Note"}


def page_of(report: Contents) -> str:
    # Matplotlib takes half a second to load, and most runs draw nothing.
    from .charts import svg_of

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(
        report=report,
        tones=TONES,
        picture=lambda chart: _embedded("image/svg+xml", svg_of(chart)),
        spoken=_spoken,
        card_head=head_of(report.card_charts),
        card_lines=lines_of,
        download=lambda record: _embedded("application/json", record_format.as_text(record)),
    )


def _embedded(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"


def _spoken(chart: Chart) -> str:
    """A chart for somebody who cannot see it."""
    if isinstance(chart, Scatter):
        return "; ".join(
            f"{name}, with {chart.across} {x:g}: {amount(found, chart.rate)}"
            for name, (x, found) in chart.points.items()
        )
    if not isinstance(chart, Bars):
        return "; ".join(
            f"{name}: from {min(values):g} to {max(values):g}"
            for name, values in chart.series.items()
        )
    return "; ".join(
        f"{name} {label}: {amount(found, chart.rate)}".strip()
        for name, bars in chart.series.items()
        for label, found in bars.items()
    )
