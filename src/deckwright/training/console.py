"""`deckwright train` as it shows in a terminal: a bar, and the learning curve as it grows."""

import shlex
import sys
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from ..bots.learned.reward import is_learnt_by_deal
from ..engine.players.policy_format import CurvePoint
from ..gamefiles.rulebook import Rulebook
from ..kit.game import Game
from ..kit.options import Rules
from .learners import TrainingSetup
from .trainer import Trainer, TrainingDisplay

LONGEST_BAR = 24
WORTH_TELLING = 0.05
KINDS = {"model": "a model", "table": "a table of every situation"}


def train(
    setup: TrainingSetup, game: str, minutes: float, out: Path, workers: int, seed: int
) -> None:
    trainer, rulebook = Trainer(setup, out, seed), setup.rulebook
    blank = rulebook.blank(setup.rules)
    doing = f"Going on from {out} with" if trainer.best else "Training"
    print(
        f"{doing} {KINDS[trainer.kind]} for {rulebook.about.title}: "
        f"{_clock(60 * minutes)} on {workers} {'core' if workers == 1 else 'cores'}."
    )
    curve = _Curve(rulebook, setup.rules)
    print(f"\n{'Time':>7} {'Games':>12}  {curve.title} (with its 95% margin)", flush=True)
    for point in trainer.curve[:1] + trainer.curve[1:][-1:]:
        curve.print(point, True)
    columns = BarColumn(), TextColumn("{task.description}")
    bar = Progress(*columns, console=Console(), transient=True, disable=not sys.stdout.isatty())
    task = bar.add_task("Starting", total=60 * minutes)

    def advance(seconds: float, games: int) -> None:
        left = f"{_clock(60 * minutes - seconds)} left, {games:,} games. Ctrl-C keeps the best."
        bar.update(task, completed=seconds, description=left)

    try:
        with bar:
            trainer.run(60 * minutes, workers, TrainingDisplay(advance, curve.print))
    except KeyboardInterrupt:
        if trainer.best:
            print(f"\nStopped. {out} holds the best so far, and the same command goes on from it.")
        raise
    if trainer.best and (missed := trainer.best.header.missed) > WORTH_TELLING:
        print(f"\nIt has never met {missed:.0%} of the situations that come up, and moves at")
        print("random in those. Run the command again to learn more of them.")
    _print_next_steps(setup, game, out, blank)


class CurveWords:
    """What the points of a training's curve measure in this game."""

    def __init__(self, rulebook: Rulebook, rules: Rules) -> None:
        blank = rulebook.blank(rules)
        kit, is_lead = blank.kit, rulebook.own(is_learnt_by_deal)(blank)
        self._is_share = not is_lead and not kit.plays_for_score
        self._sign = -1 if kit.lowest_wins and kit.plays_for_score and not is_lead else 1
        what = "Lead after one deal" if is_lead else "Wins" if self._is_share else "Score"
        self.title = what + (" against random players" if kit.sides > 1 else "")
        self._form = ".1%" if self._is_share else ".2f"

    def figure(self, point: CurvePoint) -> str:
        return f"{self._sign * point.result:z{self._form}}"


class _Curve(CurveWords):
    """A bar's length is the gain since the start, on a scale that the first gains set."""

    def __init__(self, rulebook: Rulebook, rules: Rules) -> None:
        super().__init__(rulebook, rules)
        self._start: float | None = None
        self._full = 0.0

    def print(self, point: CurvePoint, is_kept: bool) -> None:
        self._start = point.result if self._start is None else self._start
        gain = max(point.result - self._start, 0.0)
        if not self._full and gain > point.margin:
            self._full = 1.0 - self._start if self._is_share else 1.5 * gain
        length = min(round(LONGEST_BAR * gain / self._full), 2 * LONGEST_BAR) if self._full else 0
        figure = f"{self.figure(point):>7} ± {point.margin:<6{self._form}}"
        note = "" if is_kept else " (the one before plays better, and is kept)"
        line = f"{_clock(point.seconds):>7} {point.games:>12,}  {figure} {'█' * length}{note}"
        print(line.rstrip(), flush=True)


def _print_next_steps(setup: TrainingSetup, game: str, out: Path, blank: Game) -> None:
    usual = setup.rulebook.settle()
    changed = [f"{name}={value}" for name, value in setup.rules.items() if usual[name] != value]
    rules = [word for rule in changed for word in ("--rule", rule)]
    seats = ",".join(["you"] + [f"guided:{out}"] * (blank.seats - 1))
    print(f"\nWrote {out}. Beating random players is a low bar, so try it:\n")
    for command in (
        ["play", game, "--seats", seats],
        ["tournament", game, "--bots", f"trained:{out},guided:{out},search"],
    ):
        print("  " + shlex.join(["deckwright", *command, *rules]))


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
