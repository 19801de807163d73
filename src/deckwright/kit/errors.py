"""Every error that Deckwright raises on purpose. Each message is fit to show to a person."""

from collections.abc import Iterable
from difflib import SequenceMatcher


class DeckwrightError(Exception):
    """The base of all of Deckwright's errors."""


class SetupError(DeckwrightError, ValueError):
    """A game, option, bot, seat or deck that cannot be used."""


class IllegalMove(DeckwrightError, ValueError):
    """A move that the rules do not allow now."""


class UnreadableMove(IllegalMove):
    """Text that names no move of this game."""


class RecordError(DeckwrightError, ValueError):
    """A record that cannot be read, written or replayed."""


class RulesError(DeckwrightError):
    """A fault in a game's own code, such as a draw from an empty pile."""


class EndlessLoop(RulesError):
    """A game's own code was stopped, since it seemed never to return."""


class GameTooLong(RulesError):
    """A game that has made as many steps as any may, and is not over."""


def quoted(text: object) -> str:
    """Quote what somebody typed, cut short and free of control characters."""
    plain = text if isinstance(text, str) else repr(text)
    return repr(plain if len(plain) <= 40 else plain[:40] + "...")


def nearest(typed: str, valid: Iterable[str]) -> str:
    """The valid name that looks most like the typed one."""
    word = typed[:80].casefold()

    def likeness(name: str) -> float:
        folded = name.casefold()
        same_start = word[:1] == folded[:1]
        return SequenceMatcher(None, word, folded).ratio() + 0.1 * same_start

    return max(valid, key=likeness)


def unknown(kind: str, typed: object, valid: Iterable[str]) -> str:
    """The message for a name that does not exist, with the nearest one that does."""
    names = list(valid)
    if not names:
        return f"there is no {kind} {quoted(typed)}, nor any other"
    message = f"there is no {kind} {quoted(typed)}; did you mean {nearest(str(typed), names)}?"
    return f"{message} (choose from {', '.join(names)})" if 1 < len(names) <= 12 else message
