"""The wheel is pure Python and whole: outside the checkout it plays and playtests, compiled."""

import json
import os
import subprocess
import sys
import zipfile

from helpers import ROOT


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    sources = [path for path in (ROOT / "src").rglob("*.*") if "__pycache__" not in path.parts]
    assert {path.relative_to(ROOT / "src").as_posix() for path in sources} <= packed

    def python(*arguments):
        folders = {"PYTHONPATH": str(tmp_path / "site"), "DECKWRIGHT_DATA": str(tmp_path / "data")}
        return subprocess.check_output(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=os.environ | folders,
            input="1\n" * 99,
            text=True,
        )

    assert python("-c", "import deckwright; print(deckwright.__file__)").startswith(str(tmp_path))
    assert "Minute 7" in python("-m", "deckwright", "play", "seven-minutes", "--seed", "1")
    report = json.loads(
        python("-m", "deckwright", "playtest", "twenty-below", "--games", "50", "--json")
    )
    assert (report["games"], report["compiled"]) == (50, True)
