"""The build itself. It runs in a process of its own, in a folder that holds the rewritten copy.

Usage: python run_mypyc.py PACKAGE JSON_LIST_OF_FILES JSON_LIST_OF_FLAGS
"""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from mypyc.ir.ops import ERR_NEVER
from mypyc.ir.rtypes import int64_rprimitive
from mypyc.primitives.registry import function_op
from setuptools import setup

INTRINSICS = {"bit_count": 1, "lowest_index": 1, "highest_index": 1, "nth_bit": 2}
COLD = "(CPyPy_|__top_level__|___prompt|___why_not)"
HOT = "(cards|choices|tricks|moves|rng|values|zones|game|driver|columns)"
TUNING = ["--param=max-inline-insns-single=150", "--param=inline-unit-growth=100"]


def build(package: str, files: list[str], flags: list[str]) -> None:
    if sys.platform != "win32":
        header = Path(__file__).with_name("intrinsics.h")
        flags = [*flags, "-fwrapv", "-ffp-contract=off", "-w", *TUNING, "-include", str(header)]
        for name, arguments in INTRINSICS.items():
            function_op(
                name=f"{package}.kit.bits.{name}",
                arg_types=[int64_rprimitive] * arguments,
                return_type=int64_rprimitive,
                c_function_name=f"dw_{name}",
                error_kind=ERR_NEVER,
            )
    plugin = Path(__file__).with_name("mypy_plugin.py")
    shutil.copy(plugin, plugin.name)
    Path("mypy.ini").write_text(f"[mypy]\nplugins = {plugin.name}\nhide_error_codes = True\n")
    extensions: list[Any] = mypycify(files, debug_level="0", group_name=package)
    if sys.platform != "win32":
        _advise_the_optimiser(Path("build") / f"__native_internal_{package}.h")
    for extension in extensions:
        extension.extra_compile_args = [*extension.extra_compile_args, *flags]
    setup(name=package, ext_modules=extensions, packages=[], script_args=["-q", "build_ext", "-i"])


def _advise_the_optimiser(header: Path) -> None:
    """Error paths and Python wrappers are most of mypyc's C, and would use up all the inlining."""
    text = header.read_text(encoding="utf-8")
    text = re.sub(rf"^extern (?=.*{COLD}\w*\()", "extern __attribute__((cold)) ", text, flags=re.M)
    text = re.sub(
        rf"^extern (?=[^(\n]*CPyDef_(\w+___)?({HOT}__|_quick)_\w+\()",
        "extern inline ",
        text,
        flags=re.M,
    )
    header.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    build(sys.argv[1], json.loads(sys.argv[2]), json.loads(sys.argv[3]))
