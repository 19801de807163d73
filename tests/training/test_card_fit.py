"""What a model is told of how a card goes with a hand, and the slips that it practises with."""

import pytest
from helpers import untrained_policy

import deckwright
from deckwright import kit
from deckwright.bots.learned.card_fit import AMOUNTS_OF_A_FIT, FITS, CardFit
from deckwright.bots.learned.rows import Rows
from deckwright.engine.loading.loader import load
from deckwright.engine.players.card_columns import families
from deckwright.engine.players.policy_fitting import fitted
from deckwright.training.compiled.self_play import SelfPlay


def cards(text):
    return sum(map(kit.card_named, text.split()))


@pytest.mark.parametrize(
    ("card", "hand", "expected"),
    [
        ("7H", "2C KD", (0, 0, 0, 0)),
        ("7H", "7C 8S", (1, 0, 0, 2)),
        ("7H", "9H", (0, 0, 1, 1)),
        ("7H", "8H", (0, 1, 1, 2)),
        ("7H", "5H 6H 8H", (0, 3, 3, 1)),
        ("KH", "AH QH", (0, 1, 1, 1)),
    ],
)
def test_a_card_has_its_sets_and_runs(card, hand, expected):
    position = deckwright.new_game("go-fish", seed=1, compiled=False)._position
    table = position.state.kit.table
    steps = [table.rank_index(table.kind_cards(kind)) for kind in range(table.kinds)]
    fit, rows = CardFit(table, steps, families(position.rulebook.card_list)), Rows(table, 9, 1)
    unseen = kit.STANDARD_DECK & ~cards(f"{card} {hand}")
    fit.describe(position.state, table.kind_index(cards(card)), cards(hand), unseen, 0, rows)
    found = [divmod(row, AMOUNTS_OF_A_FIT) for row in list(rows.rows)[: rows.count]]
    assert found == list(zip(range(len(FITS)), expected, strict=False))


def test_a_bid_sometimes_slips_by_a_step():
    rulebook = load("spades")
    rules = rulebook.settle()
    model, reward = fitted(untrained_policy("spades"), rulebook, rules)
    plain, slipping = (
        [
            rulebook.own(SelfPlay)(lambda: rulebook.blank(rules), seed, may_slip)
            .practise(model, reward, 1, 0.5)
            .chosen[0]
            for seed in range(100)
        ]
        for may_slip in (False, True)
    )
    steps = [abs(one - other) for one, other in zip(plain, slipping, strict=True)]
    assert set(steps) == {0, 1}
    assert 4 <= sum(steps) <= 22
