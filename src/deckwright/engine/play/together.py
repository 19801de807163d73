"""Asking the seats in any order, where they choose at the same time.

That is so of `together` moves, and of plays that are declared to be made in `any_order`.
"""

from ...gamefiles.faults import blaming
from ...kit import driver, rounds
from ...kit.journal import GATHERED, MOVED, REFEREE
from ...kit.moves import verb_index
from ...kit.stages import declared_now
from .position import Position


def still_choosing(position: Position) -> list[int]:
    """The seats that have yet to choose, in the order of a record. None, at an ordinary turn."""
    state, together = position.state, position.state.kit.together
    clockwise = [(state.turn + n) % state.seats for n in range(state.seats)]
    if together is not None and together.is_open:
        rulebook, scratch = position.rulebook, position.scratch
        rulebook.own(driver.copy_state)(state, scratch)
        seats = []
        with blaming(rulebook.source):
            for seat in clockwise:
                scratch.turn = seat
                if not together.has_chosen(seat) and rulebook.own(rounds.has_choice)(scratch):
                    seats.append(seat)
        return seats
    if position.over or not any(each.any_order for each in declared_now(state)):
        return []
    return clockwise[: state.seats - len(_plays_so_far(position))]


def asking(position: Position, seat: int) -> Position:
    """A copy in which this one of the seats that are still choosing is asked first.

    Its play there settles nothing, unless nobody else is choosing. The copy has no valid record.
    """
    together = position.state.kit.together
    made = [] if together is not None and together.is_open else _plays_so_far(position)
    # The copy takes this along, and so need not read the whole match again.
    position.knowledge(seat)
    ahead = position.rewound(position.settled - sum(made)) if made else position.copy()
    ahead.ask_first(seat)
    ahead.original = position
    return ahead


def before_the_others(position: Position) -> Position:
    """The mover's play so far, without the plays of this `any_order` round that came before it."""
    if not any(each.any_order for each in position.rulebook.declared):
        return position
    if not _plays_so_far(position):
        return position
    first = asking(position, position.state.turn)
    for move in position.unfinished:
        first.step(move)
    return first


def _plays_so_far(position: Position) -> list[int]:
    """The number of steps in each complete play of this `any_order` round, the latest first."""
    journal = position.state.kit.journal
    verbs = {each.index for each in position.rulebook.declared if each.any_order}
    steps: dict[int, int] = {}
    for index in reversed(range(journal.complete)):
        event = journal.read(REFEREE, index)
        if event.kind == GATHERED or (
            event.kind == MOVED and verb_index(event.number) not in verbs
        ):
            break
        if event.kind == MOVED:
            steps[event.play] = steps.get(event.play, 0) + 1
    return list(steps.values())[: len(steps) % position.state.seats]
