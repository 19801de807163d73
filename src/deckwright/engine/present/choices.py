"""The mover's legal moves, each with its words and the cards, seat or place that stand for it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, cast

from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook
from ...kit import driver
from ...kit.look import Look, Sight
from ...kit.moves import CARD, NOTHING, RANK, SEAT, Move
from ...kit.rng import Rng
from ...kit.stages import declared_now
from ..loading.looks import blaming_look, look_of
from ..play.notation import KIND_NAMES, move_text
from ..play.position import Position
from ..play.private_counters import unless_private
from .shapes import ChoiceView, Place, Takes, View, ZoneView
from .wording import capital, said, spoken

PASS_TURN = "pass-turn"


def choices_of(view: View, sight: Sight, rulebook: Rulebook) -> list[ChoiceView]:
    verbs, look = {verb.name: verb for verb in rulebook.verbs}, look_of(rulebook)
    offered = [move.partition(" ") for move in view["legal_moves"]]
    buttons = {name: _button(name, sight, rulebook) for name in {name for name, _, _ in offered}}
    held, card_list = _held(view), rulebook.card_list
    choices = []
    for name, space, value in offered:
        takes = verbs[name].takes
        named = spoken(takes, value, view["names"], card_list) if value else ""
        words = buttons[name] if "{}" in buttons[name] else buttons[name] + " {}"
        if value and (own := look.buttons.get(f"{name} {value}")):
            words = named = said(own, sight, rulebook).replace("{}", named)
        of_rank = (
            [card for card in held if card_list.rank_text(card) == value] if takes == RANK else []
        )
        choices.append(
            ChoiceView(
                move=name + space + value,
                verb=name,
                takes=cast("Takes", KIND_NAMES[takes]),
                label=words.replace("{}", named).strip(),
                named=named,
                cards=[value] if takes == CARD else of_rank,
                seat=int(value) if takes == SEAT else None,
                place=_place(view, look.places.get(name), value),
            )
        )
    return choices


def add_zones(view: View, position: Position) -> None:
    """Say which zones' copies each choice means. A move that only names a card means none."""
    rulebook, listed = position.rulebook, position.rulebook.card_list
    of_cards = [choice for choice in view["choices"] if choice["takes"] == "CARD"]
    if not of_cards:
        return
    # The real game could tell which copy is where.
    imagination = position.imagination(position.state.turn)
    with blaming(rulebook.source):
        world = imagination.imagine(rulebook.own(Rng)(0))
        offered = rulebook.own(driver.legal_moves)(world)
    zones = [*zip(view["zones"], imagination.outline.kit.zones, strict=True)]
    in_sight = sum(zone.cards for _, zone in zones)
    allowed = {verb.name: offered.cards(verb) for verb in rulebook.verbs if verb.takes == CARD}
    for choice in of_cards:
        cards = allowed[choice["verb"]]
        meant = 0 if cards & ~in_sight else cards & listed.named(choice["cards"][0])
        choice["zones"] = [seen["id"] for seen, zone in zones if zone.cards & meant]


def buttons_of(position: Position, steps: Sequence[Move]) -> list[str]:
    """What the button for each step of a play would say, with `{}` for what the step names."""
    rulebook, ahead, buttons = position.rulebook, position.copy(), []
    for step in steps:
        text, seat = move_text(rulebook.verbs, step), ahead.state.turn
        verb, _, value = text.partition(" ")
        sight = Sight(ahead.imagination(seat).outline, ahead.rules, seat)
        words = _button(verb, sight, rulebook)
        own = value and said(look_of(rulebook).buttons.get(text, ""), sight, rulebook)
        buttons.append(own or (words + " {}" if value and "{}" not in words else words))
        ahead.step(step)
    return buttons


def attempts_of(view: View, sight: Sight, rulebook: Rulebook) -> dict[str, str]:
    """What a player most likely means by a card that cannot be chosen now."""
    offered = {choice["verb"] for choice in view["choices"]}
    staged = {declared.name for declared in declared_now(sight.game)}
    verbs = [verb for verb in rulebook.verbs if verb.takes in (CARD, RANK)]
    # Where the rules declare no stages, any verb may be the one that is meant.
    likely = [verb for verb in verbs if verb.name in offered] or [
        verb for verb in verbs if verb.name in staged or not staged
    ]
    chosen = {card for choice in view["choices"] for card in choice["cards"]}
    attempts = {}
    for zone in view["zones"]:
        own = zone["owner"] == view["seat"]
        if not zone["cards"] or not (own or zone["owner"] is None):
            continue
        named = said(look_of(rulebook).taps.get(zone["name"], ""), sight, rulebook)
        meant = [verb for verb in verbs if verb.name == named] or likely
        verb = next((verb for verb in meant if verb.takes == CARD or own), None)
        if verb is None:
            continue
        for card in _within_reach(zone):
            value = card if verb.takes == CARD else rulebook.card_list.rank_text(card)
            if value and card not in chosen:
                attempts[card] = f"{verb.name} {value}"
    return attempts


def cautions_of(view: View, sight: Sight, position: Position) -> dict[str, str]:
    """The look's questions, and one before the tap that completes a choice of several cards."""
    rulebook, caution = position.rulebook, look_of(position.rulebook).caution
    cautions = {}
    if caution:
        with blaming_look(rulebook.source):
            whole_turn = [PASS_TURN] if view.get("more_to_pass") else []
            for text in view["legal_moves"] + whole_turn:
                if question := unless_private(
                    sight.game, sight.seat, partial(caution, sight, text)
                ):
                    cautions[text] = str(question)
    begun = [step.partition(" ") for step in view["unfinished"]]
    for choice, move in zip(
        view["choices"], position.offers().moves() if begun else [], strict=False
    ):
        is_one_more = choice["takes"] == "CARD" and all(step[0] == choice["verb"] for step in begun)
        if is_one_more and choice["move"] not in cautions and not position.continues(move):
            earlier = [spoken(CARD, step[2], (), rulebook.card_list) for step in begun]
            cards = rulebook.card_list.separator.join([*earlier, choice["named"]])
            cautions[choice["move"]] = choice["label"].replace(choice["named"], cards) + "?"
    return cautions


class Decline(NamedTuple):
    verb: str
    can_repeat: bool


def decline_of(position: Position) -> Decline | None:
    """The mover's way to let this step go by: the move that the look names, or the usual one."""
    rulebook, offered, seat = position.rulebook, position.offers(), position.state.turn
    look = look_of(rulebook)
    name = look.decline or Look.decline
    if not any(v.name == name and v.takes == NOTHING and offered.has(v) for v in rulebook.verbs):
        return None
    if look.more_to_pass is None:
        return Decline(name, False)
    with blaming_look(rulebook.source):
        sight = Sight(position.outline(seat), position.rules, seat)
        more = unless_private(sight.game, seat, partial(look.more_to_pass, sight))
        return Decline(name, bool(more))


def _button(verb: str, sight: Sight, rulebook: Rulebook) -> str:
    declared = [each.label for each in declared_now(sight.game) if each.name == verb]
    own = said(look_of(rulebook).buttons.get(verb, ""), sight, rulebook)
    return own or next(filter(None, declared), capital(verb))


def _held(view: View) -> list[str]:
    own = [zone for zone in view["zones"] if zone["owner"] == view["seat"]]
    return [card for zone in own if zone["role"] == "hand" for card in zone["cards"]]


def _within_reach(zone: ZoneView) -> Sequence[str]:
    if zone["role"] in ("hand", "spread"):
        return zone["cards"]
    top = zone.get("places", [])[-1:] if zone["role"] == "pile" else []
    return [card for card in top if card and card != "?"]


def _place(view: View, row: str | None, number: str) -> Place | None:
    for zone in view["zones"] if row else ():
        if zone["name"] == row and zone["owner"] in (view["seat"], None):
            return Place(zone=zone["id"], number=int(number))
    return None
