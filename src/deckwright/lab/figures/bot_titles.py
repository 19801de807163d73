"""A bot's name in a sentence, which has no place for a setting such as `search:120`."""

import re
from collections.abc import Iterable

_SIMULATIONS = re.compile(r"^(search|expert|guided):([0-9]+)(?=$|[: ])")


def bot_title(label: str, among: Iterable[str] = ()) -> str:
    """How long it thinks is said only to tell it from another of the labels `among`."""
    plain = _SIMULATIONS.sub(r"\1", label)
    found = _SIMULATIONS.match(label)
    if found and any(each != label and bot_title(each) == plain for each in among):
        return f"{plain} ({int(found[2]):,} simulations)"
    return plain
