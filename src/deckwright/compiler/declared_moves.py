"""Declared moves for the compiler, to which a decorated method would be a slow Python object."""

import ast
from enum import Enum

from ..gamefiles.loop_counters import insert_prelude, parsed_at
from ..kit.declaring import DECLARED, Declaration, declarations_of
from ..kit.game import Game
from ..kit.moves import NOTHING, NUMBER
from .quick_choices import PREFIX, add_quick_twins

HELPERS = ("choices", "afterwards")
PRELUDE = """\
from typing import ClassVar as _ClassVar
from deckwright.kit import Verb as _Verb
from deckwright.kit.declaring import Declarations as _Declarations
from deckwright.kit.stages import refuse_out_of_range as _refuse_out_of_range
"""


def compile_moves(module: ast.Module, game_class: type[Game] | None) -> None:
    """Turn each class's decorators into data, and give the game's class its dispatching methods."""
    twinned = add_quick_twins(module)
    classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
    effects = {
        owner.__name__: [each.effect for each in vars(owner)[DECLARED].moves]
        for owner in (game_class.__mro__ if game_class else ())
        if DECLARED in vars(owner)
    }
    needs_prelude = bool([node for node in classes if _hoist(node, effects.get(node.name, []))])
    for node in classes:
        if game_class and node.name == game_class.__name__ and declarations_of(game_class):
            node.body += parsed_at(_dispatching_methods(game_class, twinned), node)
            needs_prelude = True
    if needs_prelude:
        insert_prelude(module, PRELUDE)


def _hoist(owner: ast.ClassDef, effects: list[str]) -> bool:
    moves: dict[str, str] = {}
    # By the move's method, and "choices" or "afterwards".
    helpers: dict[tuple[str, str], str] = {}
    for method in (node for node in owner.body if isinstance(node, ast.FunctionDef)):
        for decorator in list(method.decorator_list):
            match decorator:
                case _ if method.name in effects and method.name not in moves:
                    moves[method.name] = ast.unparse(decorator)
                case ast.Attribute(value=ast.Name(id=effect), attr=job) if effect in moves:
                    helpers[effect, job] = method.name
                case _:
                    continue
            method.decorator_list.remove(decorator)
    made = [
        f"{call}.made_by(*{[name] + [helpers.get((name, job), '') for job in HELPERS]})"
        for name, call in moves.items()
    ]
    if made:
        holder = f"{DECLARED}: _ClassVar[_Declarations] = _Declarations([{', '.join(made)}])"
        owner.body += parsed_at(holder, owner)
    return bool(made)


def _dispatching_methods(game_class: type[Game], twinned: set[str]) -> str:
    """An `offer_moves`, an `apply` and so on that call the moves directly, not by their names."""
    declared = declarations_of(game_class)
    stages = list(dict.fromkeys(stage for each in declared for stage in each.stages))
    if not all(_can_be_named(stage, game_class) for stage in stages):
        return ""
    offer = ["def offer_moves(self) -> None:"]
    for stage in stages:
        offer.append(f" if {_is_stage(stage)}:")
        offer += [_offer(each, twinned) for each in declared if stage in (each.stages or stages)]
        offer.append("  return")
    offer += [
        " if True:",
        *[_offer(each, twinned) for each in declared if not each.stages],
        "  pass",
    ]
    apply = ["def apply(self, verb: _Verb, choice: int) -> None:", " _index = verb.index"]
    run = ["def run_move_choices(self, verb: _Verb) -> None:", " _index = verb.index"]
    for each in declared:
        is_alone = sum(other.index == each.index for other in declared) == 1
        in_stage = is_alone or " or ".join(map(_is_stage, each.stages))
        apply.append(f" if _index == {each.index} and ({in_stage}):")
        apply.append(f"  self.{each.effect}({'' if each.takes == NOTHING else 'choice'})\n  return")
        if each.chooser:
            run.append(f" if _index == {each.index} and ({in_stage}):")
            run.append(f"  self.{each.chooser}(self.kit.choices)\n  return")
    methods = {"offer_moves": offer, "apply": apply, "run_move_choices": run}
    return "\n".join(
        line
        for name, lines in methods.items()
        if getattr(game_class, name) is getattr(Game, name)
        for line in lines
    )


def _offer(move: Declaration, twinned: set[str]) -> str:
    choices = "self.kit.choices"
    as_written = f"{choices}.start({move.takes}, {move.up_to})"
    as_written += f"; self.{move.chooser}({choices})" if move.chooser else ""
    if move.takes == NUMBER:
        # The numbers that are left do not fit in one integer, so a twin cannot keep them.
        return (
            f"  {as_written}\n"
            f"  if {choices}.out_of_range():\n"
            f"   _refuse_out_of_range(self, {move.chooser!r}, {choices})\n"
            f"  {choices}.add_numbers_to(self.kit.offers, {move.index})"
        )
    left = f"_left = {choices}.everything({move.takes})"
    if move.chooser in twinned:
        left += f"; _left = self.{PREFIX}{move.chooser}(_left, {move.takes})"
    elif move.chooser:
        left = f"{as_written}; _left = {choices}.left"
    return f"  {left}\n  self.kit.offers.add_choices({move.index}, {move.takes}, _left)"


def _can_be_named(stage: object, game_class: type) -> bool:
    if isinstance(stage, Enum):
        return type(stage).__module__ == game_class.__module__
    return isinstance(stage, str | int)


def _is_stage(stage: object) -> str:
    if not isinstance(stage, Enum):
        return f"self.stage == {stage!r}"
    same = "==" if isinstance(stage, str | int) else "is"
    return f"self.stage {same} {type(stage).__qualname__}.{stage.name}"
