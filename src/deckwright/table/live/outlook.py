"""What a landing would turn on, found by trying the game's own code on a spare deal.

Only the rules and the built ranks go in, and both are public.
"""

from functools import lru_cache
from typing import cast

from ...engine.api import deal, position_of
from ...engine.loading.loader import load
from ...engine.loading.sources import find_game
from ...engine.present.events import Json
from ...games.seven_minutes.rules import LANDING_CARDS, SevenMinutes
from ...kit.cards import NO_CARDS, STANDARD_DECK, each, ranks_of

_GAME = "seven-minutes"

_Rules = tuple[tuple[str, object], ...]


def outlook(view: Json) -> Json:
    """The keys to add to a view: none, unless the game has a landing."""
    if view["game"] != _GAME:
        return {}
    rules = tuple(view["rules"].items())
    winning = _winning_matches(rules, len(view["variables"]["built"]))
    return {"outlook": {"risk": _risks(rules), "winning_matches": winning}}


@lru_cache(maxsize=256)
def _risks(rules: _Rules) -> dict[str, str]:
    def when(built: bool) -> str:
        if _is_at_risk(rules, built, held=False):
            return "always"
        return "if-held" if _is_at_risk(rules, built, held=True) else "never"

    return {"built": when(True), "unbuilt": when(False)}


def _is_at_risk(rules: _Rules, built: bool, held: bool) -> bool:
    game = _spare(rules)
    game.built = STANDARD_DECK if built else NO_CARDS
    if not held:
        for hand in game.hands:
            hand.give(hand.cards, to=game.discards)
    game.land()
    return game.at_risk != NO_CARDS


@lru_cache(maxsize=1024)
def _winning_matches(rules: _Rules, sets: int) -> list[int]:
    game = _spare(rules)
    game.built = sum(sorted({ranks_of(card) for card in each(STANDARD_DECK)})[:sets])
    return [matches for matches in range(LANDING_CARDS + 1) if game.worth(matches) == 1]


def _spare(rules: _Rules) -> SevenMinutes:
    rulebook = load(find_game(_GAME), compiled=False)
    return cast("SevenMinutes", position_of(deal(rulebook, dict(rules), seed=0)).state)
