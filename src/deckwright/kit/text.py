"""Reading the text files that users write."""

from .errors import SetupError


def decoded(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with each line ending in "\\n"."""
    # It takes a tenth of a second to import, and most commands read no such file.
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]) if data else None
    text = (found and found.unicode_markup) or ""
    if "\0" in text:
        raise SetupError("it is not plain text; save it again as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
