"""What people answered to a designer's own questions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...engine.present.wording import printable
from ..reports.parts import Cell, Finding, ReportTable
from ..reports.words import counted, estimate_cell
from ..statistics import Estimate, within


@dataclass(frozen=True)
class Reply:
    """`offered` is empty where the player wrote their own."""

    question: str
    offered: tuple[str, ...]
    given: str


def answers_in(entry: dict[str, Any]) -> list[Reply]:
    """From one seat's entry in a record's `feedback`. What is not an answer counts as none."""
    given, asked = entry.get("answers"), entry.get("asked")
    if not isinstance(given, dict) or not isinstance(asked, dict):
        return []
    return [
        Reply(
            printable(question), tuple(printable(str(each)) for each in offered), printable(answer)
        )
        for question, answer in given.items()
        if isinstance(offered := asked.get(question), list) and isinstance(answer, str)
        if answer.strip() and (answer in offered or not offered)
    ]


@dataclass(frozen=True)
class Poll:
    """The answers to one question, by game, since people at one table sway each other."""

    question: str
    offered: tuple[str, ...]
    by_game: list[list[str]]

    @property
    def given(self) -> list[str]:
        return [answer for game in self.by_game for answer in game]

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(self.given)
        return {answer: counts[answer] for answer in self.offered}

    def share(self, answer: str) -> Estimate | None:
        return within([[float(each == answer) for each in game] for game in self.by_game], 0, 1)

    def as_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "answered": len(self.given),
            "counts": self.counts,
            "shares": {a: share.as_json() for a in self.offered if (share := self.share(a))},
            "replies": [] if self.offered else self.given,
        }


def polls_of(games: Iterable[Iterable[Reply]]) -> list[Poll]:
    """From all the answers that were given in each game."""
    by_question: dict[tuple[str, tuple[str, ...]], dict[int, list[str]]] = {}
    for number, answers in enumerate(games):
        for answer in answers:
            by_game = by_question.setdefault((answer.question, answer.offered), {})
            by_game.setdefault(number, []).append(answer.given)
    return [Poll(*key, list(by_game.values())) for key, by_game in by_question.items()]


def poll_findings(rule_set: str, polls: Sequence[Poll]) -> Iterator[Finding]:
    points = [
        f"{poll.question} " + ", ".join(f"{n} said “{a}”" for a, n in poll.counts.items() if n)
        if poll.offered
        else f"{poll.question} {counted(len(poll.given), 'written answer')}"
        for poll in polls
    ]
    if points:
        headline = f"{rule_set}: the answers to your questions."
        yield Finding("answers", rule_set, "change", headline, points=points)


def poll_tables(rule_set: str, polls: Sequence[Poll]) -> Iterator[ReportTable]:
    for poll in polls:
        title = f"{poll.question} ({rule_set})"
        if poll.offered:
            rows = [
                [Cell(answer), Cell(f"{number:,}"), estimate_cell(poll.share(answer), True)]
                for answer, number in poll.counts.items()
            ]
            yield ReportTable(title, ["Answer", "People", "Share"], rows, in_terminal=False)
        else:
            yield ReportTable(title, ["Answer"], [[Cell(reply)] for reply in poll.given])
