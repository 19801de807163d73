"""The `deckwright` command. Its modules parse arguments, and import the rest only when run."""

import os
import sys

import typer

from ..kit.errors import DeckwrightError
from . import design, lab, play, serve

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(
    help="Play, simulate and playtest games for a standard deck of cards.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for group in (play, serve, lab, design):
    app.add_typer(group.commands)


def main() -> None:
    try:
        app(prog_name="deckwright")
    except DeckwrightError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Python would complain again when it flushes standard output on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
