"""The command that teaches a bot a game."""

import math
from pathlib import Path
from typing import Annotated

import typer

from .arguments import GameArgument, PresetOption, RuleOption, RulesFileOption

MOST_MINUTES = 10_000

commands = typer.Typer()


@commands.command()
def train(
    game: GameArgument,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The policy to write, or to go on from.")
    ],
    minutes: Annotated[
        float, typer.Option(metavar="N", help="How long to train, once the game is compiled.")
    ] = 5,
    rule: RuleOption = None,
    rules: RulesFileOption = None,
    preset: PresetOption = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=256, help="Processes. By default, one for each core."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Which deals to learn from.")
    ] = None,
) -> None:
    """Learn a game by self-play, for the bots trained:FILE and guided:FILE."""
    from ..engine.loading.loader import compiling_is_wanted, load
    from ..engine.loading.rules_files import chosen_rules
    from ..engine.play.seeds import checked_seed
    from ..jobs.supervisor import usable_cores
    from ..kit.errors import SetupError
    from ..training import console
    from ..training.learners import TrainingSetup

    if math.isnan(minutes) or not 0 < minutes <= MOST_MINUTES:
        raise SetupError(f"--minutes is more than 0 and at most {MOST_MINUTES:,}, not {minutes:g}")
    plain = load(game, compiled=False)
    settled = plain.settle(chosen_rules(plain, rule or (), rules, preset))
    # The minutes are not spent on the interpreter while a build is on its way.
    load(plain.source, compiling_is_wanted())
    setup = TrainingSetup(plain.source, None, settled)
    cores = workers or usable_cores()
    console.train(setup, game, minutes, out.expanduser(), cores, checked_seed(seed))
