"""Playing a deal with any bots, from its start or on from any step that it passed through."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean
from typing import Any, Self, TypeVar, cast

import numpy as np

from ...batch.columns import ENDLESS
from ...bots.payoff import signed
from ...bots.search.searching import SearchBot
from ...bots.simple.basic import Player
from ...bots.simple.extremes import ExtremeBot
from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName, with_habit
from ...engine.players.card_columns import heights
from ...kit import driver
from ...kit.deals import finite_score
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.moves import Move, Offers, verb_index
from ...kit.rng import Rng, substream
from .chunks import Chunk, Experiment, Rows
from .playing import GamePlayer, simulations_of
from .watchdog import Watchdog

T = TypeVar("T")
Row = dict[str, float]

RANDOM = BotName("random")
GREEDY = BotName("greedy")
# Ways to pick a card or a number without a thought. No strategy's name has a space.
HIGHEST, LOWEST = "the highest", "the lowest"
MINDLESS = (RANDOM.kind, HIGHEST, LOWEST)
# Bots that have not finished after so many times their patience finish at random.
SLOWEST_FINISH = 5


@dataclass
class Work:
    """What has been played and imagined. Budgets count this, and never time."""

    steps: int = 0
    thoughts: int = 0
    simulations: int = 0


def edge(payoffs: Sequence[float], side: int) -> float:
    """What a side got above the table's average, or all that a team got."""
    return payoffs[side] - (fmean(payoffs) if len(payoffs) > 1 else 0.0)


def without_habit(bot: BotName) -> BotName:
    return replace(bot, avoids=None, insists=None)


class BranchPlayer(GamePlayer):
    """Bots and results are listed by side. With `one_deal`, a match stops after its first.

    A habit could go on for ever, so it gives way after `patience` steps.
    """

    def __init__(self, run: Run, watchdog: Watchdog, one_deal: bool, patience: int) -> None:
        super().__init__(run, 1, watchdog)
        self._one_deal, self._patience = one_deal, patience
        self.game = self._stopping_early(self.loop.game)
        self.loop.pairs_luck = True
        sides = self.setup.contenders
        self.sides = len(sides)
        self._first_seats = [seats[0] for seats in sides]
        self.side_of = {seat: side for side, seats in enumerate(sides) for seat in seats}
        self.for_score = self.setup.for_score or one_deal
        self.work = Work()
        # Whether any game since this was last cleared was left unfinished.
        self.met_endless = False
        self._rng = self.rulebook.own(Rng)(0)
        self._places = {bot: place for place, bot in enumerate(run.bots)}
        self._by_side = list(run.bots)
        self._kept: dict[str, Any] = {}

    def blank(self) -> Game:
        return self._stopping_early(self.rulebook.blank(self.run.rules))

    def kept(self, name: str, make: Callable[..., T], *arguments: object) -> T:
        """Made at its first use, for all the games of this player."""
        if name not in self._kept:
            self._kept[name] = make(*arguments)
        return cast("T", self._kept[name])

    @property
    def mover(self) -> int:
        return self.side_of[self.game.turn]

    def scores(self, game: Game | None = None) -> list[float]:
        """Turned so that more is better. These three are of the latest game, or of another."""
        game, own = game or self.game, self.rulebook.own
        return [own(signed)(game, own(finite_score)(game, seat)) for seat in self._first_seats]

    def wins(self, game: Game | None = None) -> list[float]:
        game, share = game or self.game, self.rulebook.own(driver.share_of_win)
        won = self.rulebook.own(driver.winners)(game)
        return [share(game, won, seat) for seat in self._first_seats]

    def payoffs(self, game: Game | None = None) -> list[float]:
        return self.scores(game) if self.for_score else self.wins(game)

    def measured(self) -> Row:
        """The latest game's row, as a playtest would have it."""
        columns = self.loop.columns
        columns.rewind()
        columns.add_game(self.game)
        return dict(zip(columns.names, np.asarray(columns.values).tolist(), strict=True))

    def play(
        self,
        number: int,
        bots: Sequence[BotName],
        opening: Sequence[Move] = (),
        steer: Callable[[], Move | None] | None = None,
    ) -> None:
        """The bots take over after the `opening`, once `steer` gives no more moves."""
        self._by_side = list(bots)
        self.allow_time_for(*bots)
        self.pulse()
        self.loop.begin(number, all(bot.kind in MINDLESS for bot in bots))
        self.loop.force(list(opening))
        last = min(len(opening) + self._patience, driver.MOST_STEPS)
        while steer and not self.game.kit.over and self.loop.steps < last:
            if (move := steer()) is None:
                break
            self.loop.force([move])
        freed = [RANDOM if bot.kind in MINDLESS else without_habit(bot) for bot in bots]
        self._play_until(last, bots)
        self._play_until(min(SLOWEST_FINISH * self._patience, driver.MOST_STEPS // 2), freed)
        self._play_until(driver.MOST_STEPS, [RANDOM] * self.sides)
        self.work.steps += self.loop.steps
        self.met_endless |= not self.game.kit.over

    def replay(self, number: int, moves: list[Move]) -> Iterator[tuple[Move, Offers]]:
        """Pauses before each move, with those that are legal beside it."""
        self.loop.begin(number, False)
        for move in moves:
            yield move, self.rulebook.own(driver.legal_moves)(self.game)
            self.loop.force([move])

    def go_to(self, number: int, moves: list[Move]) -> None:
        self.loop.begin(number, False)
        self.loop.force(moves)
        self.work.steps += len(moves)

    def bot(self, name: BotName) -> Player:
        return self.loop.bots[self._place(name)]

    def brief(self, name: BotName, rng: Rng) -> Imagination:
        """What the seat to move can imagine. A bot that follows the past is told of it."""
        self.pulse()
        self.work.thoughts += 1
        return self.loop.brief(self._place(name), rng)

    def choose(self, name: BotName, offered: Offers, barred: Sequence[Move] = ()) -> Move:
        """What a bot would play now. The `barred` moves give way where there is no other."""
        allowed = [move for move in offered.moves() if move not in barred] or offered.moves()
        if len(allowed) == 1:
            return allowed[0]
        if len(allowed) < offered.total:
            kit = self.game.kit
            offered = self.rulebook.own(Offers)(kit.table)
            for move in allowed:
                verb = kit.verbs[verb_index(move)]
                offered.offer(verb, verb.choice(move))
            offered.narrowed = True
        self.allow_time_for(name)
        self.work.simulations += simulations_of(name)
        self._rng.state = self.rulebook.own(substream)(self.loop.deal, self.loop.steps)
        return self.bot(name).choose(self.brief(name, self._rng), offered, self._rng)

    def can_appraise(self, name: BotName) -> bool:
        return isinstance(self.bot(name), self.rulebook.own(SearchBot))

    def appraise(self, name: BotName, offered: Offers, look: int = 0) -> dict[Move, list[float]]:
        """Each move's payoff in the same imagined worlds, which are others for each `look`."""
        bot, mix = cast("SearchBot", self.bot(name)), self.rulebook.own(substream)
        self._rng.state = mix(mix(self.loop.deal, self.loop.steps), look)
        candidates = bot.appraise(self.brief(name, self._rng), offered, self._rng)
        self.work.simulations += bot.simulated
        return {candidate.move: list(candidate.payoffs) for candidate in candidates}

    def named(self) -> list[str]:
        def name(bot: BotName) -> str:
            # With a habit, how long it thinks would only crowd that out.
            simulations = bot.simulations if bot == without_habit(bot) else None
            kind = {HIGHEST: "always-highest", LOWEST: "always-lowest"}.get(bot.kind, bot.kind)
            return str(replace(bot, kind=kind, simulations=simulations, policy=None))

        return [name(self._by_side[self.side_of[seat]]) for seat in range(self.game.seats)]

    def seated(self) -> list[BotName]:
        """A short training leaves no file that a record could name."""
        bots = [self._by_side[self.side_of[seat]] for seat in range(self.game.seats)]
        return [
            RANDOM if bot.kind in MINDLESS else replace(without_habit(bot), policy=None)
            for bot in bots
        ]

    def _play_until(self, steps: int, bots: Sequence[BotName]) -> None:
        if self.game.kit.over:
            return
        seated = [bots[self.side_of[seat]] for seat in range(self.game.seats)]
        before = list(self.loop.choices)
        self.loop.play_until(min(steps, driver.MOST_STEPS), [self._place(bot) for bot in seated])
        for bot, was, now in zip(seated, before, self.loop.choices, strict=True):
            if bot.kind not in MINDLESS:
                self.work.thoughts += now - was
                self.work.simulations += (now - was) * simulations_of(bot)

    def _place(self, name: BotName) -> int:
        if name not in self._places:
            self._places[name] = len(self.loop.bots)
            self.loop.bots.append(self._make(name))
        return self._places[name]

    def _make(self, name: BotName) -> Player:
        if name.kind not in (HIGHEST, LOWEST):
            return self.batch.make_bot(name)
        by_kind = heights(self.rulebook.card_list, self.rulebook.about.aces_high)
        bot = self.rulebook.own(ExtremeBot)(self.game.kit.verbs, name.kind == HIGHEST, by_kind)
        return with_habit(bot, name, self.rulebook)

    def _stopping_early(self, game: Game) -> Game:
        if game.kit.deals is not None:
            game.kit.deals.one_deal = self._one_deal
        return game


@dataclass(frozen=True)
class DealExperiment(Experiment):
    """Gives one row for a deal, however many games that takes. The first has `bot` in every seat.

    Each row has the deal's `number`, each side's `payoff` in that first game, whether any game
    was `endless`, and the `work` that all took.
    """

    bot: BotName
    one_deal: bool = field(default=False, kw_only=True)
    patience: int = field(default=driver.MOST_STEPS, kw_only=True)

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        """This one plays that game alone, and gives its row as a playtest would have it."""
        row = self.play_freely(player, number)
        return row if self.one_deal else row | player.measured()

    def play_freely(self, player: BranchPlayer, number: int) -> Row:
        player.play(number, [self.bot] * player.sides)
        row = {f"payoff.{side}": payoff for side, payoff in enumerate(player.payoffs())}
        return row | {f"won.{side}": win for side, win in enumerate(player.wins())}

    def reseated(self, change: Callable[[BotName], BotName]) -> Self:
        """The same experiment with other bots."""
        return replace(self, bot=change(self.bot))

    def player(self, run: Run, games: int, watchdog: Watchdog) -> BranchPlayer:
        return BranchPlayer(run, watchdog, self.one_deal, self.patience)

    def play(self, chunk: Chunk, player: GamePlayer) -> Rows:
        assert isinstance(player, BranchPlayer)
        rows = []
        for number in range(chunk.first_deal, chunk.first_deal + chunk.deals):
            player.work, player.met_endless = Work(), False
            with player.playing(number):
                row = self.play_deal(player, number)
            row |= {"number": number, ENDLESS: player.met_endless}
            rows.append(row | {f"work.{what}": n for what, n in asdict(player.work).items()})
        kinds = {name: object if isinstance(v, bytes) else float for name, v in rows[0].items()}
        return {name: np.array([row[name] for row in rows], dtype=kinds[name]) for name in kinds}

    def repeat(self, player: GamePlayer, number: int) -> None:
        assert isinstance(player, BranchPlayer)
        with player.playing(number):
            self.play_deal(player, number)

    def show(self, player: GamePlayer, number: int) -> None:
        assert isinstance(player, BranchPlayer)
        with player.playing(number):
            player.play(number, [self.bot] * player.sides)
