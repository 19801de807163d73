"""The lab's commands."""

import json
from typing import Annotated

import typer

from .arguments import GameArgument, PresetOption, RuleOption, RulesFileOption

commands = typer.Typer()


@commands.command()
def playtest(
    game: GameArgument,
    bots: Annotated[str, typer.Option(metavar="NAME[,NAME...]", help="Who plays.")] = "greedy",
    games: Annotated[int, typer.Option(metavar="N", min=2, help="How many games.")] = 10_000,
    seed: Annotated[int, typer.Option(metavar="N", help="Which deals and bot luck.")] = 1,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help="Processes.")] = None,
    rule: RuleOption = None,
    rules: RulesFileOption = None,
    preset: PresetOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Let bots play a game many times, and measure it."""
    from contextlib import closing

    from ..engine.batches import Run
    from ..engine.loader import load
    from ..engine.roster import bot_names, read_bot_name
    from ..engine.rules_files import chosen_rules
    from ..lab.running.bench import Bench
    from ..lab.running.crew import LocalCrew, usable_cores

    rulebook = load(game)
    settled = rulebook.settle(chosen_rules(rulebook, rule or (), rules, preset))
    names = [read_bot_name(name, bot_names(rulebook)) for name in bots.split(",")]
    seats = rulebook.blank(settled).seats
    run = Run(
        rulebook.source, rulebook.compiled, settled, (names + names[-1:] * seats)[:seats], seed
    )
    with closing(Bench(rulebook, LocalCrew(workers or usable_cores()), True)) as bench:
        tally = bench.play(rulebook.about.title, [run], games).tallies[0]
    if as_json:
        metrics = {name: value.as_json() for name, value in tally.metrics.items()}
        print(json.dumps({"games": games, "compiled": rulebook.compiled, "metrics": metrics}))
        return
    for name, value in tally.metrics.items():
        form = ".1%" if tally.measures[name].rate else ".2f"
        print(f"{name:24}{value.mean:9{form}}   {value.low:{form}} to {value.high:{form}}")
