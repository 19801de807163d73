from helpers import DECK, ROOT, cards_in, play, random_steps, refusal, stack_deck

import deckwright

SCOPA = ROOT / "examples" / "scopa"
FORTY = [card for card in DECK if card[:-1] not in ("8", "9", "10")]


def scopa(table, *hands):
    rest = [card for card in FORTY if card not in table.split()]
    deck = table.split() + stack_deck(hands, 3, cards=rest)
    return deckwright.new_game(SCOPA, {"players": len(hands)}, deck=deck, compiled=False)


def log(game):
    return [line["text"] for line in game.view(0)["log"]]


def test_a_card_of_the_same_rank_is_taken_before_a_sum():
    game = play(scopa("5C 2D 3H KS", "5D", ""), "play 5D")
    assert cards_in(game, "pile:0") == {"5C", "5D"}
    assert log(game)[-1] == "Seat 1 took 5♣ from the table and put 5♦ in their pile."


def test_one_of_two_equal_cards_is_chosen():
    game = play(scopa("5C 5H 2D 3H", "5D", ""), "play 5D")
    assert refusal(game, "take 2D") == "a card of the same rank must be taken before any sum"
    assert cards_in(play(game, "take 5H"), "table") == {"5C", "2D", "3H"}


def test_a_player_chooses_between_sums_and_the_rest_follows():
    game = play(scopa("AC 3D 5H 7S", "JD", ""), "play JD")
    assert game.legal_moves() == ["take AC", "take 3D", "take 5H", "take 7S"]
    assert cards_in(play(game, "take 3D"), "pile:0") == {"JD", "3D", "5H"}
    assert game.to_move == 1


def test_a_card_that_captures_nothing_stays():
    game = play(scopa("4C 4D 6H KS", "7D", ""), "play 7D")
    assert cards_in(game, "table") == {"4C", "4D", "6H", "KS", "7D"}


def test_a_sweep_counts_for_both_partners():
    game = play(scopa("AC 2D 3H 4S", "KD", "", "", ""), "play KD")
    assert game.view(None)["counters"]["sweeps"] == [1, 0, 1, 0]


def test_three_kings_on_the_table_are_dealt_again():
    table = cards_in(scopa("KC KD KH 2S", "", ""), "table")
    assert len(table) == 4
    assert sum(card[0] == "K" for card in table) < 3


def prime(cards):
    worth = {"7": 21, "6": 18, "A": 16, "5": 15, "4": 14, "3": 13, "2": 12}
    best = [max([worth.get(c[0], 10) for c in cards if c[1] == s], default=0) for s in "CDHS"]
    return sum(best) if all(best) else 0


def merits(cards):
    return len(cards), sum(card[1] == "D" for card in cards), "7D" in cards, prime(cards)


def first_deal(seed):
    """Each side's cards and sweeps, and the scores."""
    game = deckwright.new_game(SCOPA, seed=seed, compiled=False)
    for _ in random_steps(game, seed):
        if game._position.state.deals.number > 1:
            break
    taken, sweeps, table, plays = [set(), set()], [0, 0], 0, 0
    for event in game.view(None)["events"]:
        if event["kind"] == "deal":
            break
        plays += event["kind"] == "move" and event["move"].startswith("play")
        if event["kind"] == "transfer":
            table += (event["to"] == "table") - (event["zone"] == "table")
            if event["to"].startswith("pile"):
                side = int(event["to"][-1]) % 2
                taken[side].add(event["card"])
                sweeps[side] += event["zone"] == "table" and table == 0 and plays < 36
    return taken, sweeps, event["scores"]


def test_a_deal_is_scored_as_a_count_by_hand_would_be():
    for seed in range(12):
        taken, points, scores = first_deal(seed)
        assert taken[0] | taken[1] == set(FORTY)
        for ours, theirs in zip(merits(taken[0]), merits(taken[1]), strict=True):
            points = [points[0] + (ours > theirs), points[1] + (theirs > ours)]
        assert scores == points * 2


def test_fresh_hands_take_one_line_of_the_log():
    game = scopa("4C 4D 6H KS", "", "")
    while "dealt" not in log(game)[-1]:
        game.play(game.legal_moves()[0])
    assert log(game)[-1].startswith("Everyone was dealt 3 cards; Seat 1 got ")
    assert game.view(None)["log"][-1]["text"] == "Everyone was dealt 3 cards."
