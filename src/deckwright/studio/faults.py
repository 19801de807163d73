"""An error for the page, with the designer's own lines around it."""

import re
from collections.abc import Mapping

from ..engine.present.events import Json

LINES_AROUND = 2
LONGEST_LINE = 300
LONGEST_MESSAGE = 2_000


def located(message: str, texts: Mapping[str, str]) -> Json:
    """`texts` holds each of the game's files by the path under which an error would name it."""
    for path, text in texts.items():
        if found := re.search(rf"{re.escape(path)}, line (\d+): ", message):
            line, lines = int(found[1]), text.split("\n")
            near = range(max(1, line - LINES_AROUND), min(len(lines), line + LINES_AROUND) + 1)
            return {
                "message": message.replace(found[0], "")[:LONGEST_MESSAGE],
                "file": re.split(r"[/\\]", path)[-1],
                "line": line,
                "lines": [
                    {
                        "kind": "fault" if number == line else "same",
                        "number": number,
                        "text": lines[number - 1][:LONGEST_LINE],
                    }
                    for number in near
                ],
            }
    return {"message": message[:LONGEST_MESSAGE], "file": None, "line": None, "lines": []}
