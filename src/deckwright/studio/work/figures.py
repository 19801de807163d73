"""Every metric as a row for the page, with a cell for each version or variant."""

from collections.abc import Iterator, Sequence

from ...engine.present.events import Json
from ...lab.figures.measures import GROUPS, Measure, Topic
from ...lab.figures.tally import Tally
from ...lab.questions.differences import Comparison
from ...lab.reports.words import amount, change_cell, span

MOST_IN_THE_LEAD = 6


def figures(
    labels: Sequence[str], tallies: Sequence[Tally], comparison: Comparison | None
) -> Iterator[Json]:
    """`lead` ranks the few that matter most: those that surely changed, and then the main ones."""
    measures = {
        name: measure
        for tally in reversed(tallies)
        for name, measure in tally.measures.items()
        if name in tally.metrics and measure.topic != Topic.UNTOLD
    }
    notable = comparison.notable() if comparison else []
    changed = [each.name for each in notable if each.topic < Topic.MINOR and each.name in measures]
    main = [name for name, measure in measures.items() if measure.topic <= Topic.OWN]
    main.sort(key=lambda name: measures[name].topic)
    lead = list(dict.fromkeys([*changed, *main]))[:MOST_IN_THE_LEAD]
    for measure in sorted(measures.values(), key=lambda each: GROUPS.index(each.group)):
        # The widest range decides the decimals, so that a row's figures read alike.
        reach = max(t.metrics[measure.name].reach for t in tallies if measure.name in t.metrics)
        yield {
            "name": measure.name,
            "label": measure.label,
            "help": measure.help,
            "group": measure.group,
            "lead": lead.index(measure.name) if measure.name in lead else None,
            "cells": [
                _cell(measure, label, tally, reach, comparison)
                for label, tally in zip(labels, tallies, strict=True)
            ],
        }


def _cell(
    measure: Measure, label: str, tally: Tally, reach: float, comparison: Comparison | None
) -> Json | None:
    found = tally.metrics.get(measure.name)
    if found is None:
        return None
    rate = tally.measures[measure.name].rate
    cell: Json = found.as_json() | {
        "text": amount(found, rate, reach),
        "range": span(found, rate),
        "fair": tally.fair_share if measure.share else None,
    }
    if comparison and (change := comparison.changes.get((label, measure.name))):
        said = change_cell(change, rate, comparison.tells(label, measure.name))
        cell["change"] = {"text": said.text, "range": said.aside, "sure": said.strong}
    return cell
