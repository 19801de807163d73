"""Why a play serves the crew's plan, from what its player can see."""

from collections.abc import Sequence

from deckwright.kit import FACE_CARDS, Cards, Sight, card_named, count, paired, rank_name, ranks_of

from ..rules import LANDING_CARDS, SevenMinutes, Stage


def reason(sight: Sight, moves: Sequence[str]) -> str:
    game: SevenMinutes = sight.game
    for_life = sight.plan == "life"
    verb, _, named = moves[0].partition(" ")
    if verb == "again":
        if sets_are_wanted(game, for_life):
            return "Another turn is another chance to gather a rank and build it."
        if for_life and can_draw(game):
            return "Another turn may draw a rank that the crew lacks."
        return ""
    if verb == "pass":
        return passing(game, for_life)
    rank = ranks_of(card_named(f"{named}C"))
    if verb == "fund":
        return funding(game, for_life, rank)
    number = int(moves[1].partition(" ")[2])
    if verb == "plan":
        return asking(game, for_life, rank, number)
    return building(game, for_life, rank, number)


def sets_are_wanted(game: SevenMinutes, for_life: bool) -> bool:
    if for_life:
        return game.lands_on_sets or game.sets_built() < game.life_sets
    return not game.lands_on_sets


def can_draw(game: SevenMinutes) -> bool:
    return game.deck.size > LANDING_CARDS


def asking(game: SevenMinutes, for_life: bool, rank: Cards, asked: int) -> str:
    is_known, name = game.hands[asked].cards & rank, rank_name(rank)
    if sets_are_wanted(game, for_life):
        if not rank & game.built:
            a_set = "a larger set" if paired(game.hands[game.turn].cards & rank) else "a set"
            if is_known:
                return f"You know that they hold one of the {name}, so you get {a_set} to build."
            return f"If they hold one of the {name}, you get {a_set} to build."
        if not for_life and not game.always_researches and can_draw(game):
            return "A request that succeeds draws no new rank into the crew's hands."
    elif not for_life:
        return "Only built ranks can match, so no request can do harm."
    if is_known:
        return f"You know that they hold one of the {name}, which earns you another turn."
    if game.lands_on_sets or not for_life:
        return ""
    if not can_draw(game):
        return "No card is left to draw, so no request can bring in a new rank."
    if game.always_researches:
        return "Any request draws a card, which may be a rank that the crew lacks."
    return "A miss draws a card, which may be a rank that the crew lacks. A hit earns another turn."


def building(game: SevenMinutes, for_life: bool, rank: Cards, size: int) -> str:
    name, kept = rank_name(rank), count(game.hands[game.turn].cards & rank) - size
    if game.lands_on_sets:
        return f"Built {name} can match, and life needs seven matches." if for_life else ""
    if for_life:
        return f"This is set {game.sets_built() + 1} of the {game.life_sets} that life needs."
    if game.built_ranks_are_safe:
        return f"Once they are built, {name} cannot match."
    if kept:
        return "This keeps a face card back to fund another round." if rank & FACE_CARDS else ""
    if size + count(game.discards.cards & rank) == 4:
        return f"These are the last {name}, so that rank can no longer match."
    return f"This takes the {name} out of your hand, where they could match."


def passing(game: SevenMinutes, for_life: bool) -> str:
    if game.stage is Stage.FUNDING:
        if game.all_must_fund:
            return "This starts the landing now, with the hands as they are."
        if game.funded:
            return "The next round is paid for already, so you can keep your face card."
        return "If nobody pays, the landing starts with the hands as they are."
    pairs = paired(game.hands[game.turn].cards) & ~game.built
    if not sets_are_wanted(game, for_life):
        if not pairs:
            return ""
        if for_life:
            return "Life needs seven matches, so every rank is better held than built."
        return "Only built ranks can match, so it is safest to build nothing."
    if pairs and not pairs & ~FACE_CARDS:
        return "This keeps your face cards to fund more rounds."
    if pairs and not game.built_ranks_are_safe and not for_life:
        return "A rank is built only once, so waiting lets you gather more of it first."
    if game.got_planned and not for_life and can_draw(game):
        return "Another turn could draw a new rank into your hand."
    return ""


def funding(game: SevenMinutes, for_life: bool, rank: Cards) -> str:
    held, name = count(game.hands[game.turn].cards & rank), rank_name(rank)
    if (
        game.lands_on_sets
        or (game.built_ranks_are_safe and rank & game.built)
        or for_life != (held > 1)
    ):
        return "This pays your share of another round."
    if for_life:
        return f"You hold {held} {name}, so you can spare one and still keep the rank."
    return f"This pays your share, and leaves no {name} in your hand to match."
