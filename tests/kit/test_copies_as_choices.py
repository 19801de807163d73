"""All the copies of a card are one move, and its rule is handed a copy that was allowed."""

from collections import Counter

from hedgerow import dealt
from helpers import cards_in, refusal, written

import deckwright
from deckwright.engine.api import position_of
from deckwright.kit import Rng, driver

GAME = """
COUNTS = {{"Owl": 4, "Wren": 3, "Hare": 1}}
DECK = Deck([{{"name": name, "count": count}} for name, count in COUNTS.items()])
OWLS = DECK.named("Owl")
class Stall(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(2, DECK.cards)
        self.stall = self.zone("stall", EVERYONE)
        self.hands = self.zone_each("hand")
        self.basket = self.zone("basket", EVERYONE)
    def set_up(self) -> None:
        self.deck.deal(2, to=[self.hands[1], self.stall, self.hands[0]])
    def score(self, seat: int) -> float: return 0
    @move("take", CARD)
    def take(self, card: Card) -> None:
        # `cards & card` would find any copy, and these tests are about the very one.
        zone = self.hands[0] if self.stall.cards & ~card == self.stall.cards else self.stall
        zone.give(card, to=self.basket)
    @take.choices
    def takeable(self, cards: Choices) -> None:
        hand, stall = self.hands[0].cards, self.stall.cards
        {statements}
TAKE = verb_of(Stall, "take")
class Keen(Strategy[Stall]):
    def choose(self, game: Stall, offered: Offers, rng: Rng) -> Move:
        return TAKE.move(offered.cards(TAKE) & game.hands[0].cards & OWLS)
"""
DEAL = ["Owl", "Owl", "Owl", "Wren", "Wren", "Hare", "Owl", "Wren"]


def stall(folder, *statements):
    """Seat 0 holds an Owl and a Hare. The stall and seat 1 each have an Owl and a Wren."""
    body = GAME.format(statements="\n        ".join(statements))
    return written(folder, body, seed=None, deck=DEAL)


def test_random_play_is_even_over_kinds():
    game = dealt(["Mouse", "Mouse", "Mouse", "Mouse", "Hare"], ["Wren"] * 5)
    assert game.legal_moves() == ["lay Mouse", "lay Hare"]
    offered, rng = position_of(game).offers(), Rng(1)
    assert all(450 < n < 550 for n in Counter(offered.random(rng) for _ in range(1000)).values())


def test_the_rule_gets_the_copy_that_was_allowed(tmp_path):
    game = stall(tmp_path, "cards.only(stall)")
    game.play("take owl")
    assert cards_in(game, "stall") == {"Wren"}
    assert cards_in(game, "hand:0", 0) == {"Owl", "Hare"}


def test_of_several_it_gets_the_movers_own_first(tmp_path):
    game = stall(tmp_path, "cards.only(stall | hand)")
    assert game.legal_moves() == ["take Owl", "take Wren", "take Hare"]
    game.play("take owl")
    assert cards_in(game, "hand:0", 0) == {"Hare"}
    game.play("take owl")
    assert cards_in(game, "stall") == {"Wren"}


def test_a_game_that_is_copied_into_does_not_use_its_earlier_offers(tmp_path):
    game = stall(tmp_path, "cards.only(stall | hand)")
    before = position_of(game).copy()
    game.play("take owl")
    driver.legal_moves(before.state)
    driver.copy_state(position_of(game).state, before.state)
    driver.step(before.state, position_of(game).moves[0])
    assert before.state.basket.size == 2


def test_a_card_is_refused_by_the_statement_that_took_its_last_copy(tmp_path):
    game = stall(
        tmp_path,
        "cards.only(stall | hand, 'out of reach')",
        "cards.without(hand & OWLS, 'it is yours')",
        "cards.without(stall, f'{card_name(cards.asked & stall)} is not for sale')",
    )
    assert game.legal_moves() == ["take Hare"]
    assert refusal(game, "take owl") == "Owl is not for sale"


def test_a_strategy_is_offered_the_copies_of_its_own_world(tmp_path):
    game = stall(tmp_path, "cards.only(hand)")
    for seed in range(8):
        assert deckwright.new_bot("keen", seed=seed).choose(game) == "take Owl"
