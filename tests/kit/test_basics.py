"""Random numbers, sets of cards, values and the misuse of zones."""

from collections import Counter
from itertools import combinations

import pytest
from helpers import DECK, RANKS
from hypothesis import given, settings
from hypothesis import strategies as st

from deckwright import RulesError, kit
from deckwright.engine.play.seeds import stream
from deckwright.kit import Rng, Values, card_named, driver, each, rank_number
from deckwright.kit.names import card_texts
from deckwright.kit.rng import MASK, substream

HANDS = st.lists(st.sampled_from(DECK), unique=True, max_size=20)


def cards(texts):
    return sum(map(card_named, texts))


def test_a_seed_means_the_same_in_every_release():
    rng = Rng(0)
    assert [rng.below(1000) for _ in range(6)] == [24, 241, 473, 389, 82, 0]
    rng = Rng(MASK)
    assert [rng.below(2**31 - 1) for _ in range(2)] == [1557544693, 2096956889]
    assert (substream(0, 0), substream(MASK, 10**6)) == (831714264061944623, 2194046418532346819)
    assert stream(7, "deal") == 1365050530275070170


def test_neighbouring_streams_shuffle_evenly():
    class Four(kit.Game):
        def set_up(self):
            pass

    game, blank, orders = Four(1, kit.ACES), Four(1, kit.ACES), Counter()
    for number in range(4_800):
        driver.start(game, blank, substream(1, number), False)
        orders[tuple(game.deck.order)] += 1
    chi_squared = sum((times - 200) ** 2 / 200 for times in orders.values())
    assert len(orders) == 24
    assert chi_squared < 50  # The 99.9th percentile at 23 degrees of freedom.


@given(HANDS)
@settings(max_examples=100)
def test_sets_of_cards_agree_with_lists_of_texts(hand):
    held, in_order = cards(hand), sorted(hand, key=DECK.index)
    ranks = Counter(card[:-1] for card in hand)
    top = max(ranks, key=RANKS.index, default=None)
    assert (card_texts(held), kit.count(held)) == (in_order, len(hand))
    assert kit.first(held) == cards(in_order[:1])
    assert kit.highest(held) == cards([card for card in in_order if card[:-1] == top][:1])
    assert kit.ranks_of(held) == cards(card for card in DECK if card[:-1] in ranks)
    assert kit.suits_of(held) == cards(c for c in DECK if any(c[-1] == h[-1] for h in hand))
    assert kit.paired(held) == cards(card for card in hand if ranks[card[:-1]] > 1)


def test_aces_may_be_high_and_the_joker_has_no_rank_or_suit():
    assert kit.highest(cards(["KC", "AS"]), aces_high=True) == card_named("AS")
    assert (rank_number(kit.JOKER), kit.ranks_of(kit.JOKER), kit.suits_of(kit.JOKER)) == (0, 0, 0)
    assert len(list(each(~kit.HEARTS))) == kit.count(~kit.HEARTS) == 40


@given(HANDS.map(lambda hand: hand[:7]), st.integers(-2, 40))
@settings(max_examples=100)
def test_can_make_agrees_with_trying_every_subset(hand, total):
    worths = [RANKS.index(card[:-1]) + 1 for card in hand]
    sums = {sum(some) for size in range(8) for some in combinations(worths, size)}
    assert Values(rank_number).can_make(total, cards(hand)) == (total in sums)


@pytest.mark.parametrize("typed", ["10H", "10h", "th", " T♥ ", "10♡", "10♥\ufe0f"])
def test_cards_are_read_forgivingly(typed):
    assert card_texts(card_named(typed)) == ["10H"]


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda game: game.deck.draw(to=game.zone("hand")), "drawn from the deck, which is empty"),
        (lambda game: game.deck.give(kit.ACES, to=game.zone("hand")), "the ace of clubs"),
        (lambda game: game.zone("deck"), "both called deck"),
        (lambda game: game.zone("hand", kit.OWNER), "needs a seat"),
        (lambda game: game.row("board", [[0, 2]]), "numbered from 0"),
        (lambda game: game.row("board", [[0]]).turn_up(), "no such face-down card"),
        (lambda game: kit.Game(seats=13), "1 to 12 seats"),
    ],
)
def test_misuse_of_zones_is_explained(misuse, message):
    with pytest.raises(RulesError, match=message):
        misuse(kit.Game(seats=2))
