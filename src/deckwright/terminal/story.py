"""A game's log, gathered into a paragraph for each player's turn."""

from collections.abc import Sequence

from ..engine.present.events import Json


def paragraphs(log: Sequence[Json], names: Sequence[str], routine: str = "") -> list[str]:
    """A sentence that opens with a new name starts a paragraph. The same name is not repeated."""
    longest_first = sorted(names, key=len, reverse=True)
    found: list[str] = []
    subject = None
    for line in log:
        text = line["text"]
        named = next((n for n in longest_first if text.startswith((f"{n} ", f"{n}:"))), None)
        if not found or named not in (None, subject) or _is_milestone(text):
            found.append(text)
            subject = named
        elif named is None:
            found[-1] += f" {text}"
        elif (deed := text.removeprefix(named).lstrip(": ")) != routine:
            found[-1] += f" {deed[:1].upper()}{deed[1:]}"
    return found


def _is_milestone(text: str) -> bool:
    """Whether a sentence opens like "Round 2" or "Minute 5:"."""
    words = text.split()
    return len(words) > 1 and words[0].isalpha() and words[1].rstrip(":.").isdigit()
