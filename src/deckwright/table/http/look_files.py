"""A look's scripts, styles and pictures. Its Python, and all else in its folder, stay private."""

import os
from pathlib import Path

from starlette.staticfiles import StaticFiles

SERVED = {".js", ".css", ".svg", ".png", ".jpg", ".jpeg", ".webp"}


class LookFiles(StaticFiles):
    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        try:
            # This follows links, and finds nothing that lies outside the folder.
            found, status = super().lookup_path(path)
        except ValueError:
            return "", None
        is_hidden = any(part.startswith(".") for part in Path(path).parts)
        is_served = Path(found).suffix.lower() in SERVED and not is_hidden
        return (found, status) if is_served else ("", None)
