"""Finding the line of the rules that a finding is about, by watching them run."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ..gamefiles.sources import GameSource, SourceFile


@dataclass
class Line:
    """One run of a line. `names` are those that it could use, and `changed` is for the watcher."""

    file: SourceFile
    number: int
    function: str
    names: dict[str, Any] = field(repr=False)
    changed: bool = False

    @property
    def place(self) -> str:
        return f"{self.file.path}, line {self.number}"

    @property
    def statement(self) -> ast.AST:
        """Of an `if` or a loop, only its head."""
        found: ast.AST = ast.Pass()
        for node in ast.walk(ast.parse(self.file.text)):
            if isinstance(node, ast.stmt) and node.lineno <= self.number <= (node.end_lineno or 0):
                found = getattr(node, "test", None) or getattr(node, "iter", node)
        return found

    @property
    def code(self) -> str:
        """Without the reason that a statement about choices gives."""
        statement = self.statement
        match statement:
            case ast.Expr(value=ast.Call(args=[_, *_, ast.Constant(value=str())]) as call):
                call.args.pop()
            case ast.Expr(value=ast.Call(args=[_, *_, ast.JoinedStr()]) as call):
                call.args.pop()
        return ast.unparse(statement)

    @property
    def surroundings(self) -> ast.AST:
        """The function that it is in."""
        functions = (
            n for n in ast.walk(ast.parse(self.file.text)) if isinstance(n, ast.FunctionDef)
        )
        around = (n for n in functions if n.lineno <= self.number <= (n.end_lineno or 0))
        return next(around, self.statement)

    def values(self, within: ast.AST | None = None) -> Iterator[tuple[str, object]]:
        """The parts of its statement that call nothing, the outer ones first, with their values."""
        for node in ast.walk(within or self.statement):
            is_plain = not any(isinstance(inner, ast.Call) for inner in ast.walk(node))
            if is_plain and isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.BinOp):
                code = ast.unparse(node)
                with suppress(Exception):
                    value = eval(code, self.names)
                    yield f"({code})" if isinstance(node, ast.BinOp) else code, value


def lines_run(
    source: GameSource, run: Callable[[], object], has_changed: Callable[[], bool] = bool
) -> list[Line]:
    """The lines of the rules that `run` goes through. `has_changed` is asked after each."""
    files = {str(file.path): file for file in source.modules.values()}
    lines: list[Line] = []
    running: dict[FrameType, Line] = {}

    def follow(frame: FrameType, event: str, _: object) -> Any:
        file = files.get(frame.f_code.co_filename)
        if file is None:
            return None
        doer = running.get(frame.f_back if event == "call" and frame.f_back else frame)
        if has_changed() and doer:
            doer.changed = True
        if event == "line":
            names = frame.f_globals | frame.f_locals
            running[frame] = Line(file, frame.f_lineno, frame.f_code.co_name, names)
            lines.append(running[frame])
        return follow

    before = sys.gettrace()
    sys.settrace(follow)
    try:
        # What goes wrong in an experiment is reported when it happens in earnest.
        with suppress(Exception):
            run()
    finally:
        sys.settrace(before)
    return lines


def parting(ours: list[Line], theirs: list[Line]) -> Line | None:
    """The last line that two runs share, if they then go different ways."""
    for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one.place != other.place:
            return ours[index - 1] if index else None
    return None
