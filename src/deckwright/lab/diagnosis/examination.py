"""The course of a diagnosis: screen, confirm on fresh deals, then look for remedies."""

from collections.abc import Collection

from ...engine.players.bot_names import BotName
from ..statistics import ALPHA, FEWEST_DEALS
from .balance import Difficulty, Runaway, SeatEdge
from .case import CONFIRMING, LEAST_SIMULATIONS, Case
from .evidence import Status
from .moves import move_suspects, survey_of
from .playing import GREEDY, RANDOM
from .probes import Survey
from .remedies import remedies_for
from .suspects import TOO_FEW, Reading, Suspect, Verdict, try_out
from .thought import Luck, SimpleStrategy, scout, simple_ways

# Most pressing first.
FLAW_KINDS = (
    *("decisive-move", "too-easy", "too-hard", "luck", "seat-edge"),
    *("dead-move", "runaway", "simple-strategy", "automatic-move"),
)
# Where the first is found, the others follow from it and would tell nothing new.
EXPLAINS = {
    "too-easy": ("luck", "simple-strategy"),
    "too-hard": ("luck", "simple-strategy"),
    "luck": ("simple-strategy",),
    "simple-strategy": ("simple-strategy",),
}

# The search thinks as long as lets about so many games fit into the work, within limits.
GAMES_TO_FIT, MOST_SIMULATIONS = 3_000, 120
MOST_SURVEY_DEALS = 200
# Parts of the whole work: for each screen, and kept back for remedies.
SURVEY, GLANCE, REMEDIES = 0.1, 0.03, 0.25
MOST_REMEDIED, MOST_FOR_A_REMEDY = 2, 1 / 3


def examine(case: Case, choices: float, kinds: Collection[str]) -> list[Verdict]:
    """`choices` is how many a game has. Every suspect gets a verdict, most pressing first."""
    purse, work = case.purse, case.purse.left
    simulations = int(work / GAMES_TO_FIT / case.cost_of_thought(choices))
    case.thinker = BotName("search", min(max(simulations, LEAST_SIMULATIONS), MOST_SIMULATIONS))
    # Without this many games nothing can be said, so the screens may take up to half the work.
    can_think = FEWEST_DEALS * LEAST_SIMULATIONS * case.cost_of_thought(choices) <= work / 2
    if not any(kind in kinds for kind in FLAW_KINDS):
        return []
    suspects = [
        each for each in _suspects(case, choices, work, can_think, kinds) if each.kind in kinds
    ]
    suspects.sort(key=lambda suspect: FLAW_KINDS.index(suspect.kind))
    screened = [(each, each.screen(case) if can_think else TOO_FEW) for each in suspects]
    left = sum(reading is None for _, reading in screened)
    risk, verdicts, explained = ALPHA / max(left, 1), [], set[str]()
    for suspect, reading in screened:
        if reading is None:
            if suspect.kind in explained:
                reading = Reading(Status.SKIPPED, "Another finding would explain it.")
            else:
                # Most suspects are soon cleared, so each may take more than an even share.
                share = (purse.left - REMEDIES * work) * min(1.0, 2 / (left + 1))
                reading = try_out(suspect, case, CONFIRMING, share, risk)
            left -= 1
        if reading.status == Status.FOUND:
            explained |= set(EXPLAINS.get(suspect.kind, ()))
        verdicts.append(Verdict(suspect, reading))
    found = _to_remedy(verdicts)
    for place, verdict in enumerate(found):
        share = min(purse.left * 2 / (len(found) - place + 1), MOST_FOR_A_REMEDY * work)
        verdict.remedies, verdict.tried = remedies_for(
            verdict.suspect, verdict.reading, case, share
        )
    return verdicts


def _to_remedy(verdicts: list[Verdict]) -> list[Verdict]:
    """Of course a move that decides the game is always made, so it needs only the one remedy."""
    found = [each for each in verdicts if each.reading.status == Status.FOUND]
    decisive = {each.suspect.move for each in found if each.suspect.kind == "decisive-move"}
    return [
        each
        for each in found
        if not (each.suspect.kind == "automatic-move" and each.suspect.move in decisive)
    ][:MOST_REMEDIED]


def _suspects(
    case: Case, choices: float, work: float, can_think: bool, kinds: Collection[str]
) -> list[Suspect]:
    quick = [(Survey(bot), GLANCE) for bot in (RANDOM, GREEDY)]
    surveys = []
    for survey, part in [*quick, *[(survey_of(case), SURVEY)] * can_think]:
        deals = min(int(part * work / case.cost(survey)), MOST_SURVEY_DEALS)
        surveys.append(case.sample(survey, deals))
    suspects = move_suspects(case, surveys, kinds)
    if case.shape.team:
        suspects += [Difficulty(case.thinker, too_easy) for too_easy in (True, False)]
    else:
        suspects += [SeatEdge(case.thinker), Runaway(case.thinker)]
    if "luck" in kinds or "simple-strategy" in kinds:
        optional = list(dict.fromkeys(each.move for each in suspects if each.move))
        scouted = list(scout(case, optional, 2 * GLANCE * work)) if can_think else [GREEDY]
        suspects.append(Luck(scouted[:2], choices > 0, GLANCE * work))
        suspects += [
            SimpleStrategy(bot, GLANCE * work) for bot in simple_ways(case, scouted, choices)
        ]
    return suspects
