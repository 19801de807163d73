"""A look at some random games, which decides what a policy reads and what kind it is."""

import math
import statistics
from collections import Counter, defaultdict

from ..batch.self_play import SelfPlay
from ..bots.learned.position_features import seen_in, zone_name
from ..bots.learned.readings import AS_CARDS, AS_LABEL, AS_NUMBER, LARGEST, label_of
from ..bots.learned.standing import lead
from ..engine.players.policy_format import Header, Variable
from ..gamefiles.faults import blaming, finite
from ..gamefiles.rulebook import Rulebook, interpret, variables_of
from ..kit import driver
from ..kit.errors import RulesError
from ..kit.options import Value
from ..kit.rng import Rng

MOST_GAMES = 400
FEWEST_GAMES = 10
ENOUGH_STEPS = 5_000
MOST_LABELS = 32
# No count gets this large, and every set that holds a heart or a spade does.
SMALLEST_SET = 1 << 26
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
    blank = sample.table.game
    is_small = (
        blank.kit.deals is None
        and statistics.mean(sample.situations) <= MOST_SITUATIONS
        and statistics.mean(sample.lines) <= MOST_LINES
    )
    return Header(
        game=rulebook.about.title,
        rules=rules,
        seats=blank.seats,
        zones=tuple(zone_name(zone) for zone in blank.kit.zones),
        verbs=tuple((verb.name, verb.takes) for verb in rulebook.verbs),
        variables=tuple(_variable(n, seen) for n, seen in sample.values.items() if len(seen) > 1),
        kind="table" if is_small else "model",
        unit=float(f"{statistics.pstdev(sample.gains):.3g}") or 1.0,
        choices=round(max(sample.choices / len(sample.gains), 1), 1),
    )


class _Sample:
    def __init__(self, rulebook: Rulebook, rules: dict[str, Value]) -> None:
        self.table = rulebook.own(SelfPlay)(lambda: rulebook.blank(rules), 0)
        self._legal_moves, self._lead = rulebook.own(driver.legal_moves), rulebook.own(lead)
        self._rng = rulebook.own(Rng)(0)
        names = variables_of(interpret(rulebook.source).blank(rules))
        self.values: dict[str, Counter[object]] = {name: Counter() for name in names}
        self.steps = self.choices = 0
        # Each game's estimate of the whole game's size, as if every branch were like its own.
        self.situations: list[int] = []
        self.lines: list[int] = []
        # What a deal added to a seat's score, or to its lead.
        self.gains: list[float] = []

    def play(self, number: int) -> None:
        self.table.deal(number)
        game, memory = self.table.game, self.table.memory
        deals, cards = game.kit.deals, game.kit.cards.bit_count()
        lines: dict[int, int] = defaultdict(lambda: 1)
        situations, deal, before = 0, 1, [0.0] * game.seats
        for _ in range(driver.MOST_STEPS):
            if game.kit.over or (deals is not None and deals.number != deal):
                now = [self._standing(seat) for seat in range(game.seats)]
                self.gains += [after - earlier for earlier, after in zip(before, now, strict=True)]
                deal, before = deal + 1, now
            if game.kit.over:
                break
            for name, seen in self.values.items():
                seen[getattr(game, name)] += 1
            offered = self._legal_moves(game)
            if offered.total > 1 and situations < LARGEST:
                sees = self._cards_seen()
                situations += math.prod(lines.values()) * math.comb(cards, sees)
                lines[game.turn] *= offered.total
            memory.play(game, offered.random(self._rng))
            self.steps += 1
            self.choices += offered.total > 1
        else:
            raise RulesError(f"the game was still going after {driver.MOST_STEPS} steps")
        self.situations.append(situations)
        self.lines.append(max(lines.values(), default=1))

    def _cards_seen(self) -> int:
        game, memory = self.table.game, self.table.memory
        seen = sum(seen_in(zone, game.turn, memory).bit_count() for zone in game.kit.zones)
        return min(seen, game.kit.cards.bit_count() // 2)

    def _standing(self, seat: int) -> float:
        game = self.table.game
        score = finite("score", f"score({seat})", game.score(seat))
        return score if game.kit.plays_for_score else self._lead(game, seat)


def _variable(name: str, seen: Counter[object]) -> Variable:
    numbers = [value for value in seen if isinstance(value, int | float)]
    is_numeric = len(numbers) == len(seen.keys() - {None})
    if is_numeric and all(abs(number) <= LARGEST for number in numbers):
        are_sets = all(isinstance(n, int) for n in numbers) and max(numbers) >= SMALLEST_SET
        return Variable(name=name, kind=AS_CARDS if are_sets else AS_NUMBER)
    labels = {label_of(value) for value, _ in seen.most_common(MOST_LABELS)}
    return Variable(name=name, kind=AS_LABEL, labels=tuple(sorted(labels)))
