"""The `deckwright` command. Its modules parse arguments, and import the rest only when run."""

import codecs
import errno
import io
import os
import sys
from typing import Annotated

import typer

from ..kit.errors import DeckwrightError
from . import design, lab, play, serve, studio, train

BAD_INPUT = 2
# The status of a command that a hang-up has stopped.
TERMINAL_CLOSED = 143
CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# For output that is not UTF-8. Most are as wide as the original, to keep columns in line.
STAND_INS = dict(zip("♣♦♥♠·─━│┌└•…▸▼▒●█−–×‘’“”", "CDHS.-=|/\\*.>v#o#--x''\"\"", strict=True))
STAND_INS["±"] = "+/-"

app = typer.Typer(
    help="Play, simulate and playtest card games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for group in (play, serve, studio, lab, design, train):
    app.add_typer(group.commands)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"deckwright {version('deckwright')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Show the version and exit.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    pass


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(STAND_INS.get(letter, "?") for letter in lacking), error.end


def main() -> None:
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")
    try:
        try:
            app(prog_name="deckwright")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except DeckwrightError as error:
        _refuse(str(error))
    except BrokenPipeError:
        _discard_output()
    except OSError as error:
        if error.errno == errno.EIO and _terminal_is_closed():
            _discard_output()
            sys.exit(TERMINAL_CLOSED)
        if error.errno not in CANNOT_WRITE:
            raise
        _discard_output()
        what = error.filename or "the output"
        _refuse(f"cannot write {what}: {error.strerror}")


def _refuse(reason: str) -> None:
    from ..engine.present.wording import printable

    print(f"Error: {printable(reason)}", file=sys.stderr)
    sys.exit(BAD_INPUT)


def _terminal_is_closed() -> bool:
    """No signal says so under nohup, or where the terminal is not the command's own."""
    try:
        for stream in (sys.stdout, sys.stderr):
            os.write(stream.fileno(), b"")
    except OSError:
        return True
    return False


def _discard_output() -> None:
    """Python would complain again when it flushes standard output on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
