"""Install the project into .venv: `install.py [--lowest | --newest] [EXTRA ...]`.

uv does the work, since it takes a fraction of pip's time. It does not read pip's settings, so they
are handed to it. Where it cannot be had or cannot follow them, pip takes over.
`--lowest` installs the oldest libraries that pyproject.toml allows, into build/lowest.
`--newest` installs into build/newest, for a run with another Python.
"""

import ast
import os
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

LOWEST = "--lowest" in sys.argv
FOLDER = "build/lowest" if LOWEST else "build/newest" if "--newest" in sys.argv else ".venv"
PYTHON, UV = f"{FOLDER}/bin/python", f"{FOLDER}/uv/bin/uv"
# For each of pip's settings: uv's variable, and what separates the items of a list there.
VARIABLES = {
    "index-url": ("UV_DEFAULT_INDEX", " "),
    "extra-index-url": ("UV_INDEX", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "constraint": ("UV_CONSTRAINT", " "),
    "cert": ("SSL_CERT_FILE", " "),
    "proxy": ("ALL_PROXY", " "),
}


def own_pip() -> list[str]:
    """Making it takes some seconds, so it is the second choice."""
    subprocess.check_call([PYTHON, "-m", "ensurepip", "--default-pip"], stdout=subprocess.DEVNULL)
    return [PYTHON, "-m", "pip"]


def pip_settings(pip: list[str]) -> dict[str, str]:
    listing = subprocess.check_output([*pip, "config", "list"], text=True)
    given = dict(line.split("=", 1) for line in listing.splitlines())
    return {
        name.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for name, value in given.items()
        if name.startswith(section)
    }


def uv_variables(settings: dict[str, str]) -> dict[str, str]:
    found = {
        variable: separator.join(settings[name].split())
        for name, (variable, separator) in VARIABLES.items()
        if settings.get(name)
    }
    # As pip does, take the best version from whichever index has it.
    return found | {"UV_INDEX_STRATEGY": "unsafe-best-match"}


def install_with_uv(project: list[str]) -> bool:
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else own_pip()
    settings = pip_settings(pip)
    if settings.get("no-index", "no").lower() not in ("0", "no", "false", "off"):
        return False
    print("[1/2] Fetching uv, a fast installer", flush=True)
    wanted = ["--quiet", "--no-compile", "--only-binary=uv", f"--target={FOLDER}/uv", "uv>=0.5"]
    if not Path(UV).exists() and subprocess.call([*pip, "install", *wanted]):
        return False
    print("[2/2] Installing Deckwright and its libraries", flush=True)
    command = [UV, "pip", "install", "--python", PYTHON, *project]
    command += ["--resolution=lowest-direct"] if LOWEST else ["pip"]
    return not subprocess.call(command, env=uv_variables(settings) | dict(os.environ))


if __name__ == "__main__":
    os.environ.update(PIP_DISABLE_PIP_VERSION_CHECK="1", PIP_ROOT_USER_ACTION="ignore")
    if not Path(PYTHON).exists():
        venv.create(FOLDER, symlinks=True)
    extras = ",".join(word for word in sys.argv[1:] if not word.startswith("--"))
    project = ["--editable", f".[{extras}]" if extras else "."]
    if not install_with_uv(project):
        if LOWEST:
            sys.exit("Only uv can install the lowest versions.")
        print("Installing with pip instead, which takes a minute or more", flush=True)
        sys.exit(subprocess.call([*own_pip(), "install", *project]))
