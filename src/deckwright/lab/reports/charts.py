"""Charts as SVG, drawn narrow enough to read on a phone."""

import io
import math
import textwrap
import warnings

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...engine.present.wording import one_line
from .parts import Bars, Chart, Histogram, Scatter
from .words import amount

COLOURS = ("#4c8dc9", "#e8933a", "#4aa786", "#b579b0", "#8a8f98", "#c9b037")
INK = "#1f2933"
WIDTH = 4.8
MOST_BINS = 30
MARKED = "#c0392b"
# With more points than this, only the marked ones are named.
MOST_LABELS = 12


def svg_of(chart: Chart, titled: bool = False) -> str:
    """The same chart always gives the same text."""
    with (
        warnings.catch_warnings(),
        rc_context(
            {
                "font.size": 10.5,
                "font.family": "sans-serif",
                "font.sans-serif": ["DejaVu Sans", "Verdana"],
                "svg.fonttype": "none",
                "svg.hashsalt": "deckwright",
                "text.parse_math": False,
                "text.usetex": False,
                "text.color": INK,
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.edgecolor": "#9aa5b1",
                "axes.axisbelow": True,
                "grid.color": "#e4e7eb",
            }
        ),
    ):
        # The browser draws the text, so it does not matter what the layout font lacks.
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(layout="constrained")
        axes = figure.subplots()
        height = _draw(axes, chart)
        handles, labels = axes.get_legend_handles_labels()
        if labels:
            columns = 2 if max(map(len, labels)) <= 22 else 1
            figure.legend(handles, labels, loc="outside lower left", ncols=columns, frameon=False)
            height += 0.24 * -(-len(labels) // columns) + 0.1
        if titled:
            title = textwrap.fill(chart.title, 48)
            figure.suptitle(title, x=0.02, ha="left", fontweight="bold", fontsize=11)
            height += 0.25 * len(title.splitlines())
        figure.set_size_inches(WIDTH, height)
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _draw(axes: Axes, chart: Chart) -> float:
    """Returns the height that it needs."""
    if isinstance(chart, Scatter):
        return _scatter(axes, chart)
    return _bars(axes, chart) if isinstance(chart, Bars) else _histogram(axes, chart)


def _label(text: str, width: int) -> str:
    return textwrap.fill(one_line(text), width, max_lines=4, placeholder="…")


def _bars(axes: Axes, chart: Bars) -> float:
    labels = list(dict.fromkeys(label for bars in chart.series.values() for label in bars))
    thickness = 0.76 / len(chart.series)
    for index, (name, bars) in enumerate(chart.series.items()):
        places = [labels.index(label) - 0.38 + thickness * (index + 0.5) for label in bars]
        found = list(bars.values())
        axes.barh(
            places,
            [each.mean for each in found],
            thickness * 0.92,
            xerr=[[e.mean - e.low for e in found], [e.high - e.mean for e in found]],
            color=COLOURS[: len(found)] if chart.tinted else COLOURS[index % len(COLOURS)],
            error_kw={"ecolor": INK, "elinewidth": 1.1, "capsize": 2},
            label=_label(name, 50) if len(chart.series) > 1 else None,
        )
        for place, each in zip(places, found, strict=True):
            axes.annotate(
                amount(each, chart.rate),
                (max(each.high, 0), place),
                xytext=(4, 0),
                textcoords="offset points",
                va="center",
                fontsize=9.5,
                bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.6},
            )
    if chart.mark:
        axes.axvline(chart.mark[1], color=MARKED, ls="--", lw=1.2, label=chart.mark[0])
    if chart.goal:
        left, right = axes.get_xlim()
        low = chart.goal[0] if math.isfinite(chart.goal[0]) else min(left, chart.goal[1])
        high = chart.goal[1] if math.isfinite(chart.goal[1]) else max(right, 1.2 * low)
        axes.axvspan(low, high, color=COLOURS[2], alpha=0.25, zorder=0, label="Your target")
    wrapped = [_label(label, 22) for label in labels]
    axes.set_yticks(range(len(labels)), wrapped)
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(labels) - 0.45, -0.55)
    axes.margins(x=0.2)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    if chart.rate:
        axes.xaxis.set_major_formatter(lambda share, _: f"{share * 100:g}%")
        axes.set_xticks(
            [tick for tick in axes.get_xticks() if 0 <= tick <= min(1, axes.get_xlim()[1])]
        )
    axes.grid(axis="x")
    lines = max(label.count("\n") + 1 for label in wrapped)
    return 0.5 + len(labels) * max(0.36, 0.1 + 0.21 * len(chart.series), 0.08 + 0.18 * lines)


def _scatter(axes: Axes, chart: Scatter) -> float:
    scale, across = 100 if chart.rate else 1, [x for x, _ in chart.points.values()]
    ends = np.array([min(across), max(across)])
    axes.plot(ends, scale * (chart.line[0] + chart.line[1] * ends), color=COLOURS[4], ls="--", lw=1)
    heights = [scale * found.mean for _, found in chart.points.values()]
    width, room = float(np.ptp(ends)), max(float(np.ptp(heights)), 1e-9) / 16
    labelled: list[tuple[float, float]] = []
    for name in sorted(chart.points, key=lambda name: name not in chart.marked):
        (x, found), is_marked = chart.points[name], name in chart.marked
        y, colour = scale * found.mean, MARKED if is_marked else COLOURS[0]
        axes.errorbar(x, y, scale * found.reach, fmt="o", ms=5, color=colour, elinewidth=1)
        is_clear = all(abs(y - v) > room or abs(x - u) > width / 3 for u, v in labelled)
        if is_marked or (is_clear and len(across) <= MOST_LABELS):
            labelled.append((x, y))
            side = -1 if x > ends[0] + 0.8 * width else 1
            axes.annotate(
                textwrap.shorten(one_line(name), 24, placeholder="…"),
                (x, y),
                xytext=(6 * side, 0),
                textcoords="offset points",
                ha="left" if side > 0 else "right",
                va="center",
                fontsize=9,
                color=MARKED if is_marked else INK,
            )
    axes.set_xlabel(_label(chart.across, 50))
    axes.set_ylabel(chart.up)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=all(x % 1 == 0 for x in across)))
    axes.grid(axis="y")
    return 3.4


def _histogram(axes: Axes, chart: Histogram) -> float:
    values = np.concatenate([np.asarray(series) for series in chart.series.values()])
    low, high = values.min(), values.max()
    if np.all(values == values.round()):
        width = (high - low) // MOST_BINS + 1
        bins = np.arange(low - 0.5, high + width, width)
    else:
        bins = np.histogram_bin_edges(values, MOST_BINS)
    for index, (name, series) in enumerate(chart.series.items()):
        shares, colour = np.histogram(series, bins)[0] / len(series), COLOURS[index % len(COLOURS)]
        alone = len(chart.series) == 1
        axes.stairs(shares, bins, fill=True, color=colour, alpha=1 if alone else 0.15)
        if not alone:
            axes.stairs(shares, bins, color=colour, lw=1.6, label=_label(name, 50))
    axes.set_xlabel(chart.unit)
    axes.set_ylabel("Share of games")
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
    return 2.4
