"""What this machine can compile with."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

# A build prints this, so that a later failure is known to be the C compiler's.
TRANSLATED = "Translated to C."
# What setuptools passes on to the compiler.
SETTINGS = ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED")


class CannotCompile(Exception):
    """The message says why, and how to get the speed."""


class GameDoesNotCompile(CannotCompile):
    """The fault is in the game's source, so trying again cannot help."""


@dataclass(frozen=True)
class Compiler:
    """`kind` is setuptools' name for the way it is driven."""

    kind: str
    environment: dict[str, str]

    def identity(self) -> list[object]:
        """What changes when somebody has tried to mend a compiler."""
        settings = os.environ | self.environment
        program = shutil.which(shlex.split(settings.get("CC") or "cl")[0])
        return [program and Path(program).stat().st_mtime, *map(settings.get, SETTINGS)]


def processor_flags() -> list[str]:
    """Compiler flags for the bit-counting and vector instructions that this processor has."""
    if platform.machine() != "x86_64":
        return []
    try:
        with Path("/proc/cpuinfo").open() as lines:
            features = next((line.split() for line in lines if line.startswith("flags")), [])
    except OSError:
        return []
    wanted = {"popcnt": "-mpopcnt", "bmi1": "-mbmi", "bmi2": "-mbmi2", "abm": "-mlzcnt"}
    wanted["avx2"] = "-mavx2"
    return [flag for feature, flag in wanted.items() if feature in features]


def python_command(module: str) -> list[str]:
    """Runs the `main` of one of the compiler's modules."""
    return [sys.executable, "-P", "-c", f"from {__package__}.{module} import main; main()"]


def python_environment() -> dict[str, str]:
    """For a Python process that must find the same modules as this one."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(str(Path(p).absolute()) for p in sys.path)}


def find_compiler(system: str = sys.platform) -> Compiler:
    """`CC`, the system's, or else ziglang's."""
    if not (Path(sysconfig.get_path("include")) / "Python.h").is_file():
        raise CannotCompile("Python's C headers are missing; install them (python3-dev on Debian)")
    if system == "win32":
        if _has_visual_c():
            return Compiler("msvc", {})
    elif chosen := os.environ.get("CC", "").strip():
        if shutil.which(shlex.split(chosen)[0]):
            return Compiler("unix", {"CC": chosen})
    else:
        for command in (sysconfig.get_config_var("CC") or "cc", "cc", "clang"):
            if _is_installed(shlex.split(command)[0], system):
                return Compiler("unix", {"CC": command})
    if find_spec("ziglang") is None:
        raise CannotCompile("there is no C compiler; install one, or run `pip install ziglang`")
    zig = shlex.join([Path(sys.executable).as_posix(), "-m", "ziglang", "cc"])
    link = "-bundle -undefined dynamic_lookup" if system == "darwin" else "-shared"
    kind = "mingw32" if system == "win32" else "unix"
    return Compiler(kind, {"CC": zig, "LDSHARED": f"{zig} {link}"})


def _is_installed(program: str, system: str) -> bool:
    path = shutil.which(program)
    # Without Xcode's tools, macOS has stubs here which open a dialogue when they are run.
    is_apples = system == "darwin" and str(path).startswith("/usr/bin/")
    return bool(path and _output_of(["xcode-select", "-p"] if is_apples else [path, "--version"]))


def _has_visual_c() -> bool:
    installer = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio/Installer")
    query = ["-products", "*", "-requires", "Microsoft.VisualStudio.Component.VC.Tools.*"]
    where = [str(installer / "vswhere.exe"), *query, "-property", "installationPath"]
    return bool(shutil.which("cl") or _output_of(where))


def _output_of(command: list[str]) -> bytes:
    """Nothing, if it fails."""
    try:
        return subprocess.run(command, capture_output=True, timeout=30, check=True).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return b""
