"""What is the same in every view of a game under one set of rules, worked out once."""

from typing import NamedTuple

from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit.cards import each
from ...kit.game import Game
from ...kit.look import Order, Role
from ...kit.moves import NUMBER, RANK
from ...kit.options import Rules, Value
from ...kit.tricks import Trick
from ...kit.zones import ROW, SET
from ..loading.looks import look_of, ranks_in
from .roles import roles_of, stated_roles
from .scores import counters_that_are_the_score
from .views import MadeZones
from .wording import capital, in_words


class ZoneStyle(NamedTuple):
    role: Role
    # Empty where the look words it afresh for each view.
    label: str
    numbered: bool


class Arrangement(NamedTuple):
    zones: list[ZoneStyle]
    # These three hold the indices of zones.
    hands: set[int]
    played_to: set[int]
    # In a game with no zone to play to: the seats' other sets, where a card may be laid alone.
    laid_in: set[int]
    # Whether such a card stays by its seat, as a draft's pick does, and lingers only once it goes.
    is_draft: bool
    sort: Order
    # From the lowest up.
    ranks: list[str]
    score_counters: set[str]
    # The zones of recent views, for a presenter that may use them again.
    made: MadeZones


def arrangement_of(rulebook: Rulebook, rules: Rules) -> Arrangement:
    return _arrangement(rulebook, tuple(rules.items()))


@per_rulebook
def _arrangement(rulebook: Rulebook, settings: tuple[tuple[str, Value], ...]) -> Arrangement:
    look, blank = look_of(rulebook), rulebook.blank(dict(settings))
    stated, taken = stated_roles(rulebook, blank), {verb.takes for verb in rulebook.verbs}
    roles = roles_of(blank, stated)
    # Any number may be a place, unless the look says which are.
    any_row = not look.places and NUMBER in taken
    styles = []
    for zone, role in zip(blank.kit.zones, roles, strict=True):
        words = look.labels.get(zone.name, "")
        label = (words or capital(in_words(zone.name))) if isinstance(words, str) else ""
        numbered = zone.shape == ROW and (any_row or zone.name in look.places.values())
        styles.append(ZoneStyle(role, label, numbered))
    hands = {index for index, role in enumerate(roles) if role == "hand"}
    played_to = {index for index, role in enumerate(roles) if role == "played"}
    unstated = {
        zone.index
        for zone in blank.kit.zones
        if zone.owner >= 0 and zone.shape == SET and zone.name not in stated
    }
    has_rounds = any(declared.together for declared in rulebook.declared)
    return Arrangement(
        zones=styles,
        hands=hands,
        played_to=played_to,
        laid_in=set() if played_to else unstated - hands,
        is_draft=has_rounds and not played_to and not rulebook.card_list.is_standard,
        sort=look.sort or ("rank" if RANK in taken else "suit"),
        ranks=_ranks(rulebook, blank),
        score_counters=counters_that_are_the_score(rulebook, dict(settings)),
        made={},
    )


def _ranks(rulebook: Rulebook, blank: Game) -> list[str]:
    card_list = rulebook.card_list
    texts = [rank.text for rank in card_list.ranks]
    if stated := ranks_in(look_of(rulebook)):
        return sorted(texts, key=lambda text: -[*stated, text.upper()].index(text.upper()))
    for part in blank.kit.parts:
        if isinstance(part, rulebook.own(Trick)):
            # The weakest card of a rank is one that is no trump.
            strengths = [min(map(part.strength, each(r.cards)), default=0) for r in card_list.ranks]
            return [text for _, text in sorted(zip(strengths, texts, strict=True))]
    is_ace_high = rulebook.about.aces_high and card_list.has_standard_ranks
    return [*texts[1:], "A"] if is_ace_high else texts
