"""Flaws in what thinking earns: nothing over chance, or nothing over a rule of thumb."""

from collections.abc import Sequence
from dataclasses import replace

from ...engine.players.bot_names import SIMULATIONS, BotName
from ..experiments.chunks import Rows
from ..statistics import ALPHA, FEWEST_DEALS, Estimate
from .case import SCREENING, Case
from .evidence import Bar, Status, all_of, mean_of
from .playing import GREEDY, HIGHEST, LOWEST, MINDLESS, RANDOM
from .probes import Duel, Probe
from .suspects import TOO_FEW, Reading, Suspect, Watch, best_deal, dismissed, try_out

# In scatters: what the best bot gains over chance, and what thought gains over a simple way.
LUCK, SIMPLE = Bar(0.2, 0.12), Bar(0.12, 0.05)
# A rule of thumb that beats the search by this much shows only that the search is weak here.
OUTPLAYED = 0.25
# To say that thought gains nothing, the search thinks this many times as long, and at least this.
DEEPER, LEAST_SIMULATIONS = 4, 100
# With fewer choices for a side, weighing each move's result is all the thought that there is.
LEAST_CHOICES_TO_PLAN = 3
MOST_SCOUTING_DEALS = 200


def _deeper(bot: BotName) -> BotName:
    simulations = DEEPER * (bot.simulations or 0)
    return replace(bot, simulations=min(max(simulations, LEAST_SIMULATIONS), SIMULATIONS["search"]))


def _gain(case: Case, rows: Rows) -> Estimate:
    return mean_of(rows["gain"], None, case.scatter(rows))


def way_of(bot: BotName) -> str:
    if bot.kind not in MINDLESS:
        return f"the “{bot.kind}” strategy"
    habit = f"always “{bot.insists}”" if bot.insists else f"never “{bot.avoids}”" * bool(bot.avoids)
    if bot.kind == RANDOM.kind:
        return f"{habit}, and otherwise at random" if habit else "playing at random"
    return f"{habit}, and " * bool(habit) + f"always {bot.kind} card or number"


def scout(case: Case, optional: Sequence[str], work: float) -> dict[BotName, float]:
    """What the best mindless way, and each rule of thumb, gains over chance. Best first."""
    habits = [replace(RANDOM, **{how: verb}) for verb in optional for how in ("avoids", "insists")]  # type: ignore[arg-type]
    named = list(dict.fromkeys([GREEDY, *map(BotName, case.rulebook.strategies)]))
    each = work / (len(habits) + len(named) + 4)

    def gain(bot: BotName) -> float:
        duel = Duel(bot, RANDOM)
        deals = min(int(each / case.cost(duel)), MOST_SCOUTING_DEALS)
        return float(case.sample(duel, deals)["gain"].mean())

    habit = max(habits, key=gain, default=RANDOM)
    picks = [replace(base, kind=kind) for base in (RANDOM, habit) for kind in (HIGHEST, LOWEST)]
    mindless = max([*picks, habit] if habits else picks, key=gain)
    return {bot: gain(bot) for bot in sorted([mindless, *named], key=gain, reverse=True)}


class Luck(Suspect):
    kind = "luck"
    question = "Does luck drown skill?"

    def __init__(self, simple: Sequence[BotName], has_choices: bool, work: float) -> None:
        self._simple, self._has_choices, self._work = simple, has_choices, work

    def screen(self, case: Case) -> Reading | None:
        duel = Duel(case.thinker, RANDOM)
        deals = min(int(self._work / case.cost(duel)), MOST_SCOUTING_DEALS // 2)
        duels = [(duel, deals), *((Duel(bot, RANDOM), 1) for bot in self._simple)]
        return dismissed(self.read(case, [case.sample(*each) for each in duels], ALPHA))

    def probes(self, case: Case) -> Sequence[Probe]:
        return [Duel(bot, RANDOM) for bot in (_deeper(case.thinker), *self._simple)]

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        unit, gains = case.scatter(rows[0]), [_gain(case, each) for each in rows]
        best = max(gains, key=lambda gain: (gain.deals >= FEWEST_DEALS, gain.mean))
        status = all_of(*(LUCK.judge(gain, unit, risk) for gain in gains))
        if not unit:
            return Reading(Status.UNSETTLED, "Every game at random had the same result.")
        figure = f"The best bot gains {case.said(best)} over playing at random."
        scale = f"A result varies by about {unit:.2g} points. " * case.shape.for_score
        return Reading(
            status,
            figure,
            -best.mean / unit,
            best,
            f"{'points' if case.shape.for_score else 'wins'} gained over random play",
            f"Luck drowns skill: the best bot gains only {case.said(best)} over random play.",
            f"{scale}Neither a long search nor any simple strategy did better than that."
            if self._has_choices
            else "No player ever had a choice to make.",
            "Show players more before they choose, let choices count for more beside the cards, or "
            "play several deals.",
            Watch(best_deal(-rows[0]["first"]), 0, _who_thinks(case, "playing at random")),
        )


class SimpleStrategy(Suspect):
    """Thought must gain nothing among players of the simple way, nor that lose among thinkers."""

    kind = "simple-strategy"

    def __init__(self, bot: BotName, work: float) -> None:
        self._bot, self._work = bot, work
        self.question = f"Is this as good as thought: {way_of(bot)}?"

    def screen(self, case: Case) -> Reading | None:
        return dismissed(try_out(_Glance(self._bot, 0), case, SCREENING, self._work, 0.5))

    def probes(self, case: Case) -> Sequence[Probe]:
        deep = _deeper(case.thinker)
        # With two sides or one, the two ways round are the same games.
        return [Duel(deep, self._bot), *[Duel(self._bot, case.thinker)] * (case.sides > 2)]

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        unit, way = case.scatter(rows[0]), way_of(self._bot)
        if not unit:
            return replace(TOO_FEW, figure="Every game had the same result.")
        gains = [_gain(case, rows[0]), *(_gain(case, each).negated() for each in rows[1:])]
        gain = max(gains, key=lambda gain: gain.mean)
        status = all_of(*(SIMPLE.judge(each, unit, risk) for each in gains))
        figure = f"Thought gains {case.said(gain)} over it."
        if (
            status == Status.FOUND
            and self._bot.kind not in MINDLESS
            and gain.mean < -OUTPLAYED * unit
        ):
            status, figure = Status.UNSETTLED, f"{figure} The search is too weak here to judge."
        return Reading(
            status,
            figure,
            -gain.mean / unit,
            gain,
            f"{'points' if case.shape.for_score else 'wins'} that search gains over it",
            f"A simple strategy does as well as thought: {way}.",
            f"A bot that tries each move in many imagined games gains {case.said(gain)} over it."
            + " That strategy takes whatever gains most at once."
            * (self._bot == GREEDY and GREEDY.kind not in case.rulebook.strategies),
            "Add a reason to do otherwise now and then: a later cost, or a way for others to "
            "punish it.",
            Watch(best_deal(-rows[0]["first"]), 0, _who_thinks(case, way)),
        )


class _Glance(SimpleStrategy):
    """The usual search against the simple way: if even that gains, a longer one would."""

    def probes(self, case: Case) -> Sequence[Probe]:
        return [Duel(case.thinker, self._bot)]


def _who_thinks(case: Case, way: str) -> str:
    if case.shape.team:
        return f"Search does no better with this deal than {way}."
    return f"{case.shape.sides[0].name.capitalize()} searches, and gains nothing over {way}."


def simple_ways(case: Case, scouted: Sequence[BotName], choices: float) -> list[BotName]:
    """The best mindless way, and the best rule of thumb."""
    thinks = (
        GREEDY.kind not in case.rulebook.strategies and choices < LEAST_CHOICES_TO_PLAN * case.sides
    )
    mindless = [bot for bot in scouted if bot.kind in MINDLESS]
    named = [bot for bot in scouted if bot not in mindless and not (thinks and bot == GREEDY)]
    return [*mindless, *named[:1]]
