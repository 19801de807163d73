"""Running mypyc in a process of its own, and saying why it failed."""

import hashlib
import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..gamefiles.cache import cache_folder
from .cache import DAY
from .layout import GameFile, kit_files
from .toolchain import (
    TRANSLATED,
    CannotCompile,
    Compiler,
    GameDoesNotCompile,
    find_compiler,
    processor_flags,
    python_command,
    python_environment,
)

LONGEST_BUILD_SECONDS = 900
LOG = "last-build.log"


def working_compiler(game: str, kit: str) -> Compiler:
    """One that has failed on the kit or on this game is left alone for a day, unless it changes."""
    compiler = find_compiler()
    for note in (_failure_note(compiler, kit), _failure_note(compiler, game)):
        with suppress(OSError):
            if note.stat().st_mtime > time.time() - DAY:
                reason = note.read_text(encoding="utf-8")
                raise CannotCompile(f"{reason}, or delete {note} to try again")
    return compiler


def _failure_note(compiler: Compiler, package: str) -> Path:
    attempt = repr([compiler.identity(), package]).encode()
    return cache_folder() / f"failed-{hashlib.sha256(attempt).hexdigest()[:12]}.txt"


def run_mypyc(
    step: str,
    folder: Path,
    kit: str,
    words: int,
    game: str = "",
    files: Mapping[str, GameFile] | None = None,
) -> None:
    """Take one of the steps of `run_mypyc.py`, in a folder that has been laid out."""
    compiler, files = working_compiler(game, kit), files or {}
    if words > 1 and compiler.kind == "msvc":
        raise CannotCompile("Visual C cannot build a game of over 62 cards")
    task = {
        "step": step,
        "kit": kit,
        "kit_files": kit_files(kit),
        "game": game,
        "game_files": list(files),
        "flags": processor_flags(),
        "compiler": compiler.kind,
        "words": words,
    }
    command = [*python_command("run_mypyc"), json.dumps(task)]
    # With a fixed seed, a kit that is made again is the one that its games were linked to.
    environment = python_environment() | compiler.environment
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    # A C compiler that is killed leaves its temporary files, so they go where the rest is removed.
    environment["TMPDIR"] = str(folder)
    status, output = run_child(command, folder, environment)
    (cache_folder() / LOG).write_text(output, encoding="utf-8")
    if status == 0:
        return
    _blame_the_game(output, files)
    lines = output.strip().split("\n")
    cause = next((line for line in lines if "error: " in line), lines[-1])[:160]
    if "No space left" in output:
        raise CannotCompile(f"the disk that holds {cache_folder()} is full")
    if status < 0:
        raise CannotCompile("the build was killed, perhaps for lack of memory")
    reason = f"the build failed ({cause}); set CC to a working C compiler"
    if TRANSLATED not in output:
        reason = f"mypyc failed ({cause}); see {cache_folder() / LOG}"
    _failure_note(compiler, game or kit).write_text(reason, encoding="utf-8")
    raise CannotCompile(reason)


def run_child(
    command: list[str], folder: Path | None, environment: dict[str, str]
) -> tuple[int, str]:
    """The status and the output. The process's input ends when this one does, however it dies."""
    theirs, ours = os.pipe()
    with (
        os.fdopen(theirs, "rb") as input_,
        os.fdopen(ours, "wb"),
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=input_,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        ) as process,
    ):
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
    return process.returncode, output


def _blame_the_game(output: str, files: Mapping[str, GameFile]) -> None:
    complaints = re.findall(
        r"^(.+?\.py):(\d+):(?:\d+:)? (error|unlike Python): (.*)$", output, re.M
    )
    for name, line, kind, message in complaints:
        if file := files.get(Path(name).as_posix()):
            place, message = file.place(int(line)), re.sub(r"\bi64\b", "int", message)
            if kind != "error":
                raise GameDoesNotCompile(f"{place} {message}")
            if re.match(r'Incompatible \w+ type "object" \(base class', message):
                raise GameDoesNotCompile(
                    f"{place} lacks annotations; write them as in "
                    "`def apply(self, verb: Verb, choice: int) -> None`"
                )
            if message == "Cannot assign to a method":
                raise GameDoesNotCompile(
                    f"{place} gives a variable the name of a method, perhaps one of the kit's such "
                    "as `offer` or `row`; rename the variable"
                )
            raise GameDoesNotCompile(f"{place} does not type-check ({message}); correct that")
