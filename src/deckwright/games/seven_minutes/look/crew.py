"""The crew's two plans, the odds of the landing, and the state of the funding."""

from collections import Counter
from collections.abc import Iterable
from math import comb

from deckwright.kit import FACE_CARDS, Ending, Forecast, Plan, Sight, count

from ..rules import LANDING_CARDS, SevenMinutes, Stage
from ..strategies import CLEAN_LANDING, FOR_LIFE, settled_on

TITLES = {
    "safe": "Touchdown",
    "glitch": "Glitch",
    "garbled": "Garbled",
    "lost": "Lost",
    "life": "Life",
}
# A crew that is dealt so many cards holds too many ranks to shed.
CROWDED = 18
# The smallest chance of running out that is worth a warning.
WORRYING = 0.25


def so_many_sets(number: object) -> str:
    return "1 set" if number == 1 else f"{number} sets"


def landing_cleanly(sight: Sight) -> str:
    if sight.rules["landing"] == "sets":
        return "Aim for 0 or 1 matches: build nothing."
    if sight.rules["built-ranks"] == "safe":
        return "Aim for 0 or 1 matches: build as many ranks as you can."
    return "Aim for 0 or 1 matches: gather ranks and build them whole, so that few stay in a hand."


def looking_for_life(sight: Sight) -> str:
    if not sight.rules["life-on-mars"]:
        return ""
    if sight.rules["landing"] == "sets":
        return "Aim for 7 matches: build as many ranks as you can."
    sets = sight.rules["life-sets"]
    first = f"build {so_many_sets(sets)} and no more" if sets else "do not build"
    return f"Aim for 7 matches: {first}, and draw often, so that the crew holds every rank."


def spoils_life(sight: Sight) -> str:
    game: SevenMinutes = sight.game
    return "" if game.lands_on_sets or game.sets_built() < game.life_sets else "build"


PLANS = (
    Plan("clean", "Land cleanly", landing_cleanly, lambda: settled_on(CLEAN_LANDING)),
    Plan("life", "Look for life", looking_for_life, lambda: settled_on(FOR_LIFE), spoils_life),
)


def advice(sight: Sight) -> str:
    """benchmarks/crew_plans.py tests this for the published rules and for Earned landing."""
    game: SevenMinutes = sight.game
    is_free = game.life_on_mars and not game.life_sets and not game.lands_on_sets
    sheds_fast = game.built_ranks_are_safe and not game.all_must_fund
    is_crowded = game.seats * game.hand_size >= CROWDED
    return "life" if is_free and is_crowded and not sheds_fast else "clean"


def forecast(sight: Sight, worlds: Iterable[SevenMinutes]) -> Forecast:
    game: SevenMinutes = sight.game
    decks: Counter[tuple[int, int]] = Counter()
    unfunded = 0
    for world in worlds:
        deck, at_risk = world.deck.cards, world.ranks_at_risk()
        decks[count(deck & at_risk), count(deck & ~at_risk)] += 1
        can_pay = [bool(hand.cards & FACE_CARDS) for hand in world.hands]
        unfunded += not (all(can_pay) if game.all_must_fund else any(can_pay))
    by_outcome: dict[str, list[int]] = {}
    for matches in range(LANDING_CARDS + 1):
        by_outcome.setdefault(game.outcome(matches), []).append(matches)
    endings = [
        Ending(
            TITLES[outcome],
            f"{numbers[0]}-{numbers[-1]}" if numbers[1:] else str(numbers[0]),
            sum(chance_of(matches, decks) for matches in numbers),
            wins=game.worth(numbers[0]) == 1,
        )
        for outcome, numbers in by_outcome.items()
    ]
    return Forecast(
        "Matches if you landed now",
        endings,
        "These odds assume that the landing begins now, and that the cards you cannot see lie "
        "in any way that fits what has been asked and shown. Later draws and sets will move them.",
        funding_warning(sight, unfunded / decks.total()),
    )


def chance_of(matches: int, decks: Counter[tuple[int, int]]) -> float:
    """`decks` counts the worlds by how many of the deck's cards would match, and would not."""
    chances = (
        worlds
        * comb(risky, matches)
        * comb(clear, LANDING_CARDS - matches)
        / comb(risky + clear, LANDING_CARDS)
        for (risky, clear), worlds in decks.items()
    )
    return sum(chances) / decks.total()


def funding_warning(sight: Sight, chance: float) -> str:
    game: SevenMinutes = sight.game
    if game.stage is Stage.FUNDING or chance < WORRYING:
        return ""
    if not game.all_must_fund:
        return "Funding may run out this round: the crew may hold no face card."
    if sight.seat is not None and not game.hands[sight.seat].cards & FACE_CARDS:
        return "You hold no face card. Unless you get one, the landing follows this round."
    odds = "very likely" if chance > 0.9 else f"about {round(10 * chance)} in 10"
    return f"Funding may run out this round: somebody may have no face card ({odds})."
