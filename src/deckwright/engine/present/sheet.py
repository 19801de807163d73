"""One printed page of rules for a real deck, as a page of HTML that needs nothing else."""

import re
from base64 import b64encode
from contextlib import suppress
from difflib import SequenceMatcher
from hashlib import sha256
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt

from ...gamefiles.rulebook import Rulebook
from ...kit.errors import SetupError
from ...kit.journal import SPECTATOR
from ...kit.look import Sight
from ...kit.options import Rules
from ..loading.looks import look_of
from ..play.position import Position
from .cover import goal_under, seat_option
from .faces.drawing import face_html, faces_head, is_whole
from .faces.face import faces_of
from .manual import changed_rules, rules_page
from .presenter import present
from .shapes import ZoneView
from .wording import capital, counted, said

STYLE = Path(__file__).with_name("sheet.css")
MOST_CARDS_DRAWN = 13
HOLE = '<i class="blank"></i>'
# In points. At the largest, a page holds about so many characters beneath the picture.
LARGEST_TYPE, SMALLEST_TYPE, CHARACTERS = 12.0, 6.5, 1_850
PRINTING = 'document.querySelector("button").onclick = () => print()'
# Lets the page run that one script, and fetch nothing.
SHEET_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; "
    f"script-src 'sha256-{b64encode(sha256(PRINTING.encode()).digest()).decode()}'"
)

_MARKDOWN = MarkdownIt("js-default").disable(["image", "link"])
_TAG = re.compile("<[^>]*>")
_WORD_OR_TAG = re.compile(r"<[^>]*>|[^<\s]+\s*|\s+")
# What a rules page says for the keyboard: examples in brackets, flags, commands and blocks of code.
_TYPED = re.compile(
    r"^```.*?^```|\s*\([^()]*`[^()]*\)|[^.\n]*`(?:--|deckwright )[^`]*`[^.\n]*\.?",
    re.MULTILINE | re.DOTALL,
)


def sheet_html(rulebook: Rulebook, rules: Rules) -> str:
    about, (changes, text) = rulebook.about, _changes_and_text(rulebook, rules)
    # The list of changes has short lines and a frame, so its tags count towards its length.
    length = len(changes) + len(_TAG.sub("", text))
    # Type that is half as large fits four times as much.
    size = max(SMALLEST_TYPE, LARGEST_TYPE * min(1.0, (CHARACTERS / length) ** 0.5))
    blank = rulebook.blank(rules)
    house = [
        f"House rules: {preset.title}"
        for preset in rulebook.presets
        if preset.rules and all(rules[name] == value for name, value in preset.rules.items())
    ]
    facts = [counted(blank.seats, "player")]
    facts += [f"{blank.kit.cards.bit_count()} cards", *house]
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(about.title)}: the rules</title>
<style>{STYLE.read_text(encoding="utf-8")} article {{ font-size: {size:.1f}pt }}</style>
<button type="button">Print</button>
<header><h1>{escape(about.title)}</h1><p>{escape(" · ".join(facts))}</p></header>
<p class="goal">{escape(goal_under(rulebook, rules))}</p>
{_picture(rulebook, rules)}
<article>{changes}{text}</article>
<footer>{escape(about.credit)}</footer>
{_card_list(rulebook)}
<script>{PRINTING}</script>
</html>
"""


def _card_list(rulebook: Rulebook) -> str:
    faces = faces_of(rulebook).values()
    items = "".join(
        f"<li><div>{face_html(face)}</div><b>× {face.count}</b> "
        f"{'' if is_whole(face) else escape(face.description)}</li>"
        for face in faces
    )
    return items and f"{faces_head(faces)}<section><h2>The cards</h2><ul>{items}</ul></section>"


def _changes_and_text(rulebook: Rulebook, rules: Rules) -> tuple[str, str]:
    """As HTML: a list of what this table changes, and the look's leaflet or the rules page."""
    seating = seat_option(rulebook)
    # The number of players is no change of the rules.
    standard = rulebook.settle() | ({seating[0]: rules[seating[0]]} if seating else {})
    changes = changed_rules(rulebook, {k: rules[k] for k in rules if rules[k] != standard[k]})
    if text := _leaflet(rulebook, rules):
        note = "The <mark>marked words</mark> below differ from the standard rules."
        # The standard rules may not seat so many.
        with suppress(SetupError):
            text = _marked(text, _leaflet(rulebook, standard))
        if "<mark>" not in text:
            note = ""
    else:
        note, text = "These come before what follows.", _MARKDOWN.render(_rules_page(rulebook))
    if not changes:
        return "", text
    items = "".join(f"<li>{escape(line)}</li>" for line in changes)
    return f"<aside><h2>Changed at this table</h2><ul>{items}</ul><p>{note}</p></aside>", text


def _leaflet(rulebook: Rulebook, rules: Rules) -> str:
    sight = Sight(rulebook.blank(rules), rules, None)
    return str(_MARKDOWN.render(said(look_of(rulebook).leaflet, sight, rulebook)))


def _marked(html: str, standard: str) -> str:
    """With a mark on each word that the standard text does not have there."""
    parts = _WORD_OR_TAG.findall(html)
    words = [[part.strip() for part in _WORD_OR_TAG.findall(text)] for text in (standard, html)]
    for change, _, _, start, end in SequenceMatcher(
        None, words[0], words[1], autojunk=False
    ).get_opcodes():
        for at in range(start, end) if change != "equal" else ():
            if parts[at].strip() and not parts[at].startswith("<"):
                parts[at] = f"<mark>{parts[at]}</mark>"
    return "".join(parts).replace("</mark><mark>", "")


def _rules_page(rulebook: Rulebook) -> str:
    about = rulebook.about
    page = re.sub(r"\A\s*# .*", "", rules_page(rulebook))
    for shown_elsewhere in filter(None, (about.summary, about.credit)):
        page = page.replace(f"\n\n{shown_elsewhere}\n", "\n")
    page = _TYPED.sub("", page).replace("`", "").strip()
    moves = "\n".join(f"- {verb.help or capital(verb.name)}." for verb in rulebook.verbs)
    return page if "## " in page else f"## How to play\n\n{page or moves}"


def _picture(rulebook: Rulebook, rules: Rules) -> str:
    """The zones that hold cards after a deal, as an onlooker sees them."""
    position = Position(rulebook, dict(rules)).deal(0, [])
    seats = range(position.state.seats)
    view = present(position, SPECTATOR, [f"Player {seat + 1}" for seat in seats])
    filled = [zone for zone in view["zones"] if zone["size"]]
    middle = _middle([zone for zone in filled if zone["owner"] is None])
    players = [
        f'<div class="player"><b>{view["names"][seat]}</b>'
        + "".join(_zone(zone) for zone in filled if zone["owner"] == seat)
        + "</div>"
        for seat in seats
    ]
    # Clockwise: up the left side, and down the right.
    left, right = players[: (len(players) + 1) // 2][::-1], players[(len(players) + 1) // 2 :]
    return (
        f'<figure aria-label="The set-up"><div class="side">{"".join(left)}</div>'
        f'<div class="middle">{middle}</div><div class="side">{"".join(right)}</div></figure>'
    )


def _middle(zones: list[ZoneView]) -> str:
    """A lone pile goes into the hole of a grid that has just one."""
    holes = [sum(line.count(None) for line in zone.get("grid", [])) for zone in zones]
    if sorted(holes) == [0, 1] and (pile := zones[holes.index(0)])["role"] == "pile":
        inside = f'<i class="inside">{escape(pile["label"])}<br>{pile["size"]}</i>'
        return _zone(zones[holes.index(1)]).replace(HOLE, inside)
    return "".join(map(_zone, zones))


def _zone(zone: ZoneView) -> str:
    if zone["shape"] == "row":
        cards = _grid(zone)
    else:
        is_spread = zone["role"] in ("hand", "spread")
        drawn = min(zone["size"], MOST_CARDS_DRAWN if is_spread else 3)
        face = "up" if len(zone["cards"]) == zone["size"] else "down"
        each = f'<i class="{face}"></i>'
        cards = f'<div class="{"fan" if is_spread else "pile"}">{each * drawn}</div>'
    return f'<div class="zone">{cards}<span>{escape(zone["label"])}: {zone["size"]}</span></div>'


def _grid(zone: ZoneView) -> str:
    """Places are numbered as moves name them, or else in the order in which they are turned up."""

    def cell(place: int | None) -> str:
        if place is None:
            return HOLE
        number = place if zone["numbered"] else place + 1
        return f'<i class="{"place" if zone["places"][place] else "gap"}">{number}</i>'

    return "".join(f'<div class="line">{"".join(map(cell, line))}</div>' for line in zone["grid"])
