import pytest
from helpers import RANKS, play, random_steps, refusal, stack_deck, zone

import deckwright
from deckwright.kit.cards import of_a_kind
from deckwright.kit.rng import Rng


def suit(letter, without=""):
    return " ".join(rank + letter for rank in RANKS if rank not in without.split())


def hearts(passing="none"):
    hands = [suit("C", "K") + " KH", suit("D", "K") + " KC", suit("H", "K") + " KD", suit("S")]
    return deckwright.new_game("hearts", {"passing": passing}, deck=stack_deck(hands, 13))


def test_hearts_says_why_a_card_cannot_be_played():
    game = hearts()
    assert refusal(game, "play 3C") == "the 2 of clubs leads first"
    assert refusal(play(game, "play 2C"), "play 2D") == "you hold clubs, so you must follow suit"
    play(game, "play KC")
    assert refusal(game, "play 2H") == "no points may be played to the first trick"
    play(game, "play KD", "play 2S", "play 2D", "play 2H", "play 3S", "play 3C")
    assert game.to_move == 1


def test_a_discard_shows_everyone_a_void():
    game = play(hearts(), "play 2C", "play KC", "play KD")
    assert set(zone(game, "hand:2")["ruled_out"]) == set(suit("C", "2 K").split())


def test_passed_cards_are_seen_by_their_two_seats_alone():
    game = play(hearts("left"), "pass 3c 4c 5c", "pass 3d 4d 5d", "pass 3h 4h 5h", "pass 3s 4s 5s")
    assert [zone(game, "hand:1", seat)["cards"] for seat in (0, 2, 3)] == [
        ["3C", "4C", "5C"],
        [],
        [],
    ]
    assert [e["move"] for e in game.view(2)["events"] if e["kind"] == "move"][:3] == ["pass"] * 3


def test_nobody_learns_who_passed_the_two_of_clubs():
    game = play(hearts("left"), "pass 2c 4c 5c", "pass 3d 4d 5d", "pass 3h 4h 5h", "pass 3s 4s 5s")
    assert game.view(2)["log"][0]["text"] == "Seat 1 passed 3 cards to Seat 2."


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_world_is_found_however_many_facts_a_game_of_go_fish_piles_up(players):
    for seed in range(25):
        game = deckwright.new_game("go-fish", {"players": players}, seed=seed)
        rng = game._position.rulebook.own(Rng)(seed)
        for _ in random_steps(game, seed):
            world = game._position.imagination(game.to_move).imagine(rng)
            true_sizes = [hand.size for hand in game._position.state.hands]
            assert [hand.size for hand in world.hands] == true_sizes


def test_a_book_that_is_dealt_is_laid_down_at_once():
    deck = stack_deck(["", "9C 9D 9H 9S KS", ""], 5)
    assert deckwright.new_game("go-fish", deck=deck).view(0)["scores"] == [0, 1, 0]


def test_no_imagined_go_fish_hand_holds_a_book():
    game = deckwright.new_game("go-fish", {"players": 3}, seed=4)
    position = game._position
    rng = position.rulebook.own(Rng)(1)
    for _ in random_steps(game, 4):
        imagination = position.imagination(game.to_move)
        for _ in range(30):
            assert not any(of_a_kind(hand.cards, 4) for hand in imagination.imagine(rng).hands)
