"""A hint with its reason, in words that the browser and the terminal share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ..gamefiles.faults import blaming
from ..gamefiles.rulebook import Rulebook
from ..kit import driver
from ..kit.errors import RulesError
from ..kit.game import Game as State
from ..kit.look import Sight
from ..kit.moves import Move
from ..kit.rng import Rng
from .api import Bot, Game, position_of
from .loading.looks import look_of
from .play.notation import move_text
from .play.position import Position
from .play.private_counters import hides_a_number, unless_private
from .play.together import before_the_others
from .players.appraisal import Appraisal, Lead
from .players.bot_names import HURRIED_SIMULATIONS, BotName
from .players.plans import following, plans_under
from .present.choices import buttons_of
from .present.presenter import present
from .present.wording import label_of, listed, said

# For a step: compiled, then interpreted.
SIMULATIONS = {True: 4_000, False: HURRIED_SIMULATIONS["search"]}
# The best of several moves leads by two too often through luck alone.
STANDARD_ERRORS = 3
# Moves that differ by less are about equal. It is a chance of winning; for a score, it is taken
# in proportion to how widely scores spread.
SMALLEST_GAP = 0.03
# A play's gain is told only if it is the same in so many imagined worlds.
WORLDS_FOR_A_GAIN = 100


@dataclass(frozen=True)
class Advice:
    """`steps` finish the play, and `buttons` word them. `plan` is the one that it follows."""

    steps: list[str]
    buttons: list[str]
    reason: str
    plan: str | None


class BestStep:
    """The mover's best next step, and the one after it in merit.

    The seeds are fixed, so it depends on the mover's knowledge alone.
    """

    def __init__(self, game: Game, called_plan: str | None) -> None:
        position = position_of(game)
        # The table asks each seat of a round as if it were first, and a review must agree with it.
        if (first := before_the_others(position)) is not position:
            position, game = first, Game(first, game.seats)
        self.search = following(
            BotName("search", SIMULATIONS[game.compiled]), position, called_plan
        )
        allowed = allowed_moves(position, self.search)
        self.move = allowed[0]
        self.rival: tuple[Move, Appraisal] | None = None
        if len(allowed) == 1:
            return
        moves = dict(zip(game.legal_moves(), position.offers().moves(), strict=True))
        self.move = moves[Bot(self.search, 0).choose(game)]
        # Fresh luck, since the figure by which a move was chosen flatters it.
        appraisal = Appraisal(position, self.search, seed=1, errors=STANDARD_ERRORS)
        ranked = [move for move in appraisal.best_first() if move in allowed]
        rival = next(move for move in ranked if move != self.move)
        upset = appraisal.lead(rival, self.move)
        if upset.size > upset.margin / STANDARD_ERRORS:
            self.move, rival = ranked[:2]
        self.rival = rival, appraisal

    def approves(self, move: Move) -> bool:
        """Whether a hint advises this move, or calls it about equal to the one that it does."""
        if move == self.move:
            return True
        return bool(
            self.rival and self.rival[0] == move and are_close(self.rival[1], self.move, move)
        )


def allowed_moves(position: Position, search: BotName) -> list[Move]:
    """Those that its plan does not avoid, unless there are no others."""
    legal, verbs = position.offers().moves(), position.rulebook.verbs
    fitting = [move for move in legal if move_text(verbs, move).split()[0] != search.avoids]
    return fitting or legal


def are_close(appraisal: Appraisal, better: Move, worse: Move) -> bool:
    # A crew's score may stand for its chance of winning, however little it spreads.
    scale = max(appraisal.scale(better, worse), 1.0 if appraisal.is_cooperative else 0.0)
    return appraisal.lead(better, worse).size <= SMALLEST_GAP * scale


def advise(game: Game, called_plan: str | None = None) -> Advice:
    position, best = position_of(game), BestStep(game, called_plan)
    plan, moves = best.search.plan, best_play(game, called_plan, best.move)
    steps = moves[len(position.unfinished) :]
    choosing = _at_first_choice(game, steps)
    if choosing is not game:
        best = BestStep(choosing, called_plan)
    told = [reason_for(position, moves, plan), _comparison(choosing, best)]
    if plan and position_of(choosing).offers().total > 1:
        told.append(f"The plan: {plan_title(position, plan)}.")
    texts = [move_text(position.rulebook.verbs, step) for step in steps]
    return Advice(texts, buttons_of(position, steps), " ".join(filter(None, told)), plan)


def _at_first_choice(game: Game, steps: Sequence[Move]) -> Game:
    """A play may begin with a forced step, and still leave a choice."""
    for step in steps[:-1]:
        if position_of(game).offers().total > 1:
            break
        ahead = position_of(game).copy()
        ahead.step(step)
        game = Game(ahead, game.seats)
    return game


def best_play(game: Game, called_plan: str | None, next_step: Move) -> list[Move]:
    """Every step of the play under way, if it goes on with this one and then as hints advise."""
    ahead, start = position_of(game).copy(), position_of(game).settled
    ahead.step(next_step)
    while ahead.unfinished:
        ahead.step(BestStep(Game(ahead, game.seats), called_plan).move)
    return ahead.moves[start:]


def plan_title(position: Position, name: str) -> str:
    plans = plans_under(position.rulebook, position.rules)
    return next(plan.title for plan, _ in plans if plan.name == name)


def reason_for(position: Position, play: Sequence[Move], plan: str | None) -> str:
    """Why a whole play is good: in the look's words, or else by what it gains at once."""
    before, rulebook = position.copy(), position.rulebook
    before.withdraw()
    seat, told = before.state.turn, ""
    if reason := look_of(rulebook).reason:
        sight = Sight(before.outline(seat), before.rules, seat, plan or "")
        moves = [move_text(rulebook.verbs, move) for move in play]
        told = said(lambda sight: reason(sight, moves), sight, rulebook)
    if not told and (gain := gain_of(position, play)):
        return f"At once: {gain}."
    return told


def _comparison(game: Game, best: BestStep) -> str:
    position = position_of(game)
    if best.rival is None:
        is_forced = position.offers().total == 1
        return "There is no other move." if is_forced else "No other move fits the plan."
    rival, appraisal = best.rival
    seat, names = position.state.turn, [seat.name for seat in game.seats]
    if hides_a_number(position.state, seat):
        # The search has read it, so any figure could give it away.
        return ""
    view = present(position, seat, names, since=position.events_visible(seat))
    labels = dict(zip(position.offers().moves(), view["choices"], strict=True))
    ours, theirs = (f"“{labels[move]['label']}”" for move in (best.move, rival))
    if are_close(appraisal, best.move, rival):
        return f"{ours} and {theirs} look about equal."
    lead = appraisal.lead(best.move, rival)
    if not lead.is_clear:
        return f"{ours} looks better than {theirs}, but the search cannot be sure."
    high, low = appraisal.figure(best.move), appraisal.figure(rival)
    if not appraisal.for_the_score:
        what = " the match" if view["deal"] else ""
        return (
            f"{ours} puts your chance of winning{what} at about {high:.0%}, "
            f"against {low:.0%} for {theirs}."
        )
    digits, when = _digits(lead), " after this deal" if view["deal"] else ""
    # Those who win or lose together may never have seen a score.
    scale = f" {view['scoring']}" if position.rulebook.about.cooperative else ""
    return (
        f"{ours} expects a score of about {high:z.{digits}f}{when}, "
        f"against {low:z.{digits}f} for {theirs}.{scale}"
    ).strip()


def _digits(lead: Lead) -> int:
    """As many decimals as show the margin, and a third only for a very small lead."""
    most = 2 if lead.size > SMALLEST_GAP else 3
    return min(most, max(0, math.ceil(-math.log10(lead.margin / 2)))) if lead.margin else 1


def gain_of(position: Position, play: Sequence[Move]) -> str:
    """What a whole play does at once to the mover's score and counters, such as "score +3"."""
    before = position.copy()
    before.withdraw()
    seat, rulebook, first = before.state.turn, before.rulebook, None
    # A game's scoring need not make sense before the end.
    with suppress(RulesError), blaming(rulebook.source):
        for changes in _changes(before, play):
            first = changes if first is None else first
            first = {name: by for name, by in first.items() if by and changes.get(name) == by}
            if not first:
                return ""
        sight = Sight(before.imagination(seat).outline, before.rules, seat)
        gains = first or {}
        told = [
            f"{label_of(name, sight, rulebook) if name else 'score'} {by:+g}"
            for name, by in gains.items()
            # A counter may only repeat the score.
            if not name or by != gains.get("")
        ]
        return listed(told)
    return ""


def _changes(position: Position, play: Sequence[Move]) -> Iterator[dict[str, float]]:
    """For each imagined world. One in which the play cannot be made gives no changes."""
    rulebook, seat = position.rulebook, position.state.turn
    imagination, rng = position.imagination(seat), rulebook.own(Rng)(0)
    for _ in range(WORLDS_FOR_A_GAIN):
        world = imagination.imagine(rng)
        yield unless_private(world, seat, partial(_change, world, play, rulebook)) or {}


def _change(world: State, play: Sequence[Move], rulebook: Rulebook) -> dict[str, float]:
    seat = world.turn
    before, deal = _holdings(world, seat), _deal_number(world)
    for move in play:
        if world.kit.over or not rulebook.own(driver.legal_moves)(world).allows(move):
            return {}
        rulebook.own(driver.step)(world, move)
    changes = {name: now - before[name] for name, now in _holdings(world, seat).items()}
    # A new deal resets counters, which is no doing of the play's.
    return changes if _deal_number(world) == deal else {"": changes[""]}


def _holdings(world: State, seat: int) -> dict[str, float]:
    """The score, which has no name, and the counters."""
    counters = {each.name: each[seat] for each in world.kit.counters if each.shown}
    return {"": world.score(seat)} | counters


def _deal_number(world: State) -> int:
    return world.kit.deals.number if world.kit.deals else 0
