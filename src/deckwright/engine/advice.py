"""A hint with its reason, in words that the browser and the terminal share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..gamefiles.faults import blaming
from ..kit import driver
from ..kit.errors import RulesError
from ..kit.game import Game as State
from ..kit.look import Sight
from ..kit.moves import Move
from ..kit.rng import Rng
from .api import Bot, Game, position_of
from .play.notation import move_text
from .play.position import Position
from .players.appraisal import Appraisal, Lead
from .players.bot_names import HURRIED_SIMULATIONS, BotName
from .players.plans import following, plans_under
from .present.choices import buttons_of
from .present.presenter import present
from .present.wording import label_of, listed

# For a step: compiled, then interpreted.
SIMULATIONS = {True: 4_000, False: HURRIED_SIMULATIONS["search"]}
# The best of several moves leads by two too often through luck alone.
STANDARD_ERRORS = 3
# A play's gain is told only if it is the same in so many imagined worlds.
WORLDS_FOR_A_GAIN = 100


@dataclass(frozen=True)
class Advice:
    """`steps` finish the play, `buttons` word them, and `reason` is about the first of them."""

    steps: list[str]
    buttons: list[str]
    reason: str


def advise(game: Game, called_plan: str | None = None) -> Advice:
    """The seeds are fixed, so it depends on the mover's knowledge alone."""
    position = position_of(game)
    search = following(BotName("search", SIMULATIONS[game.compiled]), position, called_plan)
    bot = Bot(search, 0)
    moves = dict(zip(game.legal_moves(), position.offers().moves(), strict=True))
    chosen, comparison = moves[bot.choose(game)], "There is no other move."
    allowed = [move for text, move in moves.items() if text.split()[0] != search.avoids]
    if len(allowed) > 1:
        # Fresh luck, since the figure by which a move was chosen flatters it.
        appraisal = Appraisal(position, search, seed=1, errors=STANDARD_ERRORS)
        ranked = [move for move in appraisal.best_first() if move in allowed]
        rival = next(move for move in ranked if move != chosen)
        upset = appraisal.lead(rival, chosen)
        if upset.size > upset.margin / STANDARD_ERRORS:
            chosen, rival = ranked[:2]
        view = present(position, position.state.turn, [seat.name for seat in game.seats])
        labels = {moves[choice["move"]]: choice["label"] for choice in view["choices"]}
        comparison = _comparison(appraisal, chosen, rival, labels, view["deal"] is not None)
        # Those who win or lose together may never have seen a score.
        if appraisal.for_the_score and position.rulebook.about.cooperative:
            comparison = f"{comparison} {view['scoring']}".strip()
    if search.plan and len(moves) > 1:
        plans = plans_under(position.rulebook, position.rules)
        title = next(plan.title for plan, _ in plans if plan.name == search.plan)
        comparison = comparison if len(allowed) > 1 else "No other move fits it."
        comparison = f"The plan: {title}. {comparison}"
    ahead = game.copy()
    ahead.play(move_text(position.rulebook.verbs, chosen))
    while position_of(ahead).unfinished:
        ahead.play(bot.choose(ahead))
    gain = gain_of(position, position_of(ahead).moves[position.settled :])
    reason = f"At once: {gain}. {comparison}" if gain else comparison
    buttons = buttons_of(position, position_of(ahead).moves[len(position.moves) :])
    return Advice(ahead.moves[len(position.moves) :], buttons, reason)


def _comparison(
    appraisal: Appraisal, chosen: Move, rival: Move, labels: dict[Move, str], in_match: bool
) -> str:
    lead = appraisal.lead(chosen, rival)
    ours, theirs = (appraisal.figure(move) for move in (chosen, rival))
    if appraisal.for_the_score:
        digits = _digits(lead)
        when = " after this deal" if in_match else ""
        expects = f"expects a score of about {ours:z.{digits}f}{when}"
        other, margin = f"{theirs:z.{digits}f}", f"{lead.margin:.{digits}f}"
        gap = f"{abs(round(ours, digits) - round(theirs, digits)):.{digits}f}"
    else:
        what = " the match" if in_match else ""
        expects = f"puts your chance of winning{what} at about {ours:.0%}"
        other, margin = f"{theirs:.0%}", f"{math.ceil(100 * lead.margin)}%"
        gap = f"{round(100 * ours) - round(100 * theirs)}%"
    tried = f"{appraisal.worlds:,} imagined deal{'s' * (appraisal.worlds != 1)}"
    opening = f"“{labels[chosen]}” {expects}."
    if lead.is_clear:
        return (
            f"{opening} Next best is “{labels[rival]}”, at {other}. "
            f"The gap is clear: over {tried} it is {gap}, give or take {margin}."
        )
    return (
        f"{opening} “{labels[rival]}”, at {other}, may be as good: "
        f"{tried} could not tell them apart."
    )


def _digits(lead: Lead) -> int:
    """As many decimals as show the margin."""
    return min(3, max(0, math.ceil(-math.log10(lead.margin / 2)))) if lead.margin else 1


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
        before, deal = _holdings(world, seat), _deal_number(world)
        for move in play:
            if world.kit.over or not rulebook.own(driver.legal_moves)(world).allows(move):
                yield {}
                return
            rulebook.own(driver.step)(world, move)
        changes = {name: now - before[name] for name, now in _holdings(world, seat).items()}
        # A new deal resets counters, which is no doing of the play's.
        yield changes if _deal_number(world) == deal else {"": changes[""]}


def _holdings(world: State, seat: int) -> dict[str, float]:
    """The score, which has no name, and the counters."""
    counters = {each.name: each[seat] for each in world.kit.counters if each.shown}
    return {"": world.score(seat)} | counters


def _deal_number(world: State) -> int:
    return world.kit.deals.number if world.kit.deals else 0
