"""The bots that a table may seat. Only the command line adds to them, never the web."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..engine.api import Bot, deal
from ..engine.players.bot_names import GENERAL_BOTS, BotName, make_bot, read_local_bot_name
from ..gamefiles.rulebook import Rulebook, per_rulebook
from ..kit.errors import DeckwrightError
from ..kit.options import Rules, Value

LONGEST_LABEL = 40
MOST_FORCED_STEPS = 200


def hosted_bots(typed: Sequence[str]) -> dict[str, BotName]:
    """By label. Friends see that, so it holds nothing of the folder that a file lies in."""
    bots: dict[str, BotName] = {}
    for name in dict.fromkeys(read_local_bot_name(each, list(GENERAL_BOTS)) for each in typed):
        if str(name) not in GENERAL_BOTS:
            label, number = _label(name), 1
            while label in (*bots, *GENERAL_BOTS):
                number += 1
                label = f"{_label(name)}-{number}"
            bots[label] = replace(name, label=label)
    return bots


def _label(name: BotName) -> str:
    if name.own:
        parts = [name.own.file.path.stem, re.sub("(?<=[a-z])(?=[A-Z])", "-", name.own.class_name)]
    else:
        parts = [
            name.kind,
            str(name.simulations or ""),
            name.policy.path.stem if name.policy else "",
        ]
    words = [re.sub(r"[\W_]+", "-", part.casefold()).strip("-") for part in parts]
    return "-".join(dict.fromkeys(filter(None, words)))[:LONGEST_LABEL] or "bot"


def objection(name: BotName, rulebook: Rulebook, rules: Rules) -> str:
    """Why a bot cannot play under these rules, or nothing. It may name the host's files."""
    if str(name) in GENERAL_BOTS:
        return ""
    return _objection(rulebook, name, tuple(rules.items()))


@per_rulebook
def _objection(rulebook: Rulebook, name: BotName, settings: tuple[tuple[str, Value], ...]) -> str:
    try:
        if name.own:
            _try_a_choice(name, rulebook, dict(settings))
        else:
            make_bot(name, rulebook, dict(settings))
    except DeckwrightError as error:
        return str(error)
    return ""


def _try_a_choice(name: BotName, rulebook: Rulebook, rules: Rules) -> None:
    """A user's own bot does not say which game it is for."""
    game = deal(rulebook, rules, seed=0)
    for _ in range(MOST_FORCED_STEPS):
        if len(moves := game.legal_moves()) != 1:
            break
        game.play(moves[0])
    if game.to_move is not None:
        Bot(name, 0).choose(game)
