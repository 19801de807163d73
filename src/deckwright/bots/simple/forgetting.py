"""Knowledge for a bot that does not count cards."""

from ...kit.card_array import CardArray
from ...kit.cards import NO_CARDS, Cards
from ...kit.game import Game
from ...kit.knowledge import Knowledge


def uncounted(knowledge: Knowledge, blank: Game, ignored: list[str]) -> Knowledge:
    """A copy in which any hidden card might also be one of those that lie in `ignored` zones."""
    gone: Cards = NO_CARDS
    for zone in blank.kit.zones:
        if zone.name in ignored:
            gone |= knowledge.zones[zone.index].named
    for known in knowledge.zones:
        gone &= ~known.ghosts
    vague = Knowledge(blank, knowledge.viewer)
    vague.located, vague.numbering = knowledge.located & ~gone, knowledge.numbering
    for index in range(len(vague.zones)):
        known, copy = knowledge.zones[index], vague.zones[index]
        copy.named, copy.ghosts, copy.facts = known.named, known.ghosts, known.facts
        copy.slots = CardArray(
            [slot | gone if slot & ~known.named else slot for slot in known.slots]
        )
    return vague
