"""What this machine can compile with."""

import os
import platform
import shlex
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path


class CannotCompile(Exception):
    """The message says why, and how to get the speed."""


def processor_flags() -> list[str]:
    """Compiler flags for the bit-counting instructions that this processor has."""
    if platform.machine() != "x86_64":
        return []
    try:
        with Path("/proc/cpuinfo").open() as lines:
            features = next((line.split() for line in lines if line.startswith("flags")), [])
    except OSError:
        return []
    wanted = {"popcnt": "-mpopcnt", "bmi1": "-mbmi", "bmi2": "-mbmi2", "abm": "-mlzcnt"}
    return [flag for feature, flag in wanted.items() if feature in features]


def compiler_environment() -> dict[str, str]:
    """The variables that point a build at a C compiler: the system's, or else ziglang's."""
    if not (Path(sysconfig.get_path("include")) / "Python.h").is_file():
        raise CannotCompile("Python's C headers are missing; install them (python3-dev on Debian)")
    if sys.platform == "win32":
        return {}
    chosen = os.environ.get("CC")
    for command in [chosen] if chosen else [sysconfig.get_config_var("CC") or "cc", "cc", "clang"]:
        if command.strip() and shutil.which(shlex.split(command)[0]):
            return {"CC": command}
    if find_spec("ziglang") is None:
        raise CannotCompile("there is no C compiler; install one, or run `pip install ziglang`")
    zig = shlex.join([sys.executable, "-m", "ziglang", "cc"])
    link = "-bundle -undefined dynamic_lookup" if sys.platform == "darwin" else "-shared"
    return {"CC": zig, "LDSHARED": f"{zig} {link}"}
