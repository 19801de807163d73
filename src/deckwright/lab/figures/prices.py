"""Which column of a list is the cards' price, as told by how often each can be chosen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...engine.players.card_columns import numbers_of
from ...kit.card_list import CardList
from ..experiments.card_trials import Way
from ..experiments.card_uses import Use
from .worths import Subject, Worths

# A card is dear if it can be chosen less often than this, beside the easiest to choose.
DEAR = 0.8
# The pairs of cards that a price ranks rightly outnumber the others by this share of all.
AGREEMENT = 0.6
# Two cards that are closer in ease than this make no pair.
LEAST_STEP = 0.03


@dataclass(frozen=True)
class Price:
    """Higher `numbers` make a card harder to choose with these `verbs`.

    Its `ease` is how often it could be chosen where it lay, beside the easiest card.
    """

    column: str
    verbs: tuple[int, ...]
    way: Way
    numbers: dict[Subject, float]
    ease: dict[Subject, float]


def price_of(
    worths: Worths, card_list: CardList, cards: Sequence[Subject], verbs: tuple[int, ...], way: Way
) -> Price | None:
    laid = {card: worths.times(Use.LAID_OUT, card) for card in cards}
    shares = {card: worths.times(Use.OFFERED, card, verbs) / n for card, n in laid.items() if n}
    most = max(shares.values(), default=0.0)
    if card_list.is_standard or not most or min(shares.values()) >= DEAR * most:
        return None
    ease = np.array(list(shares.values())) / most
    steps = ease[None, :] - ease[:, None]
    harder, columns = np.sign(steps) * (np.abs(steps) > LEAST_STEP), numbers_of(card_list)

    def agreement(column: str) -> float:
        cells = np.array([columns[column][card.items[0]] for card in shares])
        return float((harder * np.sign(cells[:, None] - cells[None, :])).sum())

    best = max(columns, key=agreement, default=None)
    if best is None or agreement(best) < AGREEMENT * np.abs(harder).sum():
        return None
    numbers = {card: columns[best][card.items[0]] for card in cards}
    return Price(best, verbs, way, numbers, dict(zip(shares, ease.tolist(), strict=True)))
