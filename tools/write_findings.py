"""Write the findings pages and their charts, from tools/findings/GAME.md and the runs' figures.

A page states what its words rest on with `claim`, so new figures cannot leave old conclusions
standing.
"""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deckwright.lab.reports.charts import svg_of
from deckwright.lab.reports.parts import Bars
from deckwright.lab.reports.words import amount, at_most, change_cell, span
from deckwright.lab.statistics import Estimate

TEMPLATES = Path(__file__).resolve().parent / "findings"
PAGES = TEMPLATES.parent.parent / "docs" / "findings"
RATES = re.compile(r"win|outcome|uptake|edge|comeback|one-round|last-card|free-|core-taker")


@dataclass(frozen=True)
class Figure:
    """Prints as its mean. `change` is its difference from its run's first variant."""

    estimate: Estimate
    rate: bool
    change: "Figure | None" = None
    found: bool = False

    def __getattr__(self, name):
        return getattr(self.estimate, name)

    def __str__(self):
        # Whole percentages, and one decimal unless the number is small.
        return amount(self.estimate, self.rate, 0.01 if self.rate or abs(self.mean) < 1 else 0.1)

    @property
    def range(self):
        return span(self.estimate, self.rate)

    @property
    def full(self):
        return f"{self} ({self.range})"

    @property
    def points(self):
        """As a difference, with its range."""
        cell = change_cell(self.estimate, self.rate, self.found)
        return f"{cell.text} ({cell.aside})"

    @property
    def whole(self):
        """In 100, with its sign."""
        hundredths = round(100 * self.mean)
        return f"{hundredths:+d}".replace("-", "−") if hundredths else "0"

    @property
    def within(self):
        return at_most(self.bound, self.rate)


def as_figure(kept, metric="win"):
    ends = Estimate(kept["mean"], kept["low"], kept["high"], 0.0, 0)
    change = as_figure(kept["change"], metric) if "change" in kept else None
    return Figure(ends, bool(RATES.match(metric)), change, kept.get("found", False))


def together(figures, names):
    """The average of some cards' worths, whose errors are taken to be independent."""
    some = [figures[name] for name in names.split()]
    mean, reach = fmean(f.mean for f in some), math.hypot(*(f.reach for f in some)) / len(some)
    return Figure(Estimate(mean, mean - reach, mean + reach, 0.0, 0), rate=True)


def claim(holds, what):
    if not holds:
        raise ValueError(f"the figures no longer show that {what}; rewrite the page")
    return ""


def render(game):
    """The page's text, and its charts by file name."""
    runs, charts = {}, {}
    for path in [PAGES / f"{game}.json", *sorted(PAGES.glob(f"{game}-*.json"))]:
        runs |= json.loads(path.read_text(encoding="utf-8"))

    def variants(run, metric):
        return [as_figure(variant[metric], metric) for variant in runs[run]["variants"].values()]

    def worths(how):
        """By card, rank or suit."""
        rows = runs["cards"]["cards"]
        return {card: as_figure(row[how]) for card, row in rows.items() if how in row}

    def chart(name, title, labels, series, mark=None):
        bars = {
            key: {label: each.estimate for label, each in zip(labels, figures, strict=True)}
            for key, figures in series.items()
        }
        rate = next(iter(series.values()))[0].rate
        charts[f"{game}-{name}.svg"] = Bars(title, "", bars, rate, mark)
        return f"![{title}]({game}-{name}.svg)"

    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    text = templates.get_template(f"{game}.md").render(
        runs=runs,
        variants=variants,
        worths=worths,
        together=together,
        figure=as_figure,
        chart=chart,
        claim=claim,
    )
    notice = (
        f"<!-- Written by `make findings` from tools/findings/{game}.md. Edit that instead. -->"
    )
    return re.sub("\n{3,}", "\n\n", f"{notice}\n\n{text}"), charts


def main():
    for template in sorted(TEMPLATES.glob("*.md")):
        text, charts = render(template.stem)
        page = PAGES / template.name
        page.write_text(text, encoding="utf-8", newline="\n")
        for name, chart in charts.items():
            (PAGES / name).write_text(svg_of(chart, titled=True), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
