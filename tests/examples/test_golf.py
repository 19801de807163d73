from helpers import ROOT, all_views, cards_in, play, refusal, stack_deck

import deckwright

GOLF = ROOT / "examples" / "golf.py"
FIRST, SECOND = "2C 7C KC 2D 7D QC", "AC 2H 10C JC 5C 9C"
OPENING = ("flip 0", "flip 1", "peek 5", "flip 0", "flip 1", "peek 2")


def golf(first=FIRST, second=SECOND, **rules):
    deck = stack_deck([first, second], 6, ("8S 3S", 2))
    return deckwright.new_game(GOLF, rules, deck=deck, compiled=False)


def test_a_peek_shows_a_card_to_its_player_alone_and_leaves_it_face_down():
    game = play(golf(), *OPENING[:3])
    assert "QC" in cards_in(game, "grid:0", 0)
    assert game.view(0)["log"][-1]["text"] == "Seat 1 looked at Q♣ in their grid."
    assert game.view(1)["log"][-1]["text"] == "Seat 1 looked at a card in their grid."
    other = play(golf(FIRST.replace("QC", "QH")), *OPENING[:3])
    assert all_views(game)[1:] == all_views(other)[1:]


def test_only_a_face_down_card_is_flipped_or_peeked_at():
    game = play(golf(), "flip 0")
    assert refusal(game, "flip 0") == "place 0 has no face-down card"
    assert refusal(game, "flip 6") == "there is no place 6"
    assert play(game, "flip 4").legal_moves() == ["peek 1", "peek 2", "peek 3", "peek 5"]


def test_the_peek_can_be_left_out():
    assert play(golf(peek=False), "flip 0", "flip 1").to_move == 1


def test_a_discard_that_is_taken_must_be_used():
    game = play(golf(), *OPENING, "take")
    assert refusal(game, "discard") == "a card from the discards must go into your grid"
    play(game, "swap 2")
    assert "8S" in cards_in(game, "grid:0")
    assert cards_in(game, "discards") == {"KC"}


def test_a_hole_ends_with_a_last_card_face_up():
    game = play(golf(holes=1), *OPENING)
    for place in (2, 3, 4):
        play(game, "draw", f"swap {place}", "draw", "discard")
    play(game, "draw", "swap 5")
    assert game.to_move is None
    assert game.result().scores[1] == 1 - 2 + 10 + 10 + 5 + 9


def test_a_hole_that_nobody_ends_is_scored_as_it_lies_and_pairs_cancel():
    game = play(golf(holes=1), *OPENING, *["draw", "discard"] * 50)
    assert game.result().scores == [0 + 0 + 10, 33]
    assert game.result().winners == [0]
