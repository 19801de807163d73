"""Commands for players: `play`, `games`, `rules` and `replay`."""

from pathlib import Path
from typing import Annotated

import typer

from .arguments import GameArgument, PresetOption, RuleOption, RulesFileOption, SeedOption

commands = typer.Typer()


@commands.command()
def play(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME",
            help="A built-in game's name, or a game's file or folder. Leave it out for a menu.",
        ),
    ] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="SEAT,...",
            help="Who plays, in turn order: you, a person's Name, or a bot such as greedy, "
            "search, expert, guided:FILE or file.py:Class. By default, you and search bots.",
        ),
    ] = None,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules: RulesFileOption = None,
    preset: PresetOption = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="RECORD", help="Go on with a saved game.")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save to this new file, not to your data folder."),
    ] = None,
    pace: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0, max=10, help="How long each bot play stays up."),
    ] = 0.9,
) -> None:
    """Play in the terminal, with bots or with friends at one keyboard."""
    from ..terminal import play as playing

    playing.play(
        game, seats, playing.NewGame(seed, tuple(rule or ()), rules, preset), resume, save, pace
    )


@commands.command()
def games() -> None:
    """List the built-in games."""
    from ..terminal.pages import print_games

    print_games()


@commands.command()
def rules(
    game: GameArgument,
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="Write a sheet to print, for a real deck."),
    ] = None,
    rule: RuleOption = None,
    rules: RulesFileOption = None,
    preset: PresetOption = None,
) -> None:
    """Show a game's rules, moves and options."""
    from ..terminal.pages import print_rules

    print_rules(game, sheet, tuple(rule or ()), rules, preset)


@commands.command()
def replay(
    record: Annotated[Path, typer.Argument(metavar="RECORD", help="A saved game.")],
    game: Annotated[
        str | None,
        typer.Option(
            metavar="GAME", help="Where the game's file or folder is now, if it has moved."
        ),
    ] = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="Tell an example from its deal, not from its moment.")
    ] = False,
) -> None:
    """Tell the story of a saved game, with all cards shown."""
    from ..terminal.replay import replay as tell

    tell(record, game, whole)
