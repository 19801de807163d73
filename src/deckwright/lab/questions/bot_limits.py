"""Whether the bots are the limit: a short training beats them, or learns to bluff."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ...engine.players.bot_names import BotName
from ..experiments.bluffs import Bluffs
from ..experiments.branching import RANDOM, DealExperiment, Row
from ..experiments.chunks import Rows
from ..experiments.survey import Survey
from ..figures.bot_titles import bot_title
from ..figures.measures import bot_label
from ..reports.words import amount, span
from ..statistics import ALPHA, Status, Threshold, all_of, mean_of, spread_of
from .evidence import CHOOSING, CONFIRMING, PILOT_DEALS, Evidence, by_side
from .question import Answer, FlawQuestion, Verdict, ask, game_to_watch, only_where
from .strategies import DUEL, both_results, duel, gain_of

# With the most work for each, as a part of a diagnosis's.
LIMITS = {"weak-bots": 0.1, "bluffing": 0.2}
# The chance that either is reported falsely.
RISK = ALPHA / 5
# In spreads: what the trained bot gains.
OUTPLAYED = Threshold(0.0, 0.05)
# Of the moves examined: the bluffs, and those that came off.
BLUFFED, BELIEVED = Threshold(0.002, 0.008), Threshold(0.001, 0.004)
# In spreads. At its best a bluff just breaks even, and one that loses more is a blunder.
BREAKS_EVEN = Threshold(-0.4, -0.15)
# Fewer deals than this share give a rival anything to answer.
SELDOM = 0.05
UNTRAINED = Answer(Status.UNSETTLED, "At this effort, a training is too short to give a bot.")
TRAIN = (
    "Train a bot with “deckwright train”, and ask again with “playtest”, “choices” or “compare” "
    "and --bots guided:FILE."
)


class Limit(FlawQuestion):
    """No flaw of the game, but a reason to doubt what the bot that `played` found."""

    def __init__(self, trained: BotName, played: BotName) -> None:
        self._trained, self._played, self._label = trained, played, bot_title(bot_label(played))


class WeakBots(Limit):
    kind = "weak-bots"

    def __init__(self, trained: BotName, played: BotName) -> None:
        super().__init__(trained, played)
        self.text = f"Does a short training beat {self._label}?"

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [duel(self._trained, self._played)]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        unit = evidence.spread(rows[0])
        gain = gain_of(evidence, rows[0])
        does = f"gains {evidence.said(gain)} over"
        if gain.high < 0:
            does = f"loses {evidence.said(gain.negated())} to"

        def caption(row: Row) -> str:
            who = evidence.side_name(row[f"side|{DUEL}"])
            instead = both_results(evidence, row, DUEL, f"{self._label} in its place")
            return f"Watch {who}, which the trained bot plays. {instead}"

        gains, won = rows[0][f"first|{DUEL}"], rows[0][f"won|{DUEL}"]
        does_well = (gains > 0) & ((won == 1) | evidence.setup.always_wins)
        return Answer(
            OUTPLAYED.judge(gain, unit, risk),
            f"A briefly trained bot {does} {self._label}.",
            size=gain,
            measure=f"{evidence.payoff} that training gains",
            headline=f"The bots are the limit here: a short training {does} {self._label}.",
            detail="That bot taught itself from the rules, and does not search. So there is more "
            f"to this game than {self._label} finds, and good players may play it differently.",
            advice=TRAIN,
            watch=game_to_watch(rows[0], only_where(does_well, gains), caption),
        )


class Bluffing(Limit):
    kind = "bluffing"
    text = "Does the game reward bluffing?"

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [Bluffs(self._trained, one_deal=evidence.setup.match, unit=self._unit(evidence))]

    def _unit(self, evidence: Evidence) -> float:
        """From games of its own, since a sample that grew would make this another experiment."""
        careless = evidence.sample(
            Survey(RANDOM, one_deal=evidence.setup.match), PILOT_DEALS, CHOOSING
        )
        return spread_of(by_side(careless, "payoff"))

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        each = rows[0]
        if np.mean(each["examined"] > 0) < SELDOM:
            figure = "A bluff shows only where a rival answers with a kind of move or a number."
            return Answer(Status.SKIPPED, figure)
        bluffs, believed = (
            mean_of(each[what], each["examined"], 0.25) for what in ("bluffs", "believed")
        )
        status = all_of(BLUFFED.judge(bluffs, 1, risk), BELIEVED.judge(believed, 1, risk))
        bluffs = replace(bluffs, low=max(bluffs.low, 0.0))
        often = f"{amount(bluffs, True)} ({span(bluffs, True)})"
        figure = f"a briefly trained bot bluffs in {often} of the moves that a rival must answer."
        if status == Status.FOUND:
            gain = mean_of(each["gain"], each["bluffs"])
            if BREAKS_EVEN.judge(gain, self._unit(evidence), ALPHA) != Status.FOUND:
                status, figure = Status.UNSETTLED, f"{figure} They may be blunders."
        elif believed.mean < BELIEVED.matters:
            figure = f"a briefly trained bot fools a rival with {believed.mean:.1%} of its moves."
        answer = Answer(status, f"A{figure[1:]}", size=bluffs, measure="moves that are bluffs")
        if status != Status.FOUND:
            return answer
        [(verb, _)] = Counter(each["verb"][each["believed"] > 0]).most_common(1)
        name = f"“{evidence.verbs[int(verb)]}”"
        bluff = f"The next move, {name}, is a bluff: its maker stands to lose with any other. "
        bluff += "A rival is fooled into the answer that makes it pay."
        return replace(
            answer,
            headline=f"The game rewards bluffing: {figure}",
            detail=f"When it stands to lose, it sometimes plays {name}, which pays only if a rival "
            f"misjudges its cards. About {believed.mean / bluffs.mean:.0%} of its bluffs "
            "fooled one. Search does not bluff on purpose, and reads nothing into a move, so it "
            "may misjudge what moves, seats and skill are worth here.",
            advice=TRAIN,
            watch=game_to_watch(
                each, only_where(each["verb"] == verb, each["believed"]), bluff, each["step"]
            ),
        )


def limits_of(
    evidence: Evidence,
    trained: BotName | None,
    played: BotName,
    kinds: Collection[str],
    work: float,
) -> list[Verdict]:
    """`work` is that of a whole diagnosis. These trials come on top of it."""
    limits: list[type[Limit]] = [WeakBots, Bluffing] if evidence.sides > 1 else [WeakBots]
    questions = [limit(trained or played, played) for limit in limits if limit.kind in kinds]
    if not trained:
        return [Verdict(question, UNTRAINED) for question in questions]
    return [
        Verdict(each, ask(each, evidence, CONFIRMING, LIMITS[each.kind] * work, RISK / len(LIMITS)))
        for each in questions
    ]
