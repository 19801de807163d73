"""Reading the order of a deal from the texts of its cards."""

from collections.abc import Iterable, Set
from itertools import islice

from ...kit.card_list import CardList
from ...kit.cards import Card, Cards, count, each, first
from ...kit.errors import SetupError
from ...kit.game import Game
from ...kit.rng import Rng
from .seeds import stream

MOST_CARDS_READ = 1_000


def read_deck(deck: Iterable[str], game: Game, seed: int | None = None) -> list[Card]:
    """A stacked deck, top card first, which must hold each of the game's cards once.

    Each card goes to the stack that starts with it. With a `seed`, the cards of a second deck may
    be left out altogether, and are then shuffled.
    """
    # A set has no order that would be the same on the next run.
    is_listed = isinstance(deck, Iterable) and not isinstance(deck, str | Set)
    texts = list(islice(deck, MOST_CARDS_READ)) if is_listed else []
    card_list, cards = game.kit.table.card_list, game.kit.cards
    if not is_listed or not all(isinstance(text, str) for text in texts):
        example = ("7H", "2C") if card_list.is_standard else card_list.texts(cards)[:2]
        listed = "".join(f'"{text}", ' for text in example)
        raise SetupError(f"a deck is a list of cards, such as [{listed}...]")
    order: list[Card] = []
    seen = repeated = 0
    for text in texts:
        copies = card_list.named(text)
        left = copies & ~seen
        card = first(left & game.deck.starts_with or left & cards or left or copies)
        repeated |= seen & card
        seen |= card
        order.append(card)
    for zone in game.kit.zones[1:] if seed is not None else ():
        if not zone.starts_with & seen:
            order += _shuffled(zone.starts_with, Rng(stream(seed or 0, f"stack {zone.index}")))
            seen |= zone.starts_with
    too_many = "has too many of" if card_list.has_copies else "repeats"
    faults = [
        f"{fault} {_listed(which, card_list)}"
        for fault, which in (
            (too_many, repeated),
            ("lacks", cards & ~seen),
            ("should not hold", seen & ~cards),
        )
        if which
    ]
    if faults:
        needs = f"each of {count(cards)} cards once"
        if card_list.has_copies:
            needs = f"{count(cards)} cards, with each as often as the game has it"
        raise SetupError(f"the deck {' and '.join(faults)}; it needs {needs}")
    return order


def _shuffled(cards: Cards, rng: Rng) -> list[Card]:
    left = list(each(cards))
    return [left.pop(rng.below(len(left))) for _ in range(len(left))]


def _listed(cards: Cards, card_list: CardList) -> str:
    texts = card_list.texts(cards)
    return ", ".join(texts[:5]) + (f" and {len(texts) - 5} more" if len(texts) > 5 else "")
