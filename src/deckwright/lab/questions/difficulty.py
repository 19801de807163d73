"""Is a game for a team, or for one player, too easy or too hard to win?"""

from collections.abc import Sequence
from dataclasses import replace

from ...engine.players.bot_names import BotName
from ..experiments.branching import GREEDY, RANDOM, DealExperiment
from ..experiments.chunks import Rows
from ..reports.words import sentences, share, uncapitalised
from ..statistics import ALPHA, FEWEST_DEALS, Estimate, Status, Threshold, rate_of
from .evidence import Evidence
from .question import Answer, FlawQuestion, dismissed, game_to_watch, only_where, thinkers_survey

# A skilled team's wins.
TOO_EASY, TOO_HARD = Threshold(0.85, 0.9), Threshold(0.1, 0.05)
PEOPLE = "People who talk, or plan further ahead, may do better than bots."


def is_too_easy_or_hard(wins: Estimate, risk: float) -> bool:
    return any(each.judge(wins, 1, risk) == Status.FOUND for each in (TOO_EASY, TOO_HARD))


class Difficulty(FlawQuestion):
    def __init__(self, bot: BotName, too_easy: bool) -> None:
        self._bot, self._easy, self._word = bot, too_easy, "easy" if too_easy else "hard"
        self.kind, self.text = f"too-{self._word}", f"Is it too {self._word} to win?"

    def screen(self, evidence: Evidence) -> Answer | None:
        rows = evidence.sample(thinkers_survey(evidence), FEWEST_DEALS)
        if evidence.setup.always_wins:
            # Such a game is won by any score above 0, which is only a goal if it is all or nothing.
            scores = {*rows["payoff.0"].tolist(), *evidence.careless["payoff.0"].tolist()}
            cooperative = evidence.rulebook.about.cooperative
            if not cooperative or len(scores - {0.0}) > 1 or min(scores) < 0:
                return Answer(Status.NOT_FOUND, "It is played for a score, with no goal to reach.")
        return dismissed(self.read(evidence, [rows], ALPHA))

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        """A rule of thumb may know more than the search does."""
        others = dict.fromkeys([GREEDY, *map(BotName, evidence.rulebook.strategies)])
        return [DealExperiment(bot) for bot in (self._bot, RANDOM, *([] if self._easy else others))]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        rates, sign = [rate_of(each["won.0"]) for each in rows], 1 if self._easy else -1
        best = rates[0] if self._easy else max(rates, key=lambda rate: rate.mean)
        status = (TOO_EASY if self._easy else TOO_HARD).judge(best, 1, risk)
        figure = f"Playing well, {evidence.setup.who} wins {share(best)}."
        answer = Answer(status, figure, sign * best.mean, best)
        if len(rates) == 1:
            return answer
        at_random = f"Playing at random, it wins {share(rates[1])}."
        ends, won = "wins" if self._easy else "loses", rows[0]["won.0"]
        typical = (
            f"{evidence.setup.who.capitalize()} plays well here, and {ends} as it mostly does."
        )
        return replace(
            answer,
            measure="wins",
            headline=f"It is too {self._word} to win: {uncapitalised(figure)}",
            detail=sentences(at_random, None if self._easy else PEOPLE),
            advice=f"{'Raise' if self._easy else 'Lower'} the goal, or give "
            f"{'less' if self._easy else 'more'} time or cards. “deckwright tune” can search the "
            "options for a win rate.",
            watch=game_to_watch(rows[0], only_where((won > 0) == self._easy, won), typical),
            bars={"Playing well": best, "Playing at random": rates[1]},
        )
