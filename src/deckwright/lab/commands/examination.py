"""The course of a diagnosis: screen, confirm on fresh deals, then look for remedies."""

from collections.abc import Collection, Sequence

from ...engine.players.bot_names import BotName
from ..experiments.branching import GREEDY, RANDOM
from ..experiments.survey import Survey
from ..questions.card_flaws import CARD_KINDS, card_questions
from ..questions.cards import appraise_cards, can_appraise
from ..questions.decisive_moves import DecisiveMove
from ..questions.difficulty import Difficulty
from ..questions.evidence import CONFIRMING, LEAST_SIMULATIONS, Evidence
from ..questions.habits import habit_questions, offered_beside
from ..questions.question import TOO_FEW, Answer, FlawQuestion, Verdict, ask, thinkers_survey
from ..questions.remedies import remedies_for
from ..questions.runaways import RunawayLeader
from ..questions.seats import SeatEdge
from ..questions.skill import LuckDrownsSkill
from ..questions.strategies import SimpleStrategy, scout, simple_ways, way_of
from ..statistics import ALPHA, FEWEST_DEALS, Status

# Most pressing first.
FLAW_KINDS = (
    *("decisive-move", "strong-card", "too-easy", "too-hard", "luck", "seat-edge"),
    *("dead-move", "dead-card", "runaway", "simple-strategy", "automatic-move"),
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
CARDS = 0.3
MOST_REMEDIED, MOST_FOR_A_REMEDY = 2, 1 / 3


def examine(evidence: Evidence, choices: float, kinds: Collection[str]) -> list[Verdict]:
    """`choices` is how many a game has. Every question gets a verdict, most pressing first."""
    budget, work = evidence.budget, evidence.budget.left
    simulations = int(work / GAMES_TO_FIT / evidence.cost_of_thought(choices))
    evidence.thinker = BotName("search", min(max(simulations, LEAST_SIMULATIONS), MOST_SIMULATIONS))
    # Without this many games nothing can be said, so the screens may take up to half the work.
    can_think = FEWEST_DEALS * LEAST_SIMULATIONS * evidence.cost_of_thought(choices) <= work / 2
    if not any(kind in kinds for kind in FLAW_KINDS):
        return []
    questions = []
    if any(kind in kinds and kind not in CARD_KINDS for kind in FLAW_KINDS):
        questions = [
            q for q in _questions(evidence, choices, work, can_think, kinds) if q.kind in kinds
        ]
    if extra := for_cards(kinds) * work:
        budget.left += extra
        cards = appraise_cards(evidence, extra) if can_appraise(evidence, extra) else None
        if cards and not questions:
            evidence.thinker = cards.experiment.bot
        questions += card_questions(cards, kinds)
    questions.sort(key=lambda question: FLAW_KINDS.index(question.kind))
    screened = [(each, each.screen(evidence) if can_think else TOO_FEW) for each in questions]
    verdicts = settle(evidence, screened, REMEDIES * work)
    found = _to_remedy(verdicts)
    for place, verdict in enumerate(found):
        share = min(budget.left * 2 / (len(found) - place + 1), MOST_FOR_A_REMEDY * work)
        verdict.remedies, verdict.tried = remedies_for(
            verdict.question, verdict.answer, evidence, share
        )
    return verdicts


def for_cards(kinds: Collection[str]) -> float:
    """The part of the work that is added, so that cards take nothing from the other questions."""
    return CARDS if any(kind in kinds for kind in CARD_KINDS) else 0.0


def settle(
    evidence: Evidence, screened: Sequence[tuple[FlawQuestion, Answer | None]], kept_back: float
) -> list[Verdict]:
    """Ask, on fresh deals, each question that has no answer yet. They share work and risk."""
    budget = evidence.budget
    left = sum(answer is None for _, answer in screened)
    risk, verdicts, explained = ALPHA / max(left, 1), [], set[str]()
    for question, answer in screened:
        if answer is None:
            if question.kind in explained:
                answer = Answer(Status.SKIPPED, "Another finding would explain it.")
            else:
                # Most questions are soon cleared, so each may take more than an even share.
                share = (budget.left - kept_back) * min(1.0, 2 / (left + 1))
                answer = ask(question, evidence, CONFIRMING, share, risk)
                if answer.status == Status.FOUND:
                    answer = question.confirm(evidence, answer, share)
            left -= 1
        if answer.status == Status.FOUND:
            explained |= set(EXPLAINS.get(question.kind, ()))
        verdicts.append(Verdict(question, answer))
    return verdicts


def _to_remedy(verdicts: list[Verdict]) -> list[Verdict]:
    """Of course a move that decides the game is always made, so it needs only the one remedy."""
    found = [each for each in verdicts if each.answer.status == Status.FOUND]
    decisive = {each.question.move for each in found if each.question.kind == "decisive-move"}
    return [
        each
        for each in found
        if not (each.question.kind == "automatic-move" and each.question.move in decisive)
    ][:MOST_REMEDIED]


def _questions(
    evidence: Evidence, choices: float, work: float, can_think: bool, kinds: Collection[str]
) -> list[FlawQuestion]:
    parts = {Survey(RANDOM): GLANCE, Survey(GREEDY): GLANCE}
    if can_think:
        parts[thinkers_survey(evidence)] = SURVEY
    surveys = []
    for survey, part in parts.items():
        deals = min(int(part * work / evidence.cost(survey)), MOST_SURVEY_DEALS)
        surveys.append(evidence.sample(survey, deals))
    verbs = [verb for verb in range(len(evidence.verbs)) if offered_beside(verb, surveys)]
    questions: list[FlawQuestion] = [
        DecisiveMove(evidence, verb, evidence.thinker) for verb in verbs
    ]
    questions += habit_questions(evidence, verbs, surveys, kinds)
    if evidence.setup.team:
        questions += [Difficulty(evidence.thinker, too_easy) for too_easy in (True, False)]
    else:
        questions += [SeatEdge(evidence.thinker), RunawayLeader(evidence.thinker)]
    if "luck" in kinds or "simple-strategy" in kinds:
        optional = [evidence.verbs[verb] for verb in verbs]
        scouted = scout(evidence, optional, 2 * GLANCE * work) if can_think else [GREEDY]
        questions.append(LuckDrownsSkill(scouted[:2], choices > 0, GLANCE * work))
        questions += [
            SimpleStrategy(bot, way_of(bot, evidence.rulebook.card_list), GLANCE * work)
            for bot in simple_ways(evidence, scouted, choices)
        ]
    return questions
