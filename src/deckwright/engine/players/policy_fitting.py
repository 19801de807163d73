"""Making a stored policy ready to play a game, or saying why it cannot."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import NDArray

from ...bots.history import SeatHistory
from ...bots.learned.contest import PolicyGames
from ...bots.learned.network import HIDDEN, ROWS_AT, WIDTH
from ...bots.learned.policies import ModelPolicy, Policy, RandomPolicy, TablePolicy
from ...bots.learned.position_features import zone_name
from ...bots.learned.reward import Reward
from ...bots.learned.rows import BY_CARD, BY_RANK, BY_SUIT
from ...bots.learned.trained import GuidedBot, TrainedBot
from ...bots.learned.variables import VariableReader
from ...bots.simple.basic import Player
from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook, interpret, per_rulebook
from ...gamefiles.variables import variables_of
from ...kit.card_list import CardList
from ...kit.card_rows import name_key
from ...kit.errors import SetupError
from ...kit.options import Rules
from .card_columns import families, heights
from .policy_files import PolicyFile
from .policy_format import Block, Header, StoredPolicy, opened
from .policy_identity import objections

TRIAL_SHUFFLES = 20
# A table that meets so many more new situations than under its own rules is for other ones.
MOST_MISSED = 0.2


def fitted(file: PolicyFile, rulebook: Rulebook, rules: Rules) -> tuple[Policy, Reward]:
    stored = opened(file)
    if reason := _misfit(rulebook, file, tuple(rules.items())):
        raise SetupError(
            f"{file.path.name} was trained for {stored.header.game}"
            f"{_differences(stored.header, rules)}, and cannot play here: {reason}"
        )
    reward = rulebook.own(Reward)(stored.header.unit, stored.header.guidance)
    return policy_of(stored, rulebook, rules), reward


def policy_bot(
    file: PolicyFile, rulebook: Rulebook, rules: Rules, simulations: int, reads_moves: bool
) -> Player:
    """With no `simulations` it is `trained`, and with some it is `guided`."""
    policy, reward = fitted(file, rulebook, rules)
    history = rulebook.own(SeatHistory)(rulebook.blank(rules), simulations > 0 and reads_moves)
    if not simulations:
        return rulebook.own(TrainedBot)(policy, history)
    new_game = partial(rulebook.blank, rules)
    return rulebook.own(GuidedBot)(policy, history, reward, simulations, new_game)


def policy_of(stored: StoredPolicy, rulebook: Rulebook, rules: Rules) -> Policy:
    header, arrays = stored.header, stored.arrays
    if header.kind == "table":
        table = rulebook.own(TablePolicy)(rulebook.blank(rules), _readers(header, rulebook))
        table.load(
            vec[i64](arrays["keys"]), *(vec[float](arrays[n]) for n in ("shares", "regrets"))
        )
        return table
    model = empty_model(header, rulebook, rules)
    model.weights = weights_for(model, stored, rulebook.card_list).tobytes()
    return model


def empty_model(header: Header, rulebook: Rulebook, rules: Rules) -> ModelPolicy:
    cards = rulebook.card_list
    return rulebook.own(ModelPolicy)(
        rulebook.blank(rules),
        _readers(header, rulebook),
        header.numbers,
        heights(cards, rulebook.about.aces_high),
        families(cards),
    )


def names_in(card_list: CardList) -> dict[str, tuple[str, ...]]:
    """A list as a policy's header holds it."""
    names = {
        "cards": tuple(kind.text for kind in card_list.kinds),
        "ranks": tuple(rank.text for rank in card_list.ranks),
        "suits": tuple(suit.text for suit in card_list.suits),
    }
    return dict.fromkeys(names, ()) if card_list.is_standard else names


def weights_for(model: ModelPolicy, stored: StoredPolicy, card_list: CardList) -> NDArray[np.int16]:
    """Blocks are matched by name, so a rule may add a counter or reorder its zones.

    So are the rows of a list's cards, ranks and suits. A new one starts as the average of the rest.
    """
    weights, header, now = stored.arrays["weights"], stored.header, names_in(card_list)
    earlier_rows = {
        kind: _places(now[part], getattr(header, part))
        for kind, part in ((BY_CARD, "cards"), (BY_RANK, "ranks"), (BY_SUIT, "suits"))
        if not card_list.is_standard
    }
    parts, at = [weights[:ROWS_AT]], ROWS_AT
    for width, kept, wanted in (
        (HIDDEN, header.position_blocks, model.of_position.blocks.listed),
        (WIDTH, header.move_blocks, model.of_moves.blocks.listed),
    ):
        found: dict[Block, NDArray[np.int16]] = {}
        for name, kind, size in kept:
            rows = weights[at : (at := at + width * size)].reshape(size, width)
            if size and kind in earlier_rows:
                with_average = np.vstack([rows, rows.mean(axis=0).astype("<i2")])
                rows = with_average[np.array(earlier_rows[kind], int).clip(max=size)]
            found[name, kind, len(rows)] = rows.ravel()
        parts += [found.get(block, np.zeros(width * block[2], "<i2")) for block in wanted]
    return np.concatenate(parts)


def _places(names: tuple[str, ...], earlier: tuple[str, ...]) -> list[int]:
    """Where each name stood among the earlier ones, or -1."""
    places = {name_key(name): place for place, name in enumerate(earlier)}
    return [places.get(name_key(name), -1) for name in names]


def _readers(header: Header, rulebook: Rulebook) -> list[VariableReader]:
    return [
        rulebook.own(VariableReader)(v.name, list(v.part), v.kind, list(v.labels))
        for v in header.variables
    ]


@per_rulebook
def _misfit(
    rulebook: Rulebook, file: PolicyFile, chosen: tuple[tuple[str, bool | int | str], ...]
) -> str:
    stored, rules = opened(file), dict(chosen)
    return next(_reasons(stored, rulebook, rules), "")


def _reasons(stored: StoredPolicy, rulebook: Rulebook, rules: Rules) -> Iterator[str]:
    header, blank = stored.header, rulebook.blank(rules)
    cards = names_in(rulebook.card_list)["cards"]
    if bool(cards) != bool(header.cards):
        yield f"it knows {'the standard deck' if cards else 'a list of its own cards'}"
    known = sum(place >= 0 for place in _places(cards, header.cards))
    if 2 * known < min(len(cards), len(header.cards)):
        yield f"it knows {known or 'none'} of these {len(cards)} cards by name"
    for verb in rulebook.verbs:
        if (verb.name, verb.takes) not in header.verbs:
            yield f"it has never made the move {verb.name}"
    if blank.seats != header.seats:
        yield f"it knows {header.seats} seats, and this table has {blank.seats}"
    for zone in blank.kit.zones:
        if zone_name(zone) not in header.zones:
            yield f"it has never seen the zone {zone.name}"
    later_names = cache(partial(variable_names, rulebook, rules))
    for variable in header.variables:
        if not hasattr(blank, variable.name) and variable.name not in later_names():
            yield f"it reads the variable {variable.name}, which these rules lack"
    if header.kind == "table":
        share = share_missed(stored, rulebook, rules)
        if share > header.missed + MOST_MISSED:
            yield f"it is a table of situations, and {share:.0%} of those met here are not in it"
    yield from objections(header, policy_of(stored, rulebook, rules), rulebook, rules)


def variable_names(rulebook: Rulebook, rules: Rules) -> list[str]:
    """Those of a game that has been played, since some may not exist at first."""
    plain = interpret(rulebook.source)
    table = PolicyGames(lambda: plain.blank(rules), 0)
    chance = RandomPolicy(table.game)
    with blaming(rulebook.source):
        table.play_out(0, chance, 0, chance)
    return variables_of(table.game)


def share_missed(stored: StoredPolicy, rulebook: Rulebook, rules: Rules) -> float:
    """Of the situations that a table meets when it plays itself."""
    table = policy_of(stored, rulebook, rules)
    assert isinstance(table, rulebook.own(TablePolicy))
    play = rulebook.own(PolicyGames)(lambda: rulebook.blank(rules), 0)
    with blaming(rulebook.source):
        for number in range(TRIAL_SHUFFLES):
            play.contest(table, table, number)
    return table.missed / max(table.weighed, 1)


def _differences(header: Header, rules: Rules) -> str:
    changed = [f"{k}={v}" for k, v in header.rules.items() if k in rules and rules[k] != v]
    return f" with {', '.join(changed)}" if changed else ""
