"""Whether a match ends where it has told the bots that it does."""

from ..engine.play.position import Position
from ..kit.journal import DEAL_ENDED
from .findings import Fault, Kind, found

# A match may end early, or ask for a clear lead, so one deal too many proves nothing.
DEALS_PAST_THE_FINISH = 3


def overrun_finish(position: Position) -> Fault | None:
    game, deals = position.state, position.state.kit.deals
    if deals is None or not deals.has_finish:
        return None
    one_of_each_side = {game.side_of(seat): seat for seat in range(game.seats)}.values()
    run = 0
    for event in game.kit.journal.since(0):
        if event.kind != DEAL_ENDED or event.number == deals.number:
            continue
        scores = [event.scores[seat] for seat in one_of_each_side]
        is_tied = scores.count(min(scores) if game.kit.lowest_wins else max(scores)) > 1
        is_due = any(deals.is_finished_by(score, event.number) for score in scores)
        run = run + 1 if is_due and not is_tied else 0
        if run == DEALS_PAST_THE_FINISH:
            standing = ", ".join(f"{score:g}" for score in scores)
            explanation = (
                f"It goes on after deal {event.number}, with the scores at {standing}, although "
                f"it has been at its finish for {run} deals with one side ahead."
            )
            return found(Kind.WRONG_FINISH, position, explanation)
    return None
