from helpers import hand, play, refusal, stack_deck, zone

import deckwright


def table(first="", second="", deck="5H", **rules):
    cards = stack_deck([first, second], 7, (deck, len(deck.split())))
    return deckwright.new_game("crazy-eights", {"players": 2, **rules}, deck=cards)


def draw_and_pass_until(game, done):
    while not done():
        game.play("draw" if "draw" in game.legal_moves() else "pass")


def test_a_card_matches_the_suit_or_the_rank_or_is_an_eight():
    game = table("5S KH 8D 9S 10S JS QS")
    assert game.legal_moves() == ["play 8D", "play KH", "play 5S", "draw"]
    assert refusal(game, "play 9S") == "play hearts, the rank of the 5 of hearts, or an eight"


def test_an_eight_calls_the_suit_to_follow():
    game = play(table("8D", "2S 3S KD KH QD QH JD"), "play 8d spades")
    assert game.legal_moves() == ["play 2S", "play 3S", "draw"]


def test_a_starting_eight_keeps_its_own_suit():
    assert table("KH 2S 3S 4S 5S 6S 7S", deck="8H").legal_moves() == ["play KH", "draw"]


def test_a_seat_draws_before_it_passes_and_may_play_what_it_drew():
    game = table("2S 3S 4S 6S 7S 9S 10S", deck="5H KS KH", draws=2)
    assert refusal(game, "pass") == "draw before you pass"
    assert play(game, "draw").legal_moves() == ["draw"]
    assert play(game, "draw").legal_moves() == ["play KH", "pass"]


def test_going_out_ends_the_game_and_cards_left_count_against_their_holder():
    game = table("2H 3H 4H 6H 7H 9H 8S", "8C KS AS 2S 3S 4S 6S", "5H AD 2D 3D 4D 6D 10D")
    for card in ["2H", "3H", "4H", "6H", "7H", "9H"]:
        play(game, f"play {card}", "draw", "pass")
    result = play(game, "play 8S").result()
    assert (result.outcome, result.scores, result.winners) == ("gone-out", [0, 76 + 26], [0])


def test_the_pile_under_its_top_card_refills_an_empty_deck():
    game = play(table("6H", "7H"), "play 6H", "play 7H")
    draw_and_pass_until(game, lambda: zone(game, "deck")["size"] == 0)
    seat = play(game, "pass").to_move
    before = hand(game, seat)
    game.play("draw")
    assert zone(game, "pile")["cards"] == ["7H"]
    assert hand(game, seat) - before in ({"5H"}, {"6H"})
    assert sorted(game.record()["shuffles"][0]) == ["5H", "6H"]


def test_without_a_reshuffle_a_round_of_passes_blocks_the_game():
    game = play(table("6H", "7H", reshuffles=0), "play 6H", "play 7H")
    draw_and_pass_until(game, lambda: game.to_move is None)
    assert game.result().outcome == "blocked"
    assert game.moves[-4:] == ["draw", "pass", "pass", "pass"]
