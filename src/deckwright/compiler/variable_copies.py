"""Writing out a compiled game's `copy_variables`, and readying its classes to be copied."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..gamefiles.loop_counters import insert_prelude, parsed_at
from ..gamefiles.option_samples import accepted_samples
from ..gamefiles.outside_state import DEFAULTS, default_argument
from ..gamefiles.rulebook import Rulebook
from ..gamefiles.variables import changed_attributes, variables_of
from ..kit.game import Game
from ..kit.variables import SCALARS

PRELUDE = """\
from mypy_extensions import mypyc_attr as _mypyc_attr
from deckwright.kit import Game as _Game
from deckwright.kit.variables import Copier as _Copier
"""
NOTING_DEFAULTS = f"""\
from typing import TypeVar as _TypeVar
_Default = _TypeVar("_Default")
{DEFAULTS}: dict[str, object] = {{}}
def _noted(name: str, value: _Default) -> _Default:
    {DEFAULTS}[name] = value
    return value
"""
# A variable whose annotation has only these words never holds anything that can change.
UNCHANGING = {
    *("int", "float", "str", "bool", "None", "tuple", "frozenset"),
    *("kit", "Card", "Cards", "Move", "Final", "Optional"),
}


@dataclass(frozen=True)
class CopiedVariable:
    """`is_plain` if what it starts with shows that it can be shared between games."""

    is_always_set: bool
    is_plain: bool


def copied_variables(rulebook: Rulebook) -> dict[str, CopiedVariable | None]:
    """Each attribute that an interpreted game starts with, and how to copy it, if at all."""
    games = [rulebook.blank(rules) for rules in accepted_samples(rulebook)]
    assigned, _ = changed_attributes(rulebook.source.rules.text)
    found: dict[str, CopiedVariable | None] = {name: None for game in games for name in vars(game)}
    for name in dict.fromkeys(name for game in games for name in variables_of(game)):
        values = [getattr(game, name) for game in games if name in game.kit.variables]
        is_fixed_elsewhere = any(name in game.kit.fixed for game in games)
        # Such as one that is a zone under some options, and None under others.
        if is_fixed_elsewhere and name not in assigned and all(v is None for v in values):
            continue
        is_plain = all(map(_is_plain, values)) and not is_fixed_elsewhere
        found[name] = CopiedVariable(all(hasattr(game, name) for game in games), is_plain)
    return found


def _is_plain(value: object) -> bool:
    """None and an empty tuple say nothing of what is to come."""
    if isinstance(value, tuple | frozenset):
        return bool(value) and all(map(_is_plain, value))
    return value is not None and isinstance(value, SCALARS)


def add_variable_copies(
    module: ast.Module, game_class: type[Game], attributes: Mapping[str, CopiedVariable | None]
) -> None:
    """`attributes` are those that `__init__` sets, with None for any that is not copied."""
    variables = {name: variable for name, variable in attributes.items() if variable}
    classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
    by_name = {node.name: node for node in classes}
    if game_class.__name__ not in by_name:
        return
    own = [
        each for each in reversed(game_class.__mro__) if each.__module__ == game_class.__module__
    ]
    owners = [by_name[each.__name__] for each in own if each.__name__ in by_name]
    late = _mark_late_variables(owners, game_class, set(attributes))
    annotations = {name: node for owner in owners for name, node in _annotated(owner)}
    enums = {node.name for node in classes if "Enum" in "".join(map(ast.unparse, node.bases))}
    lines, needs_copier = [], False
    for name, variable in (dict.fromkeys(late, CopiedVariable(False, False)) | variables).items():
        is_plain = variable.is_plain
        if name in annotations:
            words = set(re.findall(r"\w+", ast.unparse(annotations[name].annotation)))
            is_plain = is_plain if words == {"Final"} else words <= UNCHANGING | enums
        needs_copier = needs_copier or not is_plain
        value = f"other.{name}" if is_plain else f"_copier.variable({name!r}, other.{name})"
        if variable.is_always_set:
            lines.append(f"self.{name} = {value}")
        else:
            lines.append(f"if hasattr(other, {name!r}): self.{name} = {value}")
        if name in late:
            lines.append(f"elif hasattr(self, {name!r}): del self.{name}")
    if needs_copier:
        lines.insert(0, "_copier = _Copier(other, self)")
        _ready_helper_classes([node for node in classes if node not in owners])
    for owner in owners:
        _WithoutFinal(set(variables)).visit(owner)
    game = owners[-1]
    method = ["def copy_variables(self, other: _Game) -> None:"]
    method += [f" assert isinstance(other, {game.name})", *(f" {line}" for line in lines)]
    game.body += parsed_at("\n".join(method), game)
    _note_default_arguments(module)
    insert_prelude(module, PRELUDE)


def _mark_late_variables(
    owners: list[ast.ClassDef], game_class: type[Game], early: set[str]
) -> list[str]:
    """Those that `__init__` does not set. Each game starts without them."""
    late: list[str] = []
    for owner in owners:
        declared = [name for name, node in _annotated(owner) if node in owner.body]
        names = [
            name
            for name in dict.fromkeys([*declared, *_stored(owner)])
            if name not in (*early, *late) and not hasattr(game_class, name)
        ]
        if names:
            owner.body += parsed_at(f"__deletable__ = {names!r}", owner)
        late += names
    return late


def _stored(scope: ast.AST) -> Iterator[str]:
    for node in ast.walk(scope):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                yield name


def _annotated(owner: ast.ClassDef) -> Iterator[tuple[str, ast.AnnAssign]]:
    for node in ast.walk(owner):
        match node:
            case ast.AnnAssign(target=ast.Attribute(value=ast.Name(id="self"), attr=name)):
                yield name, node
            case ast.AnnAssign(target=ast.Name(id=name)) if node in owner.body:
                yield name, node


def _ready_helper_classes(classes: list[ast.ClassDef]) -> None:
    """Let an object be made without its `__init__`, and then be given its attributes."""
    plain = {"object", "ABC", "abc.ABC", "Generic", "typing.Generic"}
    for node in classes:
        if all(ast.unparse(base).partition("[")[0] in plain for base in node.bases):
            plain.add(node.name)
            decorator = ast.parse("_mypyc_attr(serializable=True)", mode="eval").body
            node.decorator_list.insert(0, decorator)
            _WithoutFinal(set(_stored(node))).visit(node)


class _WithoutFinal(ast.NodeTransformer):
    """Compiled code cannot assign a `Final` attribute, even in a copy."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        if getattr(node.target, "attr", "") in self._names and node.value:
            match node.annotation:
                case ast.Subscript(value=outer, slice=inner) if _is_final(outer):
                    node.annotation = inner
                case annotation if _is_final(annotation):
                    return ast.copy_location(ast.Assign([node.target], node.value), node)
        return node


def _is_final(annotation: ast.expr) -> bool:
    return ast.unparse(annotation).rpartition(".")[2] == "Final"


def _note_default_arguments(module: ast.Module) -> None:
    """A compiled function does not show its defaults, and a change in one must be noticed."""
    members = [each for node in module.body for each in getattr(node, "body", [])]
    is_needed = False
    for function in (*module.body, *members):
        if not isinstance(function, ast.FunctionDef):
            continue
        parameters, defaults = function.args.args, function.args.defaults
        for place in range(-len(defaults), 0):
            if isinstance(defaults[place], ast.List | ast.Dict | ast.Set | ast.Call | ast.BinOp):
                name = ast.Constant(default_argument(parameters[place].arg, function.name))
                defaults[place] = ast.Call(ast.Name("_noted"), [name, defaults[place]], [])
                is_needed = True
    if is_needed:
        insert_prelude(module, NOTING_DEFAULTS)
