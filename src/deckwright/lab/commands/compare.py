"""What a change of rules does: every variant on the same deals."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from typing import Unpack

from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ...gamefiles.sources import GameSource
from ...kit.errors import SetupError
from ...kit.options import Number, value_text
from ..experiments.playing import is_slow
from ..experiments.simulator import Simulator
from ..figures.metrics import measures_of, measures_with_edges
from ..figures.tallies import play_runs
from ..questions.differences import Comparison
from ..reports.illustrations import examples
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, listed, players
from ..variants import (
    MOST_VARIANTS,
    NO_PRESET,
    Change,
    Vary,
    as_options,
    grid,
    grid_size,
    most_usual,
    rules_label,
    values_to_try,
    vary_words,
)
from .precision import Size
from .side_by_side import MOST_SERIES, QUICK_GAMES, SAME_DEALS, SLOW_GAMES, charts, tables
from .study import Bots, GameName, Settings, Study
from .versions import compare_versions


def compare(
    game: GameName,
    vary: Vary | GameName,
    *,
    bots: Bots = "search",
    games: int | None = None,
    precision: float | str | None = None,
    rotate: bool = False,
    **settings: Unpack[Settings],
) -> Report:
    """Play every combination of the varied options on the same deals.

    Each is compared with the usual rules if they are among them, and else with the first.
    In place of options, `vary` may be a newer version of the game.
    """
    if isinstance(vary, str | PathLike | GameSource):
        return compare_versions(
            game, vary, bots=bots, games=games, precision=precision, rotate=rotate, **settings
        )
    study = Study("compare", game, settings)
    named, values = study.bots(bots), values_to_try(study.rulebook, vary)
    if (variants := grid_size(values)) < 2:
        raise SetupError("a comparison needs two values or more, as in --vary NAME=A,B")
    if variants > MOST_VARIANTS:
        raise SetupError(f"that makes {variants:,} variants, and the limit is {MOST_VARIANTS:,}")
    as_listed = _runs(study, named, grid(values), rotate)
    defaults = {option.name: option.default for option in study.rulebook.options}
    baseline = list(as_listed)[most_usual(grid(values), defaults | study.chosen)]
    runs = {baseline: as_listed[baseline]} | as_listed
    first, pairs = next(iter(runs.values())), [(0, later) for later in range(1, len(runs))]
    usual = SLOW_GAMES if is_slow(first) else QUICK_GAMES
    size = Size(study, list(runs.values()), games, precision, usual)
    sides = {study.setup(run).sides for run in runs.values()}
    measures = measures_of if len(sides) == 1 else measures_with_edges

    def measure(simulator: Simulator) -> Report:
        deals = size.deals(simulator, pairs)
        played = play_runs(
            simulator, study.title, list(runs.values()), deals, pairs, measures=measures
        )
        longest = max((tally.setup for tally in played.tallies), key=lambda setup: setup.match)
        comparison = Comparison(list(runs), played)
        fixed = {name: value for name, value in study.chosen.items() if name not in values}
        shown = list(comparison.tallies.items()) if len(runs) <= MOST_SERIES else []
        # Programs find the variants, and their rows, in the order in which they listed them.
        data, places = comparison.as_json(), {label: at for at, label in enumerate(as_listed)}
        data["variants"].sort(key=lambda variant: places[variant["label"]])
        report = Report(
            f"{study.title}: comparing {listed(list(values))}",
            f"{len(runs)} variants, each played on the same "
            f"{longest.deals(deals)} by {players(first)}"
            + (f", with {rules_label(fixed)}." if fixed else ".")
            + f" Differences are from “{baseline}”."
            + "".join(_meanings(study, grid(values))),
            comparison.findings(),
            data | {"baseline": baseline, "bots": [str(bot) for bot in first.bots]},
            charts=list(charts(comparison)),
            tables=list(tables(comparison)),
            method=[
                SAME_DEALS,
                bots_explained(first.bots),
                RANGES,
                LUCK.format(count=len(comparison.changes)),
                *size.method(played),
            ],
            examples=[
                example
                for place, (label, tally) in enumerate(shown or [comparison.baseline], start=1)
                for example in examples(simulator, tally, label, f"variant{place}-")
            ],
        )
        tallies = {label: comparison.tallies[label] for label in as_listed}
        return study.finish(report, simulator, tallies)

    return study.conduct(named, [*vary_words(values), *size.words], measure)


def _runs(study: Study, bots: list[BotName], changes: list[Change], rotate: bool) -> dict[str, Run]:
    """By label. Rules that come up again are played with fresh bot seeds."""
    runs: dict[str, Run] = {}
    for change in changes:
        label = _label(change)
        try:
            run = study.run(bots, as_options(study.rulebook, change), rotate)
        except SetupError as error:
            raise SetupError(
                f"the variant {rules_label(change)} cannot be played: {error}"
            ) from None
        repeats = sum(earlier.rules == run.rules for earlier in runs.values())
        runs[f"{label} (run {repeats + 1})" if label in runs else label] = replace(
            run, luck=repeats
        )
    return runs


def _label(change: Change) -> str:
    """A named value speaks for itself, if it is all that varies."""
    match list(change.items()):
        case [("preset", name)] if name in NO_PRESET:
            return "no preset"
        case [(_, str(name))]:
            return name
    return rules_label(change)


def _meanings(study: Study, changes: list[Change]) -> Iterator[str]:
    for option in study.rulebook.options:
        values = dict.fromkeys(change[option.name] for change in changes if option.name in change)
        if values and isinstance(option, Number):
            yield f"\n“{option.name}”: {option.help} {listed(list(map(str, values)), 'or')}."
        elif values:
            meanings = [f"“{value_text(value)}”: {option.meaning(value)}." for value in values]
            yield f"\n{option.help} {' '.join(meanings)}"
    for preset in study.rulebook.presets:
        if any(change.get("preset") == preset.name for change in changes):
            yield f"\n“{preset.name}”: {preset.help}"
