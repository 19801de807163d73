"""Playing a typed line: one play or part of one, applied whole or not at all."""

from collections.abc import Sequence

from ...gamefiles.faults import blaming
from ...kit.copy_choice import nearest_copy
from ...kit.errors import IllegalMove, UnreadableMove, quoted
from ...kit.moves import CARD, NOTHING, NUMBER, RANK, SEAT, SUIT, Move, Verb, verb_index
from ...kit.rng import Rng
from .notation import named_move, take_move, words_of
from .position import Position
from .private_counters import unless_private

MOVES_TO_LIST = 8


def play_line(position: Position, line: str, names: Sequence[str]) -> None:
    if position.over:
        raise IllegalMove("the game is over")
    words = words_of(line, position.rulebook.card_list)
    begun = position.unfinished
    try:
        while words:
            _play_next(position, words, names)
    except IllegalMove:
        position.withdraw(keeping=begun)
        raise


def _play_next(position: Position, words: list[str], names: Sequence[str]) -> None:
    verbs = position.rulebook.verbs
    implied = _implied_verb(position)
    if implied and _is_card_like_a_verb(position, words[0], implied):
        words.insert(0, implied.name.casefold())
    move = take_move(words, verbs, implied, names)
    if not position.offers().allows(move):
        raise IllegalMove(_reason(position, move, names))
    # Going on after a complete play, and then failing, would be a free look at what it revealed.
    if words and not position.continues(move):
        raise UnreadableMove(
            f"the play is complete after {named_move(verbs, move, names)}, "
            f"so {quoted(' '.join(words))} cannot follow"
        )
    position.step(move)


def _is_card_like_a_verb(position: Position, word: str, implied: Verb) -> bool:
    """A card may be called Pass. Where the move of that name is not on offer, it is the card."""
    rulebook, offered = position.rulebook, position.offers()
    starts = {kind.text.casefold().partition("-")[0] for kind in rulebook.card_list.kinds}
    is_verb = any(verb.name.casefold() == word and offered.has(verb) for verb in rulebook.verbs)
    return implied.takes == CARD and word in starts and not is_verb


def _implied_verb(position: Position) -> Verb | None:
    """In the middle of a play, the one verb on offer that takes a choice."""
    if not position.unfinished:
        return None
    offered = position.offers()
    verbs = [
        verb for verb in position.rulebook.verbs if offered.has(verb) and verb.takes != NOTHING
    ]
    return verbs[0] if len(verbs) == 1 else None


def _reason(position: Position, move: Move, names: Sequence[str]) -> str:
    rulebook = position.rulebook
    verb = rulebook.verbs[verb_index(move)]
    # Asked of an imagined world, the rules have no secret to let slip.
    world = position.imagination(position.state.turn).imagine(rulebook.own(Rng)(0))
    choice = verb.choice(move)
    if verb.takes == CARD:
        choice = rulebook.own(nearest_copy)(world, rulebook.card_list.copies(choice))
    with blaming(rulebook.source):
        reason = unless_private(world, world.turn, lambda: world.why_not(verb, choice))
    if reason:
        return _with_choice(reason, verb, choice, names)
    legal = [named_move(rulebook.verbs, legal, names) for legal in position.offers().moves()]
    listed = ", ".join(legal[:MOVES_TO_LIST]) + (", ..." if len(legal) > MOVES_TO_LIST else "")
    return f"{named_move(rulebook.verbs, move, names)} is not legal now; you can play {listed}"


def _with_choice(reason: str, verb: Verb, choice: int, names: Sequence[str]) -> str:
    if verb.takes == SEAT:
        return reason.replace("{seat}", names[choice])
    if verb.takes == NUMBER:
        return reason.replace("{number}", str(choice))
    card_list = verb.table.card_list
    if verb.takes in (CARD, RANK) and "{rank}" in reason:
        reason = reason.replace("{rank}", card_list.rank_name(choice))
    if verb.takes in (CARD, SUIT) and "{suit}" in reason:
        reason = reason.replace("{suit}", card_list.suit_name(choice))
    return reason.replace("{card}", card_list.name(choice)) if verb.takes == CARD else reason
