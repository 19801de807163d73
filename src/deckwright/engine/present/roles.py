"""What each zone is for: as the look says, or else as its owner, its viewers and its use show."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit import driver
from ...kit.cards import of_a_kind
from ...kit.errors import RulesError
from ...kit.game import Game
from ...kit.journal import REFEREE, SHOWN
from ...kit.look import Role
from ...kit.options import Rules, Value
from ...kit.rng import Rng
from ...kit.zones import ROW, SET, STACK, Zone
from ..loading.looks import look_of

TRIAL_STEPS = 150


@dataclass
class _Use:
    """How zones and counters fared, by name, in a trial game. It tells nothing of a real deal."""

    dealt: Counter[str] = field(default_factory=Counter)
    fullest: Counter[str] = field(default_factory=Counter)
    emptied: set[str] = field(default_factory=set)
    revealed: set[str] = field(default_factory=set)
    held_odd_cards: set[str] = field(default_factory=set)
    # The counters that ever held something other than the scores, and those that ever moved.
    unlike_scores: set[str] = field(default_factory=set)
    counted: set[str] = field(default_factory=set)


def roles_of(rulebook: Rulebook, rules: Rules) -> list[Role]:
    """By the zone's index."""
    return _roles(rulebook, tuple(rules.items()))


def score_counters(rulebook: Rulebook, rules: Rules) -> set[str]:
    """The counters that only repeat the score."""
    use = _trial(rulebook, tuple(rules.items()))
    return use.counted - use.unlike_scores


@per_rulebook
def _roles(rulebook: Rulebook, settings: tuple[tuple[str, Value], ...]) -> list[Role]:
    declared = look_of(rulebook).roles
    zones = rulebook.blank(dict(settings)).kit.zones
    undeclared = [zone for zone in zones if zone.owner >= 0 and zone.name not in declared]
    use = _trial(rulebook, settings) if undeclared else _Use()
    held = {zone.owner: _held(undeclared, zone.owner, use) for zone in undeclared}
    for zone in zones:
        if declared.get(zone.name) == "hand":
            held[zone.owner] = zone
    return [
        declared.get(zone.name) or ("hand" if held.get(zone.owner) is zone else _role(zone, use))
        for zone in zones
    ]


def _held(zones: list[Zone], seat: int, use: _Use) -> Zone | None:
    """The seat's private set that is dealt most cards, or failing that a dealt one on show."""

    def is_private(zone: Zone) -> bool:
        return not zone.open and zone.viewers >> seat & 1 == 1

    own = [
        zone
        for zone in zones
        if zone.owner == seat and zone.shape != ROW and zone.viewers
        if is_private(zone) or (zone.shape == SET and use.dealt[zone.name])
    ]
    return max(
        own,
        key=lambda zone: (is_private(zone), use.dealt[zone.name], use.fullest[zone.name]),
        default=None,
    )


def _role(zone: Zone, use: _Use) -> Role:
    if zone.shape == ROW:
        return "spread"
    if zone.owner < 0:
        return "spread" if zone.shape != STACK and zone.viewers else "pile"
    is_seen = zone.open or zone.name in use.revealed
    if is_seen and use.fullest[zone.name] == 1 and zone.name in use.emptied:
        return "played"
    if not zone.open:
        return "spread" if zone.viewers >> zone.owner & 1 else "kept"
    return "sets" if use.fullest[zone.name] and zone.name not in use.held_odd_cards else "kept"


@per_rulebook
def _trial(rulebook: Rulebook, settings: tuple[tuple[str, Value], ...]) -> _Use:
    rules = dict(settings)
    use, game, rng = _Use(), rulebook.blank(rules), rulebook.own(Rng)(0)
    zones = game.kit.zones
    # A fault in the rules is reported if and when a real game meets it.
    with suppress(RulesError), blaming(rulebook.source):
        rulebook.own(driver.start)(game, rulebook.blank(rules), 0, True)
        for zone in zones:
            use.dealt[zone.name] += zone.size
        for _ in range(TRIAL_STEPS):
            sizes = [zone.size for zone in zones]
            if game.kit.over:
                break
            rulebook.own(driver.step)(game, rulebook.own(driver.legal_moves)(game).random(rng))
            for zone, before in zip(zones, sizes, strict=True):
                use.fullest[zone.name] = max(use.fullest[zone.name], zone.size)
                if before and not zone.size:
                    use.emptied.add(zone.name)
                if of_a_kind(zone.held, 4) != zone.held:
                    use.held_odd_cards.add(zone.name)
            _compare_counters(game, use)
    events = (game.kit.journal.read(REFEREE, n) for n in range(game.kit.journal.length()))
    use.revealed = {zones[event.zone].name for event in events if event.kind == SHOWN}
    return use


def _compare_counters(game: Game, use: _Use) -> None:
    for counter in game.kit.counters:
        if any(counter):
            use.counted.add(counter.name)
        # A game's scoring need not make sense before the end.
        with suppress(Exception, SystemExit):
            if list(counter) == [game.score(seat) for seat in range(game.seats)]:
                continue
        use.unlike_scores.add(counter.name)
