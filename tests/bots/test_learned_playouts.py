"""A search in a game with no Playout learns a rule of thumb, afresh for each move."""

import pytest
from helpers import ROOT

import deckwright
from deckwright.engine.players.bot_names import BotName, make_bot
from deckwright.kit.driver import copy_state, legal_moves
from deckwright.kit.moves import choice_index
from deckwright.kit.rng import Rng

# Each seat keeps or burns five of its eight cards, and scores those that it keeps.
KEEPING = """
from deckwright import kit

ABOUT = kit.About("Keeping", "Keep the best.")
{cards}


class Keeping(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=2, cards=CARDS)
        self.hands = self.zone_each("hand")
        self.kept = self.zone_each("kept", kit.EVERYONE)
        self.ashes = self.zone("ashes", kit.EVERYONE)

    def set_up(self) -> None:
        self.deck.deal(8, to=self.hands)

    @kit.move("keep", kit.CARD)
    def keep(self, card: kit.Card) -> None:
        self.lay(card, self.kept[self.turn])

    @kit.move("burn", kit.CARD)
    def burn(self, card: kit.Card) -> None:
        self.lay(card, self.ashes)

    @keep.choices
    def to_keep(self, cards: kit.Choices) -> None:
        cards.only(self.hands[self.turn].cards)

    @burn.choices
    def to_burn(self, cards: kit.Choices) -> None:
        cards.only(self.hands[self.turn].cards)

    def lay(self, card: kit.Card, zone: kit.Zone) -> None:
        self.hands[self.turn].give(card, to=zone)
        self.turn = 1 - self.turn
        if self.hands[1].size == 3:
            self.end()

    def score(self, seat: int) -> float:
        return WORTH.of(self.kept[seat].cards)
"""
STANDARD = "CARDS = kit.STANDARD_DECK\nWORTH = kit.Values(kit.rank_number)"
# The column that matters is not the first.
LISTED = """
DECK = kit.Deck([{"name": f"n{n}", "count": 3, "size": n * 3 % 7, "worth": n} for n in range(7)])
CARDS = DECK.cards
WORTH = DECK.values("worth")
"""


def keeping(tmp_path, cards, seed=1):
    path = tmp_path / "keeping.py"
    path.write_text(KEEPING.format(cards=cards))
    game = deckwright.new_game(path, seed=seed, compiled=False)
    game.view(0)
    return game._position


def search(bot, position):
    return bot.choose(position.imagination(position.state.turn), position.offers(), Rng(1))


def new_search(position, simulations=1000):
    return make_bot(BotName("search", simulations), position.rulebook, position.rules)


@pytest.mark.parametrize("cards", [STANDARD, LISTED], ids=["standard", "listed"])
def test_it_learns_to_keep_one_of_its_best_cards(tmp_path, cards):
    position = keeping(tmp_path, cards)
    bot = new_search(position)
    search(bot, position)
    rule, scratch, rng = bot.rule, bot._game, Rng(2)
    keep = position.rulebook.verbs[0]
    worth = type(position.state).score.__globals__["WORTH"]
    thumb_moves = []
    for _ in range(100):
        copy_state(position.state, scratch)
        thumb_moves.append(rule.move(legal_moves(scratch), rng))
    hand = position.state.hands[0].cards
    good = hand & ~worth.at_most(worth.of(worth.highest(hand)) - 2)
    best = {keep.move(card) for card in position.state.kit.table.each(good)}
    assert sum(move in best for move in thumb_moves) >= 80


def test_a_search_keeps_nothing_from_the_one_before(tmp_path):
    first, second = (keeping(tmp_path, STANDARD, seed) for seed in (1, 2))
    used, fresh = new_search(first, 300), new_search(first, 300)
    search(used, first)
    assert search(used, second) == search(fresh, second)
    assert list(used.rule.levels) == list(fresh.rule.levels)
    assert list(used.rule.averages) == list(fresh.rule.averages)


def test_learning_adds_at_most_half_to_the_budget_and_a_small_one_goes_without(tmp_path):
    position = keeping(tmp_path, STANDARD)
    large, small = new_search(position, 400), new_search(position, 100)
    search(large, position), search(small, position)
    assert large.rule is not None
    assert large.simulated <= 600
    assert small.rule is None


def test_it_learns_to_make_its_coins_last_through_sealed_bids():
    game = deckwright.new_game(ROOT / "benchmarks/families/auction.py", seed=1, compiled=False)
    position, rng = game._position, Rng(2)
    bot = new_search(position)
    search(bot, position)
    copy_state(position.state, bot._game)
    bids = [choice_index(bot.rule.move(legal_moves(bot._game), rng)) for _ in range(100)]
    # At random, half of them would be over 12 of the 24 coins.
    assert sum(bid > 12 for bid in bids) <= 5
    assert len(set(bids)) >= 4
