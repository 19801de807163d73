"""Offering, making and explaining declared moves.

A compiled game gets an `offer_moves` and an `apply` that are written out from its declarations.
"""

from typing import Any

from .choices import Choices
from .declaring import DECLARED, Declaration, Declarations, by_verb, declarations_of
from .errors import RulesError, unknown
from .moves import NO_LIMIT, NOTHING, NUMBER, WORD, Offers, Verb, number_error


def verbs_of(game_class: type) -> list[Verb]:
    """The verbs of a class's declared moves."""
    holder: Declarations | None = getattr(game_class, DECLARED, None)
    if holder is None:
        return []
    if not holder.verbs:
        for alike in by_verb(declarations_of(game_class)):
            helps = list(dict.fromkeys([each.help for each in alike if each.help]))
            limits = [each.up_to for each in alike]
            up_to = NO_LIMIT if NO_LIMIT in limits and max(limits) < WORD else max(limits)
            verb = Verb(alike[0].name, alike[0].takes, either(helps), up_to)
            verb.index = len(holder.verbs)
            holder.verbs.append(verb)
            for declaration in alike:
                declaration.index = verb.index
    return list(holder.verbs)


def verb_of(game_class: type, name: str) -> Verb:
    """One of a game's declared moves, for its strategies: `TAKE = verb_of(MyGame, "take")`."""
    verbs = {verb.name: verb for verb in verbs_of(game_class)}
    if name not in verbs:
        raise RulesError(unknown("move", name, verbs))
    return verbs[name]


def either(helps: list[str]) -> str:
    """Descriptions as one sentence, without its full stop."""
    return ", or ".join(helps[:1] + [text[:1].lower() + text[1:] for text in helps[1:]])


def declared_now(game: Any) -> list[Declaration]:
    """The moves of the current stage, legal or not."""
    return _in_stage(game, game.kit.declared)


def declaration_now(game: object, declared: list[Declaration], verb: Verb) -> Declaration | None:
    for each in declared:
        is_verb = each.index == verb.index
        if is_verb and (not each.stages or getattr(game, "stage", None) in each.stages):
            return each
    return None


def run_choices(game: object, declared: list[Declaration], choices: Choices, verb: Verb) -> None:
    declaration = declaration_now(game, declared, verb)
    if declaration is not None:
        _choose(game, declaration, choices)


def offer_declared(
    game: object, declared: list[Declaration], choices: Choices, offers: Offers
) -> None:
    if not declared:
        raise RulesError("the game declares no move, and does not define offer_moves")
    for declaration in _in_stage(game, declared):
        choices.start(declaration.takes, declaration.up_to)
        _choose(game, declaration, choices)
        if declaration.takes != NUMBER:
            offers.add_choices(declaration.index, declaration.takes, choices.left)
        elif choices.out_of_range():
            refuse_out_of_range(game, declaration.chooser, choices)
        else:
            choices.add_numbers_to(offers, declaration.index)


def refuse_out_of_range(game: object, chooser: str, choices: Choices) -> None:
    """Run a move's choices again, so that the error comes from the line that allows too much."""
    number = choices.out_of_range()
    choices.start(NUMBER)
    choices.forbidden = number
    try:
        getattr(game, chooser)(choices)
    finally:
        choices.forbidden = 0
    raise number_error(number)


def apply_declared(game: object, declared: list[Declaration], verb: Verb, choice: int) -> None:
    apply_among(game, _in_stage(game, declared), verb, choice)


def apply_among(game: object, declared: list[Declaration], verb: Verb, choice: int) -> None:
    for declaration in declared:
        if declaration.index == verb.index:
            effect = getattr(game, declaration.effect)
            if declaration.takes == NOTHING:
                effect()
            else:
                effect(choice)
            return
    raise RulesError(f"the game neither declares the move {verb.name} nor defines apply")


def prompt_of(game: object, declared: list[Declaration], choices: Choices) -> str:
    return _stage_words(game, declared, choices)[0]


def reason_against(
    game: object, declared: list[Declaration], choices: Choices, verb: Verb, choice: int
) -> str:
    for declaration in _in_stage(game, declared):
        if declaration.index == verb.index:
            try:
                choices.start(declaration.takes, declaration.up_to)
                choices.ask_about(choice)
                _choose(game, declaration, choices)
                return choices.reason
            finally:
                choices.reset(False)
    reminder = _stage_words(game, declared, choices)[1]
    for declaration in declared:
        if declaration.index == verb.index and not reminder:
            not_now = declaration.not_now
            reminder = not_now if isinstance(not_now, str) else not_now(game)
    return reminder


def _stage_words(game: object, declared: list[Declaration], choices: Choices) -> tuple[str, str]:
    """The prompt and the reminder."""
    choices.reset(True)
    try:
        for declaration in _in_stage(game, declared):
            choices.start(declaration.takes, declaration.up_to)
            _choose(game, declaration, choices)
        return choices.prompted, choices.reminded
    finally:
        choices.reset(False)


def _in_stage(game: object, declared: list[Declaration]) -> list[Declaration]:
    stage = getattr(game, "stage", None)
    return [each for each in declared if not each.stages or stage in each.stages]


def _choose(game: object, declaration: Declaration, choices: Choices) -> None:
    if declaration.chooser:
        getattr(game, declaration.chooser)(choices)
