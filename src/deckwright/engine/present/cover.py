"""What a screen needs to know of a game before it is dealt."""

from contextlib import suppress

from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit.cards import first
from ...kit.errors import SetupError
from ...kit.look import Sight
from ...kit.options import Rules, Value
from ..loading.looks import look_of
from .faces.face import faces_of
from .wording import goal_of


def goal_under(rulebook: Rulebook, rules: Rules) -> str:
    return goal_of(Sight(rulebook.blank(rules), rules, None), rulebook)


def poster_of(rulebook: Rulebook) -> list[str]:
    """The look's cards, or else a few of different colours."""
    listed, faces = rulebook.card_list, faces_of(rulebook).values()
    if stated := look_of(rulebook).poster:
        return [listed.text(first(listed.named(str(card)))) for card in stated]
    by_colour = {face.standard[-1:] or face.group: face.card for face in faces}
    cards = [*dict.fromkeys([*by_colour.values(), *(face.card for face in faces)])]
    return cards[:4] or ["JC", "QD", "KS", "AH"]


@per_rulebook
def seat_option(rulebook: Rulebook) -> tuple[str, dict[int, Value]] | None:
    """The option that says how many play, with its value for each number of seats."""
    usual = rulebook.settle()
    for option in rulebook.options:
        spelt = {int(str(value)): value for value in option.values[:16] if str(value).isdecimal()}
        seated = {}
        for number, value in spelt.items():
            # Other options may have to change before this many can play.
            with suppress(SetupError):
                seated[number] = rulebook.blank(usual | {option.name: value}).seats
        if len(seated) > 1 and all(number == seats for number, seats in seated.items()):
            return option.name, spelt
    return None
