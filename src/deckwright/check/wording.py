"""Whether a prompt, or the reason for a refusal, depends on cards that its reader cannot know."""

import random
from collections.abc import Sequence

from ..engine.play.position import Position
from ..kit.game import Game
from ..kit.moves import CARD, WORD, Move, verb_index
from .findings import Fault, Kind, found, move_words

# For each verb on offer. One that is not gets a single try.
REFUSALS = 4

# The prompt under None, and the reason against each move.
Words = dict[Move | None, str]


def some_refusals(game: Game, legal: Sequence[Move], rng: random.Random) -> list[Move]:
    """Illegal moves, among them some with the seat's own cards, whose reasons come last."""
    seen = sum(zone.held for zone in game.kit.zones if zone.viewers >> game.turn & 1)
    own = game.kit.table.copies(seen)
    refusals: list[Move] = []
    for verb in game.kit.verbs:
        every_move = verb.every_move(game.kit.cards, game.seats, WORD - 1)
        illegal = [move for move in every_move if move not in legal]
        is_offered = any(verb_index(move) == verb.index for move in legal)
        refusals += rng.sample(illegal, min(len(illegal), REFUSALS if is_offered else 1))
        near = [move for move in illegal if verb.takes == CARD and verb.choice(move) & own]
        refusals += rng.sample(near, min(len(near), 1))
    return refusals


def words_in(game: Game, refusals: Sequence[Move]) -> Words:
    words: Words = {None: game.prompt()}
    for move in refusals:
        verb = game.kit.verbs[verb_index(move)]
        words[move] = game.why_not(verb, verb.choice(move))
    return words


def changing_words(position: Position, real: Words, imagined: Words) -> Fault | None:
    for move, text in real.items():
        if imagined[move] == text:
            continue
        seat = position.state.turn
        what, subject = f"Seat {seat + 1}'s prompt", "prompt"
        if move is not None:
            refused = move_words(position, move)
            what, subject = f"The reason against seat {seat + 1}'s `{refused}`", refused.split()[0]
        explanation = (
            f"{what} is {said(text)} here, and {said(imagined[move])} with its unseen cards lying "
            "differently. So that nothing leaks, players are given the words for an imagined "
            "deal, and these would often be untrue."
        )
        return found(Kind.SECRET_IN_TEXT, position, explanation, f"words of {subject}")
    return None


def said(text: str) -> str:
    return f'"{text}"' if text else "nothing"
