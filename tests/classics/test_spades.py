import pytest
from helpers import RANKS, play, play_at_random, refusal, stack_deck, zone

import deckwright

SEEDS = range(3)


def spades(*hands, **rules):
    return deckwright.new_game("spades", rules, deck=stack_deck(hands, 13), compiled=False)


def bid(game, *bids):
    return play(game, *[f"bid {tricks}" for tricks in bids])


def suit_each(**rules):
    """Seat 3 holds every spade, and so takes every trick."""
    return spades(*[" ".join(rank + suit for rank in RANKS) for suit in "CDHS"], **rules)


def play_out(game):
    for _ in range(52):
        game.play(game.legal_moves()[0])
    return game


def test_it_says_why_a_move_is_refused():
    game = spades("AS 2C", "3C 4D", "", "")
    assert refusal(game, "play 2C") == "first bid"
    assert refusal(bid(game, 9, 3), "bid 5") == "a side cannot bid more than 13 tricks"
    assert refusal(bid(game, 4, 3), "bid 1") == "the bidding is over"
    assert refusal(game, "play AS") == "spades are not broken yet"
    assert refusal(play(game, "play 2C"), "play 4D") == "you hold clubs, so you must follow suit"


def test_leading_an_unbroken_spade_tells_all_that_the_hand_has_nothing_else():
    game = bid(spades(" ".join(rank + "S" for rank in RANKS), "", "", ""), 1, 1, 1, 1)
    assert len(zone(play(game, "play 2S"), "hand:0")["ruled_out"]) == 39


@pytest.mark.parametrize(
    ("bids", "scores", "bags"),
    [
        ((0, 1, 2, 9), [100 - 20, 103], 3),
        ((0, 0, 0, 13), [200, 230], 0),
        ((1, 4, 1, 0), [-20, 49 - 100], 9),
        ((1, 1, 1, 1), [-20, 31 - 100], 1),
    ],
)
def test_a_deal_is_scored_and_the_next_starts_further_left(bids, scores, bags):
    game = play_out(bid(suit_each(), *bids))
    view = game.view(None)
    assert (view["scores"], view["counters"]["bags"]) == (scores * 2, [0, bags] * 2)
    assert (view["deal"]["number"], game.to_move) == (2, 1)
    assert [line["text"][:12] for line in view["log"] if line.get("ends_deal")] == ["After deal 1"]


def test_a_match_ends_at_the_target_or_the_floor():
    assert play_out(bid(suit_each(target=130), 1, 1, 1, 12)).result().winners == [1, 3]
    assert play_out(bid(suit_each(target=140), 1, 1, 1, 12)).to_move is not None
    for seed in SEEDS:
        game = play_at_random(deckwright.new_game("spades", seed=seed, compiled=False), seed)
        assert min(game.result().scores) <= -200


def test_bags_are_carried_from_deal_to_deal():
    game, bot = deckwright.new_game("spades", seed=1, compiled=False), deckwright.new_bot("greedy")
    while game.to_move is not None:
        game.play("bid 2" if "bid 2" in game.legal_moves() else bot.choose(game))
    deals = [event for event in game.view(None)["events"] if event["kind"] == "deal"]
    for side in (0, 1):
        points = bags = 0
        for deal in deals:
            over = sum(deal["counters"]["tricks"][side::2]) - 4
            points += 40 + over if over >= 0 else -40
            bags += max(over, 0)
            assert deal["scores"][side] == points - 100 * (bags // 10)
        assert bags >= 10


def chosen(game, bot):
    return {deckwright.new_bot(bot, seed).choose(game) for seed in SEEDS}


@pytest.mark.parametrize("length", ["one-deal", "match"])
@pytest.mark.parametrize("bot", ["greedy", "search:400"])
class TestPartners:
    def test_a_nil_that_is_about_to_take_a_trick_is_covered(self, bot, length):
        ours = "AH 3H 2H AC KC 9C AD KD 8D AS KS QS 9S"
        game = bid(spades("4H", "9H", "5H", ours, length=length), 3, 0, 3, 6)
        assert chosen(play(game, "play 4H", "play 9H", "play 5H"), bot) == {"play AH"}

    def test_a_nil_is_covered_with_a_trump_if_need_be(self, bot, length):
        ours = "AC KC QC 9C 3C AD KD 8D 2D AS KS QS 2S"
        game = bid(spades("4H", "9H", "5H", ours, length=length), 3, 0, 3, 6)
        moves = chosen(play(game, "play 4H", "play 9H", "play 5H"), bot)
        assert all(move.endswith("S") for move in moves)

    def test_a_sure_winner_is_not_trumped(self, bot, length):
        ours = "KC 9C 7C 4C 3C QD 8D 6D 3D 2D KS 9S 4S"
        game = bid(spades("4H", "AH", "5H", ours, length=length), 3, 4, 3, 3)
        moves = chosen(play(game, "play 4H", "play AH", "play 5H"), bot)
        assert not any(move.endswith("S") for move in moves)
