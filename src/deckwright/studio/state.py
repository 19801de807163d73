"""All that the studio's page shows. It goes to the designer alone."""

from collections.abc import Iterator, Mapping

from ..engine.loading.loader import compiling_is_wanted
from ..engine.present.events import Json
from ..games import BUILT_IN
from .faults import located
from .runs import BackgroundWork
from .session import DesignSession


def state_of(session: DesignSession, shared_url: str | None) -> Json:
    versions = session.versions
    latest = versions.latest if session.described else None
    return {
        "path": str(session.path),
        "file": session.path.name,
        "built_in": session.game in BUILT_IN,
        "game": session.described,
        "version": latest and latest.number,
        "pinned": versions.pinned,
        "versions": [
            {"number": each.number, "saved": each.saved, "edit": each.edit}
            | {"failed": bool(versions.faults.get(each.number))}
            for each in versions.all
        ],
        "reading": session.is_reading,
        "error": session.error,
        "changes": session.changes,
        "build": _build(session),
        "bots": session.bots,
        "wanted_bots": session.wanted_bots,
        "offered": list(session.offered()),
        "hosted": list(session.added.by_label),
        "shared_url": shared_url,
        "runs": {kind: _run(session, kind, work) for kind, work in session.runs.items()},
    }


def _build(session: DesignSession) -> str:
    latest = session.versions.latest
    if latest is None or not compiling_is_wanted():
        return "off"
    if not session.compile_queue.is_settled(latest):
        return "compiling"
    return "compiled" if session.compile_queue.is_compiled(latest) else "impossible"


def _run(session: DesignSession, kind: str, work: BackgroundWork) -> Json:
    found = {name: value for name, value in work.found.items() if name != "page"}
    for part in ("findings", "examples"):
        # The page names a game to watch by its record's checksum, and never needs the record.
        found[part] = [
            item | {"watch": item.get("watch") and item["watch"]["record"]["checksum"]}
            for item in found.get(part, ())
        ]
    texts: Mapping[str, str] = {}
    if "version" in work.about and (work.error or (kind == "check" and found["findings"])):
        texts = session.texts(session.versions.numbered(work.about["version"]))
    if kind == "check":
        for finding in found["findings"]:
            finding["place"] = located(finding.pop("detail"), texts)
    error = located(work.error, texts) if work.error else None
    return work.about | found | {"status": work.status, "error": error}


def games_to_watch(work: BackgroundWork) -> Iterator[Json]:
    """Each has a `record`, and may have the `step` at which to look."""
    for part in ("findings", "examples"):
        yield from (item["watch"] for item in work.found.get(part, ()) if item.get("watch"))
