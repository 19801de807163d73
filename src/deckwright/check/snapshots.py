"""A game's state at one moment, in a form that compares."""

from copy import copy
from dataclasses import dataclass

from ..gamefiles.variables import variables_of
from ..kit.game import Game
from ..kit.numbering import Numbering
from ..kit.renumbering import renumbered
from ..kit.rounds import is_choosing, is_mid_round
from ..kit.variables import SCALARS, Copier, frozen


@dataclass(frozen=True)
class GameSnapshot:
    """`facts` are what every seat is told, each under its name, and with all copies alike."""

    layout: tuple[tuple[int, ...], ...]
    facts: dict[str, object]
    events: int
    turn: int
    unfinished: bool
    over: bool
    deal: int
    is_between_plays: bool

    def differing_fact(self, other: "GameSnapshot") -> str:
        """The name of one, or nothing."""
        for name in self.facts | other.facts:
            if self.facts.get(name, ...) != other.facts.get(name, ...):
                return name
        return ""


def snapshot_of(game: Game) -> GameSnapshot:
    kit = game.kit
    # One that has seen nothing takes every card for the first of its copies.
    numbering = Numbering(kit.table, kit.cards)
    values = {name: getattr(game, name) for name in variables_of(game)}
    counters = {id(each): list(each.numbers) for each in kit.counters}
    for name, declared in kit.card_variables.items():
        if name in values:
            copied = Copier(game, game).variable(name, values[name])
            values[name] = renumbered(game, numbering, copied, declared)
        if (counter := id(getattr(game, name, None))) in counters:
            counters[counter] = renumbered(game, numbering, counters[counter], declared)
    facts = {f"self.{name}": frozen(value) for name, value in values.items()}
    facts |= {f"the counter {each.name}": counters[id(each)] for each in kit.counters}
    for part in (part for part in kit.parts if part is not kit.together):
        name = next((f"self.{name}" for name, value in vars(game).items() if value is part), "")
        twin = copy(part)
        if kit.table.has_copies:
            twin.renumber(numbering)
        for field, value in vars(twin).items():
            if not field.startswith("_") and isinstance(value, SCALARS):
                facts[f"{name or type(part).__name__}.{field}"] = value
    # Who is asked in a round is judged by itself.
    turn = kit.together.turn_before if kit.together and is_choosing(game) else game.turn
    facts |= {"whose turn it is": turn, "whether the play goes on": kit.unfinished}
    layout = tuple((zone.held, zone.shown, *zone.order) for zone in kit.zones)
    deal = kit.deals.number if kit.deals else 1
    events = kit.journal.length()
    is_between = not kit.unfinished and not is_mid_round(game)
    return GameSnapshot(
        layout, facts, events, game.turn, kit.unfinished, kit.over, deal, is_between
    )
