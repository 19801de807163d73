"""What a side gains by playing a deal in another way, while the others play as they did."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np

from ...engine.players.bot_names import BotName
from .branching import BranchPlayer, Row, without_habit
from .chunks import Rows
from .playing import GamePlayer
from .survey import Step, Survey

# Starts the columns that hold whole games' rows. The game with no challenger has no name there.
GAME = "game|"
FREE = ""
COLUMNS = f"{GAME}columns"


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
    gain     what it got in them all, less what `bot` did
    first    that gain in the first alone: which `side` that was, its share `won`, and the `step`
             from which it played otherwise

    With `keeps_games`, a row also holds that of every game, for `games_of`. Each is packed into one
    cell, since a file with thousands of columns is large and slow.
    """

    challengers: tuple[Challenger, ...] = ()
    keeps_games: bool = False

    def reseated(self, change: Callable[[BotName], BotName]) -> Self:
        challengers = tuple(replace(each, bot=change(each.bot)) for each in self.challengers)
        return replace(self, bot=change(self.bot), challengers=challengers)

    def show(self, player: GamePlayer, number: int) -> None:
        """The last challenger's first game."""
        assert isinstance(player, BranchPlayer)
        challenger = self.challengers[-1]
        with player.playing(number):
            steps = self.follow(player, number)[1] if self._is_habit(challenger) else []
            side, _, opening = next(self._trials(challenger, player, number, steps))
            self._try(challenger, player, number, side, steps[:opening])

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        steps: list[Step] = []
        if self.keeps_games or any(map(self._is_habit, self.challengers)):
            row, steps = self.follow(player, number)
        else:
            row = self.play_freely(player, number)
        games: dict[str, Any] = {}
        if self.keeps_games:
            names = player.loop.columns.names
            games[COLUMNS] = json.dumps(names).encode()
            games[f"{GAME}{FREE}"] = _packed({name: row[name] for name in names})
        is_endless = player.met_endless
        for challenger in self.challengers:
            name, offered = challenger.name, 0
            gains: list[float] = []
            first = dict.fromkeys(("side", "won", "step"), math.nan)
            for side, could_differ, opening in self._trials(challenger, player, number, steps):
                gain, game = 0.0, games.get(f"{GAME}{FREE}")
                if opening is not None and not is_endless:
                    self._try(challenger, player, number, side, steps[:opening])
                    if not gains:
                        first = {"side": side, "won": player.wins()[side], "step": opening}
                    gain = player.payoffs()[side] - row[f"payoff.{side}"]
                    game = _packed(player.measured()) if self.keeps_games else None
                gains.append(gain)
                offered += could_differ
                if self.keeps_games:
                    games[f"{GAME}{name}|{side}"] = game
            row |= {f"tried|{name}": len(gains), f"offered|{name}": offered}
            row |= {f"gain|{name}": sum(gains), f"first|{name}": gains[0] if gains else math.nan}
            row |= {f"{what}|{name}": value for what, value in first.items()}
        return row | games

    def _try(
        self, challenger: Challenger, player: BranchPlayer, number: int, side: int, past: list[Step]
    ) -> None:
        bots = [self.bot] * player.sides
        bots[side] = challenger.bot
        player.play(number, bots, [step.move for step in past])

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


def _packed(row: Row) -> bytes:
    return np.array(list(row.values()), dtype="<f8").tobytes()


def games_of(rows: Rows, name: str, sides: int) -> Rows:
    """The games of one challenger, or the FREE ones, as a run that rotates its sides has them."""
    columns = json.loads(rows[COLUMNS][0])
    by_side = [rows[f"{GAME}{name}|{side}" if name else f"{GAME}{FREE}"] for side in range(sides)]
    packed = b"".join(game for deal in zip(*by_side, strict=True) for game in deal)
    table = np.frombuffer(packed, dtype="<f8").reshape(-1, len(columns))
    return dict(zip(columns, table.T.astype(np.float64), strict=True))
