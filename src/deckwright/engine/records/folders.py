"""Where a user's saved games, tables and runs are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("DECKWRIGHT_DATA") or user_data_path("deckwright"))
