"""Commands for a game's designer."""

import json
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from .arguments import GameArgument, PresetOption, RuleOption, RulesFileOption

FINDINGS = 1

commands = typer.Typer()


@commands.command()
def new(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The file or folder to write.")],
    cards: Annotated[
        bool, typer.Option("--cards", help="Write a folder with a list of your own cards.")
    ] = False,
) -> None:
    """Write a small, complete game to turn into your own."""
    from ..starter import write_cards_starter, write_starter

    written = shlex.quote(str(write_cards_starter(path) if cards else write_starter(path)))
    if cards:
        print(f"Wrote the folder {written}. Edit its cards.csv and rules.py, and try:\n")
    else:
        print(f"Wrote {written}. Its rules are at the top. Edit it, and try:\n")
    for command in ("studio", "check", "play", "playtest"):
        print(f"  deckwright {command} {written}")
    if cards:
        print(f"  deckwright cards {written} --print cards.html")


@commands.command()
def check(
    game: GameArgument,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games to play.")] = 150,
    seed: Annotated[int, typer.Option(metavar="N", help="Which deals and moves.")] = 1,
    rule: RuleOption = None,
    rules: RulesFileOption = None,
    preset: PresetOption = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the findings' records go.")
    ] = Path("deckwright-findings"),
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Proofread a game's rules, across the options that you do not set.

    Exits with status 1 if there are findings.
    """
    from contextlib import redirect_stdout

    from rich.console import Console
    from rich.progress import Progress

    from ..check import reporting
    from ..check.proofreader import proofread
    from ..engine.loading.loader import compiling_is_wanted, load, why_not_compiled
    from ..engine.loading.rules_files import chosen_rules
    from ..engine.present.faces.face import picture_faults

    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    # What the game itself prints must not end up in the report.
    with redirect_stdout(sys.stderr), bar:
        rulebook = load(game, compiled=False)
        fixed = chosen_rules(rulebook, rule or (), rules, preset)
        report = proofread(
            rulebook, fixed, games, seed, lambda each: bar.track(each, description="Checking")
        )
        obstacle = why_not_compiled(rulebook.source) if compiling_is_wanted() else None
    paths = reporting.save_records(report, out, rulebook.source.stem)
    if as_json:
        compiling = {"compiles": None if obstacle is None else not obstacle, "why_not": obstacle}
        print(json.dumps(reporting.as_json(report, paths) | compiling))
    else:
        print(reporting.as_text(report, paths), *picture_faults(rulebook), sep="\n")
        if obstacle is not None:
            print(
                f"It will run interpreted, so slowly: {obstacle}." if obstacle else "It compiles."
            )
    if report.findings:
        raise typer.Exit(FINDINGS)
