"""Every card of a game on sheets to cut out, as one page of HTML that needs nothing else."""

from html import escape
from pathlib import Path
from typing import NamedTuple

from ....gamefiles.rulebook import Rulebook
from ....kit.cards import each
from ....kit.zones import NOBODY
from ...loading.colours import PALETTE, clear_shade, colour_in, ink_on
from ...loading.looks import look_of
from ..wording import capital, counted, in_words, one_line
from .drawing import face_html, faces_head, measure, standard_html
from .face import faces_of
from .symbols import SHAPES, symbols_for

STYLE = Path(__file__).with_name("prototype.css")
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
ACROSS, TO_A_SHEET = 3, 9
# In millimetres.
WIDTH, HEIGHT, MARK = 63.5, 88.9, 6


class Prototype(NamedTuple):
    html: str
    cards: int
    sheets: int


def prototype(rulebook: Rulebook, with_backs: bool) -> Prototype:
    title, faces = one_line(rulebook.about.title), faces_of(rulebook)
    fronts, back_names = zip(*_cards(rulebook), strict=True)
    backs = _backs(title, [*dict.fromkeys(back_names)])
    starts, pages = range(0, len(fronts), TO_A_SHEET), []
    for number, start in enumerate(starts, 1):
        cards = "".join(f'<div class="card">{html}</div>' for html in fronts[start:][:TO_A_SHEET])
        note = f"<p>{escape(title[:40])} · {number} of {len(starts)}</p>"
        pages.append(f'<section><div class="cards">{cards}{_cut_marks()}{note}</div></section>')
        if with_backs:
            cards = "".join(backs[name] for name in back_names[start:][:TO_A_SHEET])
            pages.append(f'<section><div class="cards backs">{cards}</div></section>')
    sides = " Print on both sides, turning on the long edge." if with_backs else ""
    html = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(title)}: the cards</title>
<style>{STYLE.read_text(encoding="utf-8")}</style>
{faces_head(faces.values(), standard=not faces)}
<header><h1>{escape(title)}</h1>
<p>{counted(len(fronts), "card")} on {counted(len(starts), "sheet")} of A4 or Letter.
Print at 100%, not "fit to page", so that a card is {WIDTH} by {HEIGHT} mm.{sides}</p></header>
{"".join(pages)}
</html>
"""
    return Prototype(html, len(fronts), len(starts))


def _cards(rulebook: Rulebook) -> list[tuple[str, str]]:
    """The front of each copy, and the name of its back."""
    listed, faces = rulebook.card_list, faces_of(rulebook)
    kit = rulebook.blank(rulebook.settle()).kit
    if not faces:
        return [(standard_html(listed.text(card)), "") for card in each(kit.cards)]
    # Cards that end up in one pile must look alike from behind, whatever list they are from. That
    # is likely of a seat's first cards, and of a face-up supply.
    apart = [zone for zone in kit.zones[1:] if zone.owner < 0 and zone.seen_by == NOBODY]
    if look_of(rulebook).face.back is not None:
        apart = []
    own_stacks = {card: in_words(zone.name) for zone in apart for card in each(zone.starts_with)}
    cards = []
    for card in each(listed.cards):
        face = faces[listed.text(card)]
        cards.append((face_html(face), face.back or capital(own_stacks.get(card, ""))))
    return cards


def _backs(title: str, names: list[str]) -> dict[str, str]:
    backs = {}
    for at, (name, symbol) in enumerate(zip(names, symbols_for(names), strict=True)):
        colour = clear_shade(colour_in(name) or PALETTE[(at + 1) % len(PALETTE)])
        style = f"--tone:{colour};--ink:{ink_on(colour)};--width:{measure(title, 3)}"
        backs[name] = (
            f'<div class="card"><div class="back" style="{style}"><div>'
            f'<svg viewBox="-10 -10 20 20"><path d="{SHAPES[symbol]}"/></svg>'
            f"<b>{escape(title)}</b><span>{escape(name)}</span></div></div></div>"
        )
    return backs


def _cut_marks() -> str:
    """Ticks in the margins, and small crosses that are still there once the margins are off."""
    xs = [round(WIDTH * step, 1) for step in range(ACROSS + 1)]
    ys = [round(HEIGHT * step, 1) for step in range(TO_A_SHEET // ACROSS + 1)]
    path = "".join(f"M{x} 0v-{MARK}M{x} {ys[-1]}v{MARK}" for x in xs)
    path += "".join(f"M0 {y}h-{MARK}M{xs[-1]} {y}h{MARK}" for y in ys)
    path += "".join(f"M{x} {y}m-2 0h4m-2-2v4" for x in xs for y in ys)
    return f'<svg class="cut-marks" viewBox="0 0 {xs[-1]} {ys[-1]}"><path d="{path}"/></svg>'
