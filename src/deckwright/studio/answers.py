"""The latest answer to each slow question, kept on disk so that it outlasts the studio."""

import json
from contextlib import suppress
from pathlib import Path

from ..engine.records.files import replace_text
from .runs import BackgroundWork
from .versions import FORMAT, Versions


def keep(kind: str, work: BackgroundWork, versions: Versions) -> None:
    digest = versions.numbered(work.about["version"]).digest
    answer = {"format": FORMAT, "digest": digest, "about": work.about, "found": work.found}
    try:
        replace_text(_file(kind, versions), json.dumps(answer))
    except OSError as error:
        print(f"Cannot keep {_file(kind, versions)}: {error.strerror}", flush=True)


def restore(kind: str, work: BackgroundWork, versions: Versions) -> None:
    """An answer that is damaged, or whose version is gone, has only to be asked for again."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        answer = json.loads(_file(kind, versions).read_bytes())
        about, found = dict(answer["about"]), dict(answer["found"])
        is_readable = answer["format"] <= FORMAT
        if is_readable and versions.all[about["version"] - 1].digest == answer["digest"]:
            work.status, work.about, work.found = "done", about, found


def _file(kind: str, versions: Versions) -> Path:
    return versions.folder / "answers" / f"{kind}.json"
