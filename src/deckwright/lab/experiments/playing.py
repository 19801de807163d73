"""Playing a run's games in a worker, under the eye of its watchdog."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ...engine.loading.loader import load
from ...engine.players.batches import Batch, Run
from ...engine.players.bot_names import GUIDED_SIMULATIONS, SIMULATIONS, BotName
from ...gamefiles.faults import blaming
from ...kit.errors import RulesError
from ..setup import setup_of
from .watchdog import Watchdog


class GameFault(RulesError):
    """One game of a run raised an error, or was `fatal` to its process by a hang or a crash."""

    def __init__(self, run: Run, number: int, cause: str, fatal: bool = False) -> None:
        super().__init__(run, number, cause, fatal)
        self.run, self.number, self.cause, self.fatal = run, number, cause, fatal


class BuildIsReady(BaseException):
    """Interrupts an interpreted game. It is no Exception, which would be blamed on the rules."""


def simulations_of(*bots: BotName) -> int:
    """The most that any of these bots plays for one step."""

    def of(bot: BotName) -> int:
        is_guided = bot.policy is not None and bot.kind == "guided"
        return GUIDED_SIMULATIONS if is_guided else SIMULATIONS.get(bot.kind, 0)

    return max(bot.simulations or of(bot) for bot in bots)


def has_own_bot(run: Run) -> bool:
    return any(bot.own for bot in run.bots)


def is_slow(run: Run) -> bool:
    """Whether a game takes long enough that hundreds are a fair sample, not thousands."""
    return simulations_of(*run.bots) >= 100 or has_own_bot(run)


def is_skilled(run: Run) -> bool:
    return is_slow(run) or any(bot.policy for bot in run.bots)


class GamePlayer:
    """Has room for the rows of so many `games`."""

    def __init__(self, run: Run, games: int, watchdog: Watchdog) -> None:
        self.run, self.watchdog = run, watchdog
        self.batch = Batch(run, games)
        self.rulebook, self.loop = self.batch.rulebook, self.batch.loop
        self.setup = setup_of(self.rulebook, run.rules)
        self._awaits_build = False
        self.allow_time_for(*run.bots)

    def watch_for_build(self) -> None:
        """From now on, raise BuildIsReady if a build arrives for a game that is interpreted."""
        self._awaits_build = self.run.compiled is None and not self.rulebook.compiled

    def allow_time_for(self, *bots: BotName) -> None:
        has_own, simulations = any(bot.own for bot in bots), simulations_of(*bots)
        self.watchdog.allow(simulations, self.rulebook.compiled and not has_own)
        # A game that never ends is long, even between quick bots.
        if simulations or has_own or not self.rulebook.compiled:
            self.loop.pulse = self.pulse

    def pulse(self) -> None:
        self.watchdog.pulse()
        if self._awaits_build and load(self.run.source).compiled:
            raise BuildIsReady

    @contextmanager
    def playing(self, number: int) -> Iterator[None]:
        """An error within is told as a fault of the latest game, which is this one or a later."""
        self.watchdog.begin(self.run.luck, number)
        self.pulse()
        try:
            with blaming(self.run.source):
                yield
        except RulesError as error:
            raise GameFault(self.run, self.loop.number, str(error)) from None

    def play_rows(self, first: int, games: int) -> None:
        with self.playing(first):
            self.batch.play(first, games)

    def named(self) -> list[str]:
        """Who really played each seat of the latest game, though no command may seat such a bot."""
        return [str(bot) for bot in self.run.seated(self.loop.number)]

    def seated(self) -> list[BotName]:
        """The bot in each seat of the latest game, by a name that a record can hold."""
        bots = self.run.seated(self.loop.number)
        return [replace(bot, avoids=None, insists=None) for bot in bots]
