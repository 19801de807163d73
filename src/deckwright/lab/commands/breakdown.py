"""How results vary with a role, with what a move took, and with the starting cards."""

from collections.abc import Callable, Iterable
from typing import Unpack

from ...gamefiles.rulebook import Rulebook
from ...kit.errors import SetupError, unknown
from ...kit.options import tidy_name
from ..experiments.playing import is_slow
from ..experiments.simulator import Simulator
from ..experiments.traits import HAND, MOVES, ROLES, Trait
from ..figures.contrasts import Contrasts
from ..figures.tallies import play_runs
from ..questions.associations import Associations
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, counted, players
from ..variants import as_list
from .precision import Size
from .study import Bots, GameName, Settings, Study

QUICK_GAMES, SLOW_GAMES = 10_000, 1_000
TOPICS = (ROLES, MOVES, HAND)

WHAT_COUNTS = (
    "Each {rival} counts once in a deal for each thing that was true of it. A role, or a starting "
    "hand, is set against all who lacked it. A move's card, rank or number is set against the same "
    "move with another. A role that the game shows goes to the last seat that held it."
)


def breakdown(
    game: GameName,
    *,
    by: str | Iterable[str] | None = None,
    bots: Bots = "greedy",
    games: int | None = None,
    rotate: bool = False,
    **settings: Unpack[Settings],
) -> Report:
    """Find what goes with good results. `by` lists `roles`, `moves`, `hand` or names of moves."""
    study = Study("breakdown", game, settings)
    named, asked = study.bots(bots), sorted({tidy_name(name) for name in as_list(by)})
    is_wanted, run = _wanted(study.rulebook, asked), study.run(named, rotate=rotate)
    size = Size(study, [run], games, None, SLOW_GAMES if is_slow(run) else QUICK_GAMES)

    def measure(simulator: Simulator) -> Report:
        contrasts, deals = Contrasts(), size.deals(simulator, [])
        played = play_runs(simulator, study.title, [run], deals, drama=False, traits=contrasts.add)
        tally, rules = played.tallies[0], study.rules_in_words(run.rules)
        associations = Associations(study.rulebook, tally, contrasts, is_wanted)
        report = Report(
            f"{study.title}: what goes with good results",
            f"{counted(tally.games, 'game')} under {rules}, played by {players(run)}.\n"
            f"{associations.measured} These are associations, and not causes.",
            associations.findings(),
            {
                "games": tally.games,
                "rules": run.rules,
                "bots": [str(bot) for bot in run.bots],
                "fair_share": tally.fair_share,
                "judged_by": associations.judged_by,
                "rows": associations.as_json(),
            },
            charts=associations.charts(),
            tables=associations.tables(),
            method=[
                WHAT_COUNTS.format(rival=associations.rival),
                bots_explained(run.bots),
                RANGES,
                LUCK.format(count=len(associations.rows)),
            ],
        )
        return study.finish(report, simulator, {rules: tally})

    words = ["--by", ",".join(asked), *size.words] if asked else size.words
    return study.conduct(named, words, measure)


def _wanted(rulebook: Rulebook, asked: list[str]) -> Callable[[Trait], bool]:
    known = [*TOPICS, *(tidy_name(verb.name) for verb in rulebook.verbs)]
    for name in asked:
        if name not in known:
            raise SetupError(unknown("topic or move", name, known))

    def is_wanted(trait: Trait) -> bool:
        is_of_a_move = trait.topic != HAND and trait.facet != "shown"
        return trait.topic in (asked or TOPICS) or (
            is_of_a_move and tidy_name(trait.subject) in asked
        )

    return is_wanted
