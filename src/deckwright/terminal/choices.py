"""The numbered moves of a step, and the move that a typed line stands for."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from ..engine.play.notation import starts_with_choice, words_of
from ..engine.play.position import Position
from ..engine.present.events import spoken_move
from ..engine.present.faces.face import faces_of
from ..engine.present.shapes import ChoiceView, View
from ..kit.drawing import ACCENT, FAINT, Canvas
from ..kit.errors import UnreadableMove, quoted
from ..kit.stages import either
from .layout import Layout
from .own_cards import cards_starting

MOST_NUMBERS_LISTED = 20


class MoveMenu:
    def __init__(self, position: Position, view: View) -> None:
        self._position, self._names, self._choices = position, view["names"], view["choices"]
        self._many = _many_numbers(self._choices)
        # Beside a long run of numbers, any number that is typed is taken for one of those.
        self.numbered = {} if self._many else _numbered(self._choices)

    def spoken(self, moves: Sequence[str]) -> str:
        """A play, or the start of one, in words that could be typed."""
        labels = [choice["label"] for choice in self._choices if [choice["move"]] == moves]
        return ", ".join(labels or (spoken_move(m, self._position, self._names) for m in moves))

    def menu(self, layout: Layout, canvas: Canvas, aside: str) -> Text:
        items = [Text(_runs(alike), ACCENT) for alike in self._many.values()]
        for choice in self._choices if self._many else ():
            if choice not in self._many.get(choice["verb"], ()):
                items.append(layout.words(choice["label"]))
        for number, choice in self.numbered.items():
            items.append(Text.assemble((f"{number})", ACCENT), " ", layout.words(choice["label"])))
            # The prompt and the rules may call a move by its verb.
            if choice["verb"].casefold() not in choice["label"].casefold() and not choice["takes"]:
                items[-1].append(f" ({choice['verb']})", FAINT)
        return canvas.flowed([*items, Text(f"({aside})", FAINT)] if aside else items)

    def line_for(self, typed: str) -> str:
        """What to play for a number, a label, Enter alone, or a line that lacks its verb."""
        if not typed and len(self._choices) == 1:
            return self._choices[0]["move"]
        if not typed:
            raise UnreadableMove("type a move or its number, or help")
        words = words_of(typed, self._position.rulebook.card_list)
        number = words[0].rstrip(".)")
        if len(words) == 1 and number.isdecimal():
            return self._by_number(str(int(number)))
        verbs = self._position.rulebook.verbs
        is_verb = any(verb.name.casefold() == words[0] for verb in verbs)
        labelled = [choice["move"] for choice in self._choices if words in _spellings(choice)]
        # A move typed as such means itself, whatever the labels say.
        is_move = any(words == choice["move"].casefold().split() for choice in self._choices)
        if len(labelled) == 1 and not is_move and not (is_verb and len(words) == 1):
            return labelled[0]
        if not is_move and (move := self._by_start_of_name(typed, is_verb)):
            return move
        with_choice = {choice["verb"] for choice in self._choices if choice["takes"]}
        if len(with_choice) == 1 and not is_verb:
            verb = next(verb for verb in verbs if verb.name in with_choice)
            if starts_with_choice(words, verb, self._names):
                return f"{verb.name} {typed}"
        return typed

    def _by_start_of_name(self, typed: str, has_verb: bool) -> str | None:
        """Among the cards of a designer's list that can be chosen now."""
        verb, _, rest = typed.partition(" ") if has_verb else ("", "", typed)
        faces = cards_starting(rest, faces_of(self._position.rulebook).values())
        fitting = [
            choice
            for choice in self._choices
            if choice["takes"] == "CARD" and verb.casefold() in ("", choice["verb"].casefold())
            if any(face.card in choice["cards"] for face in faces)
        ]
        if len(fitting) > 1:
            labels = either([choice["label"] for choice in fitting])
            raise UnreadableMove(f"{quoted(typed)} could mean {labels}")
        return fitting[0]["move"] if fitting else None

    def _by_number(self, number: str) -> str:
        if len(self._many) > 1:
            raise UnreadableMove(f"say which: {either([f'{v} {number}' for v in self._many])}")
        if self._many:
            return f"{next(iter(self._many))} {number}"
        first = next(iter(self.numbered))
        # Whatever the numbering, 1 always picks a move, which scripts rely on.
        if number in self.numbered or number == "1":
            return self.numbered.get(number, self.numbered[first])["move"]
        raise UnreadableMove(
            f"no move has that number: type {first} for {self.numbered[first]['label']}, "
            "or a move in words"
        )


def _many_numbers(choices: Sequence[ChoiceView]) -> dict[str, list[ChoiceView]]:
    """By verb, the numbers that are too many to list. One with words of its own is listed."""
    found = defaultdict(list)
    for choice in choices:
        if choice["takes"] == "N" and choice["move"] == f"{choice['verb']} {choice['named']}":
            found[choice["verb"]].append(choice)
    return {verb: alike for verb, alike in found.items() if len(alike) > MOST_NUMBERS_LISTED}


def _runs(alike: Sequence[ChoiceView]) -> str:
    """Such as "bid 0 to 49, 51 to 100"."""
    numbers = [int(choice["named"]) for choice in alike]
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"{alike[0]['verb']} {', '.join(spans)}"


def _numbered(choices: Sequence[ChoiceView]) -> dict[str, ChoiceView]:
    """Asked for a number, a place or a numbered card, 3 means three, not the third answer."""
    numbers = [
        choice
        for choice in choices
        if choice["takes"] in ("N", "CARD") and choice["move"].partition(" ")[2].isdecimal()
    ]
    others = [choice for choice in choices if choice not in numbers]
    if len({choice["verb"] for choice in numbers}) != 1 or (others and not numbers[0]["place"]):
        numbers, others = [], list(choices)
    by_value = {choice["move"].partition(" ")[2]: choice for choice in numbers}
    last = max(map(int, by_value), default=0)
    return by_value | {str(number): choice for number, choice in enumerate(others, start=last + 1)}


def _spellings(choice: ChoiceView) -> list[list[str]]:
    """Its label as it is shown, and with the choice as a keyboard writes it."""
    label, value = choice["label"].casefold(), choice["move"].partition(" ")[2].casefold()
    return [label.split(), label.replace(choice["named"].casefold(), value).split()]
