"""What a build is made from."""

from pathlib import Path

from ..sources import PACKAGE

# The compiled copy uses these as they are, so that their classes are the same in every copy.
SHARED_MODULES = (
    "kit.errors",
    "kit.options",
    "kit.about",
    "kit.names",
    "kit.declaring",
    "kit.readable",
    "kit.look",
)
LINES = "lines.json"


def copied_files() -> list[Path]:
    return sorted(
        path for part in ("kit", "bots", "batch") for path in (PACKAGE / part).glob("*.py")
    )
