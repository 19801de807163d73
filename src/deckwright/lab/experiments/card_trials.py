"""The same game with a card and without it. Runs in a worker.

Whether a moment is tried is drawn by lot, and never depends on how the game went on from there.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np

from ...engine.players.bot_names import BotName
from ...kit.moves import Move, verb_index
from .branching import BranchPlayer, DealExperiment, Row
from .card_branches import Branches, endings
from .card_routes import Arrival, Routes
from .card_uses import NO_VERB, packed_uses

# Of a step's moves, at most so many are played on from.
MOST_BRANCHES = 8
# In one deal, the offers that a long search judges, and the sides that are made to accept one.
OFFERS_JUDGED, SIDES_FORCED = 3, 2


class Way(IntEnum):
    """How a side comes by a card, or that it names a number."""

    TAKEN = 0
    DEALT = 1
    TURNED = 2
    NUMBER = 3


# `item` is a kind's place in the list, or a number. A trial that is `shown` is the game as played.
TRIAL = np.dtype(
    [(name, "<i2") for name in ("way", "verb", "item", "step", "shown")]
    + [(name, "<f8") for name in ("weight", "payoff", "lead")]
)


@dataclass(frozen=True)
class CardExperiment(DealExperiment):
    routes: Routes = Routes()  # noqa: RUF009 (it is frozen)

    def first_game(self, player: BranchPlayer, number: int) -> tuple[Row, Branches | None]:
        self.play_freely(player, number)
        ends = endings(player)
        row = {
            f"{what}.{side}": value
            for side, ending in enumerate(ends)
            for what, value in ending._asdict().items()
        }
        row["points"] = sum(player.scores())
        if player.met_endless:
            return row, None
        return row, Branches(player, number, self.bot, self.routes, ends)


@dataclass(frozen=True)
class CardTrials(CardExperiment):
    """`rates` give the chance that a moment is tried: by way and kind, or by verb for a number.

    A row packs its `trials` as records of TRIAL, and its `counts` as records of COUNT.
    """

    rates: tuple[tuple[float, ...], ...] = ()

    def play_deal(self, player: BranchPlayer, number: int) -> dict[str, Any]:
        row, branches = self.first_game(player, number)
        trials: list[tuple[float, ...]] = []
        if branches is None:
            return row | {"trials": b"", "counts": b""}
        arrivals = list(branches.trace.arrivals(self.routes))
        if self.rates:
            trials = [*self._choices(branches), *self._exchanges(branches, arrivals)]
        packed = np.array(trials, TRIAL).tobytes()
        return row | {"trials": packed, "counts": packed_uses(branches, arrivals)}

    def _choices(self, branches: Branches) -> Iterator[tuple[float, ...]]:
        """Each move of a step is played on from, and set against the average of the others."""
        trace = branches.trace
        for at, moment in enumerate(trace.moments):
            rated = {}
            for move, item in branches.items(at).items():
                verb = verb_index(move)
                if verb in self.routes.takes:
                    rated[move] = (Way.TAKEN, item, self.rates[Way.TAKEN][item])
                elif move not in moment.named:
                    rated[move] = (Way.NUMBER, item, self.rates[Way.NUMBER][verb])
            chance = max((rate for _, _, rate in rated.values()), default=0.0)
            if branches.lots.random() >= chance:
                continue
            tried = branches.lots.sample(moment.options, min(len(moment.options), MOST_BRANCHES))
            if not any(move in rated and rated[move][2] for move in tried):
                continue
            played = {move: branches.after(at, move) for move in tried}
            for move in filter(rated.__contains__, tried):
                way, item, rate = rated[move]
                if rate:
                    others = [played[other] for other in tried if other != move]
                    gain = played[move][0].minus(branches.without(at, move, others))
                    weight = rate / chance * len(moment.options) / len(tried)
                    yield way, verb_index(move), item, at, move == trace.moves[at], weight, *gain

    def _exchanges(
        self, branches: Branches, arrivals: list[Arrival]
    ) -> Iterator[tuple[float, ...]]:
        for arrival in arrivals:
            way = Way.DEALT if arrival.is_owned else Way.TURNED
            rates, kind = self.rates[way], branches.kind_of(arrival.card)
            if branches.lots.random() < rates[kind] and (found := branches.exchange(arrival)):
                other, gain = branches.kind_of(found[0]), found[1]
                yield way, NO_VERB, kind, arrival.steps, True, 1.0, *gain
                # An unseen card might as well have come first, so this is a trial of that one too.
                if arrival.was_hidden and (
                    least := min(rates[k] for k in branches.kinds_with(kind))
                ):
                    yield way, NO_VERB, other, 0, False, least / rates[kind], -gain[0], -gain[1]


@dataclass(frozen=True)
class SecondLook(CardExperiment):
    """Asks a longer search, the `judge`, about the moves of one verb with some `items`.

    picked, by_chance   how often it chose one of them, and how often chance would have
    forced              sides that were made to, at their first chance; `payoff` and `lead` are
                        what that cost them against the judge's choice, and `step` is when
    """

    judge: BotName = BotName("search")  # noqa: RUF009 (it is frozen)
    verb: int = 0
    items: tuple[int, ...] = ()

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        row, branches = self.first_game(player, number)
        found = dict.fromkeys(("offers", "judged", "picked", "by_chance", "forced"), 0.0)
        found |= {"payoff": 0.0, "lead": 0.0, "step": np.nan}
        if branches is None:
            return row | found
        moments, lots = branches.trace.moments, branches.lots
        offers = {at: moves for at in range(len(moments)) if (moves := self._ours(branches, at))}
        judged = lots.sample(list(offers), min(len(offers), OFFERS_JUDGED))
        found["offers"], found["judged"] = len(offers), len(judged)
        for at in judged:
            weight = len(offers) / len(judged)
            found["picked"] += weight * (branches.opinion(at, self.judge) in offers[at])
            found["by_chance"] += weight * len(offers[at]) / len(moments[at].options)
        first = {player.side_of[moments[at].seat]: at for at in reversed(offers)}
        for at in sorted(first.values())[:SIDES_FORCED]:
            best, ours = branches.opinion(at, self.judge), lots.choice(offers[at])
            found["forced"] += 1
            if best not in offers[at]:
                cost = branches.after(at, best)[0].minus(branches.after(at, ours)[0])
                found["payoff"] += cost.payoff
                found["lead"] += cost.lead
                if best == branches.trace.moves[at] and cost.lead > 0:
                    found["step"] = at
        return row | found

    def reseated(self, change: Callable[[BotName], BotName]) -> Self:
        return replace(self, bot=change(self.bot), judge=change(self.judge))

    def _ours(self, branches: Branches, at: int) -> list[Move]:
        """None where the step leaves no other choice."""
        moves = [
            move
            for move, item in branches.items(at).items()
            if verb_index(move) == self.verb and item in self.items
        ]
        return moves if len(moves) < len(branches.trace.moments[at].options) else []
