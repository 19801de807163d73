"""Figures in words that need no statistics."""

import math
from collections.abc import Sequence

from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ..figures.bot_titles import bot_title
from ..figures.measures import Measure, bot_label
from ..figures.tally import Tally
from ..statistics import Estimate
from .parts import Cell

RANGES = (
    "Bots play a sample of all possible deals, so each figure comes with a likely range. "
    "Such a range holds the true value 19 times in 20 (it is a 95% interval). Games that share "
    "a deal count as one piece of evidence."
)
LUCK = (
    "Look at enough figures and some will differ by luck. A finding has to clear a bar that rises "
    "with the number of figures looked at, {count} here, so that at most one report in twenty "
    "holds a false one (Holm's method)."
)
MATCHES = (
    "A game here is a whole match, in which the cards are dealt several times. A set of deals is "
    "all that one match is dealt, and counts as one piece of evidence."
)
NUMBERING = (
    "Seats and sides count from 1 in these words, as at the table. In the names of metrics and in "
    "the saved rows they count from 0, so seat 1 is seat0."
)
NOT_PEOPLE = "Bots show what the rules reward. Only people can tell you whether that is fun."
BOT_NATURES = {
    "random": "picks any legal move",
    "greedy": "follows a simple rule of thumb, and never plans",
    "search": "tries each move in many imagined games, and keeps the best",
    "expert": "searches for much longer, and adapts to how its rivals play",
    "trained": "plays at once as it taught itself to",
    "guided": "searches with what it taught itself",
}


def figure(value: float, reach: float, rate: bool) -> str:
    """With as many decimals as an interval of this half-width makes worth reading."""
    scale = 100 if rate else 1
    least = 1 if not rate and reach < 3 else 0
    most = 3 if abs(value) < 0.1 else 2
    if reach * scale > 1e-7:
        decimals = min(max(least, math.ceil(-math.log10(reach * scale))), 1 if rate else most)
    else:
        decimals = 0 if float(value * scale).is_integer() else 2
    return f"{round(value * scale, decimals) + 0.0:,.{decimals}f}".replace("-", "−")


def amount(found: Estimate, rate: bool, reach: float | None = None) -> str:
    return figure(found.mean, found.reach if reach is None else reach, rate) + ("%" if rate else "")


def roughly(value: float) -> str:
    """For a sentence, which needs less than a table does."""
    decimals = 0 if abs(value) >= 20 else 1 if abs(value) >= 0.1 else 2
    text = f"{round(value, decimals) + 0.0:,.{decimals}f}"
    return text.removesuffix(".00").removesuffix(".0").replace("-", "−")


def fair_share_is(fair: float | None) -> str:
    """A sentence to follow a win rate, if there are rivals."""
    return "" if fair is None else f" A fair share of the wins is {fair:.0%}."


def span(found: Estimate, rate: bool) -> str:
    low, high = (figure(end, found.reach, rate) for end in (found.low, found.high))
    return f"{low}% to {high}%" if rate else f"{low} to {high}"


def size(value: float, reach: float, rate: bool) -> str:
    """The size of a difference."""
    return figure(abs(value), reach, rate) + (" percentage points" if rate else "")


def at_most(value: float, rate: bool) -> str:
    """A limit, rounded up to two digits so that it stays one."""
    value = abs(value) * (100 if rate else 1)
    if value > 1e-9:
        step = 10.0 ** (math.floor(math.log10(value)) - 1)
        value = math.ceil(value / step - 1e-9) * step
    return f"{round(value, 6):g}" + (" percentage points" if rate else "")


def between(change: Estimate, rate: bool) -> str:
    """The likely size of a difference whose direction is sure."""
    least, most = sorted(map(abs, (change.low, change.high)))
    return f"{figure(least, change.reach, rate)} to {size(most, change.reach, rate)}"


def share(rate: Estimate) -> str:
    return f"{amount(rate, True, 0.01)} of games ({span(rate, True)})"


def _units(number: str, for_score: bool) -> str:
    plural = "" if number.lstrip("−") == "1" else "s"
    return f"{number} point{plural}" if for_score else f"{number} win{plural} in 100"


def gain_in(change: Estimate, for_score: bool) -> str:
    """To follow a verb such as “gains” or “costs”, after which a minus would be a riddle."""
    if change.high <= 1e-9:
        return "nothing"
    if change.low < 0 and math.isfinite(change.high):
        return (
            f"at most {_units(at_most(change.high * (1 if for_score else 100), False), for_score)}"
        )
    return worth_in(change, for_score) if change.low >= 0 else "an unknown amount"


def gains_or_loses(change: Estimate, for_score: bool) -> str:
    if change.high < 0:
        return f"loses {gain_in(change.negated(), for_score)}"
    return f"gains {gain_in(change, for_score)}"


def worth_in(change: Estimate, for_score: bool) -> str:
    """In points or in wins, with its likely range. It may be below zero."""
    mean, low, high = (
        figure(value, change.reach, not for_score)
        for value in (change.mean, change.low, change.high)
    )
    return f"{_units(mean, for_score)} ({low} to {high})"


def result_in_words(share_of_win: float) -> str:
    return "wins" if share_of_win == 1 else "shares the win" if share_of_win else "does not win"


def points_in_words(points: float) -> str:
    return _units(f"{abs(points):.3g}" if abs(points) < 100 else roughly(abs(points)), True)


def uncapitalised(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def sentences(*parts: str | None) -> str:
    """Those that there are, one after another."""
    return " ".join(part for part in parts if part)


def shading_note(rate: bool) -> str:
    """For under a table of differences."""
    points = "“pts” are percentage points." if rate else None
    return sentences("Shaded differences are findings. The others may be luck.", points)


def estimate_cell(found: Estimate | None, rate: bool) -> Cell:
    return Cell(amount(found, rate), span(found, rate)) if found else Cell("–")


def metric_cell(tally: Tally, measure: Measure) -> Cell:
    cell = estimate_cell(tally.metrics.get(measure.name), measure.rate)
    if measure.share and cell.aside:
        return Cell(cell.text, f"{cell.aside}; a fair share is {tally.fair_share:.0%}")
    return cell


def change_cell(change: Estimate | None, rate: bool, sure: bool) -> Cell:
    if change is None:
        return Cell("–")
    texts = (figure(value, change.reach, rate) for value in (change.mean, change.low, change.high))
    mean, low, high = (
        text if text[0] == "−" or not text.strip("0.") else f"+{text}" for text in texts
    )
    return Cell(f"{mean} pts" if rate else mean, f"{low} to {high}", sure)


def measure_cell(measure: Measure) -> Cell:
    about = "" if measure.help == measure.label else f"{measure.help}. "
    sample = "Measured on a sample. " if measure.sampled else ""
    return Cell(measure.label, f"{about}{sample}".strip(), metric=measure.name)


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def players(run: Run, in_headline: bool = False) -> str:
    labels = [bot_label(bot) for bot in run.bots]
    if in_headline:
        labels = [bot_title(label, labels) for label in labels]
    if len(set(labels)) == 1:
        return f"{labels[0]} bots"
    if run.sides and all(len({labels[seat] for seat in side}) == 1 for side in run.sides):
        sides = listed([labels[side[0]] for side in run.sides])
        return f"sides of {sides} bots" + (", sides rotated" if run.rotate else ", in that order")
    return f"the bots {listed(labels)}" + (", seats rotated" if run.rotate else ", in seat order")


def these_bots(run: Run) -> str:
    kinds = {bot_label(bot) for bot in run.bots}
    return f"{bot_title(kinds.pop()) if len(kinds) == 1 else 'these'} bots"


def with_bots(run: Run, claim: str) -> str:
    """What bots did is no fact about the game itself, so it is said of them."""
    return f"With {these_bots(run)}, {claim}"


def bots_explained(bots: Sequence[BotName]) -> str:
    kinds = [kind for kind in BOT_NATURES if any(bot.kind == kind for bot in bots)]
    natures = [f"The {kind} bot {BOT_NATURES[kind]}." for kind in kinds]
    return " ".join([*natures, "No bot sees a card that its seat could not.", NOT_PEOPLE])
