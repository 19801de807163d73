"""The command that opens the browser table."""

from pathlib import Path
from typing import Annotated

import typer

from .arguments import HostedBots, NoBrowserOption, PublicUrlOption

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="Where to listen. 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free port.")
    ] = 8052,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where tables and records are kept.")
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Also offer the game in this file. May be repeated."),
    ] = None,
    rules: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Start new tables from the options in a TOML file."),
    ] = None,
    bot: HostedBots = None,
    public_url: PublicUrlOption = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """Open the table in a browser, to play with friends and bots."""
    from ..table import server

    server.serve(
        host, port, data, game or (), rules, public_url, open_browser=not no_browser, bots=bot or ()
    )
