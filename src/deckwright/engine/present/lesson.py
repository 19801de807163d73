"""A look's lesson, played through once on the real rules to find each step's place in it."""

from dataclasses import dataclass, replace

from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit.errors import IllegalMove, RulesError, SetupError
from ...kit.look import Cue, Lesson
from ..loading.looks import look_of
from ..play.lines import play_line
from ..play.notation import move_text
from ..play.position import Position
from ..play.seeds import stream
from ..play.stacked_decks import read_deck

LEARNER = 0


@dataclass(frozen=True)
class LessonScript:
    """Every move of a lesson, and by the number of its first move each play's steps."""

    lesson: Lesson
    moves: list[str]
    plays: dict[int, list[Cue]]

    def play_at(self, position: Position) -> list[Cue] | None:
        """The steps of the next play, none at the end; or None if the game has left the script."""
        if self.moves_followed(position) < position.settled:
            return None
        return self.plays.get(position.settled, [])

    def moves_followed(self, position: Position) -> int:
        """How many of a game's moves were made before it left the script."""
        made = position.moves[: position.settled]
        for number, (move, scripted) in enumerate(zip(made, self.moves, strict=False)):
            if move_text(position.rulebook.verbs, move) != scripted:
                return number
        return min(len(made), len(self.moves))


@per_rulebook
def course_of(rulebook: Rulebook) -> LessonScript | None:
    lesson = look_of(rulebook).lesson
    if lesson is None:
        return None
    try:
        return _rehearsed(lesson, rulebook)
    except (IllegalMove, SetupError) as error:
        raise RulesError(f"{rulebook.source.path}: in the look's lesson, {error}") from None


def _rehearsed(lesson: Lesson, rulebook: Rulebook) -> LessonScript:
    position = Position(rulebook, rulebook.settle(lesson.rules))
    position.deal(stream(0, "deal"), [read_deck(lesson.deck.split(), position.state, 0)])
    names = [f"Seat {seat}" for seat in range(position.state.seats)]
    plays: dict[int, list[Cue]] = {}
    for entry in lesson.script:
        cue = entry if isinstance(entry, Cue) else Cue(str(entry), "")
        number, made = position.settled, len(position.moves)
        if cue.say and position.state.turn != LEARNER:
            raise SetupError(f"the cue for {cue.move!r} comes at another seat's turn")
        try:
            play_line(position, cue.move, names)
        except IllegalMove as error:
            raise SetupError(f"{cue.move!r} cannot be played: {error}") from None
        steps = [move_text(rulebook.verbs, move) for move in position.moves[made:]]
        plays.setdefault(number, []).extend(replace(cue, move=step) for step in steps)
    if not position.over:
        raise SetupError("the script stops before the game is over")
    return LessonScript(lesson, [cue.move for play in plays.values() for cue in play], plays)
