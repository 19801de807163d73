"""Training a bot from the page."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...engine.loading.loader import compiling_is_wanted, load
from ...engine.players.policy_files import read_policy_file
from ...engine.players.policy_fitting import fitted
from ...engine.players.policy_format import CurvePoint
from ...engine.present.events import Json
from ...engine.records.files import replace_bytes
from ...gamefiles.sources import GameSource
from ...jobs.supervisor import usable_cores
from ...jobs.worker import report
from ...kit.errors import SetupError

SEED = 1


def train(source: GameSource, seconds: float, out: Path, earlier: Sequence[Path]) -> Json:
    """It goes on from the first of the `earlier` policies that fits.

    `out` is written only once something has been learnt, so it is safe to stop at any time.
    """
    from ...training.console import CurveWords
    from ...training.learners import TrainingSetup
    from ...training.trainer import Trainer, TrainingDisplay

    rulebook = load(source, compiling_is_wanted())
    setup = TrainingSetup(source, None, rulebook.settle())
    (unfinished := out.with_name("unfinished.policy")).unlink(missing_ok=True)
    for path in earlier:
        with suppress(SetupError):
            fitted(file := read_policy_file(path), rulebook, setup.rules)
            replace_bytes(unfinished, file.data)
            break
    trainer, words = Trainer(setup, unfinished, SEED), CurveWords(rulebook, setup.rules)
    told: Json = {}

    def mark(point: CurvePoint, is_kept: bool) -> None:
        if point.games and is_kept:
            replace_bytes(out, unfinished.read_bytes())
            now, before = (words.figure(each) for each in (point, trainer.curve[0]))
            told["basis"] = (
                f"{words.title}: {now} after {point.games:,} games, and {before} before training."
            )

    def advance(spent: float, _: int) -> None:
        report(told | {"share": spent / seconds})

    trainer.run(seconds, usable_cores(), TrainingDisplay(advance, mark))
    unfinished.replace(out)
    return {"basis": "It got no better, so the bot from before is kept."} | told
