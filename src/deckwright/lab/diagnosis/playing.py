"""Playing one game step by step, from its deal or on from any position that it passed through."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from ...batch.recap import Recap
from ...bots.payoff import signed
from ...bots.search.searching import SearchBot
from ...bots.simple.basic import Bot, Watcher
from ...engine.players.bot_names import BotName, make_bot
from ...gamefiles.rulebook import Rulebook
from ...kit import driver
from ...kit.errors import RulesError
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.knowledge import Knowledge
from ...kit.moves import CARD, RANK, Move, Offers
from ...kit.options import Rules
from ...kit.rng import Rng, substream
from ..experiments.chunks import simulations_of
from ..experiments.watchdog import Watchdog
from ..shape import shape_of

T = TypeVar("T")

RANDOM = BotName("random")
GREEDY = BotName("greedy")
# Ways to pick a card or a number without a thought. No strategy's name has a space.
HIGHEST, LOWEST = "the highest", "the lowest"
MINDLESS = (RANDOM.kind, HIGHEST, LOWEST)
# Bots that still dither after so many times their patience finish at random.
DITHERING = 5


@dataclass
class Work:
    """What has been played and imagined. Budgets count this, and never time."""

    steps: int = 0
    thoughts: int = 0
    simulations: int = 0


class Table:
    """`bots` and results are listed by side. With `one_deal`, a match stops after its first."""

    def __init__(
        self, rulebook: Rulebook, rules: Rules, one_deal: bool, watchdog: Watchdog
    ) -> None:
        self.rulebook, self.rules, self.pulse = rulebook, rules, watchdog.pulse
        self._one_deal = one_deal
        self.game, self._blank = self.blank(), rulebook.blank(rules)
        shape = shape_of(rulebook, rules)
        sides = [tuple(range(self.game.seats))] if shape.team else [s.seats for s in shape.sides]
        self.sides = len(sides)
        self._first_seats = [seats[0] for seats in sides]
        self.side_of = {seat: side for side, seats in enumerate(sides) for seat in seats}
        self.for_score = shape.for_score or one_deal
        self.work = Work()
        self.deal = 0
        self.moves: list[Move] = []
        self._rng = rulebook.own(Rng)(0)
        self._imagination = rulebook.own(Imagination)(rulebook.blank(rules), rulebook.blank(rules))
        self._knowledge: dict[int, Knowledge] = {}
        self._bots: dict[BotName, Bot] = {}
        self._kept: dict[str, Any] = {}

    def blank(self) -> Game:
        game = self.rulebook.blank(self.rules)
        if game.kit.deals is not None:
            game.kit.deals.one_deal = self._one_deal
        return game

    def kept(self, name: str, make: Callable[..., T], *arguments: object) -> T:
        """Made at its first use, for all the games of this table."""
        if name not in self._kept:
            self._kept[name] = make(*arguments)
        return cast("T", self._kept[name])

    @property
    def mover(self) -> int:
        return self.side_of[self.game.turn]

    def scores(self, game: Game | None = None) -> list[float]:
        """Turned so that more is better. These three are of the table's game, or of another."""
        game, turn = game or self.game, self.rulebook.own(signed)
        return [turn(game, game.score(seat)) for seat in self._first_seats]

    def wins(self, game: Game | None = None) -> list[float]:
        game, share = game or self.game, self.rulebook.own(driver.share_of_win)
        won = self.rulebook.own(driver.winners)(game)
        return [share(game, won, seat) for seat in self._first_seats]

    def payoffs(self, game: Game | None = None) -> list[float]:
        return self.scores(game) if self.for_score else self.wins(game)

    def play(
        self,
        deal: int,
        luck: int,
        bots: Sequence[BotName],
        patience: int,
        opening: Sequence[Move] = (),
        before_step: Callable[[Move, Offers], None] | None = None,
    ) -> None:
        """A habit could go on for ever, so it gives way after `patience` steps.

        A seat's Nth choice draws on the same luck however the game has gone, so that two ways of
        playing on from one position differ by as little as they can.
        """
        game, own = self.game, self.rulebook.own
        legal_moves, step = own(driver.legal_moves), own(driver.step)
        self.deal, self.moves, self._knowledge = deal, [], {}
        self.pulse()
        own(driver.start)(game, self._blank, deal, any(bot.kind not in MINDLESS for bot in bots))
        choices, longest = [0] * game.seats, min(DITHERING * patience, driver.MOST_STEPS // 2)
        while not game.kit.over:
            made, offered = len(self.moves), legal_moves(game)
            if made == driver.MOST_STEPS:
                raise RulesError(f"the game was still going after {made} steps")
            choices[game.turn] += offered.total > 1
            if made < len(opening):
                move = opening[made]
            elif offered.total == 1:
                move = offered.nth(0)
            else:
                self._rng.state = own(substream)(luck + game.turn, choices[game.turn])
                bot = bots[self.mover] if made < longest else RANDOM
                move = self._choose(bot if made < patience else _freed(bot), offered)
            if before_step:
                before_step(move, offered)
            self.moves.append(move)
            step(game, move)
        self.work.steps += len(self.moves)

    def replay(self, deal: int, moves: list[Move]) -> None:
        """Leaves the game where these moves do."""
        self.deal, self.moves, self._knowledge = deal, moves, {}
        self.rulebook.own(driver.start)(self.game, self._blank, deal, True)
        for move in moves:
            self.rulebook.own(driver.step)(self.game, move)
        self.work.steps += len(moves)

    def appraise(self, name: BotName, offered: Offers) -> dict[Move, list[float]]:
        """Each move's payoff in the same imagined worlds, which are new at each call."""
        bot = self._bot(name)
        assert isinstance(bot, self.rulebook.own(SearchBot))
        candidates = bot.appraise(self.imagine(), offered, self._rng)
        self.work.simulations += bot.simulated
        return {candidate.move: list(candidate.payoffs) for candidate in candidates}

    def recalled(self, name: BotName, rng: Rng) -> Watcher | None:
        """Tells a bot that follows the past what its seat has seen."""
        if (watcher := self._bot(name).watcher) is not None:
            recap = self.kept("recap", self.rulebook.own(Recap), self.blank)
            recap.show(self.game, watcher, rng)
        return watcher

    def _choose(self, name: BotName, offered: Offers) -> Move:
        if name.kind in MINDLESS:
            return self._without_thought(name, offered)
        self.work.simulations += simulations_of(name)
        self.recalled(name, self._rng)
        return self._bot(name).choose(self.imagine(), offered, self._rng)

    def _without_thought(self, name: BotName, offered: Offers) -> Move:
        if name == RANDOM:
            return offered.random(self._rng)
        verbs, moves = self.rulebook.verbs, offered.moves()
        moves = (
            [move for move in moves if verbs[move >> 6].name == name.insists]
            or [move for move in moves if verbs[move >> 6].name != name.avoids]
            or moves
        )
        move = moves[self._rng.below(len(moves))]
        if name.kind == RANDOM.kind:
            return move
        alike = [other for other in moves if other >> 6 == move >> 6]
        return (max if name.kind == HIGHEST else min)(alike, key=self._height)

    def _height(self, move: Move) -> int:
        choice = move & 63
        if self.rulebook.verbs[move >> 6].takes not in (CARD, RANK) or choice >= 52:
            return choice
        return (choice - self.rulebook.about.aces_high) % 13

    def _bot(self, name: BotName) -> Bot:
        if name not in self._bots:
            self._bots[name] = make_bot(name, self.rulebook, self.rules)
        return self._bots[name]

    def imagine(self) -> Imagination:
        game, journal = self.game, self.game.kit.journal
        self.pulse()
        self.work.thoughts += 1
        if game.turn not in self._knowledge:
            self._knowledge[game.turn] = self.rulebook.own(Knowledge)(self._blank, game.turn)
        self._knowledge[game.turn].catch_up(journal, journal.length())
        self._imagination.prepare(game, self._knowledge[game.turn])
        return self._imagination


def _freed(bot: BotName) -> BotName:
    return RANDOM if bot.kind in MINDLESS else replace(bot, avoids=None, insists=None)
