"""A look at some random games, which decides what a policy reads and what kind it is."""

import math
import statistics
from collections import Counter, defaultdict

from ..bots.learned.contest import PolicyGames
from ..bots.learned.position_features import USUAL_CHOICES, zone_name
from ..bots.learned.reward import lead
from ..bots.learned.variables import (
    AS_CARDS,
    AS_LABEL,
    AS_NUMBER,
    LARGEST,
    SIZE,
    items_of,
    label_of,
)
from ..engine.players.policy_fitting import names_in, variable_names
from ..engine.players.policy_format import Header, StoredVariable
from ..engine.players.policy_identity import goal_of, sample_games
from ..gamefiles.faults import blaming, finite
from ..gamefiles.rulebook import Rulebook
from ..gamefiles.uncopied_state import refuse_uncopied_state
from ..gamefiles.variables import card_variables
from ..kit import driver
from ..kit.moves import LARGEST_NUMBER, WORD
from ..kit.options import Value
from ..kit.rng import Rng
from ..kit.variables import frozen

MOST_GAMES = 400
FEWEST_GAMES = 10
ENOUGH_STEPS = 5_000
MOST_LABELS = 32
# Of the items inside lists and dictionaries: how many a policy reads, and how deep they may lie.
MOST_PARTS, DEEPEST_PART = 64, 3
# For a table: situations in the game, and the lines that one seat can choose in one deal.
MOST_SITUATIONS = 500_000
MOST_LINES = 2_000


def survey(rulebook: Rulebook, rules: dict[str, Value]) -> Header:
    sample = _Sample(rulebook, rules)
    with blaming(rulebook.source):
        for number in range(MOST_GAMES):
            sample.play(number)
            if sample.steps > ENOUGH_STEPS and number >= FEWEST_GAMES:
                break
    refuse_uncopied_state(rulebook, rules, sample.table.game)
    if not sample.gains:
        # Not one game came to an end.
        driver.require_another_step(sample.table.steps)
    blank, names = sample.table.game, names_in(rulebook.card_list)
    is_small = (
        blank.kit.deals is None
        and statistics.mean(sample.situations) <= MOST_SITUATIONS
        and statistics.mean(sample.lines) <= MOST_LINES
    )
    return Header(
        game=rulebook.about.title,
        goal=goal_of(rulebook),
        samples=sample_games(rulebook, rules),
        rules=rules,
        seats=blank.seats,
        zones=tuple(zone_name(zone) for zone in blank.kit.zones),
        verbs=tuple((verb.name, verb.takes) for verb in rulebook.verbs),
        cards=names["cards"],
        ranks=names["ranks"],
        suits=names["suits"],
        numbers=LARGEST_NUMBER + 1 if sample.has_large_numbers else USUAL_CHOICES,
        variables=sample.changing_variables(),
        kind="table" if is_small else "model",
        unit=float(f"{statistics.pstdev(sample.gains):.3g}") or 1.0,
        choices=round(max(sample.choices / len(sample.gains), 1), 1),
    )


class _Sample:
    def __init__(self, rulebook: Rulebook, rules: dict[str, Value]) -> None:
        self.table = rulebook.own(PolicyGames)(lambda: rulebook.blank(rules), 0)
        self._legal_moves, self._lead = rulebook.own(driver.legal_moves), rulebook.own(lead)
        self._rng = rulebook.own(Rng)(0)
        self._names = variable_names(rulebook, rules)
        self._of_cards = card_variables(rulebook.source.rules.text)
        if rulebook.card_list.is_standard:
            # With no copies to tell apart, a set inside a list does no harm as a number.
            self._of_cards = {name: 0 for name, depth in self._of_cards.items() if not depth}
        # By a variable's name and the keys within it: how often each value came up.
        self._values: dict[tuple[str, ...], Counter[object]] = defaultdict(Counter)
        self.steps = self.choices = 0
        self.has_large_numbers = any(verb.up_to >= WORD for verb in rulebook.verbs)
        # Each game's estimate of the whole game's size, as if every branch were like its own.
        self.situations: list[int] = []
        self.lines: list[int] = []
        # What a deal added to a seat's score, or to its lead.
        self.gains: list[float] = []

    def play(self, number: int) -> None:
        self.table.deal(number)
        game = self.table.game
        deals, cards = game.kit.deals, game.kit.cards.bit_count()
        kinds = game.kit.table.first_copies(game.kit.cards).bit_count()
        lines: dict[int, int] = defaultdict(lambda: 1)
        situations, deal, before = 0, 1, [0.0] * game.seats
        while True:
            if game.kit.over or (deals is not None and deals.number != deal):
                now = [self._standing(seat) for seat in range(game.seats)]
                self.gains += [after - earlier for earlier, after in zip(before, now, strict=True)]
                deal, before = deal + 1, now
            if not self.table.goes_on():
                break
            for name in self._names:
                self._note((name,), getattr(game, name, None))
            offered = self._legal_moves(game)
            self.has_large_numbers |= offered.large != 0
            if offered.total > 1 and situations < LARGEST:
                sees = self._cards_seen()
                hands = min(math.comb(cards, sees), math.comb(max(kinds + sees - 1, 0), sees))
                situations += math.prod(lines.values()) * hands
                lines[game.turn] *= offered.total
            self.table.play(offered.random(self._rng))
            self.steps += 1
            self.choices += offered.total > 1
        self.situations.append(situations)
        self.lines.append(max(lines.values(), default=1))

    def changing_variables(self) -> tuple[StoredVariable, ...]:
        """An item that is only sometimes there changes too."""
        changing = [
            path
            for path, seen in self._values.items()
            if len(seen) > 1 or seen.total() < self.steps
        ]
        parts = [path for path in changing if len(path) > 1]
        left_out = sorted(parts, key=lambda path: -self._values[path].total())[MOST_PARTS:]
        return tuple(
            _variable(path, self._values[path], self._of_cards)
            for path in changing
            if path not in left_out
        )

    def _note(self, path: tuple[str, ...], value: object) -> None:
        items = items_of(value)
        if items is None:
            self._values[path][frozen(value)] += 1
        elif len(path) <= DEEPEST_PART:
            for key, item in items.items():
                self._note((*path, key), item)

    def _cards_seen(self) -> int:
        game, memory = self.table.game, self.table.memory
        seen = sum(memory.seen_in(zone, game.turn).bit_count() for zone in game.kit.zones)
        return min(seen, game.kit.cards.bit_count() // 2)

    def _standing(self, seat: int) -> float:
        game = self.table.game
        score = finite("score", f"score({seat})", game.score(seat))
        return score if game.kit.plays_for_score else self._lead(game, seat)


def _variable(
    path: tuple[str, ...], seen: Counter[object], of_cards: dict[str, int]
) -> StoredVariable:
    name, part = path[0], path[1:]
    numbers = [value for value in seen if isinstance(value, int | float)]
    is_numeric = len(numbers) == len(seen.keys() - {None})
    if numbers and is_numeric and of_cards.get(name) == len(part) and SIZE not in part:
        return StoredVariable(name=name, part=part, kind=AS_CARDS)
    if numbers and is_numeric and all(abs(number) <= LARGEST for number in numbers):
        return StoredVariable(name=name, part=part, kind=AS_NUMBER)
    labels = {label_of(value) for value, _ in seen.most_common(MOST_LABELS)}
    return StoredVariable(name=name, part=part, kind=AS_LABEL, labels=tuple(sorted(labels)))
