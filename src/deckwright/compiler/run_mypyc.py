"""The build itself. It runs in a process of its own, in a folder that holds the rewritten copy.

Its one argument is a `MypycTask` as JSON, whose step is one of:

    whole     compile the kit and a game as one library
    types     turn the kit into C, and compile mypyc's runtime for games to link
    library   compile the kit's C, in a copy of what `types` left
    game      compile a game against the kit, in such a copy
    check     the same, but stop short of the C compiler
"""

import gc
import json
import os
import shutil
import signal
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from mypyc.build import get_cflags, import_distutils, include_dir
from mypyc.common import RUNTIME_C_FILES
from mypyc.ir.ops import ERR_NEVER
from mypyc.ir.rtypes import RType, RVec, bytes_rprimitive, int64_rprimitive
from mypyc.primitives.registry import function_op
from setuptools import Distribution, Extension

from . import c_files
from .to_c import translate
from .toolchain import TRANSLATED

WHOLE, WHOLES = int64_rprimitive, RVec(int64_rprimitive)
# The functions that intrinsics.h and wide.h stand in for, with their arguments.
INTRINSICS: dict[str, list[RType]] = {
    "kit.bits.bit_count": [WHOLE],
    "kit.bits.lowest_index": [WHOLE],
    "kit.bits.highest_index": [WHOLE],
    "kit.bits.nth_bit": [WHOLE, WHOLE],
    "bots.learned.network.judge": [bytes_rprimitive, WHOLE, WHOLES, WHOLES, WHOLE, WHOLES],
    "kit.card_array.words_of_a_set": [],
}
# GCC takes an `unlikely` branch to be taken one time in ten, and mypyc writes so many of them that
# the end of a hot loop would seem never to be reached.
TUNING = [
    "--param=builtin-expect-probability=100",
    "--param=max-inline-insns-single=400",
    "--param=inline-unit-growth=100",
]
HEADERS = ("arithmetic.h", "intrinsics.h", "wide.h")
RUNTIME = Path("runtime")
TRANSLATION = Path("build", "translation.json")


@dataclass
class MypycTask:
    step: str
    kit: str
    kit_files: list[str]
    game: str
    game_files: list[str]
    flags: list[str]
    compiler: str
    words: int

    @property
    def is_gcc_like(self) -> bool:
        return self.compiler != "msvc"

    def all_flags(self, level: int) -> list[str]:
        kind = "unix" if self.is_gcc_like else "msvc"
        flags: list[str] = get_cflags(compiler_type=kind, opt_level=str(level), debug_level="0")
        checks, intrinsics, wide = (str(Path(__file__).with_name(name)) for name in HEADERS)
        if not self.is_gcc_like:
            return [*flags, f"/FI{checks}"]
        flags += [*self.flags, "-fwrapv", "-ffp-contract=off", "-w"]
        flags += [f"-DDW_WORDS={self.words}", "-include", checks, "-include", intrinsics]
        if self.words > 1:
            # Reading as one vector what was just written as two words stalls the processor.
            flags += ["-include", wide, "-fno-tree-slp-vectorize"]
        return flags + TUNING if self.step == "whole" else flags


@dataclass
class Translation:
    """The C files of one library, and each stub that loads it, with the name of its module."""

    library: str
    sources: list[str]
    stubs: dict[str, str]


def build(task: MypycTask) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as compilers:
        runtime = compilers.submit(_compile_runtime, task) if task.step == "types" else None
        if task.step == "library":
            translation = Translation(**json.loads(TRANSLATION.read_bytes()))
        else:
            translation = _translate(task)
        print(TRANSLATED, flush=True)
        if runtime:
            TRANSLATION.write_text(json.dumps(asdict(translation)), encoding="utf-8")
            runtime.result()
        elif task.step != "check":
            _make_library(task, translation, compilers)


def _translate(task: MypycTask) -> Translation:
    if task.is_gcc_like:
        for name, arguments in INTRINSICS.items():
            function_op(
                name=f"{task.kit}.{name}",
                arg_types=arguments,
                return_type=WHOLE,
                c_function_name=f"dw_{name.rpartition('.')[2]}",
                error_kind=ERR_NEVER,
            )
    plugin = Path(__file__).with_name("mypy_plugin.py")
    shutil.copy(plugin, plugin.name)
    Path("mypy.ini").write_text(f"[mypy]\nplugins = {plugin.name}\nhide_error_codes = True\n")
    if task.step == "whole":
        groups = {task.kit: task.kit_files + task.game_files}
    else:
        groups = {task.kit: task.kit_files} | ({task.game: task.game_files} if task.game else {})
    extensions = translate(groups, separate=task.step != "whole", is_wide=task.words > 1)
    library, *stubs = [each for each in extensions if each.name.startswith(task.game or task.kit)]
    sources = [path for path in library.sources if Path(path).name not in RUNTIME_C_FILES]
    return Translation(library.name, sources, {stub.sources[0]: stub.name for stub in stubs})


def _compile_runtime(task: MypycTask) -> None:
    source = Path("runtime.c")
    source.write_text("".join(f"#include <{name}>\n" for name in RUNTIME_C_FILES))
    _compile(task, source, 2, RUNTIME)


def _make_library(task: MypycTask, translation: Translation, compilers: ThreadPoolExecutor) -> None:
    package = task.game or task.kit
    main = Path("build", f"__native_{package}.c")
    if task.is_gcc_like:
        header = Path("build", f"__native_internal_{package}.h")
        c_files.advise_the_optimiser(header, inline=task.step == "whole")
    # How hard to optimise each file. Somebody is waiting for a split build.
    levels = {Path(path): 1 for path in translation.sources}
    if task.step == "whole":
        levels[main] = 3
        if task.is_gcc_like:
            c_files.call_the_rules_directly(main)
    elif task.step == "library":
        levels[main] = 0
        levels |= dict.fromkeys(c_files.move_functions_out(main, task.is_gcc_like), 2)
    largest_first = sorted(levels, key=lambda path: -path.stat().st_size)
    objects = [compilers.submit(_compile, task, path, levels[path]) for path in largest_first]
    compilers.submit(_make_stubs, task, translation.stubs).result()
    runtime = [] if task.step == "whole" else [str(path) for path in RUNTIME.iterdir()]
    _link(task, translation.library, [each.result() for each in objects] + runtime)


def _make_stubs(task: MypycTask, stubs: dict[str, str]) -> None:
    modules = {Path(path): module for path, module in stubs.items()}
    for source, members in c_files.join_stubs(list(modules)).items():
        made = _link(task, modules[members[0]], [_compile(task, source, 0)])
        for member in members[1:]:
            shutil.copy(made, _library_path(modules[member]))


def _compile(task: MypycTask, source: Path, level: int, folder: Path = Path("build")) -> str:
    """Returns the object file."""
    ccompiler, configuration = import_distutils()
    compiler = ccompiler.new_compiler(compiler=task.compiler)
    configuration.customize_compiler(compiler)
    headers = [include_dir(), str(Path(include_dir(), "vecs")), "build"]
    headers += [sysconfig.get_path("include"), sysconfig.get_path("platinclude")]
    [made] = compiler.compile(
        [str(source)], str(folder), include_dirs=headers, extra_postargs=task.all_flags(level)
    )
    return str(made)


def _link(task: MypycTask, module: str, objects: list[str]) -> Path:
    extension = Extension(module, [], extra_objects=objects)
    command: Any = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
    command.build_lib, command.compiler, command.force = ".", task.compiler, True
    command.ensure_finalized()
    command.run()
    return _library_path(module)


def _library_path(module: str) -> Path:
    return Path(module.replace(".", "/") + sysconfig.get_config_var("EXT_SUFFIX"))


def _end_with_the_parent() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    if sys.platform != "win32":
        threading.Thread(target=_end_with_the_parent, daemon=True).start()
    # Nearly all that mypy makes lives to the end, so collecting and tidying up are wasted.
    gc.disable()
    build(MypycTask(**json.loads(sys.argv[1])))
    sys.stdout.flush()
    os._exit(0)
