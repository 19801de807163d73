"""Where a game turned: each play, judged on what its seat knew and what it played for."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ...engine.advice import BestStep, allowed_moves, are_close, best_play, gain_of, reason_for
from ...engine.api import Game, position_of
from ...engine.play.notation import move_text
from ...engine.play.position import Position
from ...engine.players.appraisal import Appraisal
from ...engine.players.bot_names import BotName
from ...engine.players.plans import following
from ...engine.present.choices import buttons_of
from ...engine.present.events import Json
from ...engine.present.lesson import course_of
from ...engine.present.views import result_of
from ...jobs.worker import report
from .bot_jobs import Snapshot
from .calls import costly_calls, plan_called_by
from .figures import costs, figures

# Simulations for a whole game, and the most for one step: compiled, then interpreted.
BUDGETS = {True: (400_000, 8_000), False: (4_000, 200)}
MISTAKES_A_SEAT = 3
# The largest of a game's many swings is more often luck than any one of them is.
SWING_IN_MARGINS = 1.5


@dataclass(frozen=True)
class Outlook:
    """What a seat could expect, as a chance or a score, once it had made the play at `number`."""

    number: int
    seat: int
    figure: float
    margin: float
    plan: str | None = None


@dataclass(frozen=True)
class DoubtfulStep:
    """A step that looked worse than another on the first pass."""

    cost: float
    seat: int
    play_start: int
    step: int
    plan: str | None


def review(snapshot: Snapshot) -> Json:
    game, calls = snapshot.open(), snapshot.record.get("calls", [])
    finished = position_of(game)
    whole, most = BUDGETS[game.compiled]
    simulations = max(1, min(most, whole // max(1, len(finished.moves))))
    scripted = _moves_of_a_lesson(snapshot.record, finished)
    position = finished.rewound(0)
    chances: list[Json] = []
    outlooks, doubts = [], []
    for step, move in enumerate(finished.moves):
        report(step / len(finished.moves))
        seat, start = position.state.turn, position.settled
        search = following(BotName("search", simulations), position, plan_called_by(calls, start))
        found = Appraisal(position, search, seed=1)
        best = max(allowed_moves(position, search), key=found.payoff)
        if step >= scripted and not are_close(found, best, move):
            doubts.append(DoubtfulStep(found.lead(best, move).size, seat, start, step, search.plan))
        position.step(move)
        if not position.unfinished:
            chances.append({"number": start, "seat": seat} | figures(found, move))
            outlooks.append(
                Outlook(start, seat, found.figure(move), found.margin(move), search.plan)
            )
    mistakes = _mistakes(game, doubts, 2 * simulations)
    mistakes += costly_calls(finished, calls, chances, scripted, most)
    mistakes.sort(key=lambda each: -_cost(each))
    last_plan = outlooks[-1].plan if outlooks else None
    return {
        "simulations": simulations,
        "judged_by": "score" if finished.state.kit.plays_for_score else "win",
        "scripted": scripted,
        "chances": chances,
        "mistakes": mistakes,
        "turning_point": turning_point([*outlooks, *_results(finished, last_plan)], mistakes),
    }


def _moves_of_a_lesson(record: Json, finished: Position) -> int:
    """How many of the first moves a lesson chose, here or in the game that this went on from."""
    script = course_of(finished.rulebook)
    if script is None or record.get("origin") not in ("lesson", "position"):
        return 0
    is_its_deal = " ".join(record["deck"]).upper().split() == script.lesson.deck.upper().split()
    return script.moves_followed(finished) if is_its_deal else 0


def turning_point(outlooks: list[Outlook], mistakes: list[Json]) -> Json | None:
    """The costliest mistake, or a change in one seat's outlook if that is over twice as large."""
    swings = []
    for seat in sorted({each.seat for each in outlooks}):
        for before, after in pairwise(each for each in outlooks if each.seat == seat):
            size = abs(after.figure - before.figure)
            is_beyond_luck = size > SWING_IN_MARGINS * math.hypot(before.margin, after.margin)
            # Figures under two plans count different endings.
            if is_beyond_luck and before.plan == after.plan:
                swings.append((size, before, after))
    if mistakes and all(2 * _cost(mistakes[0]) >= size for size, _, _ in swings):
        return {"kind": "mistake", "seat": mistakes[0]["seat"], "number": mistakes[0]["number"]}
    if not swings:
        return None
    _, before, after = max(swings, key=lambda each: each[0])
    return {
        "kind": "swing",
        "seat": before.seat,
        "number": before.number,
        "until": after.number,
        "before": round(before.figure, 3),
        "after": round(after.figure, 3),
    }


def _results(finished: Position, plan: str | None) -> Iterator[Outlook]:
    if result := result_of(finished):
        for seat, score in enumerate(result.scores):
            share = 1 / len(result.winning_sides) if seat in result.winners else 0
            figure = score if finished.state.kit.plays_for_score else share
            yield Outlook(len(finished.moves), seat, figure, 0, plan)


def _cost(mistake: Json) -> float:
    return float(mistake["score_cost" if "score" in mistake else "cost"])


def _mistakes(game: Game, doubts: list[DoubtfulStep], simulations: int) -> list[Json]:
    worst_of_play: dict[int, DoubtfulStep] = {}
    for doubt in sorted(doubts, key=lambda doubt: -doubt.cost):
        worst_of_play.setdefault(doubt.play_start, doubt)
    found = []
    for seat in range(len(game.seats)):
        own = [doubt for doubt in worst_of_play.values() if doubt.seat == seat]
        found += [_confirm(game, doubt, simulations) for doubt in own[:MISTAKES_A_SEAT]]
    return list(filter(None, found))


def _confirm(game: Game, doubt: DoubtfulStep, simulations: int) -> Json | None:
    """The better play is the hint's. It is measured with fresh luck, which does not flatter it."""
    finished = position_of(game)
    position, played = finished.rewound(doubt.step), finished.moves[doubt.step]
    then = Game(position, game.seats)
    hint = BestStep(then, doubt.plan)
    if hint.approves(played):
        return None
    search = following(BotName("search", simulations), position, doubt.plan)
    found = Appraisal(position, search, seed=2)
    lead = found.lead(hint.move, played)
    if not lead.is_clear or are_close(found, hint.move, played):
        return None
    actual = position.copy()
    while actual.settled == doubt.play_start:
        actual.step(finished.moves[len(actual.moves)])
    before, better = finished.rewound(doubt.play_start), best_play(then, doubt.plan, hint.move)
    return {
        "number": doubt.play_start,
        "seat": doubt.seat,
        "played": game.moves[doubt.play_start : actual.settled],
        "better": [move_text(position.rulebook.verbs, move) for move in better],
        "played_buttons": buttons_of(before, actual.moves[doubt.play_start :]),
        "better_buttons": buttons_of(before, better),
        "gain": gain_of(position, better),
        "reason": reason_for(position, better, doubt.plan),
    } | costs(found, played, found, hint.move, lead)
