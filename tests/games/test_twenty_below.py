"""Each clause, ruling and option of Twenty Below, on stacked decks."""

import pytest
from helpers import DECK, cards_in, hand, measured, play, refusal, stack_deck, zone

import deckwright

COLD = "KS QS JS 10S 9S"


def table(*hands, ring="", core="", **rules):
    setup = rules.get("setup", "small-core")
    deck = stack_deck(
        [*hands, "", "", "", ""][:4],
        5,
        (core, 8 if setup == "small-core" else 9),
        (ring, 23 if setup == "short-ring" else 24),
        cards=[*DECK, "JOKER"] if setup == "joker" else DECK,
    )
    return deckwright.new_game("twenty-below", rules, deck=deck, compiled=False)


def places(game):
    return zone(game, "board")["places"]


def frozen(game):
    return places(game).count("?")


def stage(game):
    return game.view(None)["variables"]["stage"]


def pass_until(game, reached):
    while not reached(game):
        game.play("pass")
    return game


# Twenty-four cold cards, so that each turn thaws one and seat 3 thaws the last.
COLD_RING = [card for card in DECK if card[-1] in "CS"][:24]
ENDGAME_HANDS = ["AH 2H 3H 4H 5H", "AD 2D 3D 4D 5D", "6H 7H 8H 9H 10H", "6D 7D 8D QS KS"]
ENDGAME_CORE = "9D 10D JD QD KD JH QH KH"


def endgame(**rules):
    """Seat 3 is offered a core worth 79, and the hands are worth 15, 15, 40 and 21."""
    game = table(*ENDGAME_HANDS, core=ENDGAME_CORE, ring=" ".join(COLD_RING), **rules)
    return pass_until(game, lambda game: stage(game) == "core")


def ring_ending_in(*last, hands=(), **rules):
    """The turn in which the first of the ring's `last` cards has just thawed."""
    cold = [card for card in DECK if card[-1] in "CS" and card not in last]
    game = table(*hands, ring=" ".join([*cold[: 24 - len(last)], *last]), **rules)
    return pass_until(game, lambda game: frozen(game) < len(last))


class TestCards:
    def test_an_ace_is_worth_one_a_number_its_number_and_a_face_card_ten(self):
        assert table("AH 7D JH QD KH").view(0)["scores"][0] == 1 + 7 + 30

    def test_only_warm_cards_score(self):
        assert table("KS QC 5S AC 2H").view(0)["scores"][0] == 2

    def test_the_deck_holds_170_points(self):
        game = play(endgame(), "core 6D")
        assert sum(game.result().scores) == 170 - 6


class TestSetup:
    def test_five_cards_are_dealt_to_each_seat_one_at_a_time_from_seat_0(self):
        game = deckwright.new_game("twenty-below", deck=DECK, compiled=False)
        assert [hand(game, seat) for seat in range(4)] == [set(DECK[s:20:4]) for s in range(4)]

    def test_the_next_cards_form_the_core_and_the_rest_lie_in_thaw_order(self):
        game = deckwright.new_game("twenty-below", deck=DECK, compiled=False)
        pass_until(game, lambda game: game.to_move is None)
        assert cards_in(game, "core") == set(DECK[20:28])
        assert places(game) == DECK[28:]

    def test_each_ring_runs_clockwise_from_its_top_left_corner(self):
        grid = zone(table(), "board")["grid"]
        where = {place: (y, x) for y, line in enumerate(grid) for x, place in enumerate(line)}
        assert [where[place] for place in (0, 1, 4, 8, 12, 15)] == [
            *[(0, 0), (0, 1), (0, 4), (4, 4), (4, 0), (1, 0)]
        ]
        assert [where[place] for place in range(16, 24)] == [
            *[(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1), (2, 1)]
        ]
        assert where[None] == (2, 2)

    @pytest.mark.parametrize(
        ("setup", "core", "rings"), [("small-core", 8, 24), ("short-ring", 9, 23), ("joker", 9, 24)]
    )
    def test_option_setup_repairs_the_53rd_card(self, setup, core, rings):
        game = table(setup=setup)
        assert (zone(game, "core")["size"], zone(game, "board")["size"]) == (core, rings)
        assert zone(game, "deck")["size"] == 0

    def test_option_short_ring_starts_with_the_last_place_as_a_gap(self):
        assert places(table(setup="short-ring"))[22:] == ["?", None]

    def test_option_joker_is_cold(self):
        game = table("5H " + COLD[3:], ring="JOKER", setup="joker")
        assert frozen(game) == 23
        assert game.legal_moves() == ["thaw 5H", "pass"]

    def test_option_joker_is_worth_nothing(self):
        assert table("JOKER 2H KS QS JS", setup="joker").view(0)["scores"][0] == 2

    @pytest.mark.parametrize(
        ("held", "ring"), [("JOKER 7C KS QS JS", "7H 9C"), ("9C 7C KS QS JS", "7H JOKER")]
    )
    def test_option_joker_is_never_a_payment(self, held, ring):
        game = play(table(held, ring=ring, setup="joker"), "take 7H")
        assert game.legal_moves() == ["pay 7C"]
        assert "never a payment" in refusal(game, "pay JOKER")


class TestTurnOrder:
    def test_seat_0_starts_and_play_passes_left(self):
        game, movers = table(ring="2S 3S 4S 5S 6S"), []
        for _ in range(5):
            movers.append(game.to_move)
            play(game, "pass", "pass")
        assert movers == [0, 1, 2, 3, 0]

    def test_ruling_hands_are_never_refilled_and_an_empty_hand_still_takes_its_turn(self):
        game = table("AC AS 2C 2S 4C", ring="KH QS JS 10S 9S 8S")
        play(game, "take KH AC AS 2C 2S 4C", *["pass"] * 7)
        assert (game.to_move, hand(game, 0), places(game)[5]) == (0, set(), "8S")
        assert play(game, "pass").to_move == 0


class TestThaw:
    @pytest.mark.parametrize(("first", "thawed"), [("5C", 1), ("5S", 1), ("5H", 2), ("5D", 3)])
    def test_a_heart_thaws_one_more_and_a_diamond_two(self, first, thawed):
        game = table(ring=f"{first} 2S 3S 4S")
        assert places(game)[:4] == [first, "2S", "3S"][:thawed] + ["?"] * (4 - thawed)

    @pytest.mark.parametrize(("ring", "thawed"), [("5H 6D 7D", 2), ("5D 6H 7D 8H", 3)])
    def test_nothing_else_thaws_whatever_those_are(self, ring, thawed):
        assert frozen(table(ring=ring)) == 24 - thawed

    def test_a_warm_card_allows_no_thaw_from_the_hand_even_if_it_thaws_a_cold_one(self):
        game = table("2H KS QS JS 10S", ring="5H 9C")
        assert game.legal_moves() == ["pass"]
        assert "cold card" in refusal(game, "thaw 2H")

    def test_after_a_cold_card_any_warm_card_in_the_hand_may_be_given_up(self):
        game = table("2H 9D KS QS JS", "3H", ring="5C")
        assert game.legal_moves() == ["thaw 9D", "thaw 2H", "pass"]
        assert "king of spades is cold" in refusal(game, "thaw KS")
        assert "3 of hearts is not in your hand" in refusal(game, "thaw 3H")

    @pytest.mark.parametrize(("move", "thawed"), [("thaw 2H", 2), ("thaw 9D", 3), ("pass", 1)])
    def test_a_heart_from_the_hand_thaws_one_and_a_diamond_two(self, move, thawed):
        game = play(table("2H 9D KS QS JS", ring="5C"), move)
        assert (frozen(game), stage(game), game.to_move) == (24 - thawed, "collecting", 0)

    @pytest.mark.parametrize("second", ["6D", "6S"])
    def test_ruling_only_this_seat_one_card_and_no_chain(self, second):
        game = play(table("2H 9D KS QS JS", ring=f"5C {second}"), "thaw 2H")
        assert (frozen(game), game.to_move) == (22, 0)
        assert "only once" in refusal(game, "thaw 9D")

    def test_the_card_given_up_is_discarded(self):
        game = play(table("2H KS QS JS 10S", ring="5C", setup="short-ring"), "thaw 2H")
        assert cards_in(game, "discards") == {"2H"}
        assert "2H" not in hand(game, 0)

    def test_option_thaw_card_board_puts_it_face_up_in_a_gap(self):
        game = table("2H 2S QS JS 10S", ring="5C 9C", setup="short-ring", thaw_card="board")
        game.play("thaw 2H")
        assert places(game)[:3] + places(game)[23:] == ["5C", "9C", "?", "2H"]
        assert "take 2H" in game.legal_moves()

    def test_option_thaw_card_board_discards_it_if_there_is_no_gap(self):
        game = play(table("2H KS QS JS 10S", ring="5C", thaw_card="board"), "thaw 2H")
        assert cards_in(game, "discards") == {"2H"}

    def test_collecting_waits_for_the_choice_to_thaw(self):
        game = table(COLD, "5S", ring="5H 9C 8C")
        game.play("pass")
        assert "first choose Go on to collect" in refusal(game, "take 5H")

    def test_a_seat_with_no_warm_card_is_still_asked(self):
        game = table(COLD, ring="5C")
        assert (stage(game), game.legal_moves()) == ("thawing", ["pass"])

    def test_no_thaw_from_the_hand_once_no_ring_card_is_frozen(self):
        game = ring_ending_in("KS", hands=["", "", "", "2H"])
        assert (game.to_move, stage(game)) == (3, "collecting")
        assert "no ring card is still frozen" in refusal(game, "thaw 2H")

    @pytest.mark.parametrize("last", [["KD"], ["KH"], ["KD", "KS"]])
    def test_ruling_thawing_stops_at_the_last_ring_card(self, last):
        game = ring_ending_in(*last)
        assert frozen(game) == 0
        assert (zone(game, "core")["size"], cards_in(game, "core")) == (8, set())

    def test_ruling_a_diamond_from_the_hand_stops_at_the_last_ring_card_too(self):
        game = play(ring_ending_in("QS", "KS", hands=["", "", "KD"]), "thaw KD")
        assert (frozen(game), cards_in(game, "core")) == (0, set())


class TestCollect:
    def test_a_target_is_a_face_up_warm_card_on_the_board(self):
        game = table("7C 9C 8C 7D KS", ring="7H 9S 8H")
        assert game.legal_moves() == ["take 7H", "pass"]
        assert "9 of spades is cold" in refusal(game, "take 9S")
        assert "8 of hearts is not face up" in refusal(game, "take 8H")
        assert "7 of diamonds is not face up" in refusal(game, "take 7D")

    def test_ruling_a_target_that_only_itself_could_pay_for_is_not_legal(self):
        game = table(COLD, ring="7H 9C")
        assert game.legal_moves() == ["pass"]
        assert "exactly 7" in refusal(game, "take 7H")

    @pytest.mark.parametrize(
        ("held", "ring", "payment"),
        [
            pytest.param("7C", "7D 9C 8C", ["7C"], id="one card is enough"),
            pytest.param("3C 4S", "7D 9C 8C", ["3C", "4S"], id="from the hand"),
            pytest.param("", "7D 3C 4S", ["4S", "3C"], id="board cards alone"),
            pytest.param("3C AS", "7D 3S 8C", ["AS", "3S", "3C"], id="from both"),
            pytest.param("", "KD 9C 8C", ["QS"], id="a face card for a face card"),
        ],
    )
    def test_payment_adds_up_to_exactly_the_target(self, held, ring, payment):
        game = table(" ".join([*held.split(), *COLD.split()][:5]), ring=ring)
        target = ring.split()[0]
        play(game, f"take {target}", *[f"pay {card}" for card in payment])
        assert cards_in(game, "pile:0") == {target}
        assert cards_in(game, "discards") == set(payment)
        assert not set(payment) & (hand(game, 0) | cards_in(game, "board"))

    def test_a_card_is_legal_only_if_the_sum_can_still_be_completed(self):
        game = play(table("3C 4S 5C 9C KS", "7C", ring="7H 8S 7S"), "take 7H")
        assert game.legal_moves() == ["pay 3C", "pay 4S"]
        assert "would leave 2 owed" in refusal(game, "pay 5C")
        game.play("pay 3C")
        assert refusal(game, "pay 9C") == "the 9 of clubs is more than the 4 still owed"

    @pytest.mark.parametrize("card", ["7C", "7S"], ids=["in another hand", "frozen"])
    def test_payment_comes_from_the_own_hand_or_the_face_up_board(self, card):
        game = play(table("3C 4S 5C 9C KS", "7C", ring="7H 8S 7S"), "take 7H")
        assert "neither in your hand nor face up" in refusal(game, f"pay {card}")

    def test_ruling_the_target_does_not_pay_for_itself(self):
        game = play(table("7C KS QS JS 10S", ring="7H 9C"), "take 7H")
        assert "cannot pay for itself" in refusal(game, "pay 7H")

    def test_ruling_no_card_counts_twice_in_one_sum(self):
        assert table(COLD, ring="6H 3H").legal_moves() == ["pass"]
        game = play(table("3C KS QS JS 10S", ring="6H 3H"), "take 6H", "pay 3H")
        assert "already part of this payment" in refusal(game, "pay 3H")

    def test_a_payment_once_begun_must_be_finished_or_withdrawn(self):
        game = table("3C 4S KS QS JS", ring="7H 9C")
        assert "take a card first" in refusal(game, "pay 3C")
        play(game, "take 7H", "pay 3C")
        assert "still owe 4" in refusal(game, "pass")
        game.withdraw()
        assert (game.legal_moves(), "3C" in hand(game, 0)) == (["take 7H", "pass"], True)

    def test_the_score_pile_is_never_played_from(self):
        game = play(table("7C KS QS JS 10S", ring="7D 7H 9C"), "take 7D 7C")
        assert game.legal_moves() == ["pass"]

    def test_warm_payment_from_the_board_stays_and_can_be_used_or_taken_again(self):
        game = table("2C 4C 3C KS QS", ring="5D 3H 7H")
        play(game, "take 5D 3H 2C", "take 7H 3H 4C")
        assert places(game)[:3] == [None, "3H", None]
        game.play("take 3H 3C")
        assert cards_in(game, "pile:0") == {"5D", "7H", "3H"}

    def test_warm_payment_from_the_hand_fills_the_earliest_gaps_in_the_order_paid(self):
        game = play(table("4H 2D KS QS JS", ring="9D 8C 3C"), "take 9D 4H 3C 2D")
        assert places(game)[:4] == ["4H", "8C", "2D", "?"]
        game = play(table("4H 2D KS QS JS", ring="9D 8C 3C"), "take 9D 2D 3C 4H")
        assert places(game)[:4] == ["2D", "8C", "4H", "?"]

    def test_warm_payment_with_no_gap_left_is_discarded(self):
        game = play(table("4H 3D KS QS JS", ring="7H 9C"), "take 7H 4H 3D")
        assert (places(game)[0], cards_in(game, "discards")) == ("4H", {"3D"})

    def test_a_card_in_a_gap_does_not_thaw_again(self):
        game = play(table("7D KS QS JS 10S", ring="7H 9C 8C"), "take 7H 7D", "pass")
        assert places(game)[:4] == ["7D", "9C", "8C", "?"]

    def test_option_warm_payment_discard(self):
        game = table("4H KS QS JS 10S", ring="7H 3D", warm_payment="discard")
        game.play("take 7H 4H 3D")
        assert (places(game)[:2], cards_in(game, "discards")) == ([None, None], {"4H", "3D"})

    def test_a_seat_collects_as_often_as_it_likes_and_then_passes(self):
        game = play(table("7C 5C KS QS JS", ring="7H 5H"), "take 7H 7C", "take 5H 5C")
        assert (game.to_move, game.legal_moves()) == (0, ["pass"])
        assert play(game, "pass").to_move == 1

    def test_option_captures_one_ends_collecting_by_itself(self):
        game = play(table("7C 5C KS QS JS", ring="7H 5H 9C", captures="one"), "take 7H 7C")
        assert (game.to_move, places(game)[:3]) == (1, [None, "5H", "9C"])

    def test_option_captures_one_still_offers_the_core(self):
        game = ring_ending_in("KH", hands=["", "", "", "QH"], captures="one")
        game.play("take KH QH")
        assert (game.to_move, stage(game)) == (3, "core")


class TestCore:
    def test_the_core_is_out_of_reach_while_a_ring_card_is_frozen(self):
        assert "until every ring card has thawed" in refusal(table("2H", ring="7H"), "core 2H")

    def test_the_seat_that_thawed_the_last_card_collects_first(self):
        game = ring_ending_in("KH", hands=["", "", "", "2H"])
        assert (game.to_move, "take KH" in game.legal_moves()) == (3, True)
        assert "finish collecting" in refusal(game, "core 2H")
        assert "core 2H" in play(game, "pass").legal_moves()

    def test_ruling_the_price_is_any_warm_card_from_the_hand(self):
        game = endgame()
        assert (game.to_move, game.legal_moves()) == (3, ["core 6D", "core 7D", "core 8D", "pass"])
        assert "cold" in refusal(game, "core KS")
        game = play(ring_ending_in("KH"), "pass")
        assert "not in your hand" in refusal(game, "core KH")

    def test_taking_the_core_ends_the_game_and_the_card_is_lost(self):
        game = play(endgame(), "core 7D")
        assert (game.to_move, game.legal_moves()) == (None, [])
        assert cards_in(game, "pile:3") == set(ENDGAME_CORE.split())
        assert cards_in(game, "discards") == {"7D"}
        assert game.result() == deckwright.Result([15, 15, 40, 79 + 14], [3], "core-taken")
        assert refusal(game, "pass") == "the game is over"

    def test_the_offer_goes_left_one_seat_at_a_time(self):
        game, offers = endgame(), []
        while game.to_move is not None:
            offers.append((game.to_move, stage(game)))
            game.play("pass")
        assert offers == [(3, "core"), (0, "core"), (1, "core"), (2, "core")]

    def test_ruling_if_all_four_pass_the_core_is_unscored(self):
        game = play(endgame(), *["pass"] * 4)
        assert game.result() == deckwright.Result([15, 15, 40, 21], [2], "core-frozen")

    def test_later_seats_do_not_collect(self):
        game = play(ring_ending_in("KH"), "pass", "pass")
        assert game.to_move == 0
        assert "collecting is over" in refusal(game, "take KH")

    def test_option_frozen_turns_full_lets_each_later_seat_collect_first(self):
        game = play(ring_ending_in("KH", frozen_turns="full"), "pass", "pass")
        assert "take KH" in game.legal_moves()
        steps = []
        while game.to_move is not None:
            steps.append((game.to_move, stage(game)))
            game.play("pass")
        assert steps == [(seat, step) for seat in (0, 1, 2) for step in ("collecting", "core")]


class TestScoring:
    def test_a_seat_scores_the_warm_cards_in_its_pile_and_its_hand(self):
        game = play(table("7C 2H 3D KS QS", ring="7H 9C"), "take 7H 7C")
        assert pass_until(game, lambda game: game.to_move is None).result().scores[0] == 12

    def test_cold_cards_in_the_core_score_nothing(self):
        game = table(*["AH 2C 3C 4C 5C"], core="KS QS JS 10S 9S 8S 7S 2H")
        pass_until(game, lambda game: "core AH" in game.legal_moves())
        assert play(game, "core AH").result().scores[0] == 2

    def test_option_hand_scores_false_counts_only_the_pile(self):
        assert play(endgame(hand_scores=False), "core 7D").result().scores == [0, 0, 0, 79]

    def test_ruling_a_tie_shares_the_win(self):
        game = table("KH QH JH 10H 9H", "KD QD JD 10D 9D")
        assert pass_until(game, lambda game: game.to_move is None).result().winners == [0, 1]

    def test_metrics(self):
        taken = measured(play(endgame(frozen_turns="full"), "pass", "pass", "core AH"))
        expected = {"turns": 24, "captures": 0, "core-taken": 1, "core-taker-wins": 1}
        assert taken == expected | {"warm-left": 0}
        game = play(table("7C 5C", ring="7H 5H"), "take 7H 7C", "take 5H 5C")
        left = measured(pass_until(game, lambda game: game.to_move is None))
        assert (left["captures"], left["core-taken"], "core-taker-wins" in left) == (2, 0, False)


class TestWhoSeesWhat:
    def test_hands_are_private_and_their_sizes_public(self):
        theirs = zone(table(), "hand:1", seat=0)
        assert (theirs["cards"], theirs["size"]) == ([], 5)

    def test_frozen_cards_and_the_core_are_hidden_from_all(self):
        game = table(ring="5C")
        for seat in range(4):
            assert (cards_in(game, "board", seat), cards_in(game, "core", seat)) == ({"5C"}, set())

    def test_a_scores_hand_part_is_private_and_its_pile_part_public(self):
        game = play(table("7C 2H 3D KS QS", ring="7H 9C"), "take 7H 7C")
        assert [game.view(seat)["scores"][0] for seat in (0, 1, None)] == [12, 7, 7]

    @pytest.mark.parametrize("ending", [["core 6D"], ["pass"] * 4])
    def test_the_end_shows_everything(self, ending):
        zones = play(endgame(), *ending).view(None)["zones"]
        assert sorted(card for zone in zones for card in zone["cards"]) == sorted(DECK)


class TestGreedyYardstick:
    @staticmethod
    def greedy(game):
        plays = {tuple(deckwright.new_bot("greedy", seed).choose_play(game)) for seed in range(3)}
        assert len(plays) == 1
        return " ".join(plays.pop()).replace("pay ", "")

    def test_never_thaws_from_the_hand(self):
        assert self.greedy(table("AH AD", ring="5C KH")) == "pass"

    def test_takes_the_most_valuable_legal_target(self):
        assert self.greedy(table("2C 7C 8C 8S 7S", ring="2D 7H 4H")) == "take 7H 7C"

    @pytest.mark.parametrize(
        ("ring", "target"), [("KD 10H JH", "KD"), ("KD JD 10H", "JD"), ("KH 10H", "10H")]
    )
    def test_between_equal_targets_takes_the_first_in_card_order(self, ring, target):
        assert self.greedy(table(COLD, ring=ring)).split()[1] == target

    def test_pays_with_warm_board_cards_first(self):
        assert self.greedy(table("9C 7S 9H KS QS", ring="9D 2H KC")) == "take 9D 2H 7S"

    def test_pays_with_the_highest_cold_card_before_a_warm_one_from_the_hand(self):
        assert self.greedy(table("4C 9H KS QS JS", ring="9D 5S KC")) == "take 9D 5S 4C"

    def test_pays_with_the_highest_warm_card_from_the_hand_last(self):
        assert self.greedy(table("4H 5D KS QS JS", ring="9H KC")) == "take 9H 5D 4H"

    def test_warm_board_cards_come_last_under_discard(self):
        game = table("9C 7S 9H KS QS", ring="9D 2H KC", warm_payment="discard")
        assert self.greedy(game) == "take 9D 9C"

    def test_between_equal_payments_picks_the_first_in_card_order(self):
        assert self.greedy(table("10S KC QC JS 9S", ring="KH 2S")) == "take KH QC"

    def test_buys_the_core_with_its_cheapest_warm_card(self):
        assert self.greedy(endgame()) == "core 6D"
        game = play(ring_ending_in("KS", hands=["", "", "", "2H 2D 9H KH QH"]), "pass")
        assert self.greedy(game) == "core 2D"
