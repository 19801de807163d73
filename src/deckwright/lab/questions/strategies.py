"""Does a simple way of playing do as well as thought?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...engine.players.bot_names import SIMULATIONS, BotName
from ...engine.players.card_columns import height_column
from ...kit.card_list import CardList
from ..experiments.branching import GREEDY, HIGHEST, LOWEST, MINDLESS, RANDOM, DealExperiment, Row
from ..experiments.chunks import Rows
from ..experiments.contest import Challenger, Contest
from ..experiments.playing import simulations_of
from ..figures.bot_titles import bot_title
from ..figures.measures import bot_label
from ..reports.parts import Finding
from ..reports.words import gains_or_loses, points_in_words, result_in_words, sentences
from ..statistics import Estimate, Status, Threshold, all_of, mean_of
from .evidence import CONFIRMING, SCREENING, Evidence
from .question import (
    TOO_FEW,
    Answer,
    FlawQuestion,
    GameToWatch,
    ask,
    dismissed,
    game_to_watch,
    only_where,
)

# In spreads: what thought gains over a simple way.
SIMPLE = Threshold(0.12, 0.05)
# A rule of thumb that beats the search by this much shows only that the search is weak here.
OUTPLAYED = 0.25
# To say that thought gains nothing, the search thinks this many times as long, and at least this.
DEEPER, LEAST_SIMULATIONS = 4, 100
# With fewer choices for a side, weighing each move's result is all the thought that there is.
LEAST_CHOICES_TO_PLAN = 3
MOST_SCOUTING_DEALS = 200
DUEL = "duel"


def duel(bot: BotName, field: BotName) -> Contest:
    """A field that searches is dear, so there the sides take turns from deal to deal."""
    challenger = Challenger(DUEL, bot, "one" if simulations_of(field) else "every")
    return Contest(field, challengers=(challenger,))


def gain_of(evidence: Evidence, rows: Rows, name: str = DUEL) -> Estimate:
    return mean_of(rows[f"gain|{name}"], rows[f"tried|{name}"], evidence.spread(rows))


def deeper(bot: BotName) -> BotName:
    simulations = DEEPER * (bot.simulations or 0)
    return replace(bot, simulations=min(max(simulations, LEAST_SIMULATIONS), SIMULATIONS["search"]))


def way_of(bot: BotName, cards: CardList) -> str:
    if bot.kind not in MINDLESS:
        return f"the “{bot.kind}” strategy"
    if bot.kind == RANDOM.kind:
        pick = "otherwise at random"
    elif (column := height_column(cards)) == "rank":
        pick = f"always {bot.kind} card or number"
    elif column:
        pick = f"always {bot.kind} number, or the card with {bot.kind} “{column}”"
    else:
        pick = f"always {bot.kind} number, and any card"
    if bot.insists or bot.avoids:
        return f"{'always' if bot.insists else 'never'} “{bot.insists or bot.avoids}”, and {pick}"
    return "playing at random" if bot == RANDOM else pick


def both_results(evidence: Evidence, row: Row, name: str, otherwise: str) -> str:
    """How a challenger's first game went, and how its side did when it played `otherwise`."""
    gain, won = row[f"first|{name}"], row[f"won|{name}"]
    instead = result_in_words(row[f"won.{int(row[f'side|{name}'])}"])
    if evidence.setup.for_score or not gain:
        instead = f"does {points_in_words(gain)} {'worse' if gain > 0 else 'better'}"
    ends = "" if evidence.setup.always_wins else f"It {result_in_words(won)}. "
    return f"{ends}With the same cards, {otherwise} {instead if gain else 'does just as well'}."


def wasted_thought(evidence: Evidence, rows: Rows, way: str) -> GameToWatch | None:
    def caption(row: Row) -> str:
        who = evidence.side_name(row[f"side|{DUEL}"]).capitalize()
        if evidence.setup.team:
            results = both_results(evidence, row, DUEL, f"a simple way ({way})")
            return f"{who} thinks ahead. {results}"
        return (
            f"{who} thinks ahead, and its rivals keep to a simple way: {way}. "
            f"{both_results(evidence, row, DUEL, 'the simple way in its place')}"
        )

    gain = rows[f"first|{DUEL}"]
    return game_to_watch(rows, only_where(gain <= 0, -gain - rows[f"won|{DUEL}"]), caption)


def scout(evidence: Evidence, optional: Sequence[str], work: float) -> list[BotName]:
    """The best mindless way and each rule of thumb, by what they gain over chance. Best first."""
    habits = [replace(RANDOM, avoids=verb) for verb in optional]
    habits += [replace(RANDOM, insists=verb) for verb in optional]
    named = list(dict.fromkeys([GREEDY, *map(BotName, evidence.rulebook.strategies)]))
    each = work / (len(habits) + len(named) + 4)

    def gain(bot: BotName) -> float:
        contest = duel(bot, RANDOM)
        deals = min(int(each / evidence.cost(contest)), MOST_SCOUTING_DEALS)
        return gain_of(evidence, evidence.sample(contest, deals)).mean

    habit = max(habits, key=gain, default=RANDOM)
    picks = [replace(base, kind=kind) for base in (RANDOM, habit) for kind in (HIGHEST, LOWEST)]
    mindless = max([*picks, habit] if habits else picks, key=gain)
    return sorted([mindless, *named], key=gain, reverse=True)


def simple_ways(evidence: Evidence, scouted: Sequence[BotName], choices: float) -> list[BotName]:
    """The best mindless way, and the best rule of thumb."""
    is_general = GREEDY.kind not in evidence.rulebook.strategies
    thinks = is_general and choices < LEAST_CHOICES_TO_PLAN * evidence.sides
    mindless = [bot for bot in scouted if bot.kind in MINDLESS]
    named = [bot for bot in scouted if bot not in mindless and not (thinks and bot == GREEDY)]
    return [*mindless, *named[:1]]


def _judge(
    evidence: Evidence, bot: BotName, gains: Sequence[Estimate], unit: float, risk: float
) -> Answer:
    """`gains` are what thought gains among players of the simple way, and among thinkers."""
    if not unit:
        return replace(TOO_FEW, figure="Every game had the same result.")
    gain = max(gains, key=lambda gain: gain.mean)
    status = all_of(*(SIMPLE.judge(each, unit, risk) for each in gains))
    figure = f"Beside it, thinking ahead {gains_or_loses(gain, evidence.setup.for_score)}."
    if status == Status.FOUND and bot.kind not in MINDLESS and gain.mean < -OUTPLAYED * unit:
        status, figure = Status.UNSETTLED, f"{figure} The search is too weak here to judge."
    return Answer(status, figure, -gain.mean / unit, gain)


class SimpleStrategy(FlawQuestion):
    kind = "simple-strategy"

    def __init__(self, bot: BotName, way: str, work: float) -> None:
        self._bot, self._way, self._work = bot, way, work
        self.text = f"Does a simple strategy do as well as thinking ahead: {way}?"

    def screen(self, evidence: Evidence) -> Answer | None:
        return dismissed(
            ask(_Glance(self._bot, self._way, 0), evidence, SCREENING, self._work, 0.5)
        )

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        among_simple = duel(deeper(evidence.thinker), self._bot)
        # With two sides or one, the two ways round are the same games.
        if evidence.sides <= 2:
            return [among_simple]
        return [among_simple, duel(self._bot, evidence.thinker)]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        first, *rest = (gain_of(evidence, each) for each in rows)
        gains, way = [first, *(gain.negated() for gain in rest)], self._way
        answer = _judge(evidence, self._bot, gains, evidence.spread(rows[0]), risk)
        if not answer.size.deals:
            return answer
        is_general = self._bot == GREEDY and GREEDY.kind not in evidence.rulebook.strategies
        return replace(
            answer,
            measure=f"{evidence.payoff} that search gains over it",
            headline=f"A simple strategy does as well as thinking ahead: {way}.",
            detail=sentences(
                "Beside it, a bot that tries each move in many imagined games "
                f"{gains_or_loses(answer.size, evidence.setup.for_score)}.",
                "That strategy takes whatever gains most at once." if is_general else None,
            ),
            advice="Add a reason to do otherwise now and then: a later cost, or a way for others "
            "to punish it.",
            watch=wasted_thought(evidence, rows[0], way),
        )


class _Glance(SimpleStrategy):
    """The usual search against the simple way: if even that gains, a longer one would."""

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [duel(evidence.thinker, self._bot)]


def strategy_finding(
    evidence: Evidence, rows: Rows, does: Mapping[BotName, str], free: str, risk: float
) -> Finding:
    """The question, put to a contest in which each of these bots, by its name, met the thinker.

    `does` and `free` say in words how each of them did, and how the thinker did.
    """
    thinker, unit = bot_title(bot_label(evidence.thinker)), evidence.spread(rows)

    def judge(bot: BotName) -> Answer:
        gains = [gain_of(evidence, rows, str(bot)).negated()]
        answer = _judge(evidence, bot, gains, unit, risk)
        if answer.status == Status.FOUND and evidence.sides > 2:
            swapped = evidence.sample(duel(evidence.thinker, bot), gains[0].deals, CONFIRMING)
            return _judge(evidence, bot, [*gains, gain_of(evidence, swapped)], unit, risk)
        return answer

    answers = {bot: judge(bot) for bot in does}
    best, *others = sorted(
        does, key=lambda bot: (list(Status).index(answers[bot].status), -answers[bot].severity)
    )
    name, figures = bot_label(best), f"{does[best]}, where {thinker} {free}."
    if answers[best].status == Status.NOT_FOUND:
        headline = f"Thinking pays: {thinker} beats every simple strategy tried."
        return Finding("thinking-pays", name, "good", headline, f"The best, {name}, {figures}")
    if answers[best].size.deals and not answers[best].size.is_enough:
        headline = "Too few games to tell whether thinking pays."
        return Finding("unsure", name, "note", headline, f"The best simple way, {name}, {figures}")
    kind, verb = ("", "does") if answers[best].status == Status.FOUND else ("maybe-", "may do")
    return Finding(
        f"{kind}simple-strategy",
        name,
        "warning",
        f"A simple strategy {verb} as well as {thinker}: {name}.",
        f"It {figures} {answers[best].figure}",
        [
            f"Nor was {bot_label(other)} clearly beaten: it {does[other]}"
            for other in others
            if answers[other].status != Status.NOT_FOUND
        ],
    )
