"""Bringing a stored table's game back, play by play."""

from collections.abc import Sequence

from ...engine.play.lines import play_line
from ...engine.play.position import Position
from ...engine.records.replay import is_edited, replay
from ...kit.errors import DeckwrightError, IllegalMove
from ..catalogue import ServedGame
from ..limits import Refusal
from ..storage.store import Play, Saved, damaged
from .round import round_at


def note_round(rounds: dict[int, range], plays: Sequence[Play]) -> None:
    moves = range(plays[0].number, plays[-1].number + len(plays[-1].steps))
    rounds.update(dict.fromkeys(moves, moves))


def replayed(saved: Saved, game: ServedGame, rounds: dict[int, range]) -> Position:
    """It notes in `rounds` which of the plays were chosen at once."""
    try:
        position, seats = replay(saved.opening, game.rulebook)
        names = [seat.name for seat in seats]
        for index, play in enumerate(saved.plays):
            if play.number not in rounds and (round := round_at(position)):
                note_round(rounds, saved.plays[index : index + len(round.seats)])
            for step in play.steps:
                play_line(position, step, names)
            if position.trace != play.trace:
                raise IllegalMove("its moves no longer lead to the same game")
    except DeckwrightError:
        if game.source.built_in and not is_edited(saved.opening["game"], game.rulebook):
            raise damaged() from None
        # The engine's reason could name a card that is still somebody's secret.
        raise Refusal(
            "changed",
            f"the rules of {game.rulebook.about.title} have changed since this table was saved, "
            "and its moves no longer fit them",
        ) from None
    return position
