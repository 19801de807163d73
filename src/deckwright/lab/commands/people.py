"""What people made of the games that they played at a table. No bot's figure is mixed in."""

import csv
import io
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

from ...engine.records.folders import data_folder
from ..experiments.folder import RunIdentity, digest
from ..reports.parts import Bars, Cell, Finding, ReportTable
from ..reports.report import Report
from ..reports.rows import as_plain_text
from ..reports.words import counted, estimate_cell, span
from ..statistics import FEWEST_TO_SHOW, Estimate, within
from .answers import Poll, poll_findings, poll_tables, polls_of
from .played_games import RATINGS, PlayedGame, read_played_games
from .study import GameName, claimed, save_report

MOST_SKIPS_NAMED = 5


@dataclass
class RuleSet:
    """The games played under one set of rules, either on fresh deals or on known ones."""

    games: list[PlayedGame] = field(default_factory=list)

    @property
    def label(self) -> str:
        first = self.games[0]
        return f"{first.title}, {first.rules_label}" + (", known deals" if first.known_deal else "")

    @property
    def ratings(self) -> list[list[float]]:
        """By game, since the people at one table are no independent witnesses."""
        by_game = [[float(p.rating) for p in game.people if p.rating] for game in self.games]
        return [ratings for ratings in by_game if ratings]

    @property
    def rating(self) -> Estimate | None:
        return within(self.ratings, min(RATINGS), max(RATINGS))

    @property
    def wins(self) -> Estimate | None:
        by_game = [[p.win for p in game.people if p.win is not None] for game in self.games]
        return within([wins for wins in by_game if wins], 0, 1)

    @property
    def polls(self) -> list[Poll]:
        return polls_of(game.answers for game in self.games)

    def as_json(self) -> dict[str, Any]:
        figures = {"rating": self.rating, "win": self.wins}
        return {
            "game": self.games[0].game,
            "rules": self.games[0].rules,
            "known_deal": self.games[0].known_deal,
            "games": len(self.games),
            "games_with_bots": sum(game.with_bots for game in self.games),
            "finished": sum(game.outcome is not None for game in self.games),
            "fair_share": self.games[0].fair_share,
            "ratings": sum(map(len, self.ratings)),
            "metrics": {name: found.as_json() for name, found in figures.items() if found},
            "questions": [poll.as_json() for poll in self.polls],
            "comments": [
                {"record": game.file, "name": p.name, "rating": p.rating, "comment": p.comment}
                for game in self.games
                for p in game.people
                if p.comment
            ],
        }


def people(
    game: GameName | None = None,
    *,
    data: str | PathLike[str] | None = None,
    out: str | PathLike[str] | None = None,
) -> Report:
    """Summarise the games in a table's data folder by rule set, with ratings and comments."""
    folder = (data_folder() if data is None else Path(data).expanduser()).resolve()
    games, skipped = read_played_games(folder, game, must_exist=data is not None)
    grouped: dict[str, RuleSet] = {}
    for played in games:
        grouped.setdefault(played.rule_set, RuleSet()).games.append(played)
    sets = sorted(grouped.values(), key=lambda each: (-len(each.games), each.label))
    rated = {each.label: each.rating for each in sets if each.rating}
    command = shlex.join(
        ["deckwright", "people", *([str(game)] if game else []), "--data", str(folder)]
    )
    known = sum(played.known_deal for played in games)
    findings = list(_findings(sets, skipped, folder))
    report = Report(
        "People's games",
        f"{counted(len(games), 'game')} with a person at the table, "
        f"under {counted(len(sets), 'rule set')}."
        + (f" Counted apart: {counted(known, 'known deal')}." if known else ""),
        findings,
        {
            "games": len(games),
            "known_deals": known,
            "rule_sets": [each.as_json() for each in sets],
            "skipped": skipped,
            "findings": [finding.as_json() for finding in findings],
        },
        charts=[Bars("Ratings", "The average, from 1 to 5.", {"": rated})] if rated else [],
        tables=[
            _summary(sets),
            *(table for each in sets for table in poll_tables(each.label, each.polls)),
            *map(_comments, sets),
        ],
        method=[
            "Only seats that people played are counted. Games between bots alone are left out, "
            "and so are the bots' seats in the other games. Where a bot stood in for a person, "
            "the rating counts and the result does not.",
            "A known deal is a lesson, a repeated deal or a game played on from a review. Its "
            "players may have seen the cards, so it is counted apart.",
            "A likely range holds the true value about 19 times in 20, counting each game as one "
            "piece of evidence. It cannot allow for the same friends playing again, or for who "
            "chose to leave a rating.",
        ],
        command=command if out is None else f"{command} --out {shlex.quote(str(out))}",
    )
    key = digest(command)
    with claimed(out, RunIdentity(key, command, former_key=key)) as saved:
        if saved:
            saved.write("people.csv", _csv(games))
            save_report(report, saved)
    return report


def _findings(sets: list[RuleSet], skipped: dict[str, str], folder: Path) -> Iterator[Finding]:
    if not sets:
        detail = f"Games played with `deckwright serve` are read from {folder}."
        yield Finding("no-games", "", "note", "No games by people were found.", detail)
    for each in sets:
        yield _rating(each)
        yield from poll_findings(each.label, each.polls)
    if skipped:
        reasons = [f"{name}: {why}" for name, why in list(skipped.items())[:MOST_SKIPS_NAMED]]
        headline = f"{counted(len(skipped), 'record')} could not be read in full."
        yield Finding("skipped", "", "warning", headline, points=reasons)


def _rating(each: RuleSet) -> Finding:
    games, rating = counted(len(each.games), "game"), each.rating
    if rating is None:
        return Finding("unrated", each.label, "note", f"{each.label}: {games}, with no rating.")
    ratings = [value for game in each.ratings for value in game]
    detail = f"That is from {counted(len(ratings), 'rating')} in {games}. " + (
        "So few are only a first impression."
        if len(each.ratings) < FEWEST_TO_SHOW
        else f"The likely range is {span(rating, False)}."
    )
    headline = f"{each.label}: rated {fmean(ratings):.1f} out of 5."
    return Finding("rating", each.label, "change", headline, detail)


def _summary(sets: list[RuleSet]) -> ReportTable:
    rows = [
        [
            Cell(each.label),
            Cell(f"{len(each.games):,}", f"{sum(g.with_bots for g in each.games):,} with bots"),
            estimate_cell(each.rating, False),
            _wins_cell(each),
        ]
        for each in sets
    ]
    return ReportTable("By rule set", ["Rules", "Games", "Rating", "A person's wins"], rows)


def _wins_cell(rule_set: RuleSet) -> Cell:
    cell, fair = estimate_cell(rule_set.wins, True), rule_set.games[0].fair_share
    return (
        Cell(cell.text, f"{cell.aside}; a fair share is {fair:.0%}")
        if fair and cell.aside
        else cell
    )


def _comments(rule_set: RuleSet) -> ReportTable:
    rows = [
        [Cell(person.name, f"rated {person.rating}" if person.rating else ""), Cell(person.comment)]
        for game in rule_set.games
        for person in game.people
        if person.comment
    ]
    return ReportTable(f"Comments on {rule_set.label}", ["Player", "Comment"], rows)


def _csv(games: list[PlayedGame]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    of_person = ["seat", "name", "score", "win", "rating", "comment"]
    writer.writerow(["record", "game", "rules", "outcome", *of_person, "known_deal"])
    for game in games:
        for p in game.people:
            row = [game.file, game.title, game.rules_label, game.outcome]
            cells = [*row, p.seat, p.name, p.score, p.win, p.rating, p.comment, game.known_deal]
            writer.writerow([as_plain_text(c) if isinstance(c, str) else c for c in cells])
    # The byte order mark tells a spreadsheet that this is UTF-8.
    return "\ufeff" + text.getvalue()
