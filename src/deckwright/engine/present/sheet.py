"""One printed page of rules for a real deck, as a page of HTML that needs nothing else."""

import re
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt

from ...gamefiles.rulebook import Rulebook
from ...kit.journal import SPECTATOR
from ...kit.look import Sight
from ...kit.options import Rules
from ..loading.looks import look_of
from ..play.position import Position
from .cover import goal_under, seat_option
from .manual import changed_rules, joined, rules_page
from .presenter import present
from .shapes import ZoneView
from .wording import capital, counted, said

STYLE = Path(__file__).with_name("sheet.css")
MOST_CARDS_DRAWN = 13
HOLE = '<i class="blank"></i>'
# In points. At the largest, a page holds about so many characters beneath the picture.
LARGEST_TYPE, SMALLEST_TYPE, CHARACTERS = 12.0, 6.5, 2_000

_MARKDOWN = MarkdownIt("js-default").disable(["image", "link"])
# What a rules page says for the keyboard: examples in brackets, flags, commands and blocks of code.
_TYPED = re.compile(
    r"^```.*?^```|\s*\([^()]*`[^()]*\)|[^.\n]*`(?:--|deckwright )[^`]*`[^.\n]*\.?",
    re.MULTILINE | re.DOTALL,
)


def sheet_html(rulebook: Rulebook, rules: Rules) -> str:
    about, text = rulebook.about, _text(rulebook, rules)
    # Type that is half as large fits four times as much.
    size = max(SMALLEST_TYPE, LARGEST_TYPE * min(1.0, (CHARACTERS / len(text)) ** 0.5))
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
<header><h1>{escape(about.title)}</h1><p>{escape(" · ".join(facts))}</p></header>
<p class="goal">{escape(goal_under(rulebook, rules))}</p>
{_picture(rulebook, rules)}
<article>{_MARKDOWN.render(text)}</article>
<footer>{escape(about.credit)}</footer>
</html>
"""


def _text(rulebook: Rulebook, rules: Rules) -> str:
    """The look's leaflet; or else the rules page, under what this table changes in it."""
    if own := said(look_of(rulebook).leaflet, Sight(rulebook.blank(rules), rules, None), rulebook):
        return own
    about, seating = rulebook.about, seat_option(rulebook)
    page = re.sub(r"\A\s*# .*", "", rules_page(rulebook))
    for shown_elsewhere in filter(None, (about.summary, about.credit)):
        page = page.replace(f"\n\n{shown_elsewhere}\n", "\n")
    others = {name: rules[name] for name in rules if not seating or name != seating[0]}
    changes = "\n".join(f"- {line}" for line in changed_rules(rulebook, others))
    page = _TYPED.sub("", page).replace("`", "").strip()
    moves = "\n".join(f"- {verb.help or capital(verb.name)}." for verb in rulebook.verbs)
    return joined(
        changes and f"## At this table\n\nThese come before what follows.\n\n{changes}",
        f"## How to play\n\n{page or moves}" if "## " not in page else page,
    )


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
