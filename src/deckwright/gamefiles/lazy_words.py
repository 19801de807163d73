"""Putting off a move's reasons and prompts until somebody will read them."""

import ast

from ..kit.choices import REASON_TO_FOLLOW
from .loop_counters import parsed_at

# Each method of `Choices` that takes a reason, and how many arguments come before it.
NARROWING = {"only": 1, "without": 1, "prefer": 1, "require": 1, "between": 2}
WORDING = ("prompt", "reminder")


def with_lazy_words(module: ast.Module) -> ast.Module:
    for node in list(ast.walk(module)):
        if isinstance(node, ast.FunctionDef) and (name := choices_parameter(node)):
            _Deferrer(name).generic_visit(node)
    return module


def choices_parameter(function: ast.FunctionDef) -> str:
    parameters = function.args.args
    if any(getattr(decorator, "attr", "") == "choices" for decorator in function.decorator_list):
        return parameters[-1].arg if len(parameters) == 2 else ""
    for parameter in parameters:
        if parameter.annotation and ast.unparse(parameter.annotation) in ("Choices", "kit.Choices"):
            return parameter.arg
    return ""


class _Deferrer(ast.NodeTransformer):
    def __init__(self, choices: str) -> None:
        self._choices = choices

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        match node.value:
            case (
                ast.Call(
                    func=ast.Attribute(value=ast.Name(id=self._choices), attr=method),
                    args=[*_, words],
                ) as call
            ):
                if method in WORDING:
                    return self._when("wording", node)
                if NARROWING.get(method) == len(call.args) - 1 and not isinstance(
                    words, ast.Constant
                ):
                    call.args[-1] = ast.Constant(REASON_TO_FOLLOW)
                    explain = ast.Attribute(
                        ast.Name(self._choices, ast.Load()), "explain", ast.Load()
                    )
                    later = ast.copy_location(ast.Expr(ast.Call(explain, [words], [])), node)
                    return [node, self._when("lacks_reason", later)]
        return node

    def _when(self, flag: str, statement: ast.stmt) -> ast.stmt:
        (test,) = parsed_at(f"if {self._choices}.{flag}: pass", statement)
        assert isinstance(test, ast.If)
        test.body = [statement]
        return test
