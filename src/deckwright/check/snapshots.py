"""A game's state at one moment, in a form that compares."""

from dataclasses import dataclass

from ..gamefiles.variables import variables_of
from ..kit.game import Game
from ..kit.variables import SCALARS, frozen


@dataclass(frozen=True)
class GameSnapshot:
    """`facts` are what every seat is told, each under its name in plain words."""

    layout: tuple[tuple[int, ...], ...]
    facts: dict[str, object]
    events: int
    turn: int
    unfinished: bool
    over: bool
    deal: int

    def differing_fact(self, other: "GameSnapshot") -> str:
        """The name of one, or nothing."""
        for name in self.facts | other.facts:
            if self.facts.get(name, ...) != other.facts.get(name, ...):
                return name
        return ""


def snapshot_of(game: Game) -> GameSnapshot:
    kit = game.kit
    facts = {f"self.{name}": frozen(getattr(game, name)) for name in variables_of(game)}
    facts |= {f"the counter {each.name}": list(each.numbers) for each in kit.counters}
    for part in kit.parts:
        name = next((f"self.{name}" for name, value in vars(game).items() if value is part), "")
        for field, value in vars(part).items():
            if not field.startswith("_") and isinstance(value, SCALARS):
                facts[f"{name or type(part).__name__}.{field}"] = value
    facts |= {"whose turn it is": game.turn, "whether the play goes on": kit.unfinished}
    layout = tuple((zone.held, zone.shown, *zone.order) for zone in kit.zones)
    deal = kit.deals.number if kit.deals else 1
    events = kit.journal.length()
    return GameSnapshot(layout, facts, events, game.turn, kit.unfinished, kit.over, deal)
