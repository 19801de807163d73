"""What an edit did: two versions of a game on the same deals."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Unpack

from ...engine.loading.loader import build_state, load
from ...gamefiles.rulebook import Rulebook
from ...gamefiles.sources import GameSource
from ...kit.errors import SetupError
from ...kit.options import settle_rules, tidy_name
from ..experiments.playing import is_slow
from ..experiments.progress import progress
from ..experiments.simulator import Simulator
from ..figures.metrics import measures_of, measures_with_edges
from ..figures.tallies import Tallies, play_runs
from ..questions.cards import appraise_cards, appraiser
from ..questions.differences import Comparison
from ..questions.evidence import WORK, Budget, Evidence
from ..questions.mismatches import ComparedGame, mismatches
from ..questions.worth_changes import CARDS_METHOD, WorthChanges
from ..reports.illustrations import examples
from ..reports.parts import Finding
from ..reports.report import Report
from ..reports.words import LUCK, RANGES, bots_explained, players
from ..variants import as_list, rules_label
from .diagnose import affordable_effort
from .precision import Size
from .side_by_side import QUICK_GAMES, SAME_DEALS, SLOW_GAMES, charts, tables
from .study import Bots, GameName, Settings, Study

# The part of a diagnosis's work for each version's cards, which grows with the games up to a limit.
FOR_CARDS, MOST_SHARE = 0.2, 10
OTHER_DEALS = (
    "The decks differ, so no deal of one version is a deal of the other. Each difference's range "
    "comes from the games of both versions, with nothing cancelled."
)


def compare_versions(
    old: GameName,
    new: GameName,
    *,
    bots: Bots,
    games: int | None,
    precision: float | str | None,
    rotate: bool,
    **settings: Unpack[Settings],
) -> Report:
    """A rule or a preset goes to each version that has it."""
    rulebooks = [load(game, compiled=False) for game in (old, new)]
    names = _labels(rulebooks[0].source, rulebooks[1].source)
    shares = _shared_out(rulebooks, settings)
    with _about(names[0]):
        older = Study("compare", rulebooks[0].source, shares[0])
    with _about(names[1]):
        study = Study("compare", rulebooks[1].source, shares[1])
    typed, versions = as_list(bots), []
    for label, each, share in zip(names, (older, study), shares, strict=True):
        with _about(label):
            named = each.bots(typed)
            run = each.run(named, rotate=rotate)
        versions.append(ComparedGame(label, each.rulebook, run, share.get("preset")))
    before, after = versions
    runs, pairs = [before.run, after.run], [(0, 1)]
    usual = SLOW_GAMES if is_slow(run) else QUICK_GAMES
    size = Size(study, runs, games, precision, usual)
    asked = {n: v.run.rules[n] for v in versions for n in v.run.rules if _is_set(n, settings)}
    preset = tidy_name(settings.get("preset") or "")
    study.include(older.rulebook.source, asked)
    apart, same_deals = mismatches(before, after), before.deck == after.deck
    measures = measures_of if before.setup.sides == after.setup.sides else measures_with_edges
    chosen = [f"the preset {preset}"] if preset else []
    if asked:
        chosen.append(rules_label(asked))

    def report_on(played: Tallies) -> Report:
        comparison = Comparison(list(names), played)
        deals = max(before.setup, after.setup, key=lambda s: s.match).deals(played.tallies[0].deals)
        dealt = f"the same {deals}" if same_deals else f"{deals} of its own"
        first = [finding for finding in apart if finding.tone == "warning"]
        return Report(
            f"{study.title}: “{names[1]}” against “{names[0]}”",
            f"Two versions, each played on {dealt} by {players(run)}"
            + (f", with {' and '.join(chosen)}." if chosen else "."),
            [*_unedited(before, after), *first, *comparison.findings(apart[len(first) :])],
            comparison.as_json()
            | {
                "bots": [str(bot) for bot in run.bots],
                "versions": [source.name for source in study.sources],
                "same_deals": same_deals,
                "mismatches": {finding.about: list(finding.points) for finding in apart},
            },
            charts=list(charts(comparison)),
            tables=list(tables(comparison)),
            method=[
                SAME_DEALS if same_deals else OTHER_DEALS,
                bots_explained(run.bots),
                RANGES,
                LUCK.format(count=len(comparison.changes)),
                *size.method(played),
            ],
        )

    def measure(simulator: Simulator) -> Report:
        played = play_runs(
            simulator, study.title, runs, size.deals(simulator, pairs), pairs, measures=measures
        )
        report, tallies = report_on(played), dict(zip(names, played.tallies, strict=True))
        if not rulebooks[1].card_list.is_standard and {"cards", "deck"} & {f.about for f in apart}:
            share = min(played.tallies[0].games / study.usual(usual, run), MOST_SHARE)
            changes = _worth_changes(simulator, study.title, versions, share)
            report.findings.insert(_place_among(report.findings), changes.finding())
            report.tables.append(changes.table())
            report.method.append(CARDS_METHOD)
            report.data |= changes.as_json()
        for stem, (label, tally) in zip(("old-", "new-"), tallies.items(), strict=True):
            report.examples += examples(simulator, tally, label, stem)
        return study.finish(report, simulator, tallies)

    words = ["--preset", preset, *size.words] if preset else size.words
    return study.conduct(named, words, measure)


def _worth_changes(
    simulator: Simulator, title: str, versions: Sequence[ComparedGame], share: float
) -> WorthChanges:
    """`share` scales the usual work. Bots that are quick, and all of a kind, try the cards too."""
    old, new = (Evidence(simulator, each.run) for each in versions)
    work, run = share * FOR_CARDS * WORK * affordable_effort(new), versions[1].run
    if load(run.source).compiled:
        load(versions[0].run.source, compiled=build_state(versions[0].run.source) != "interpreted")
    kinds = {*run.bots, *versions[0].run.bots}
    bot = kinds.pop() if len(kinds) == 1 and not is_slow(run) else appraiser(new, work)
    with progress(
        f"{title}'s cards", round(2 * work), simulator.show_progress, as_share=True
    ) as go:
        old.budget = new.budget = Budget(2 * work, lambda done: go(round(done)))
        before, after = (appraise_cards(each, work, bot) for each in (old, new))
    return WorthChanges(before, after, (versions[0].label, versions[1].label))


def _place_among(findings: Sequence[Finding]) -> int:
    """After the warnings that come first."""
    return next((at for at, each in enumerate(findings) if each.tone != "warning"), len(findings))


def with_options_of_both(old: Rulebook, new: Rulebook) -> Rulebook:
    """Only for reading rules that are meant for either."""
    options = {tidy_name(option.name): option for option in (*old.options, *new.options)}
    return replace(new, options=list(options.values()))


def _is_set(name: str, settings: Settings) -> bool:
    return tidy_name(name) in map(tidy_name, settings.get("rules") or {})


def _shared_out(rulebooks: Sequence[Rulebook], settings: Settings) -> list[Settings]:
    """What neither version knows goes to both, which refuse it."""
    rules, preset = settings.get("rules") or {}, settings.get("preset")
    if not isinstance(rules, Mapping):
        return [settings, settings]
    settle_rules(with_options_of_both(*rulebooks).options, rules)
    knows = [any(tidy_name(p.name) == tidy_name(preset) for p in r.presets) for r in rulebooks]
    shares: list[Settings] = []
    for rulebook, has_preset in zip(rulebooks, knows, strict=True):
        options = {tidy_name(option.name) for option in rulebook.options}
        own = {name: value for name, value in rules.items() if tidy_name(name) in options}
        shares.append(
            settings | {"rules": own, "preset": preset if has_preset or not any(knows) else None}
        )
    return shares


@contextmanager
def _about(label: str) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise SetupError(f"for “{label}”: {error}") from None


def _labels(old: GameSource, new: GameSource) -> tuple[str, str]:
    """The shortest ends of their paths that tell them apart."""
    for parts in (1, 2):
        before, after = (
            source.name if source.built_in else "/".join(source.path.parts[-parts:])
            for source in (old, new)
        )
        if before != after:
            return before, after
    return "old", "new"


def _unedited(old: ComparedGame, new: ComparedGame) -> Iterator[Finding]:
    if old.run.source.version == new.run.source.version:
        detail = "Perhaps the edit has not been saved."
        yield Finding("same-code", "", "warning", "The two versions are the same.", detail)
