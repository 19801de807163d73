"""Where a game turned: each play, judged on what its seat knew and what it played for."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ...engine.advice import gain_of
from ...engine.api import Bot, Game, position_of
from ...engine.play.position import Position
from ...engine.players.appraisal import Appraisal
from ...engine.players.bot_names import BotName
from ...engine.present.choices import buttons_of
from ...engine.present.events import Json
from ...engine.present.views import result_of
from ...jobs.worker import report
from ...kit.moves import Move
from .bot_jobs import Snapshot

# Simulations for a whole game, and the most for one step: compiled, then interpreted.
BUDGETS = {True: (400_000, 8_000), False: (4_000, 200)}
MISTAKES_A_SEAT = 3
# In a chance of winning. For a score, it is taken in proportion to how widely scores spread.
SMALLEST_COST = 0.02
# The largest of a game's many swings is more often luck than any one of them is.
SWING_IN_MARGINS = 1.5


@dataclass(frozen=True)
class Outlook:
    """What a seat could expect, as a chance or a score, once it had made the play at `number`."""

    number: int
    seat: int
    figure: float
    margin: float


@dataclass(frozen=True)
class Suspect:
    """A step that looked worse than another on the first pass."""

    cost: float
    seat: int
    play_start: int
    step: int
    better: Move


def review(snapshot: Snapshot) -> Json:
    game = snapshot.open()
    finished = position_of(game)
    whole, most = BUDGETS[game.compiled]
    simulations = max(1, min(most, whole // max(1, len(finished.moves))))
    position = finished.rewound(0)
    chances: list[Json] = []
    outlooks, suspects = [], []
    for step, move in enumerate(finished.moves):
        report(step / len(finished.moves))
        seat, start = position.state.turn, position.settled
        found = Appraisal(position, BotName("search", simulations), seed=1)
        best = found.best_first()[0]
        cost = found.payoff(best) - found.payoff(move)
        if cost > 0 and cost >= SMALLEST_COST * found.scale(move, best):
            suspects.append(Suspect(cost, seat, start, step, best))
        position.step(move)
        if not position.unfinished:
            chances.append({"number": start, "seat": seat} | _figures(found, move))
            outlooks.append(Outlook(start, seat, found.figure(move), found.margin(move)))
    mistakes = _mistakes(game, suspects, 2 * simulations)
    return {
        "simulations": simulations,
        "judged_by": "score" if finished.state.kit.plays_for_score else "win",
        "chances": chances,
        "mistakes": mistakes,
        "turning_point": turning_point([*outlooks, *_results(finished)], mistakes),
    }


def turning_point(outlooks: list[Outlook], mistakes: list[Json]) -> Json | None:
    """The costliest mistake, or a change in one seat's outlook if that is over twice as large."""
    swings = []
    for seat in sorted({each.seat for each in outlooks}):
        for before, after in pairwise(each for each in outlooks if each.seat == seat):
            size = abs(after.figure - before.figure)
            if size > SWING_IN_MARGINS * math.hypot(before.margin, after.margin):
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


def _results(finished: Position) -> Iterator[Outlook]:
    if result := result_of(finished):
        for seat, score in enumerate(result.scores):
            share = 1 / len(result.winning_sides) if seat in result.winners else 0
            figure = score if finished.state.kit.plays_for_score else share
            yield Outlook(len(finished.moves), seat, figure, 0)


def _figures(found: Appraisal, move: Move) -> Json:
    score = {"score": round(found.figure(move), 3)} if found.for_the_score else {}
    return {"chance": round(found.chance(move), 3)} | score


def _cost(mistake: Json) -> float:
    return float(mistake["score_cost" if "score" in mistake else "cost"])


def _mistakes(game: Game, suspects: list[Suspect], simulations: int) -> list[Json]:
    worst_of_play: dict[int, Suspect] = {}
    for suspect in sorted(suspects, key=lambda suspect: -suspect.cost):
        worst_of_play.setdefault(suspect.play_start, suspect)
    found = []
    for seat in range(len(game.seats)):
        own = [suspect for suspect in worst_of_play.values() if suspect.seat == seat]
        found += [_confirm(game, suspect, simulations) for suspect in own[:MISTAKES_A_SEAT]]
    return sorted(filter(None, found), key=lambda each: -_cost(each))


def _confirm(game: Game, suspect: Suspect, simulations: int) -> Json | None:
    """Measure again with fresh luck, since the best of many noisy figures flatters itself."""
    finished = position_of(game)
    position = finished.rewound(suspect.step)
    found = Appraisal(position, BotName("search", simulations), seed=2)
    played, better = finished.moves[suspect.step], suspect.better
    lead = found.lead(better, played)
    if not lead.is_clear or lead.size <= SMALLEST_COST * found.scale(played, better):
        return None
    figures = _figures(found, played) | {
        "cost": round(found.chance(better) - found.chance(played), 3),
        "margin": round(lead.margin, 3),
        "worlds": found.worlds,
    }
    if found.for_the_score:
        figures["score_cost"] = round(lead.size, 3)
    actual = position.copy()
    while actual.settled == suspect.play_start:
        actual.step(finished.moves[len(actual.moves)])
    ahead = position.copy()
    ahead.step(better)
    bot = Bot(BotName("search", simulations), 0)
    instead = Game(ahead, game.seats)
    while ahead.unfinished:
        instead.play(bot.choose(instead))
    before = finished.rewound(suspect.play_start)
    return {
        "number": suspect.play_start,
        "seat": suspect.seat,
        "played": game.moves[suspect.play_start : actual.settled],
        "better": instead.moves[suspect.play_start :],
        "played_buttons": buttons_of(before, actual.moves[suspect.play_start :]),
        "better_buttons": buttons_of(before, ahead.moves[suspect.play_start :]),
        "gain": gain_of(position, ahead.moves[suspect.play_start :]),
    } | figures
