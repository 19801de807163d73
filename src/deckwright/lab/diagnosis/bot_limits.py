"""Whether the bots are the limit: a short training beats them, or learns to bluff."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ...engine.players.bot_names import BotName
from ..experiments.chunks import Rows
from ..measures import bot_label
from ..reports.words import amount, span
from ..statistics import ALPHA
from .bluffs import Bluffs
from .case import CHOOSING, CONFIRMING, PILOT_DEALS, Case
from .evidence import Bar, Status, all_of, mean_of, scatter_of
from .playing import RANDOM
from .probes import Duel, Probe, Survey
from .suspects import Reading, Suspect, Verdict, Watch, best_deal, try_out

# With the most work for each, as a part of a diagnosis's.
LIMITS = {"weak-bots": 0.1, "bluffing": 0.2}
# The chance that either is reported falsely.
RISK = ALPHA / 5
# In scatters: what the trained bot gains.
OUTPLAYED = Bar(0.0, 0.05)
# Of the moves examined: the bluffs, and those that came off.
BLUFFED, BELIEVED = Bar(0.002, 0.008), Bar(0.001, 0.004)
# In scatters. At its best a bluff just breaks even, and one that loses more is a blunder.
BREAKS_EVEN = Bar(-0.4, -0.15)
# Fewer deals than this share give a rival anything to answer.
SELDOM = 0.05
UNTRAINED = Reading(Status.UNSETTLED, "At this effort, a training is too short to give a bot.")
TRAIN = (
    "Train a bot with “deckwright train”, and ask again with “playtest”, “choices” or “compare” "
    "and --bots guided:FILE."
)


class Limit(Suspect):
    """No flaw of the game, but a reason to doubt what the bot that `played` found."""

    def __init__(self, trained: BotName, played: BotName) -> None:
        self._trained, self._played, self._label = trained, played, bot_label(played)


class WeakBots(Limit):
    kind = "weak-bots"

    def __init__(self, trained: BotName, played: BotName) -> None:
        super().__init__(trained, played)
        self.question = f"Does a short training beat {self._label}?"

    def probes(self, case: Case) -> Sequence[Probe]:
        return [Duel(self._trained, self._played)]

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        unit = case.scatter(rows[0])
        gain = mean_of(rows[0]["gain"], None, unit)
        does = f"loses {case.said(gain.negated())} to"
        if gain.mean >= 0:
            does = f"gains {case.said(gain)} over"
        return Reading(
            OUTPLAYED.judge(gain, unit, risk),
            f"A briefly trained bot {does} {self._label}.",
            size=gain,
            measure=f"{'points' if case.shape.for_score else 'wins'} that training gains",
            headline=f"The bots are the limit here: a short training {does} {self._label}.",
            detail="That bot taught itself from the rules, and does not search. So there is more "
            f"to this game than {self._label} finds, and good players may play it differently.",
            advice=TRAIN,
            watch=Watch(
                best_deal(rows[0]["first"]), 0, "A game that the trained bot does well in."
            ),
        )


class Bluffing(Limit):
    kind = "bluffing"
    question = "Does the game reward bluffing?"

    def probes(self, case: Case) -> Sequence[Probe]:
        return [Bluffs(self._trained, one_deal=case.shape.match, unit=self._unit(case))]

    def _unit(self, case: Case) -> float:
        """From games of its own, since a sample that grew would make this another probe."""
        careless = case.sample(Survey(RANDOM, one_deal=case.shape.match), PILOT_DEALS, CHOOSING)
        return scatter_of(careless)

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        each = rows[0]
        if np.mean(each["examined"] > 0) < SELDOM:
            figure = "A bluff shows only where a rival answers with a kind of move or a number."
            return Reading(Status.SKIPPED, figure)
        bluffs, believed = (
            mean_of(each[what], each["examined"], 0.25) for what in ("bluffs", "believed")
        )
        status = all_of(BLUFFED.judge(bluffs, 1, risk), BELIEVED.judge(believed, 1, risk))
        bluffs = replace(bluffs, low=max(bluffs.low, 0.0))
        often = f"{amount(bluffs, True)} ({span(bluffs, True)})"
        figure = f"a briefly trained bot bluffs in {often} of the moves that a rival must answer."
        if status == Status.FOUND:
            gain = mean_of(each["gain"], each["bluffs"])
            if BREAKS_EVEN.judge(gain, self._unit(case), ALPHA) != Status.FOUND:
                status, figure = Status.UNSETTLED, f"{figure} They may be blunders."
        elif believed.mean < BELIEVED.matters:
            figure = f"a briefly trained bot fools a rival with {believed.mean:.1%} of its moves."
        reading = Reading(status, f"A{figure[1:]}", size=bluffs, measure="moves that are bluffs")
        if status != Status.FOUND:
            return reading
        [(verb, _)] = Counter(each["verb"][each["believed"] > 0]).most_common(1)
        name, deal = f"“{case.verbs[int(verb)]}”", best_deal(1.0 * (each["verb"] == verb))
        return replace(
            reading,
            headline=f"The game rewards bluffing: {figure}",
            detail=f"When it stands to lose, it sometimes plays {name}, which pays only if a rival "
            f"misjudges its cards. About {believed.mean / bluffs.mean:.0%} of its bluffs "
            "fooled one. Search does not bluff on purpose, and reads nothing into a move, so it "
            "may misjudge what moves, seats and skill are worth here.",
            advice=TRAIN,
            watch=Watch(deal, int(each["step"][deal]), f"{name} is a bluff here, and comes off."),
        )


def limits_of(
    case: Case, trained: BotName | None, played: BotName, kinds: Collection[str], work: float
) -> list[Verdict]:
    """`work` is that of a whole diagnosis. These trials come on top of it."""
    limits: list[type[Limit]] = [WeakBots, *[Bluffing] * (case.sides > 1)]
    suspects = [limit(trained or played, played) for limit in limits if limit.kind in kinds]
    if not trained:
        return [Verdict(suspect, UNTRAINED) for suspect in suspects]
    return [
        Verdict(each, try_out(each, case, CONFIRMING, LIMITS[each.kind] * work, RISK / len(LIMITS)))
        for each in suspects
    ]
