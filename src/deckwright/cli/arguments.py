"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

GameArgument = Annotated[
    str,
    typer.Argument(metavar="GAME", help="A built-in game's name, or the path of a file or folder."),
]
RuleOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="Set one option. May be repeated."),
]
RulesFileOption = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="Read options from a TOML file.")
]
PresetOption = Annotated[
    str | None, typer.Option("--preset", metavar="NAME", help="Start from named house rules.")
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Repeat the same deals and bot moves.")
]
PublicUrlOption = Annotated[
    str | None, typer.Option(metavar="URL", help="The table's address behind a proxy.")
]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Open no browser.")]
HostedBots = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="Also offer this bot at the table, such as FILE.py:CLASS or trained:FILE. "
        "May be repeated.",
    ),
]
