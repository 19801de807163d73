"""The numbered moves of a step, and the move that a typed line stands for."""

from rich.cells import cell_len
from rich.text import Text

from ..engine.api import Game, position_of
from ..engine.play.notation import words_of
from ..engine.present.events import Json, spoken_move
from ..kit.errors import UnreadableMove
from ..kit.moves import NOTHING, NUMBER, SUIT
from ..kit.names import SUIT_TEXTS, SUIT_WORDS
from .cards import ACCENT
from .layout import Layout


class Choices:
    def __init__(self, game: Game, view: Json) -> None:
        self._game, self._view = game, view
        self._verbs = {verb.name: verb for verb in position_of(game).rulebook.verbs}
        moves: list[str] = view["legal_moves"]
        self._offered = [self._verbs[name] for name in dict.fromkeys(m.split()[0] for m in moves)]
        # Asked how many, a person who types 3 means three, not the third answer.
        by_value = len(self._offered) == 1 and self._offered[0].takes == NUMBER
        self.numbered = {
            move.split()[1] if by_value else str(number): move
            for number, move in enumerate(moves, start=1)
        }

    def spoken(self, move: str) -> str:
        verb, _, choice = move.partition(" ")
        if self._verbs[verb].takes == SUIT:
            return f"{verb} {SUIT_WORDS[SUIT_TEXTS.index(choice)]}"
        return spoken_move(move, position_of(self._game), self._view["names"])

    def menu(self, layout: Layout, width: int) -> Text:
        """The moves in rows, none of them split."""
        rows = [Text()]
        for number, move in self.numbered.items():
            item = Text.assemble((f"{number})", ACCENT), " ", layout.words(self.spoken(move)))
            if rows[-1] and cell_len(rows[-1].plain) + 3 + cell_len(item.plain) > width:
                rows.append(Text())
            rows[-1] += Text("   " if rows[-1] else "") + item
        return Text("\n").join(rows)

    def line_for(self, typed: str) -> str:
        """What to play for a number, for Enter alone, or for a line that lacks its verb."""
        moves = list(self.numbered.values())
        if not typed and len(moves) == 1:
            return moves[0]
        if not typed:
            raise UnreadableMove("type a move or its number, or help")
        words = words_of(typed)
        number = words[0].rstrip(".)")
        if len(words) == 1 and number.isdecimal():
            return self._by_number(str(int(number)))
        with_choice = [verb for verb in self._offered if verb.takes != NOTHING]
        named = {move.partition(" ")[2].casefold() for move in moves}
        is_verb = words[0] in map(str.casefold, self._verbs)
        # A longer word is more likely a mistyped verb, and should be told so.
        is_choice = words[0] in named or (len(words[0]) <= 3 and words[0][0] in "0123456789ajqkt")
        if len(with_choice) == 1 and not is_verb and is_choice:
            return f"{with_choice[0].name} {typed}"
        return typed

    def _by_number(self, number: str) -> str:
        first = next(iter(self.numbered))
        # Whatever the numbering, 1 always picks a move, which scripts rely on.
        if number in self.numbered or number == "1":
            return self.numbered.get(number, self.numbered[first])
        raise UnreadableMove(
            f"no move has that number: type {first} for {self.spoken(self.numbered[first])}, "
            "or a move in words"
        )
