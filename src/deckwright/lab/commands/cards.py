"""What each card is worth to the side that has it."""

from typing import Unpack

from ...kit.errors import SetupError
from ..experiments.branching import RANDOM
from ..experiments.progress import progress
from ..experiments.simulator import Simulator
from ..figures.measures import bot_label
from ..figures.tallies import play_runs
from ..questions.card_flaws import CARD_KINDS, card_questions
from ..questions.cards import appraise_cards
from ..questions.evidence import WORK, Budget, Evidence
from ..questions.flaws import checked, examples_of, found_among, table_of
from ..questions.worth_table import WorthTable
from ..reports.report import Report
from ..reports.words import RANGES, bots_explained
from .diagnose import FIRST_GAMES, affordable_effort, read_effort, remarks_on, why_so_few
from .examination import settle
from .study import Bots, GameName, Settings, Study

# Parts of a diagnosis's work: for the table, and for the suspects that it leaves.
TABLE, SUSPECTS = 0.5, 0.3


def cards(
    game: GameName,
    *,
    bots: Bots | None = None,
    effort: float | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Find what each card is worth, by playing the same deals with it and without it."""
    study = Study("cards", game, settings)
    named = study.bots(bots) if bots else []
    if len(named) > 1:
        raise SetupError("cards are tried by one kind of bot in every seat, so name only one")
    study.run(named or [RANDOM])
    run, asked = study.run([RANDOM]), None if effort is None else read_effort(effort)

    def measure(simulator: Simulator) -> Report:
        # Ordinary games come first, since a fault in the rules is best explained from those.
        games = study.usual(FIRST_GAMES, run)
        played = play_runs(simulator, "", [run], games, drama=False, advance=lambda _: None)
        evidence = Evidence(simulator, run)
        effort = asked or affordable_effort(evidence)
        work = effort * WORK
        most = round((TABLE + SUSPECTS) * work)
        with progress(study.title, most, simulator.show_progress, as_share=True) as advance:
            evidence.budget = Budget(most, lambda done: advance(round(done)))
            appraisal = appraise_cards(evidence, TABLE * work, *named)
            evidence.budget.left = max(evidence.budget.left, SUSPECTS * work)
            questions = card_questions(appraisal, CARD_KINDS)
            verdicts = settle(evidence, [(each, each.screen(evidence)) for each in questions], 0)
        flaws, checks = found_among(verdicts, evidence), checked(verdicts)
        table = WorthTable(appraisal, [flaw.card for flaw in flaws])
        excuse = why_so_few(simulator, effort, asked)
        bot, rules = appraisal.experiment.bot, study.rules_in_words(run.rules)
        unit = "points" if appraisal.in_points else "wins in 100"
        unit += " in the first deal" if evidence.setup.match else ""
        report = Report(
            f"{study.title}: what each card is worth",
            f"Under {rules}, from {appraisal.worths.trials:,} trials on {appraisal.worths.deals:,} "
            f"deals by {bot_label(bot)} bots.\nA card's worth is what {evidence.setup.who} gains "
            f"by having it rather than another, in {unit}. A range in brackets is a likely range.",
            list(flaws),
            table.as_json()
            | {"rules": run.rules, "effort": effort, "bot": str(bot), "checked": checks},
            card_charts=list(table.charts()),
            charts=[*table.curves()],
            tables=[*table.tables(), table_of(checks)],
            method=[*table.method(), bots_explained([bot]), RANGES],
            examples=examples_of(flaws),
            remarks=[
                *table.remarks(),
                *remarks_on(checks, CARD_KINDS, effort, excuse, is_diagnosis=False),
            ],
        )
        return study.finish(report, simulator, {rules: played.tallies[0]})

    return study.conduct(named, ["--effort", f"{asked:g}"] if asked else [], measure)
