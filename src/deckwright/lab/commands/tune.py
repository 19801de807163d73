"""Which rules meet a designer's targets? A search, a shortlist, and a last test on fresh deals."""

import math
import shlex
from collections.abc import Iterator
from typing import Unpack

from ...engine.loading.rules_files import rules_file_text
from ...engine.present.wording import one_line
from ...kit.errors import SetupError
from ..experiments.playing import is_skilled, is_slow
from ..experiments.simulator import Simulator
from ..figures.metrics import measures_of
from ..reports.parts import Bars, Cell, Finding, ReportTable
from ..reports.report import Report
from ..reports.words import (
    RANGES,
    amount,
    bots_explained,
    counted,
    estimate_cell,
    fair_share_is,
    players,
    span,
)
from ..variants import Change, Vary, grid_size, pairs_of, values_to_try, vary_words
from .rule_search import RuleSearch, TriedRules
from .study import Bots, GameName, Settings, Study, deals_for, whole_number
from .targets import Target, Targets, read_targets

QUICK_GAMES, SLOW_GAMES = 500, 100
QUICK_TRIALS, SLOW_TRIALS = 300, 40
MOST_TRIALS = 10_000
SHORTLIST = 5
# How many times the search's games the shortlist and the last test get.
SHORTLIST_FACTOR, CONFIRMATION_FACTOR = 3, 10
RULES_FILE = "rules.toml"


def tune(
    game: GameName,
    targets: Targets,
    *,
    vary: Vary | None = None,
    bots: Bots = "greedy",
    games: int | None = None,
    trials: int | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Search the options in `vary`, or else all that are not set, for rules that meet `targets`."""
    study = Study("tune", game, settings)
    named = study.bots(bots)
    start = study.run(named)
    wanted = read_targets(targets, measures_of(study.rulebook, start))
    free = {
        option.name: None for option in study.rulebook.options if option.name not in study.chosen
    }
    values = values_to_try(study.rulebook, vary or free)
    if not values:
        raise SetupError(f"{study.title} has no option left to tune")
    usual = (SLOW_GAMES, SLOW_TRIALS) if is_slow(start) else (QUICK_GAMES, QUICK_TRIALS)
    deals = deals_for(study.usual(usual[0], start) if games is None else games, start)
    trials = whole_number("trials", usual[1] if trials is None else trials, 1, MOST_TRIALS)
    words = [word for target in wanted for word in ("--target", str(target))]
    words += [*vary_words(values if vary else {}), "--games", str(deals), "--trials", str(trials)]
    search = RuleSearch(study, named, wanted, values)

    def measure(simulator: Simulator) -> Report:
        tried = search.screen(simulator, trials, deals)
        changes = [candidate.change for candidate in tried[:SHORTLIST]]
        shortlist, _ = search.measure(simulator, changes, SHORTLIST_FACTOR * deals, "Shortlist")
        shortlist.sort(key=lambda candidate: candidate.loss)
        winner = search.simplest(simulator, shortlist[0], SHORTLIST_FACTOR * deals, "Shortlist")
        shortlist[:1] = [winner]
        shortlist[1:] = [each for each in shortlist[1:] if not _adds_to(each, winner, wanted)]
        last = [{}, winner.change] if winner.change else [{}]
        confirmed, tallies = search.measure(
            simulator, last, CONFIRMATION_FACTOR * deals, "Confirming"
        )
        best, rules = confirmed[-1], tallies[-1].run.rules
        met = all(target.holds(best.metrics.get(target.measure.name)) for target in wanted)
        sure = all(target.surely_holds(best.metrics.get(target.measure.name)) for target in wanted)
        everything = search.is_exhaustive(trials)
        scope = "every playable one" if everything else f"of {grid_size(values):,} possible"
        findings = [
            _verdict(study, best, met, sure),
            *_by_target(wanted, confirmed[0], best, tallies[-1].fair_share),
        ]
        file = None
        if simulator.folder:
            status = "These rules meet the targets" if met else "The closest rules, which miss"
            heading = f"# {status}: {one_line(' '.join(map(str, wanted)))}\n"
            file = simulator.folder.write(RULES_FILE, heading + rules_file_text(rules))
            play = shlex.join(
                ["deckwright", "play", study.rulebook.source.name, "--rules", str(file)]
            )
            findings.append(Finding("rules-file", "", "note", "Try these rules yourself:", play))
        caution = (
            "People, or stronger bots, may use the rules differently."
            if is_skilled(start)
            else "Clever players may find a way round. Check with playtest --bots search."
        )
        rests = f"This rests on {players(start, in_headline=True)}."
        findings.append(Finding("bots", "", "note", rests, caution))
        report = Report(
            f"{study.title}: tuning the rules",
            f"{counted(len(tried), 'rule set')} tried ({scope}), played by {players(start)}.",
            findings,
            {
                "met": met,
                "sure": sure,
                "rules": rules,
                "changes": best.change,
                "rules_file": file and str(file),
                "games": tallies[-1].games,
                "fair_share": tallies[-1].fair_share,
                "metrics": {name: found.as_json() for name, found in best.metrics.items()},
                "targets": {target.measure.name: _ends(target) for target in wanted},
                "tried": len(tried),
                "exhaustive": everything,
            },
            charts=list(_charts(wanted, confirmed)),
            tables=[_table(wanted, shortlist)],
            method=[
                f"Each rule set played the same {tallies[-1].setup.deals(deals)}"
                + ("" if everything else ", and Optuna chose which to try next")
                + f". The best {len(changes)} played {SHORTLIST_FACTOR * deals:,} new ones. The "
                "best of many always looks a little better than it is, so the winner then played "
                f"{tallies[-1].games:,} fresh ones, and the findings come from those alone. "
                "Between rule sets that fit equally well, the one with fewer changes wins, and "
                "a change is dropped if the targets are met as well without it.",
                bots_explained(start.bots),
                RANGES,
            ],
        )
        labelled = {_label(change): tally for change, tally in zip(last, tallies, strict=True)}
        return study.finish(report, simulator, labelled)

    return study.conduct(named, words, measure)


def _adds_to(other: TriedRules, winner: TriedRules, targets: list[Target]) -> bool:
    """Whether it only makes further changes, which do nothing or are not needed."""
    is_met = all(target.holds(winner.metrics.get(target.measure.name)) for target in targets)
    is_same = other.metrics == winner.metrics
    return other.change.items() >= winner.change.items() and (is_met or is_same)


def _ends(target: Target) -> list[float | None]:
    return [end if math.isfinite(end) else None for end in (target.low, target.high)]


def _label(change: Change) -> str:
    return ", ".join(pairs_of(change)) or "the starting rules"


def _verdict(study: Study, best: TriedRules, met: bool, sure: bool) -> Finding:
    label = _label(best.change)
    meanings = [
        f"{option.help} {option.meaning(best.change[option.name])}."
        for option in study.rulebook.options
        if option.name in best.change
    ]
    if sure:
        return Finding("met", "", "good", f"Your targets are met by {label}.", points=meanings)
    if met:
        detail = "A likely range crosses a target's edge; more games would settle it."
        headline = f"Your targets are probably met by {label}."
        return Finding("probably-met", "", "change", headline, detail, meanings)
    headline = "None of the rule sets tried was confirmed to meet all your targets."
    return Finding("not-met", "", "warning", headline, f"The closest was {label}.", meanings)


def _by_target(
    targets: list[Target], start: TriedRules, best: TriedRules, fair: float | None
) -> Iterator[Finding]:
    for target in targets:
        name, label, rate = target.measure.name, target.measure.label, target.measure.rate
        found, before = best.metrics.get(name), start.metrics.get(name)
        if found is None:
            yield Finding("target-missed", name, "warning", f"{label}: it applied to no game.")
            continue
        headline = f"{label}: {amount(found, rate)}, where you asked for {target.in_words}."
        detail = f"The likely range is {span(found, rate)}."
        detail += fair_share_is(fair if target.measure.share else None)
        if before and best.change:
            detail += f" The starting rules give {amount(before, rate)}."
        if target.holds(found):
            yield Finding("target-met", name, "good", headline, detail)
        else:
            yield Finding("target-missed", name, "warning", headline, detail)


def _charts(targets: list[Target], confirmed: list[TriedRules]) -> Iterator[Bars]:
    for target in targets:
        name = target.measure.name
        sides = zip(("Starting rules", "Best found"), confirmed, strict=False)
        if bars := {label: side.metrics[name] for label, side in sides if name in side.metrics}:
            caption = f"You asked for {target.in_words}."
            goal = target.low, target.high
            yield Bars(target.measure.label, caption, {"": bars}, target.measure.rate, goal=goal)


def _table(targets: list[Target], shortlist: list[TriedRules]) -> ReportTable:
    rows = [
        [
            Cell(_label(candidate.change)),
            *(
                estimate_cell(candidate.metrics.get(t.measure.name), t.measure.rate)
                for t in targets
            ),
        ]
        for candidate in shortlist
    ]
    return ReportTable(
        "The shortlist", ["Changes", *(target.measure.label for target in targets)], rows
    )
