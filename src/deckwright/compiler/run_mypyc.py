"""The build itself. It runs in a process of its own, in a folder that holds the rewritten copy.

Its one argument is a `Job` as JSON, whose step is one of:

    whole     compile the kit and a game as one library
    types     turn the kit into C, and compile mypyc's runtime for games to link
    library   compile the kit's C, in a copy of what `types` left
    game      compile a game against the kit, in such a copy
    check     the same, but stop short of the C compiler
"""

import gc
import json
import os
import re
import shutil
import signal
import sys
import sysconfig
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mypyc.build import get_cflags, import_distutils, include_dir
from mypyc.common import RUNTIME_C_FILES
from mypyc.ir.ops import ERR_NEVER
from mypyc.ir.rtypes import RType, RVec, bytes_rprimitive, int64_rprimitive
from mypyc.primitives.registry import function_op
from setuptools import Distribution

from .to_c import translate
from .toolchain import TRANSLATED

WHOLE, WHOLES = int64_rprimitive, RVec(int64_rprimitive)
# The functions that intrinsics.h stands in for, with their arguments.
INTRINSICS: dict[str, list[RType]] = {
    "kit.bits.bit_count": [WHOLE],
    "kit.bits.lowest_index": [WHOLE],
    "kit.bits.highest_index": [WHOLE],
    "kit.bits.nth_bit": [WHOLE, WHOLE],
    "bots.learned.network.judge": [bytes_rprimitive, WHOLE, WHOLES, WHOLES, WHOLE, WHOLES],
}
COLD = "(CPyPy_|__top_level__|___prompt|___why_not)"
HOT = "(cards|choices|tricks|moves|rng|values|zones|game|driver|columns|rows|rules)"
# Only a game with a journal calls these, and inlining them would crowd out what a playout needs.
APART = r"(Journal___announce|Event\b|Zone___(note_|lacks)|_step_into_journal|note_end_of_deal)"
# GCC takes an `unlikely` branch to be taken one time in ten, and mypyc writes so many of them that
# the end of a hot loop would seem never to be reached.
TUNING = [
    "--param=builtin-expect-probability=100",
    "--param=max-inline-insns-single=400",
    "--param=inline-unit-growth=100",
]
RUNTIME = Path("runtime")


@dataclass
class Job:
    step: str
    kit: str
    kit_files: list[str]
    game: str
    game_files: list[str]
    flags: list[str]
    compiler: str

    @property
    def is_gcc_like(self) -> bool:
        return self.compiler != "msvc"

    def all_flags(self) -> list[str]:
        # Somebody is waiting for a split build, and a long run gets a whole one.
        level = {"whole": "3", "library": "2"}.get(self.step, "1")
        kind = "unix" if self.is_gcc_like else "msvc"
        flags = get_cflags(compiler_type=kind, opt_level=level, debug_level="0")
        if self.is_gcc_like:
            header = str(Path(__file__).with_name("intrinsics.h"))
            flags += [*self.flags, "-fwrapv", "-ffp-contract=off", "-w", "-include", header]
            flags += TUNING if self.step == "whole" else []
        return flags


def build(job: Job) -> None:
    extensions = _translate(job)
    print(TRANSLATED, flush=True)
    if job.step == "types":
        _compile_runtime(job)
    elif job.step == "game":
        own = [each for each in extensions if each.name.startswith(job.game)]
        _link_runtime(own[0])
        _compile(job, own)
    elif job.step != "check":
        if job.is_gcc_like:
            _advise_the_optimiser(
                Path("build") / f"__native_internal_{job.kit}.h", job.step == "whole"
            )
            if job.step == "whole":
                _call_the_rules_directly(Path("build") / f"__native_{job.kit}.c")
        _compile(job, extensions)


def _translate(job: Job) -> list[Any]:
    if job.is_gcc_like:
        for name, arguments in INTRINSICS.items():
            function_op(
                name=f"{job.kit}.{name}",
                arg_types=arguments,
                return_type=WHOLE,
                c_function_name=f"dw_{name.rpartition('.')[2]}",
                error_kind=ERR_NEVER,
            )
    plugin = Path(__file__).with_name("mypy_plugin.py")
    shutil.copy(plugin, plugin.name)
    Path("mypy.ini").write_text(f"[mypy]\nplugins = {plugin.name}\nhide_error_codes = True\n")
    if job.step == "whole":
        groups = {job.kit: job.kit_files + job.game_files}
    else:
        groups = {job.kit: job.kit_files} | ({job.game: job.game_files} if job.game else {})
    return translate(groups, separate=job.step != "whole")


def _compile_runtime(job: Job) -> None:
    ccompiler, configuration = import_distutils()
    compiler = ccompiler.new_compiler(compiler=job.compiler)
    configuration.customize_compiler(compiler)
    source = Path("runtime.c")
    source.write_text("".join(f"#include <{name}>\n" for name in RUNTIME_C_FILES))
    headers = [include_dir(), sysconfig.get_path("include"), sysconfig.get_path("platinclude")]
    flags = job.all_flags()
    compiler.compile([str(source)], str(RUNTIME), include_dirs=headers, extra_postargs=flags)


def _link_runtime(library: Any) -> None:
    library.sources = [path for path in library.sources if Path(path).name not in RUNTIME_C_FILES]
    library.extra_objects = [str(path) for path in RUNTIME.iterdir()]


def _compile(job: Job, extensions: list[Any]) -> None:
    for extension in extensions:
        extension.extra_compile_args = job.all_flags()
        # mypyc forgets this when it finds the kit's C already written.
        extension.include_dirs.append(str(Path(include_dir(), "vecs")))
    command: Any = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
    command.build_lib, command.compiler, command.force = ".", job.compiler, True
    command.ensure_finalized()
    command.run()


def _advise_the_optimiser(header: Path, inline: bool) -> None:
    """Error paths and Python wrappers are most of mypyc's C, and would use up all the inlining."""
    text = header.read_text(encoding="utf-8")
    text = re.sub(rf"^extern (?=.*{COLD}\w*\()", "extern __attribute__((cold)) ", text, flags=re.M)
    if inline:
        text = re.sub(
            rf"^extern (?=[^(\n]*CPyDef_\w*{APART}\w*\()",
            "__attribute__((noinline)) extern ",
            text,
            flags=re.M,
        )
        text = re.sub(
            rf"^extern (?=[^(\n]*CPyDef_(\w+___)?({HOT}__|_quick)_\w+\()",
            "extern inline ",
            text,
            flags=re.M,
        )
    header.write_text(text, encoding="utf-8")


def _call_the_rules_directly(source: Path) -> None:
    """The kit finds a game's methods in a table, which would keep them out of its loops."""
    text = source.read_text(encoding="utf-8")
    for method in ("offer_moves", "apply", "score"):
        defined = re.findall(rf"^\w+ (CPyDef_\w+___{method})\(.*\{{$", text, flags=re.M)
        own = [name for name in defined if not name.endswith(f"game___Game___{method}")]
        if len(own) == 1:
            call = rf"= (CPY_GET_METHOD\(.*\))\(([^()]*)\); /\* {method} \*/"
            text = re.sub(call, rf"= DW_CALL_EXPECTING({own[0]}, \1, \2);", text)
    source.write_text(text, encoding="utf-8")


def _end_with_the_parent() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    if sys.platform != "win32":
        threading.Thread(target=_end_with_the_parent, daemon=True).start()
    # Nearly all that mypy makes lives to the end, so collecting and tidying up are wasted.
    gc.disable()
    build(Job(**json.loads(sys.argv[1])))
    sys.stdout.flush()
    os._exit(0)
