"""Making a stored policy ready to play a game, or saying why it cannot."""

from collections.abc import Iterator

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import NDArray

from ...batch.self_play import SelfPlay
from ...bots.learned.network import HIDDEN, ROWS_AT, WIDTH
from ...bots.learned.policies import Lookup, Model, Policy
from ...bots.learned.position_features import zone_name
from ...bots.learned.readings import Reading
from ...bots.learned.standing import Standing
from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit.errors import SetupError
from ...kit.options import Rules
from .policy_files import PolicyFile
from .policy_format import Block, Header, Stored, opened

TRIAL_SHUFFLES = 20
# A table that meets so many more new situations than under its own rules is for other ones.
MOST_MISSED = 0.2


def fitted(file: PolicyFile, rulebook: Rulebook, rules: Rules) -> tuple[Policy, Standing]:
    stored = opened(file)
    if reason := _misfit(rulebook, file, tuple(rules.items())):
        raise SetupError(
            f"{file.path.name} was trained for {stored.header.game}"
            f"{_differences(stored.header, rules)}, and cannot play here: {reason}"
        )
    standing = rulebook.own(Standing)(stored.header.unit, stored.header.guidance)
    return policy_of(stored, rulebook, rules), standing


def policy_of(stored: Stored, rulebook: Rulebook, rules: Rules) -> Policy:
    header, arrays = stored.header, stored.arrays
    if header.kind == "table":
        table = rulebook.own(Lookup)(rulebook.blank(rules), _readings(header, rulebook))
        table.load(
            vec[i64](arrays["keys"]), *(vec[float](arrays[n]) for n in ("shares", "regrets"))
        )
        return table
    model = empty_model(header, rulebook, rules)
    model.weights = weights_for(model, stored).tobytes()
    return model


def empty_model(header: Header, rulebook: Rulebook, rules: Rules) -> Model:
    readings = _readings(header, rulebook)
    return rulebook.own(Model)(rulebook.blank(rules), readings, rulebook.about.aces_high)


def weights_for(model: Model, stored: Stored) -> NDArray[np.int16]:
    """Blocks are matched by name, so a rule may add a counter or reorder its zones."""
    weights, header = stored.arrays["weights"], stored.header
    parts, at = [weights[:ROWS_AT]], ROWS_AT
    for width, kept, wanted in (
        (HIDDEN, header.position_blocks, model.of_position.blocks.listed),
        (WIDTH, header.move_blocks, model.of_moves.blocks.listed),
    ):
        found: dict[Block, NDArray[np.int16]] = {}
        for block in kept:
            found[block] = weights[at : (at := at + width * block[2])]
        parts += [found.get(block, np.zeros(width * block[2], "<i2")) for block in wanted]
    return np.concatenate(parts)


def _readings(header: Header, rulebook: Rulebook) -> list[Reading]:
    return [rulebook.own(Reading)(v.name, v.kind, list(v.labels)) for v in header.variables]


@per_rulebook
def _misfit(
    rulebook: Rulebook, file: PolicyFile, chosen: tuple[tuple[str, bool | int | str], ...]
) -> str:
    stored, rules = opened(file), dict(chosen)
    return next(_reasons(stored, rulebook, rules), "")


def _reasons(stored: Stored, rulebook: Rulebook, rules: Rules) -> Iterator[str]:
    header, blank = stored.header, rulebook.blank(rules)
    for verb in rulebook.verbs:
        if (verb.name, verb.takes) not in header.verbs:
            yield f"it has never made the move {verb.name}"
    if blank.seats != header.seats:
        yield f"it knows {header.seats} seats, and this table has {blank.seats}"
    for zone in blank.kit.zones:
        if zone_name(zone) not in header.zones:
            yield f"it has never seen the zone {zone.name}"
    for variable in header.variables:
        if not hasattr(blank, variable.name):
            yield f"it reads the variable {variable.name}, which these rules lack"
    if header.kind == "table":
        share = share_missed(stored, rulebook, rules)
        if share > header.missed + MOST_MISSED:
            yield f"it is a table of situations, and {share:.0%} of those met here are not in it"


def share_missed(stored: Stored, rulebook: Rulebook, rules: Rules) -> float:
    """Of the situations that a table meets when it plays itself."""
    table = policy_of(stored, rulebook, rules)
    assert isinstance(table, rulebook.own(Lookup))
    play = rulebook.own(SelfPlay)(lambda: rulebook.blank(rules), 0)
    with blaming(rulebook.source):
        for number in range(TRIAL_SHUFFLES):
            play.contest(table, table, number)
    return table.missed / max(table.weighed, 1)


def _differences(header: Header, rules: Rules) -> str:
    changed = [f"{k}={v}" for k, v in header.rules.items() if k in rules and rules[k] != v]
    return f" with {', '.join(changed)}" if changed else ""
