"""Bots by name."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ...bots.search.card_traits import CardTraits
from ...bots.search.rivals import Rivals
from ...bots.search.rule_learner import RuleLearner
from ...bots.search.rule_of_thumb import RuleOfThumb
from ...bots.search.sampler import Sampler
from ...bots.search.searching import SearchBot
from ...bots.simple.basic import ConsultingBot, Player, RandomBot, StrategyBot
from ...bots.simple.greedy import GreedyBot
from ...bots.simple.habits import NO_VERB, HabitBot, VerbHabit
from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook, interpret, strategy_names
from ...gamefiles.sources import find_game
from ...games import BUILT_IN
from ...kit.errors import RulesError, SetupError, quoted, unknown
from ...kit.game import Game
from ...kit.options import Rules, tidy_name
from ...kit.strategy import Strategy
from ..loading.looks import blaming_look, look_of
from ..play.position import Position
from .card_columns import families, height_column, heights, numbers_of
from .own_bots import OwnBot, consulting, find_own_bot, names_own_bot
from .policy_files import PolicyFile, read_policy_file

GENERAL_BOTS = ("random", "greedy", "search", "expert")
SIMULATIONS = {"search": 1_000, "expert": 40_000}
MOST_SIMULATIONS = 1_000_000
# An expert on a smaller budget also tries a rival's play in fewer worlds.
SIMULATIONS_PER_WATCHED_WORLD = 40
# What the interpreter gets through in about a second.
HURRIED_SIMULATIONS = {"search": 300, "expert": 600}
POLICY_BOT = re.compile(r"\s*(trained|guided)\s*:(?:\s*([0-9]+)\s*:)?(.*)", re.I | re.S)
GUIDED_SIMULATIONS = 200
HURRIED_GUIDED_SIMULATIONS = 40


@dataclass(frozen=True)
class BotName:
    """`search:5000` has the kind `search` and 5,000 simulations a step.

    A bot that `avoids` a verb never chooses it, and one that `insists` on a verb always does.
    One with a `plan` follows that one of the look's. `trained` and `guided` have a `policy`, and
    `guided` weighs worlds by the others' moves if it `reads_moves`. One that a server offers has
    the `label` under which people meet it there.
    """

    kind: str
    simulations: int | None = None
    avoids: str | None = None
    insists: str | None = None
    own: OwnBot | None = None
    plan: str | None = None
    policy: PolicyFile | None = None
    reads_moves: bool = True
    label: str = field(default="", compare=False, repr=False)

    @property
    def version(self) -> str:
        """A digest of a user's bot with the files that it reads, or of a policy. Else empty."""
        if self.own:
            return self.own.files.digest
        return self.policy.digest if self.policy else ""

    def __str__(self) -> str:
        name = self.kind if self.simulations is None else f"{self.kind}:{self.simulations}"
        name += f":{self.policy.path}" if self.policy else ""
        never = f" (never {self.avoids})" if self.avoids else ""
        return name + never + (f" (always {self.insists})" if self.insists else "")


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
    return BotName(kind, _simulations(kind, number, f"{kind}:5000"))


def _simulations(kind: str, number: str, example: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", number) or not 1 <= int(number) <= MOST_SIMULATIONS:
        raise SetupError(
            f"{kind} takes 1 to {MOST_SIMULATIONS:,} simulations, "
            f"as in {example}, not {quoted(number)}"
        )
    return int(number)


def read_local_bot_name(typed: str, valid: list[str]) -> BotName:
    """Like `read_bot_name`, but a file of the user's will do too. Not for text from the web."""
    if match := POLICY_BOT.fullmatch(str(typed)):
        return _policy_bot_name(match[1].lower(), match[2], match[3].strip())
    if tidy_name(str(typed)) in {"trained", "guided"} - set(valid):
        raise SetupError(f"this bot needs a file from `deckwright train`, as in {typed}:FILE")
    if not names_own_bot(typed):
        return read_bot_name(typed, valid)
    own = find_own_bot(str(typed).strip())
    return BotName(str(own), own=own)


def _policy_bot_name(kind: str, number: str | None, path: str) -> BotName:
    from .policy_format import opened

    if not path or (number and kind == "trained"):
        raise SetupError(f"{kind} takes a file from `deckwright train`, as in {kind}:FILE")
    simulations = _simulations(kind, number, "guided:500:FILE") if number else None
    # A file that is no policy is refused now, before anybody sits down.
    opened(file := read_policy_file(path))
    return BotName(kind, simulations, policy=file)


def known_bot_name(typed: str) -> BotName:
    """A bot's name, checked against the built-in games and any others loaded so far."""
    kind = tidy_name(str(typed).partition(":")[0])
    if kind not in (*GENERAL_BOTS, "trained", "guided", *strategy_names):
        for game in BUILT_IN:
            interpret(find_game(game))
    return read_local_bot_name(typed, list(dict.fromkeys([*GENERAL_BOTS, *sorted(strategy_names)])))


def hurried(name: BotName, rulebook: Rulebook) -> BotName:
    """The bot to seat when a person is waiting, which thinks less in an interpreted game."""
    if rulebook.compiled or name.simulations is not None:
        return name
    if name.policy and name.kind == "guided":
        return replace(name, simulations=HURRIED_GUIDED_SIMULATIONS)
    return replace(name, simulations=HURRIED_SIMULATIONS.get(name.kind))


def make_bot(
    name: BotName, rulebook: Rulebook, rules: Rules, position: Callable[[], Position] | None = None
) -> Player:
    """A user's own bot needs `position`, to be shown its seat's view."""
    with blaming(rulebook.source):
        bot = _plain_bot(name, rulebook, rules, position)
    return with_habit(bot, name, rulebook)


def with_habit(bot: Player, name: BotName, rulebook: Rulebook) -> Player:
    """The bot as it is, unless the name `avoids` or `insists` on a verb."""
    if name.avoids is None and name.insists is None:
        return bot
    verbs = {verb.name: verb.index for verb in rulebook.verbs}
    for verb in (name.avoids, name.insists):
        if verb is not None and verb not in verbs:
            raise SetupError(unknown("move", verb, verbs))
    habit = rulebook.own(VerbHabit)(
        *(verbs.get(verb or "", NO_VERB) for verb in (name.avoids, name.insists))
    )
    if isinstance(bot, rulebook.own(SearchBot)):
        bot.habit = habit
    return rulebook.own(HabitBot)(bot, habit)


def _plain_bot(
    name: BotName, rulebook: Rulebook, rules: Rules, position: Callable[[], Position] | None
) -> Player:
    if name.own is not None and position is not None:
        return rulebook.own(ConsultingBot)(consulting(name.own, position))
    if name.policy is not None:
        return _policy_bot(name, name.policy, rulebook, rules)
    if name.kind in SIMULATIONS:
        return _search_bot(name, rulebook, rules)
    if name.plan is not None:
        return rulebook.own(StrategyBot)(_planned(name.plan, rulebook))
    if name.kind == "random":
        return rulebook.own(RandomBot)()
    if name.kind in rulebook.strategies:
        return rulebook.own(StrategyBot)(rulebook.strategies[name.kind]())
    if name.kind == "greedy":
        return rulebook.own(GreedyBot)(rulebook.blank(rules))
    raise SetupError(unknown("bot", name.kind, bot_names(rulebook)))


def _policy_bot(name: BotName, file: PolicyFile, rulebook: Rulebook, rules: Rules) -> Player:
    from .policy_fitting import policy_bot

    simulations = (name.simulations or GUIDED_SIMULATIONS) if name.kind == "guided" else 0
    return policy_bot(file, rulebook, rules, simulations, name.reads_moves)


def _planned(name: str, rulebook: Rulebook) -> Strategy[Any]:
    plans = {plan.name: plan for plan in look_of(rulebook).plans}
    if name not in plans:
        raise SetupError(unknown("plan", name, plans))
    with blaming_look(rulebook.source):
        strategy = plans[name].strategy()
        if not isinstance(strategy, rulebook.own(Strategy)):
            raise RulesError(f"the plan {name} must make a Strategy, not {strategy!r}")
    return strategy


def _search_bot(name: BotName, rulebook: Rulebook, rules: Rules) -> Player:
    def playout() -> Strategy[Any] | None:
        if name.plan is not None:
            return _planned(name.plan, rulebook)
        return rulebook.playout() if rulebook.playout else None

    def strategies() -> list[Strategy[Any]]:
        made = []
        for strategy in rulebook.strategies.values():
            # One that needs arguments is only a base for others.
            with suppress(TypeError):
                made.append(strategy())
        return made

    is_expert = name.kind == "expert"
    simulations = name.simulations or SIMULATIONS[name.kind]
    rivals = None
    if is_expert and rulebook.strategies and rulebook.blank(rules).kit.sides > 1:
        worlds = 1 + simulations // SIMULATIONS_PER_WATCHED_WORLD
        rivals = rulebook.own(Rivals)(rulebook.blank(rules), playout, strategies, worlds)
    sampler = rulebook.own(Sampler)(rivals)
    scratch, written = rulebook.blank(rules), playout()
    learner = _rule_learner(rulebook, scratch) if written is None else None
    return rulebook.own(SearchBot)(scratch, written, simulations, is_expert, sampler, learner)


def _rule_learner(rulebook: Rulebook, scratch: Game) -> RuleLearner | None:
    cards = rulebook.card_list
    orders = [[float(height) for height in heights(cards, rulebook.about.aces_high)]]
    orders += [each for name, each in numbers_of(cards).items() if name != height_column(cards)]
    traits = rulebook.own(CardTraits)(scratch, orders, families(cards))
    learner = rulebook.own(RuleLearner)(rulebook.own(RuleOfThumb)(scratch, traits), scratch.seats)
    return learner if learner.has_settings else None
