"""What a side gains by playing a deal in another way, while the others play as they did."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from ...engine.players.bot_names import BotName
from .branching import BranchPlayer, Row, without_habit
from .chunks import Rows
from .survey import Step, Survey

# Starts the columns that hold whole games' rows. The game with no challenger has no name there.
GAME = "game|"
FREE = ""


@dataclass(frozen=True)
class Challenger:
    """`bot` is tried in every side of a deal, in one side, or in one side of every second deal."""

    name: str
    bot: BotName
    sides: Literal["every", "one", "few"] = "every"

    def sides_in(self, number: int, able: list[int]) -> list[int]:
        if self.sides == "every" or not able:
            return able
        if self.sides == "one":
            return [able[number % len(able)]]
        return [able[number // 2 % len(able)]] if number % 2 else []


@dataclass(frozen=True)
class Contest(Survey):
    """Each challenger takes a side's place, with the same cards and the same luck.

    One that is `bot` with a habit plays on from where that first did otherwise. For each of them,
    by its name, a row holds:

    tried    the sides that it took
    offered  those of them that its habit could matter to
    gain     what it got in them all, less what `bot` did; `first` is that of the first alone

    With `keeps_games`, a row also holds that of every game, for `games_of`.
    """

    challengers: tuple[Challenger, ...] = ()
    keeps_games: bool = False

    def reseated(self, change: Callable[[BotName], BotName]) -> Self:
        challengers = tuple(replace(each, bot=change(each.bot)) for each in self.challengers)
        return replace(self, bot=change(self.bot), challengers=challengers)

    def bots_to_watch(self, sides: int, number: int) -> list[BotName]:
        """The first challenger's first game, or the free one in which a habit is broken."""
        bots, challenger = [self.bot] * sides, self.challengers[0]
        if not self._is_habit(challenger):
            bots[challenger.sides_in(number, list(range(sides)))[0]] = challenger.bot
        return bots

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        steps: list[Step] = []
        if self.keeps_games or any(map(self._is_habit, self.challengers)):
            row, steps = self.follow(player, number)
        else:
            row = self.play_freely(player, number)
        free = {name: row[name] for name in player.loop.columns.names if self.keeps_games}
        row |= {f"{GAME}{FREE}|0|{column}": value for column, value in free.items()}
        is_endless = player.met_endless
        for challenger in self.challengers:
            name, gains, offered = challenger.name, [], 0
            for side, could_differ, opening in self._trials(challenger, player, number, steps):
                gain, game = 0.0, free
                if opening is not None and not is_endless:
                    bots = [self.bot] * player.sides
                    bots[side] = challenger.bot
                    player.play(number, bots, [step.move for step in steps[:opening]])
                    gain = player.payoffs()[side] - row[f"payoff.{side}"]
                    game = player.measured() if self.keeps_games else {}
                gains.append(gain)
                offered += could_differ
                row |= {f"{GAME}{name}|{side}|{column}": value for column, value in game.items()}
            row |= {f"tried|{name}": len(gains), f"offered|{name}": offered}
            row |= {f"gain|{name}": sum(gains), f"first|{name}": gains[0] if gains else math.nan}
        return row

    def _is_habit(self, challenger: Challenger) -> bool:
        return challenger.bot != self.bot and without_habit(challenger.bot) == self.bot

    def _trials(
        self, challenger: Challenger, player: BranchPlayer, number: int, steps: list[Step]
    ) -> Iterator[tuple[int, bool, int | None]]:
        """Each side, whether it could play otherwise, and the step from which it would."""
        bot, everyone = challenger.bot, list(range(player.sides))
        if not self._is_habit(challenger):
            yield from ((side, True, 0) for side in challenger.sides_in(number, everyone))
            return
        verb = next(v.index for v in player.rulebook.verbs if v.name in (bot.avoids, bot.insists))
        chances = [at for at, step in enumerate(steps) if step.verbs >> verb & 1]
        breaks = [at for at in chances if (steps[at].verb == verb) == (bot.avoids is not None)]
        able = sorted({steps[at].side for at in chances})
        for side in challenger.sides_in(number, everyone if challenger.sides == "every" else able):
            yield side, side in able, next((at for at in breaks if steps[at].side == side), None)


def games_of(rows: Rows, name: str, sides: int) -> Rows:
    """The games of one challenger, or the FREE ones, as a run that rotates its sides has them."""
    start = f"{GAME}{FREE}|0|"
    columns = [column.removeprefix(start) for column in rows if column.startswith(start)]
    if name == FREE:
        return {column: np.repeat(rows[start + column], sides) for column in columns}
    return {
        column: np.array([rows[f"{GAME}{name}|{side}|{column}"] for side in range(sides)]).T.ravel()
        for column in columns
    }
