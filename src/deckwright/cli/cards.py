"""The command about a game's cards."""

from pathlib import Path
from typing import Annotated

import typer

from ..kit.errors import SetupError
from .arguments import GameArgument

commands = typer.Typer()


@commands.command()
def cards(
    game: GameArgument,
    page: Annotated[
        Path | None,
        typer.Option("--print", metavar="FILE.html", help="Write every card to print and cut out."),
    ] = None,
    backs: Annotated[
        bool, typer.Option("--backs", help="With --print: add backs, to print on both sides.")
    ] = False,
) -> None:
    """List a game's cards, or write them to print."""
    from ..terminal.pages import print_cards, write_prototype

    if page is not None:
        write_prototype(game, page, backs)
    elif backs:
        raise SetupError("--backs goes with --print FILE.html")
    else:
        print_cards(game)
