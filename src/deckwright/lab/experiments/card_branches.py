"""Other ways in which one game might have gone: by another move, or with another card."""

import random
from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import NamedTuple

from ...engine.players.bot_names import BotName
from ...kit import driver
from ...kit.cards import NO_CARDS, Card, Cards, count
from ...kit.moves import NUMBER, Move, Offers, choice_index, verb_index
from .branching import BranchPlayer
from .card_routes import NOTING, Arrival, Routes, Trace


class Ending(NamedTuple):
    """What a side is playing for, and its score over that of its average rival."""

    payoff: float
    lead: float

    def minus(self, other: "Ending") -> "Ending":
        return Ending(self.payoff - other.payoff, self.lead - other.lead)


def endings(player: BranchPlayer) -> list[Ending]:
    """By side. One deal of a match that is played for the win is worth the lead that it gives."""
    scores, rivals = player.scores(), player.sides - 1
    leads = [score - ((sum(scores) - score) / rivals if rivals else 0) for score in scores]
    setup = player.setup
    return list(
        map(Ending, leads if setup.match and not setup.for_score else player.payoffs(), leads)
    )


class Branches:
    """Of the game that the player has just played. Each branch has the same luck."""

    def __init__(
        self, player: BranchPlayer, number: int, bot: BotName, routes: Routes, ends: list[Ending]
    ) -> None:
        self.player, self.routes = player, routes
        self._number, self._bot, self._ends = number, bot, ends
        self.lots = random.Random(player.loop.deal)
        self.trace = Trace(player, number, routes.takes)
        self._list = player.rulebook.card_list
        self.kind_of = player.game.kit.table.kind_index

    def kinds_with(self, kind: int) -> list[int]:
        """Those that start in the same stack."""
        cards = self._list.kinds[kind].cards
        stacks = sum(z.starts_with for z in self.player.game.kit.zones if z.starts_with & cards)
        return [place for place, each in enumerate(self._list.kinds) if each.cards & stacks]

    def items(self, at: int) -> dict[Move, int]:
        """The kind of card, or the number, of each move of a step that has a choice."""
        moment, verbs = self.trace.moments[at], self.player.rulebook.verbs
        found = {}
        for move in moment.options if len(moment.options) > 1 else ():
            verb = verb_index(move)
            if cards := moment.named.get(move):
                found[move] = self.kind_of(cards & -cards)
            elif verbs[verb].takes == NUMBER and verb not in self.routes.takes:
                found[move] = choice_index(move)
        return found

    def opinion(self, at: int, judge: BotName) -> Move:
        self.player.go_to(self._number, self.trace.moves[:at])
        return self.player.choose(judge, self._legal())

    def after(self, at: int, move: Move) -> tuple[Ending, list[Move]]:
        """How the mover's side ends if it makes this move, and the moves of that game."""
        moves, side = self.trace.moves, self._side(at)
        if move == moves[at]:
            return self._ends[side], moves
        self._play([*moves[:at], move])
        return endings(self.player)[side], self.player.loop.moves()

    def without(self, at: int, move: Move, others: list[tuple[Ending, list[Move]]]) -> Ending:
        """The average of the other moves' games, in which the side never gets this copy.

        One of the games in which it went back for the card is played again, and stands for all.
        """
        ends, named = [ending for ending, _ in others], self.trace.moments[at].named.get(move)
        zone = self.trace.zone_of(at, named or NO_CARDS)
        # A side that passes a card round the table has given it up, even if it comes back.
        if named and self.trace.owners[zone] < 0:
            copies = self._list.copies(named)
            steps = [self._retaken(at, zone, copies, moves) for _, moves in others]
            if retaken := [place for place, step in enumerate(steps) if step]:
                again = self.lots.choice(retaken)
                bar = partial(self._bar, self._side(at), zone, copies)
                self._play(others[again][1][: steps[again]], bar)
                for place in retaken:
                    ends[place] = endings(self.player)[self._side(at)]
        return Ending(fmean(end.payoff for end in ends), fmean(end.lead for end in ends))

    def exchange(self, arrival: Arrival) -> tuple[Card, Ending] | None:
        """Another card takes this one's place in the shuffle, and the moves up to then stay.

        Returns it, and what the first was worth beside it. None if the rules gave the card by name.
        """
        trace, player, side = self.trace, self.player, self.player.side_of[arrival.seat]
        shuffles = trace.shuffles[: trace.moments[arrival.steps].shuffles]
        while shuffles and arrival.card not in shuffles[-1]:
            shuffles.pop()
        free = arrival.free
        if arrival.steps == 0 and arrival.is_owned:
            free = ~sum(trace.owned(0, seat) for seat in player.setup.contenders[side])
        if len(shuffles) == 1:
            free &= sum(
                z.starts_with for z in player.game.kit.zones if z.starts_with & arrival.card
            )
        others = [card for card in (shuffles[-1] if shuffles else ()) if card & free]
        if not others:
            return None
        other, copies = self.lots.choice(others), self._list.copies(arrival.card)
        if other & copies:
            return other, Ending(0.0, 0.0)
        swap = {arrival.card: other, other: arrival.card}
        shuffler = player.game.kit.shuffler
        shuffler.script = [*shuffles[:-1], [swap.get(card, card) for card in shuffles[-1]]]
        opening, gain = trace.moves[: arrival.steps], None
        if self._can_repeat(opening):
            had, has = trace.moments[arrival.steps].held, player.game.kit.zones
            if count(has[arrival.zone].held & copies) < count(had[arrival.zone] & copies):
                self._play(opening)
                gain = other, self._ends[side].minus(endings(player)[side])
        shuffler.script = []
        return gain

    def _side(self, at: int) -> int:
        return self.player.side_of[self.trace.moments[at].seat]

    def _legal(self) -> Offers:
        return self.player.rulebook.own(driver.legal_moves)(self.player.game)

    def _play(self, opening: list[Move], steer: Callable[[], Move | None] | None = None) -> None:
        self.player.play(self._number, [self._bot] * self.player.sides, opening, steer)

    def _can_repeat(self, moves: list[Move]) -> bool:
        player = self.player
        player.go_to(self._number, [])
        for move in moves:
            if player.game.kit.over or not self._legal().allows(move):
                return False
            player.loop.force([move])
        player.work.steps += 2 * len(moves)
        return True

    def _barred(self, side: int, zone: int, copies: Cards) -> list[Move]:
        """The moves by which this side would now take the last of these copies from the zone."""
        player = self.player
        left = player.game.kit.zones[zone].held & copies
        if player.mover != side or count(left) != 1:
            return []
        named = self.trace.named_now(self._legal())
        return [
            m for m, cards in named.items() if cards & left and verb_index(m) in self.routes.takes
        ]

    def _retaken(self, at: int, zone: int, copies: Cards, moves: list[Move]) -> int:
        """The step in which the mover's side went back for that last copy, or else 0."""
        player = self.player
        player.go_to(self._number, moves[: at + 1])
        for step in range(at + 1, len(moves)):
            if not player.game.kit.zones[zone].held & copies:
                break
            player.work.steps += 2
            takes = verb_index(moves[step]) in self.routes.takes
            if takes and moves[step] in self._barred(self._side(at), zone, copies):
                return step
            player.loop.force([moves[step]])
        return 0

    def _bar(self, side: int, zone: int, copies: Cards) -> Move | None:
        """The next move, for as long as the card lies there."""
        player = self.player
        if not player.game.kit.zones[zone].held & copies:
            return None
        player.work.steps += NOTING
        return player.choose(self._bot, self._legal(), self._barred(side, zone, copies))
