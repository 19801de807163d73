"""What a command did not look at, and the command that would."""

import shlex
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from .parts import Finding

LOOKS_AT = {
    "diagnose": "flaws in the design, such as a move that is never worth choosing",
    "cards": "what each card is worth",
    "choices": "what each choice between kinds of move is worth",
    "skill": "how much skill pays",
    "playtest": "how long games take, and how they end",
    "check": "mistakes in the code, such as a secret that leaks",
}
# For each command, those that answer what its reader is most likely to ask next.
OTHERS = {
    "playtest": ("diagnose", "cards", "skill"),
    "compare": ("diagnose", "cards"),
    "breakdown": ("cards", "diagnose"),
    "choices": ("cards", "diagnose"),
    "skill": ("diagnose", "cards"),
    "tournament": ("skill", "diagnose"),
    "tune": ("diagnose", "cards"),
    "cards": ("choices", "diagnose"),
    "diagnose": ("cards", "playtest", "check"),
}


@dataclass(frozen=True)
class Omission:
    """`command` is a whole command line, which would look at `what`."""

    what: str
    command: str

    def as_json(self) -> dict[str, str]:
        return asdict(self)


def omission(what: str, command: str, game: str, flags: Sequence[str]) -> Omission:
    if Path(game).parent == Path.cwd() and Path(game).suffix:
        game = Path(game).name
    return Omission(what, shlex.join(["deckwright", command, game, *flags]))


def usual_omissions(command: str, game: str, rules: Sequence[str] = ()) -> list[Omission]:
    """Those that other commands would make good. `rules` are flags."""
    return [omission(LOOKS_AT[other], other, game, rules) for other in OTHERS[command]]


def note_on_omissions(omissions: Sequence[Omission]) -> Finding:
    # The command comes first, where the end of a line will seldom break it.
    points = [f"“{each.command}” looks at {each.what}." for each in omissions]
    return Finding("not-looked-at", "", "note", "Not looked at here:", points=points)
