"""Bots by name."""

import re
from dataclasses import dataclass

from ..bots.search import SearchBot
from ..bots.simple import Bot, GreedyBot, RandomBot, StrategyBot
from ..kit.errors import SetupError, quoted, unknown
from ..kit.options import Rules, tidy_name
from .rulebook import Rulebook, interpret, strategy_names
from .sources import BUILT_IN, find_game

GENERAL_BOTS = ("random", "greedy", "search", "expert")
SIMULATIONS = {"search": 1_000, "expert": 40_000}
MOST_SIMULATIONS = 1_000_000
# What the interpreter gets through in about a second.
HURRIED_SIMULATIONS = {"search": 300, "expert": 600}


@dataclass(frozen=True)
class BotName:
    """`search:5000` has the kind `search` and 5,000 simulations a step."""

    kind: str
    simulations: int | None = None

    def __str__(self) -> str:
        return self.kind if self.simulations is None else f"{self.kind}:{self.simulations}"


def bot_names(rulebook: Rulebook) -> list[str]:
    return list(dict.fromkeys([*GENERAL_BOTS, *rulebook.strategies]))


def read_bot_name(typed: str, valid: list[str]) -> BotName:
    kind, colon, number = (tidy_name(part) for part in str(typed).partition(":"))
    if kind not in valid:
        raise SetupError(unknown("bot", kind, valid))
    if not colon:
        return BotName(kind)
    if kind not in SIMULATIONS:
        raise SetupError(f"only search and expert take a number of simulations, not {quoted(kind)}")
    if not re.fullmatch("[0-9]{1,9}", number) or not 1 <= int(number) <= MOST_SIMULATIONS:
        raise SetupError(
            f"{kind} takes 1 to {MOST_SIMULATIONS:,} simulations, "
            f"as in {kind}:5000, not {quoted(number)}"
        )
    return BotName(kind, int(number))


def known_bot_name(typed: str) -> BotName:
    """A bot's name, checked against the built-in games and any others loaded so far."""
    if tidy_name(str(typed).partition(":")[0]) not in (*GENERAL_BOTS, *strategy_names):
        for game in BUILT_IN:
            interpret(find_game(game))
    return read_bot_name(typed, list(dict.fromkeys([*GENERAL_BOTS, *sorted(strategy_names)])))


def hurried(name: BotName, rulebook: Rulebook) -> BotName:
    """The bot to seat when a person is waiting, which thinks less in an interpreted game."""
    if rulebook.compiled or name.simulations is not None or name.kind not in SIMULATIONS:
        return name
    return BotName(name.kind, HURRIED_SIMULATIONS[name.kind])


def make_bot(name: BotName, rulebook: Rulebook, rules: Rules) -> Bot:
    if name.kind in SIMULATIONS:
        playout = rulebook.playout() if rulebook.playout else None
        simulations = name.simulations or SIMULATIONS[name.kind]
        return rulebook.own(SearchBot)(rulebook.blank(rules), playout, simulations)
    if name.kind == "random":
        return rulebook.own(RandomBot)()
    if name.kind in rulebook.strategies:
        return rulebook.own(StrategyBot)(rulebook.strategies[name.kind]())
    if name.kind == "greedy":
        return rulebook.own(GreedyBot)(rulebook.blank(rules))
    raise SetupError(unknown("bot", name.kind, bot_names(rulebook)))
