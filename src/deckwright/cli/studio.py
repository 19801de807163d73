"""The command that opens the designer's page."""

from pathlib import Path
from typing import Annotated

import typer

from .arguments import GameArgument, HostedBots, NoBrowserOption, PublicUrlOption

commands = typer.Typer()


@commands.command()
def studio(
    game: GameArgument,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="Your own port. 0 picks a free one.")
    ] = 8053,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where versions and records are kept.")
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(metavar="H", help="Let friends reach the table here, as with 0.0.0.0."),
    ] = None,
    friends_port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="Their port, if not the one after yours."),
    ] = None,
    bot: HostedBots = None,
    public_url: PublicUrlOption = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """Watch a game's file: check, playtest and play each save, beside the one before."""
    from ..studio import server

    server.serve(
        game,
        port,
        data,
        host,
        friends_port,
        public_url,
        open_browser=not no_browser,
        bots=bot or (),
    )
