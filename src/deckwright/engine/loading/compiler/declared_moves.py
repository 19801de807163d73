"""Declared moves for the compiler, to which a decorated method would be a slow Python object."""

import ast
from enum import Enum

from ....kit.declaring import DECLARED, Declaration, declarations_of
from ....kit.game import Game
from ....kit.moves import NOTHING
from ..loop_counters import insert_prelude, parsed_at

PRELUDE = """\
from typing import ClassVar as _ClassVar
from deckwright.kit import Verb as _Verb
from deckwright.kit.declaring import Declarations as _Declarations
"""


def hoist_declarations(module: ast.Module, game_class: str, dispatch: str) -> None:
    """Turn each class's decorators into data, and give the game's class the `dispatch` methods."""
    classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
    if [node for node in classes if _hoist(node)] or dispatch:
        insert_prelude(module, PRELUDE)
    for node in classes:
        if node.name == game_class:
            node.body += parsed_at(dispatch, node)


def _hoist(owner: ast.ClassDef) -> bool:
    moves: dict[str, str] = {}
    choosers: dict[str, str] = {}
    for method in (node for node in owner.body if isinstance(node, ast.FunctionDef)):
        for decorator in list(method.decorator_list):
            match decorator:
                case ast.Call(func=ast.Name(id="move") | ast.Attribute(attr="move")):
                    moves[method.name] = ast.unparse(decorator)
                case ast.Attribute(value=ast.Name(id=effect), attr="choices") if effect in moves:
                    choosers[effect] = method.name
                case _:
                    continue
            method.decorator_list.remove(decorator)
    made = [f"{call}.made_by({name!r}, {choosers.get(name, '')!r})" for name, call in moves.items()]
    if made:
        holder = f"{DECLARED}: _ClassVar[_Declarations] = _Declarations([{', '.join(made)}])"
        owner.body += parsed_at(holder, owner)
    return bool(made)


def dispatching_methods(game_class: type[Game]) -> str:
    """The source of an `offer_moves` and an `apply` that call an interpreted game's moves directly.

    Without them, the kit's own look each method up by its name.
    """
    declared = declarations_of(game_class)
    stages = list(dict.fromkeys(stage for each in declared for stage in each.stages))
    if not declared or not all(_can_be_named(stage, game_class) for stage in stages):
        return ""
    offer = [
        "def offer_moves(self) -> None:",
        " _choices, _offers = self.kit.choices, self.kit.offers",
    ]
    apply = ["def apply(self, verb: _Verb, choice: int) -> None:", " _index = verb.index"]
    for each in declared:
        offer.append(f" if {_in_stage(each)}:\n  _choices.start({each.takes})")
        if each.chooser:
            offer.append(f"  self.{each.chooser}(_choices)")
        offer.append(f"  _offers.add({each.index}, _choices.offered({each.takes}))")
        is_alone = sum(other.index == each.index for other in declared) == 1
        apply.append(f" if _index == {each.index} and ({is_alone or _in_stage(each)}):")
        apply.append(f"  self.{each.effect}({'' if each.takes == NOTHING else 'choice'})\n  return")
    methods = {"offer_moves": offer, "apply": apply}
    return "\n".join(
        line
        for name, lines in methods.items()
        if getattr(game_class, name) is getattr(Game, name)
        for line in lines
    )


def _can_be_named(stage: object, game_class: type) -> bool:
    if isinstance(stage, Enum):
        return type(stage).__module__ == game_class.__module__
    return isinstance(stage, str | int)


def _in_stage(declaration: Declaration) -> str:
    def test(stage: object) -> str:
        if not isinstance(stage, Enum):
            return f"self.stage == {stage!r}"
        same = "==" if isinstance(stage, str | int) else "is"
        return f"self.stage {same} {type(stage).__qualname__}.{stage.name}"

    return " or ".join(map(test, declaration.stages)) or "True"
