from helpers import RANKS, ROOT, cards_in, hand, play, random_steps, refusal, stack_deck

import deckwright

PRESIDENT = ROOT / "examples" / "president.py"
LOW_TO_HIGH = [*RANKS[2:], "A", "2"]


def president(*hands):
    return deckwright.new_game(PRESIDENT, deck=stack_deck(hands, 13), compiled=False)


def pair_led():
    game = president("5C 5D 5H 2C 2D", "4D 4H AD AH 9S", "KS KH", "")
    return play(game, "play 5C", "play 5D", "done")


def test_a_lead_is_of_one_rank_and_cannot_be_passed():
    game = president("5C 5D 6C", "", "", "")
    assert refusal(game, "pass") == "the leader cannot pass"
    assert refusal(game, "done") == "lead at least one card"
    assert refusal(play(game, "play 5C"), "play 6C") == "the cards of a play must be of one rank"


def test_a_pair_is_followed_by_a_higher_pair():
    game = pair_led()
    assert game.view(2)["log"][-1]["text"] == "Seat 1: play 5♣ 5♦, done."
    assert "does not beat the last play" in refusal(game, "play 4D")
    assert refusal(play(game, "play AD"), "pass") == "finish the play that you began"
    assert play(game, "play AH").to_move == 2
    assert "does not beat" in refusal(game, "play KS")
    assert play(game, "pass", "pass").legal_moves() == ["play 2C", "play 2D", "pass"]


def test_a_single_card_cannot_follow_a_pair():
    game = play(president("5C 5D KC KD KH", "KS", "", ""), "play 5C", "play 5D", "done")
    assert refusal(game, "play KS") == "you hold too few of that rank"


def test_a_player_who_passed_may_play_again_and_the_last_to_play_leads():
    game = play(pair_led(), "pass", "play KS", "play KH", "pass", "pass", "play AD", "play AH")
    play(game, "pass", "pass", "pass")
    assert (game.to_move, cards_in(game, "pile")) == (1, set())
    assert "pass" not in game.legal_moves()


def test_the_order_of_going_out_sets_the_points_and_the_exchange():
    for seed in range(5):
        game, out = deckwright.new_game(PRESIDENT, {"players": 5}, seed=seed, compiled=False), []
        for _ in random_steps(game, seed):
            if game.legal_moves()[0].startswith("give"):
                break
            hands = game._position.state.hands
            out += [seat for seat in range(5) if seat not in out and not hands[seat].size]
        scum = game.to_move
        assert scum not in out
        assert game.view(None)["scores"] == [(s == out[0]) * 2 + (s == out[1]) for s in range(5)]
        best = max((card[:-1] for card in hand(game, scum)), key=LOW_TO_HIGH.index)
        tribute = game.legal_moves()
        assert set(tribute) == {f"give {card}" for card in hand(game, scum) if card[:-1] == best}
        assert tribute[0].split()[1] in hand(play(game, tribute[0]), out[0])
        assert game.view(out[1])["log"][-2]["text"] == f"Seat {scum + 1}: give a card."
        assert play(game, game.legal_moves()[0]).to_move == out[0]
