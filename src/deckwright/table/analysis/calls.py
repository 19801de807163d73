"""A crew's calls in a review: which plan was in force, and whether calling it was costly."""

import math

from ...engine.advice import SMALLEST_GAP, allowed_moves, plan_title
from ...engine.play.position import Position
from ...engine.players.appraisal import Appraisal, Lead
from ...engine.players.bot_names import BotName
from ...engine.players.plans import following, plans_under
from ...engine.present.events import Json
from ...kit.moves import Move
from .figures import costs

# The first calls that had any effect. A crew may make a hundred.
MOST_CALLS_JUDGED = 4


def plan_called_by(calls: list[Json], number: int) -> str | None:
    """The latest that was called before the play that starts after so many moves."""
    return next((call["plan"] for call in reversed(calls) if call["number"] <= number), None)


def costly_calls(
    finished: Position, calls: list[Json], plays: list[Json], scripted: int, simulations: int
) -> list[Json]:
    """Each is judged at the first play under it: the caller's own, if there is one."""
    judged: list[Json | None] = []
    for index, call in enumerate(calls):
        until = calls[index + 1]["number"] if calls[index + 1 :] else len(finished.moves)
        under_it = [play for play in plays if call["number"] <= play["number"] < until]
        if under_it and call["number"] >= scripted and len(judged) < MOST_CALLS_JUDGED:
            play = min(under_it, key=lambda play: play["seat"] != call["seat"])
            judged.append(_cost_of(call, finished.rewound(play["number"]), simulations))
    return list(filter(None, judged))


def _cost_of(call: Json, position: Position, simulations: int) -> Json | None:
    plans = [plan.name for plan, _ in plans_under(position.rulebook, position.rules)]
    if call["plan"] not in plans:
        return None
    tried = {name: _best_under(name, position, simulations) for name in plans}
    better = max(plans, key=lambda name: tried[name][0].payoff(tried[name][1]))
    (found, move), (instead, better_move) = tried[call["plan"]], tried[better]
    size = instead.payoff(better_move) - found.payoff(move)
    lead = Lead(size, math.hypot(found.margin(move), instead.margin(better_move)))
    scale = max(found.scale(move, move), instead.scale(better_move, better_move))
    if not lead.is_clear or size <= SMALLEST_GAP * scale:
        return None
    # A plan's figure may count only the endings that it aims for, and a crew can win by accident.
    chances = found.chance(move), instead.chance(better_move)
    error = math.sqrt(sum(chance * (1 - chance) for chance in chances) / found.worlds)
    if chances[1] - chances[0] <= max(SMALLEST_GAP, 2 * error):
        return None
    return {
        "number": call["number"],
        "seat": call["seat"],
        "called": plan_title(position, call["plan"]),
        "better_call": plan_title(position, better),
        **{key: [] for key in ("played", "better", "played_buttons", "better_buttons")},
        "gain": "",
        "reason": "",
    } | costs(found, move, instead, better_move, lead)


def _best_under(plan: str, position: Position, simulations: int) -> tuple[Appraisal, Move]:
    search = following(BotName("search", simulations), position, plan)
    move = max(allowed_moves(position, search), key=Appraisal(position, search, seed=1).payoff)
    return Appraisal(position, search, seed=2), move
