"""What people type, made safe to print."""

import re

# Control codes, the marks that would turn the text around them backwards, and half an emoji.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(typed: str) -> str:
    """Line breaks stay. Each character that a terminal or a file cannot take becomes a space."""
    return _UNPRINTABLE.sub(" ", typed.replace("\r\n", "\n"))
