"""What a report says about where its games came from."""

from ..experiments.folder import RunFolder
from .parts import Finding

REUSED = "reused"


def note_on_releases(folder: RunFolder) -> Finding | None:
    if folder.from_another_release:
        detail = (
            "This run was begun with another version of Deckwright, whose bots may play "
            "differently. None of this version's games is mixed in, and the saved files are "
            "unchanged. To play it with this version, choose another folder with --out."
        )
        headline = "All of these games were played by another version."
        return Finding("other-version", "", "warning", headline, detail)
    if kept := folder.runs_set_aside():
        detail = (
            "The game, a bot or Deckwright itself has changed since this folder was first used, so "
            "every game here was played afresh. What was saved before is kept beside this report, "
            f"in {', '.join(kept)}."
        )
        return Finding("started-afresh", "", "note", "Earlier games were set aside.", detail)
    return None


def note_on_reuse(folder: RunFolder) -> Finding | None:
    if not folder.share_reused or folder.from_another_release:
        return None
    how_many = "All" if folder.share_reused == 1 else "Some"
    return Finding(
        REUSED,
        "",
        "note",
        f"{how_many} of these games were saved by an earlier run, and were reused.",
        "The game, its files and the bots are as they were then. For other deals, give another "
        "--seed.",
    )
