"""Install the project into the environment that runs this: `install.py [EXTRA ...]`.

uv does the work, since it takes a fraction of pip's time. It does not read pip's settings, so they
are handed to it.
"""

import ast
import os
import subprocess
import sys

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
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


def pip_settings() -> dict[str, str]:
    listing = subprocess.check_output([*PIP, "config", "list"], text=True)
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
    settings = pip_settings()
    if settings.get("no-index", "no").lower() not in ("0", "no", "false", "off"):
        return False
    print("[2/3] Fetching uv, a fast installer", flush=True)
    if subprocess.call([*PIP, "install", "--quiet", "--only-binary=uv", "uv>=0.5"]):
        return False
    print("[3/3] Installing Deckwright and its libraries", flush=True)
    command = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, *project]
    return not subprocess.call(command, env=uv_variables(settings) | dict(os.environ))


if __name__ == "__main__":
    project = ["--editable", f".[{','.join(sys.argv[1:])}]" if sys.argv[1:] else "."]
    if not install_with_uv(project):
        print("Installing with pip instead, which takes a minute or more", flush=True)
        sys.exit(subprocess.call([*PIP, "install", *project]))
