"""What a command did not look at, and the command that would."""

import shlex
from collections.abc import Sequence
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


def omission(what: str, command: str, game: str, flags: Sequence[str]) -> str:
    """The command comes first, where the end of a line will seldom break it."""
    if Path(game).parent == Path.cwd() and Path(game).suffix:
        game = Path(game).name
    return f"“{shlex.join(['deckwright', command, game, *flags])}” looks at {what}."


def note_on_omissions(own: Sequence[str], command: str, game: str, rules: Sequence[str]) -> Finding:
    """`own` are those that the same command would make good, and `rules` are flags."""
    usual = [omission(LOOKS_AT[other], other, game, rules) for other in OTHERS[command]]
    return Finding("not-looked-at", "", "note", "Not looked at here:", points=[*own, *usual])
