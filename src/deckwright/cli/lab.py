"""The lab's commands."""

import inspect
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from .. import lab
from ..kit.errors import SetupError
from .arguments import GameArgument, PresetOption, RuleOption, RulesFileOption

if TYPE_CHECKING:
    from ..lab.commands.study import Settings

Question = Callable[..., "lab.Report | None"]

commands = typer.Typer()


def _option(name: str, metavar: str | None, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


NAMES = "NAME[,NAME...]"
Seated = Annotated[
    str, _option("--bots", NAMES, "Who plays each seat, or each side. The last fills the rest.")
]
Games = Annotated[int | None, _option("--games", "N", "Games for each variant or bot.")]
Precision = Annotated[
    str | None,
    _option("--precision", "[METRIC=]X", "Play enough games to be within X, such as 2%."),
]
Rotate = Annotated[bool, _option("--rotate", None, "Play each deal once from every seat or side.")]
Effort = Annotated[
    float | None, _option("--effort", "X", "Play up to X times the usual number of games.")
]
Seed = Annotated[int, _option("--seed", "N", "Another seed gives other deals.")]
Workers = Annotated[int | None, _option("--workers", "N", "Processes; one a core by default.")]
Scheduler = Annotated[str | None, _option("--scheduler", "ADDRESS", "Play on a Dask cluster.")]
Out = Annotated[
    Path | None, _option("--out", "DIR", "Save the run and its report here, or go on with it.")
]
Rows = Annotated[str, _option("--rows", "parquet|csv", "The format of the saved games' rows.")]
Json = Annotated[bool, _option("--json", None, "Print one JSON object.")]


def _settings(
    game: GameArgument,
    rule: RuleOption = None,
    rules: RulesFileOption = None,
    preset: PresetOption = None,
    seed: Seed = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    rows: Rows = "parquet",
    as_json: Json = False,
    new: str | None = None,
) -> "Settings":
    """The arguments that every study takes. The last is a comparison's own."""
    from ..engine.loading.loader import load
    from ..engine.loading.rules_files import chosen_rules

    rulebook = load(game, compiled=False)
    if new is not None:
        from ..lab.commands.versions import with_options_of_both

        rulebook = with_options_of_both(rulebook, load(new, compiled=False))
    return {
        "rules": chosen_rules(rulebook, rule or (), rules),
        "preset": preset,
        "seed": seed,
        "workers": workers,
        "scheduler": scheduler,
        "out": out,
        "rows": rows,
    }


def _study(saved: Literal["always", "unless json", "if asked"]) -> Callable[[Question], None]:
    """Makes a command of a function that takes the game, the settings and arguments of its own."""

    def register(ask: Question) -> None:
        game, *shared, _ = inspect.signature(_settings).parameters.values()
        own = list(inspect.signature(ask).parameters.values())[2:]

        def command(**given: Any) -> None:
            from ..lab.commands.study import RUNS_FOLDER, Inside

            arguments = {parameter.name: given.pop(parameter.name) for parameter in own}
            settings = _settings(**given, new=arguments.get("new"))
            if saved == "always" or (saved == "unless json" and not given["as_json"]):
                settings["out"] = settings["out"] or Inside(RUNS_FOLDER)
            if report := ask(given["game"], settings, **arguments):
                _show(report, given["as_json"])

        vars(command)["__signature__"] = inspect.Signature([game, *own, *shared])
        commands.command(ask.__name__, help=inspect.getdoc(ask))(command)

    return register


def _show(report: "lab.Report", as_json: bool) -> None:
    if as_json:
        from ..lab.reports.provenance import REUSED

        for remark in report.remarks:
            if remark.kind == REUSED:
                print(remark.headline, file=sys.stderr)
        print(json.dumps(report.data))
        return
    from rich.console import Console

    from ..lab.reports.console import show

    show(report, Console(width=None if sys.stdout.isatty() else 100))


@_study(saved="unless json")
def diagnose(
    game: str,
    settings: "Settings",
    only: Annotated[
        str | None, _option("--only", "KIND[,KIND...]", "Look only for these, such as dead-move.")
    ] = None,
    effort: Effort = None,
) -> "lab.Report":
    """Find what is wrong with a game, with no question asked.

    The effort is 1, or less for a game that is slow or cannot be compiled.
    """
    return lab.diagnose(game, only=only, effort=effort, **settings)


@_study(saved="unless json")
def cards(
    game: str,
    settings: "Settings",
    bots: Annotated[
        str | None, _option("--bots", "NAME", "Who plays every seat; a quick search by default.")
    ] = None,
    effort: Effort = None,
    as_list: Annotated[bool, _option("--list", None, "Only list what the cards say.")] = False,
    page: Annotated[
        Path | None, _option("--print", "FILE.html", "Only write the cards, to print and cut out.")
    ] = None,
    backs: Annotated[
        bool, _option("--backs", None, "With --print: add backs, to print on both sides.")
    ] = False,
) -> "lab.Report | None":
    """Find what each card is worth, or write the cards to print.

    Bots play the same deals with each card and without it.
    """
    if backs and page is None:
        raise SetupError("--backs goes with --print FILE.html")
    if page is None and not as_list:
        return lab.cards(game, bots=bots, effort=effort, **settings)
    from ..terminal.pages import print_cards, write_prototype

    if as_list:
        print_cards(game)
    if page is not None:
        write_prototype(game, page, backs)
    return None


@_study(saved="if asked")
def playtest(
    game: str,
    settings: "Settings",
    bots: Seated = "greedy",
    games: Games = None,
    precision: Precision = None,
    rotate: Rotate = False,
) -> "lab.Report":
    """Let bots play a game many times, and measure it.

    It plays 10,000 games, or 400 with bots that search. With --out it also writes a report.
    """
    return lab.playtest(
        game, bots=bots, games=games, precision=precision, rotate=rotate, **settings
    )


@_study(saved="unless json")
def compare(
    game: str,
    settings: "Settings",
    new: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="A newer version, in place of --vary.")
    ] = None,
    vary: Annotated[
        list[str] | None, _option("--vary", "NAME=A,B", "Values to compare. May be repeated.")
    ] = None,
    bots: Seated = "search",
    games: Games = None,
    precision: Precision = None,
    rotate: Rotate = False,
) -> "lab.Report":
    """Find what a change of rules does: between options, or two versions of a game.

    Every variant plays the same 300 deals, or 10,000 with bots that do not search.
    """
    from ..lab.variants import read_vary

    if new is None and not vary:
        raise SetupError("say what to compare: --vary NAME=A,B, or a second version of the game")
    if new is not None and vary:
        raise SetupError("compare two versions, or one game's options with --vary, but not both")
    return lab.compare(
        game,
        read_vary(vary or ()) if new is None else new,
        bots=bots,
        games=games,
        precision=precision,
        rotate=rotate,
        **settings,
    )


@_study(saved="unless json")
def breakdown(
    game: str,
    settings: "Settings",
    by: Annotated[
        str | None, _option("--by", NAMES, "Only roles, moves, hand, or the moves named.")
    ] = None,
    bots: Seated = "greedy",
    games: Games = None,
    rotate: Rotate = False,
) -> "lab.Report":
    """Find how results vary with a role, what a move took, and the starting hand.

    It plays 10,000 games, or 1,000 with bots that search.
    """
    return lab.breakdown(game, by=by, bots=bots, games=games, rotate=rotate, **settings)


@_study(saved="unless json")
def choices(
    game: str,
    settings: "Settings",
    bots: Annotated[str, _option("--bots", "NAME", "The bot that is given habits.")] = "search",
    moves: Annotated[str | None, _option("--moves", NAMES, "Test only these moves.")] = None,
    games: Games = None,
) -> "lab.Report":
    """Find moves that are never, or always, worth making.

    Each habit and each simple strategy plays 400 games, or 800 in a cooperative game.
    """
    return lab.choices(game, bots=bots, moves=moves, games=games, **settings)


@_study(saved="unless json")
def skill(
    game: str,
    settings: "Settings",
    bots: Annotated[
        str, _option("--bots", NAMES, "The ladder, weakest first.")
    ] = "random,greedy,search,expert",
    against: Annotated[str, _option("--against", "NAME", "Their opponents, if any.")] = "greedy",
    games: Games = None,
) -> "lab.Report":
    """Find how much better a stronger player does.

    Each bot plays 800 games, and a slow one such as expert 120.
    """
    return lab.skill(game, bots=bots, against=against, games=games, **settings)


@_study(saved="unless json")
def tournament(
    game: str,
    settings: "Settings",
    bots: Annotated[
        str | None, _option("--bots", NAMES, "By default, random and the game's strategies.")
    ] = None,
    games: Games = None,
) -> "lab.Report":
    """Rank bots and strategies against each other.

    Each bot plays 4,000 games against each other one, or 400 with bots that search.
    """
    return lab.tournament(game, bots=bots, games=games, **settings)


@_study(saved="always")
def tune(
    game: str,
    settings: "Settings",
    target: Annotated[
        list[str], _option("--target", "METRIC=LOW..HIGH", "What you want. May be repeated.")
    ],
    vary: Annotated[
        list[str] | None, _option("--vary", "NAME[=A,B]", "Search only this. May be repeated.")
    ] = None,
    bots: Seated = "greedy",
    games: Games = None,
    trials: Annotated[int | None, _option("--trials", "N", "The most rule sets to try.")] = None,
) -> "lab.Report":
    """Search for rules that meet your targets, and write a rules file.

    It tries up to 300 rule sets for 500 games each, or 40 for 100 with bots that search.
    """
    from ..lab.commands.targets import split_targets
    from ..lab.variants import read_vary

    targets, varied = split_targets(target), read_vary(vary or ())
    return lab.tune(game, targets, vary=varied, bots=bots, games=games, trials=trials, **settings)


@commands.command()
def people(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Only this game.")] = None,
    data: Annotated[Path | None, _option("--data", "DIR", "The table's data folder.")] = None,
    out: Annotated[Path | None, _option("--out", "DIR", "Write a report and a CSV here.")] = None,
    as_json: Json = False,
) -> None:
    """Summarise people's games, ratings and comments by rule set."""
    _show(lab.people(game, data=data, out=out), as_json)
