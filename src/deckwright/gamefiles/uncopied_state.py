"""Refusing to give figures for a game whose rules keep state that the kit cannot copy."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..kit import driver
from ..kit.errors import DeckwrightError
from ..kit.game import Game
from ..kit.options import Rules
from ..kit.rng import Rng
from ..kit.variables import frozen
from .faults import LocatedError, blaming
from .links import links_in
from .outside_state import Cause, Snapshot, StateChange, first_change, shared_chance
from .rulebook import Rulebook, interpret
from .variables import can_be_copied, variables_of

WATCHED_STEPS = 200
# Rules with large tables are watched for fewer steps: this many letters' worth in all.
WATCHED_SIZE = 1_000_000

ADVICE = {
    Cause.STATE: "Keep what changes in attributes of the game, such as self.total. For a cache, "
    "use functools.cache",
    Cause.OBJECT: "A variable cannot hold a generator, a lambda or a source of random numbers",
    Cause.LINK: "Write a method that takes the variable from self instead",
    Cause.CHANCE: "Only the kit's shuffles can be repeated, so shuffle a stack and draw from it",
    Cause.UNKNOWN: "Look for the time, a file, random numbers, or a cached result that is changed",
}


def refuse_uncopied_state(rulebook: Rulebook, rules: Rules, game: Game | None = None) -> None:
    """Call this once games have been played, and before anything is made of them.

    `game` is the object that they were played on.
    """
    source = rulebook.source
    if source.built_in:
        return
    key = refuse_uncopied_state, *rules.items()
    with blaming(source):
        if key not in rulebook.remembered:
            rulebook.remembered[key] = _change_within_a_game(interpret(source), rules)
        change = rulebook.remembered[key] or _change_since_loading(rulebook, rules, game)
    if change:
        raise LocatedError(
            f"{source.rules.path}: {change.explanation}, so the results would be wrong. "
            f"{ADVICE[change.cause]}"
        )


class StateWatcher:
    """Made before an interpreted game is dealt, and asked at any time after."""

    def __init__(self, rulebook: Rulebook, game: Game) -> None:
        self._rulebook, self._game = rulebook, game
        self._before = self._now() | rulebook.modules.state_when_loaded
        self._links = links_in(game, rulebook.source.rules.text)

    @property
    def size(self) -> int:
        return len(repr(self._before))

    def change(self) -> StateChange | None:
        if broken := next((link for link in self._links if link.is_broken()), None):
            return StateChange(f"self.{broken.holder}", Cause.LINK)
        return first_change(self._before, self._now())

    def _now(self) -> dict[str, object]:
        modules = self._rulebook.modules
        state = modules.state() | modules.attributes(self._game, self._game.kit.fixed)
        # Other threads of this process may use that module too.
        return state | shared_chance() if "random" in self._rulebook.source.rules.text else state


def _change_since_loading(
    rulebook: Rulebook, rules: Rules, game: Game | None
) -> StateChange | None:
    modules = rulebook.modules
    change = first_change(modules.state_when_loaded, modules.state())
    if change or game is None:
        return change
    names = interpret(rulebook.source).blank(rules).kit.fixed
    at_first = modules.attributes(rulebook.blank(rules), names)
    return first_change(at_first, modules.attributes(game, names))


def _change_within_a_game(rulebook: Rulebook, rules: Rules) -> StateChange | None:
    """Some state is back where it started by the end of a game, so look after every step."""
    game = rulebook.blank(rules)
    watcher = StateWatcher(rulebook, game)
    steps = min(WATCHED_STEPS, WATCHED_SIZE // watcher.size + 1)
    first: list[Snapshot] = []
    # The game's other faults are reported when they come up in earnest.
    with suppress(DeckwrightError), blaming(rulebook.source):
        for _ in islice(_random_steps(game, rulebook.blank(rules)), steps):
            first.append(_facts(game))
            for name in variables_of(game):
                if not can_be_copied(game, getattr(game, name)):
                    return StateChange(f"self.{name}", Cause.OBJECT)
            if watcher.change():
                break
        else:
            # State that lies anywhere else shows when the same games are played again.
            for facts, _ in zip(first, _random_steps(game, rulebook.blank(rules)), strict=False):
                if differing := first_change(facts, _facts(game)):
                    return StateChange(differing.name, Cause.UNKNOWN)
    return watcher.change()


def _facts(game: Game) -> Snapshot:
    facts = {f"self.{name}": frozen(getattr(game, name)) for name in variables_of(game)}
    facts |= {f"the counter {each.name}": list(each) for each in game.kit.counters}
    facts |= {"the turn": game.turn, "the layout": [zone.held for zone in game.kit.zones]}
    if game.kit.over:
        facts["the score"] = repr([game.score(seat) for seat in range(game.seats)])
    return facts


def _random_steps(game: Game, blank: Game) -> Iterator[None]:
    rng = Rng(0)
    while True:
        driver.start(game, blank, rng.below(1 << 30), False)
        yield
        while not game.kit.over:
            driver.step(game, driver.legal_moves(game).random(rng))
            yield
