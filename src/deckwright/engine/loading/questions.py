"""A designer's own questions for people who have played, and what counts as an answer."""

import sys
from collections.abc import Mapping

from ...gamefiles.rulebook import Rulebook, top_level
from ...kit.about import Question
from ...kit.errors import RulesError, SetupError, quoted
from .looks import DECLARATIONS, look_module

MOST_QUESTIONS = 5
LONGEST_REPLY = 500


def questions_of(rulebook: Rulebook) -> dict[str, list[str]]:
    """The answers on offer, by question: those in the rules' file, and then the look's."""
    homes = sys.modules[rulebook.game_class.__module__], look_module(rulebook, DECLARATIONS)
    things = {id(thing): thing for home in homes if home for thing in top_level(home)}
    declared = [thing for thing in things.values() if isinstance(thing, Question)]
    asked = {each.text.strip(): [answer.strip() for answer in each.answers] for each in declared}
    if not len(declared) == len(asked) <= MOST_QUESTIONS:
        raise RulesError(
            f"{rulebook.source.path} may ask up to {MOST_QUESTIONS} questions, all different"
        )
    return asked


def checked_answers(rulebook: Rulebook, given: Mapping[str, str]) -> dict[str, object]:
    """What a rating stores. What was `asked` goes with it, so that it outlives an edit."""
    asked = questions_of(rulebook)
    answers = {question: answer.strip() for question, answer in given.items() if answer.strip()}
    for question, answer in answers.items():
        if question not in asked:
            raise SetupError(f"this game does not ask {quoted(question)}")
        if asked[question] and answer not in asked[question]:
            raise SetupError(f"{quoted(answer)} is not one of the answers to {quoted(question)}")
        if len(answer) > LONGEST_REPLY:
            raise SetupError(f"an answer has at most {LONGEST_REPLY} characters")
    return {"answers": answers, "asked": {question: asked[question] for question in answers}}
