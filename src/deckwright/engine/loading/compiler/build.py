"""Laying out a private copy of the code and running mypyc on it."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from ..rulebook import Rulebook, variables_of
from ..sources import PACKAGE
from .layout import LINES, SHARED_MODULES, copied_files
from .rewrite import Rewritten, rewrite
from .toolchain import CannotCompile, compiler_environment, processor_flags

LONGEST_BUILD_SECONDS = 900


class GameDoesNotCompile(CannotCompile):
    """The fault is in the game's source, so trying again cannot help."""


def build(rulebook: Rulebook, package: str, folder: Path) -> None:
    """Compile an interpreted game, as `package`, into an empty folder."""
    environment = os.environ | compiler_environment()
    files, game_files = _lay_out(rulebook, package, folder)
    script = Path(__file__).with_name("run_mypyc.py")
    command = [
        sys.executable,
        "-P",
        str(script),
        package,
        json.dumps(files),
        json.dumps(processor_flags()),
    ]
    status, output = _run(command, folder, environment)
    if status != 0:
        raise _explain(output, game_files)


def _lay_out(
    rulebook: Rulebook, package: str, folder: Path
) -> tuple[list[str], dict[str, tuple[Path, Rewritten]]]:
    def write(name: str, text: str) -> str:
        (folder / package / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / package / name).write_text(text, encoding="utf-8")
        return f"{package}/{name}"

    write("__init__.py", "")
    write("game/__init__.py", "")
    files = []
    for path in copied_files():
        name, text = path.relative_to(PACKAGE).as_posix(), path.read_text(encoding="utf-8")
        if path.stem == "__init__" or name.removesuffix(".py").replace("/", ".") in SHARED_MODULES:
            write(name, text)
        else:
            files.append(write(name, rewrite(text, package).text))
    variables = variables_of(rulebook.blank(rulebook.settle()))
    game_files = {}
    for module, file in rulebook.source.modules.items():
        rewritten = rewrite(file.text, package, rulebook.game_class, variables)
        game_files[write(f"game/{module}.py", rewritten.text)] = (file.path, rewritten)
    lines = {name: rewritten.original_lines for name, (_, rewritten) in game_files.items()}
    (folder / LINES).write_text(json.dumps(lines), encoding="utf-8")
    return [*files, *game_files], game_files


def _run(command: list[str], folder: Path, environment: dict[str, str]) -> tuple[int, str]:
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=LONGEST_BUILD_SECONDS)
        except BaseException as error:
            # The C compiler is a grandchild, so the whole group has to go.
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                raise CannotCompile(
                    "compiling took over 15 minutes; try on a quieter machine"
                ) from None
            raise
    (folder.parent / "last-build.log").write_text(output, encoding="utf-8")
    return process.returncode, output


def _explain(output: str, game_files: dict[str, tuple[Path, Rewritten]]) -> CannotCompile:
    for name, line, message in re.findall(r"^(.+?\.py):(\d+):(?:\d+:)? error: (.*)$", output, re.M):
        if Path(name).as_posix() in game_files:
            path, rewritten = game_files[Path(name).as_posix()]
            message = re.sub(r"\bi64\b", "int", message)
            place = f"{path}, line {rewritten.original_lines[int(line) - 1]}"
            if re.match(r'Incompatible \w+ type "object" \(base class', message):
                return GameDoesNotCompile(
                    f"{place} lacks annotations; write them as in "
                    "`def apply(self, verb: Verb, choice: int) -> None`"
                )
            return GameDoesNotCompile(f"{place} does not type-check ({message}); correct that")
    lines = output.strip().split("\n")
    cause = next((line for line in lines if "error: " in line), lines[-1])[:160]
    return CannotCompile(f"the build failed ({cause}); set CC to a working C compiler")
