"""Does skill matter, or does luck drown it?"""

from collections.abc import Iterator, Mapping, Sequence

from ...engine.players.bot_names import BotName
from ..experiments.branching import RANDOM, DealExperiment
from ..experiments.chunks import Rows
from ..experiments.playing import simulations_of
from ..figures.bot_titles import bot_title
from ..figures.tally import Tally
from ..reports.contest_words import ContestWords
from ..reports.parts import Finding
from ..reports.words import counted, fair_share_is, gain_in, sentences
from ..statistics import ALPHA, Estimate, Status, Threshold, all_of, sum_of
from .evidence import Evidence
from .question import Answer, FlawQuestion, dismissed
from .strategies import MOST_SCOUTING_DEALS, deeper, duel, gain_of, wasted_thought

# In spreads: what the best bot gains over chance.
LUCK = Threshold(0.2, 0.12)

# A bot of a ladder, and the one above it.
Rungs = tuple[str, str]


def _judge(gains: Sequence[Estimate], unit: float, risk: float) -> Status:
    """From what each of some bots gains over playing at random."""
    return all_of(*(LUCK.judge(gain, unit, risk) for gain in gains))


def _drowned(best: Estimate, for_score: bool) -> str:
    only = "only " if best.low > 0 else ""
    gain = f"{only}{gain_in(best, for_score)}"
    return f"Luck drowns skill: the best bot gains {gain} over random play."


class LuckDrownsSkill(FlawQuestion):
    kind = "luck"
    text = "Does luck drown skill?"

    def __init__(self, simple: Sequence[BotName], has_choices: bool, work: float) -> None:
        self._simple, self._has_choices, self._work = simple, has_choices, work

    def screen(self, evidence: Evidence) -> Answer | None:
        contest = duel(evidence.thinker, RANDOM)
        deals = min(int(self._work / evidence.cost(contest)), MOST_SCOUTING_DEALS // 2)
        rows = [evidence.sample(contest, deals)]
        rows += [evidence.sample(duel(bot, RANDOM), 1) for bot in self._simple]
        return dismissed(self.read(evidence, rows, ALPHA))

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [duel(bot, RANDOM) for bot in (deeper(evidence.thinker), *self._simple)]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        unit, gains = evidence.spread(rows[0]), [gain_of(evidence, each) for each in rows]
        if not unit:
            return Answer(Status.UNSETTLED, "Every game at random had the same result.")
        best, for_score = max(gains, key=lambda g: (g.is_enough, g.mean)), evidence.setup.for_score
        detail = sentences(
            f"A result varies by about {unit:.2g} points." if for_score else None,
            "Neither a long search nor any simple strategy did better than that.",
        )
        return Answer(
            _judge(gains, unit, risk),
            f"The best bot gains {evidence.said(best)} over playing at random.",
            -best.mean / unit,
            best,
            f"{evidence.payoff} gained over random play",
            _drowned(best, for_score),
            detail if self._has_choices else "No player ever had a choice to make.",
            "Show players more before they choose, let choices count for more beside the cards, or "
            "play several deals.",
            wasted_thought(evidence, rows[0], "playing at random"),
        )


def ladder_findings(
    ladder: Mapping[str, Tally],
    bots: Sequence[BotName],
    changes: Mapping[Rungs, Estimate],
    sure: set[Rungs],
    words: ContestWords,
) -> Iterator[Finding]:
    """The same question, put to a ladder of `bots`, and then what each step up gains."""
    steps = [words.gain(change) for change in changes.values()]
    gains = [sum_of(*steps[: rung + 1]) for rung in range(len(steps))]
    # Only a ladder from chance up to a search can show that skill counts for little.
    luck = Status.SKIPPED
    if bots[0] == RANDOM and simulations_of(*bots):
        luck = _judge(gains, max(tally.spread for tally in ladder.values()), ALPHA)
    climbs = [step for step in sure if words.gain(changes[step]).mean > 0]
    worst, best = (pick(ladder, key=lambda bot: words.worth(ladder[bot])) for pick in (min, max))
    title = {bot: bot_title(bot, ladder) for bot in ladder}
    results = ", and ".join(f"{title[bot]} {words.does(ladder[bot])}" for bot in (worst, best))
    results += "."
    if luck == Status.FOUND:
        headline = _drowned(max(gains, key=lambda gain: gain.mean), words.by_score)
        yield Finding("no-skill-found", "", "warning", headline, f"Of these bots, {results}")
    elif climbs:
        matters = "Skill counts, but perhaps for little" if luck == Status.UNSETTLED else None
        steps_paid = f"{len(climbs)} of the ladder's {counted(len(changes), 'step')}"
        detail = f"The gain is clear at {steps_paid}. The more steps that pay, the longer players "
        detail += "can go on improving."
        detail += fair_share_is(words.fair_share(ladder.values()))
        headline = f"{matters or 'Skill matters'}: {results}"
        yield Finding("skill-matters", best, "note" if matters else "good", headline, detail)
    elif not any(step.is_enough for step in steps):
        headline = "Too few games to tell whether skill matters."
        yield Finding("no-skill-found", "", "note", headline, f"In these games, {results}")
    else:
        detail = "Either luck decides this game, or it takes more games to see a difference."
        if luck == Status.NOT_FOUND:
            detail = f"Each step is too small to tell in these games, though in all {results}"
        headline = "No bot clearly beat the one below it."
        yield Finding("no-skill-found", "", "warning", headline, detail)
    for (lower, upper), change in changes.items():
        if (lower, upper) in sure:
            does = "better" if words.gain(change).mean > 0 else "worse"
            what = "score" if words.by_score else "wins"
            detail = f"The difference in {what} is very likely {words.between(change)}."
            headline = f"{title[upper]} does {does} than {title[lower]}."
            yield Finding("step", upper, "change", headline, detail)
        else:
            said = words.no_difference(title[lower], title[upper], change)
            yield Finding("no-step", upper, "note", *said)
