"""A game's log, gathered into a paragraph for each player's turn."""

from collections.abc import Sequence

from ..engine.events import Json


def paragraphs(log: Sequence[Json], names: Sequence[str]) -> list[str]:
    """A sentence starts a paragraph when it opens with a name other than the last one's."""
    longest_first = sorted(names, key=len, reverse=True)
    found: list[str] = []
    subject = None
    for line in log:
        text = line["text"]
        named = next((n for n in longest_first if text.startswith((f"{n} ", f"{n}:"))), None)
        if not found or named not in (None, subject) or _is_milestone(text):
            found.append(text)
            subject = named
        else:
            found[-1] += f" {text}"
    return found


def _is_milestone(text: str) -> bool:
    """Whether a sentence opens like "Round 2" or "Minute 5:"."""
    words = text.split()
    return len(words) > 1 and words[0].isalpha() and words[1].rstrip(":.").isdigit()
