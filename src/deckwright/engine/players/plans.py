"""A crew's plan: the one that is advised, and the bots that follow it. All of it is public."""

from dataclasses import replace

from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit.errors import RulesError, unknown
from ...kit.journal import SPECTATOR
from ...kit.look import Plan, Sight
from ...kit.options import Rules, Value
from ..loading.looks import look_of
from ..play.position import Position
from ..present.wording import said
from .bot_names import BotName


def plans_under(rulebook: Rulebook, rules: Rules) -> list[tuple[Plan, str]]:
    """Each plan with its help. One that has none cannot win under these rules."""
    return _outlook(rulebook, tuple(rules.items()))[0]


def advised_plan(rulebook: Rulebook, rules: Rules) -> str | None:
    return _outlook(rulebook, tuple(rules.items()))[1]


@per_rulebook
def _outlook(
    rulebook: Rulebook, settings: tuple[tuple[str, Value], ...]
) -> tuple[list[tuple[Plan, str]], str | None]:
    look, rules = look_of(rulebook), dict(settings)
    sight = Sight(rulebook.blank(rules), rules, None)
    plans = [(plan, words) for plan in look.plans if (words := said(plan.help, sight, rulebook))]
    names, advice = [plan.name for plan, _ in plans], said(look.advice, sight, rulebook)
    if advice and advice not in names:
        raise RulesError(f"in the look's advice, {unknown('plan', advice, names)}")
    return plans, advice or next(iter(names), None)


def following(name: BotName, position: Position, called: str | None) -> BotName:
    """The bot for the next play, which follows the plan that was `called`, or the advised one.

    A random bot follows nothing but a call.
    """
    rulebook = position.rulebook
    plans = {plan.name: plan for plan, _ in plans_under(rulebook, position.rules)}
    if called not in plans:
        called = None if name.kind == "random" else advised_plan(rulebook, position.rules)
    if called is None:
        return name
    sight = Sight(position.imagination(SPECTATOR).outline, position.rules, None)
    return replace(name, plan=called, avoids=said(plans[called].avoids, sight, rulebook) or None)
