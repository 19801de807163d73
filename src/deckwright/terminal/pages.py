"""Things to read: the list of games, a game's rules, and the help inside a game."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..engine.loading.loader import load
from ..engine.loading.rules_files import chosen_rules
from ..engine.play.notation import usage
from ..engine.present import manual
from ..engine.present.cover import seat_option
from ..engine.present.faces.face import faces_of, picture_faults
from ..engine.present.shapes import View
from ..engine.present.wording import counted
from ..engine.records.files import replace_text
from ..gamefiles.rulebook import Rulebook
from ..games import BUILT_IN
from ..kit.drawing import ACCENT, FAINT, columns, sentence, spoken
from ..kit.errors import SetupError
from ..kit.options import Rules
from .layout import Layout
from .own_cards import card_list
from .screen import Screen
from .zones import title_of

COMMANDS = (
    ("hint", "What a good bot would do, knowing only what you know"),
    ("back", "Take back a play that you have not finished"),
    ("log", "All that has happened"),
    ("cards", "Where each card is, as far as you know"),
    ("score", "The score sheet, in a match of several deals"),
    ("rules", "How to play, with an example"),
    ("quit", "Stop for now. The game is saved after every move"),
)


def built_in_games() -> list[Rulebook]:
    return [load(name, compiled=False) for name in BUILT_IN]


def player_count(rulebook: Rulebook) -> str:
    option = seat_option(rulebook)
    if option is None:
        return str(rulebook.blank(rulebook.settle()).seats)
    return f"{min(option[1])}-{max(option[1])}"


def print_games() -> None:
    screen = Screen()
    for rulebook in built_in_games():
        about = rulebook.about
        together = ", cooperative" if about.cooperative else ""
        facts = f"  {about.title}, {player_count(rulebook)} players{together}"
        screen.write(screen.hanging(Text.assemble((rulebook.source.name, ACCENT), facts)))
        screen.write([f"  {line.strip()}" for line in screen.hanging(Text(about.summary, FAINT))])
    screen.print("", "deckwright play GAME starts one, and deckwright rules GAME teaches it.")


def print_rules(
    game: str, sheet: Path | None, pairs: Sequence[str], file: Path | None, preset: str | None
) -> None:
    rulebook = load(game, compiled=False)
    rules = rulebook.settle(chosen_rules(rulebook, pairs, file, preset))
    if sheet is None:
        changes = manual.changed_rules_section(rulebook, rules)
        page = _markdown(manual.joined(changes, manual.manual(rulebook)))
        Screen().print(page, *_cards_section(rulebook))
    else:
        _write_sheet(rulebook, rules, sheet)


def _write_sheet(rulebook: Rulebook, rules: Rules, path: Path) -> None:
    from ..engine.present.sheet import sheet_html

    _write_page(path, sheet_html(rulebook, rules))
    Screen().print(Text(f"Wrote {path}. Open it in a browser, and print it."))


def print_cards(game: str) -> None:
    rulebook = load(game, compiled=False)
    if faces := faces_of(rulebook):
        Screen().print(card_list(faces.values()))
    else:
        texts = rulebook.card_list.texts(rulebook.blank(rulebook.settle()).kit.cards)
        Screen().print(sentence(f"{len(texts)} standard cards: {spoken(texts)}"))


def write_prototype(game: str, path: Path, with_backs: bool) -> None:
    from ..engine.present.faces.drawing import is_whole
    from ..engine.present.faces.prototype import prototype

    rulebook = load(game, compiled=False)
    printed, faces = prototype(rulebook, with_backs), faces_of(rulebook).values()
    _write_page(path, printed.html)
    notes = [
        *picture_faults(rulebook),
        *(
            f"Not all of the text of {face.name} fits on its card."
            for face in faces
            if not face.standard and not is_whole(face)
        ),
        f"Wrote {path}: {counted(printed.cards, 'card')} on {counted(printed.sheets, 'sheet')}. "
        "Open it in a browser, and print it at 100%"
        + (" on both sides, turning on the long edge." if with_backs else "."),
    ]
    Screen().print(*map(Text, notes))


def _cards_section(rulebook: Rulebook) -> list[RenderableType]:
    faces = faces_of(rulebook).values()
    return ["", _markdown("## The cards"), "", card_list(faces)] if faces else []


def _write_page(path: Path, page: str) -> None:
    # This also keeps a slip of the hand from overwriting a game's own files.
    if path.suffix.lower() not in (".html", ".htm"):
        raise SetupError(f"a sheet is a web page, so its name must end in .html: {path}")
    try:
        replace_text(path, page)
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from None


def table_rules(rulebook: Rulebook, rules: Rules) -> RenderableType:
    changes = manual.changed_rules_section(rulebook, rules)
    page = _markdown(manual.joined(changes, manual.rules_page(rulebook)))
    return Group(page, *_cards_section(rulebook))


def help_page(rulebook: Rulebook, goal: str, example: str) -> RenderableType:
    cards, commands = "Cards are written 7d, 10h, qs.", list(COMMANDS)
    if faces_of(rulebook):
        cards = "Type a card's name, or just the start of it."
        commands.insert(3, ("card NAME", "What a card says. With no name, every card"))
    return Group(
        sentence(goal),
        "",
        f"Pick a move by its number, or type it. {cards}",
        sentence(f"A whole play fits on a line: {example}"),
        "",
        _glossary([(usage(verb), verb.help) for verb in rulebook.verbs]),
        "",
        _glossary(commands),
    )


def cards_page(view: View, layout: Layout) -> RenderableType:
    table = columns("", "")
    for held in view["zones"]:
        if held["size"]:
            table.add_row(Text(title_of(view, held), "bold"), layout.contents(held))
    return table


def _glossary(entries: Sequence[tuple[str, str]]) -> Table:
    table = columns("", "")
    for word, meaning in entries:
        table.add_row(sentence(word.ljust(10), ACCENT), sentence(meaning))
    return table


def _markdown(text: str) -> RenderableType:
    from rich.markdown import Markdown

    return Markdown(text, hyperlinks=False)
