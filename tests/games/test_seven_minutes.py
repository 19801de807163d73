"""Each clause, ruling and option of Seven Minutes of Terror, on stacked decks."""

import pytest
from helpers import DECK, cards_in, hand, measured, play, refusal, stack_deck, zone

import deckwright


def table(*hands, deck="", **rules):
    """A seat for each hand, with five cards each unless the rules say otherwise."""
    rules = {"players": len(hands), "hand_size": 5} | rules
    stacked = stack_deck(hands, rules["hand_size"], (deck, len(deck.split())))
    return deckwright.new_game("seven-minutes", rules, deck=stacked, compiled=False)


def pair(deck="10C 10D 10H 10S", **rules):
    return table("2C 2H 5D 7S QC", "5S 5C 5H 9D KH", deck=deck, **rules)


def shown(game, variable):
    return game.view(None)["variables"][variable]


def after_one_round(*hands, **rules):
    """Each seat asks in vain for its first card's rank, draws a 10 and passes."""
    game = table(*hands, deck="10C 10D 10H 10S 9S 9H", **rules)
    for seat, held in enumerate(hands):
        play(game, f"plan {held[0]}", f"ask {(seat + 1) % len(hands)}", "pass")
    return game


def landed(cards, builds=(), **rules):
    """At the landing the hands hold aces, 2s, 3s, 4s and 10s, less what seat 0 builds."""
    game = table("AC AD 2C 2D 2H", "3C 3D 3H 4C 4D", deck=f"10C 10D {cards}", **rules)
    return play(game, "plan A 1", *builds, "pass", "plan 3 0", "pass")


FUNDED = ["2C JD KH KD 5C", "3C QS 6C 6D 6H", "4C JS 7C 7D 7H"]
ONE_SHORT = ["2C JD KH KD 5C", "3C 6S 6C 6D 6H", "4C JS 7C 7D 7H"]


class TestSetup:
    def test_three_seats_get_seven_cards_one_at_a_time_and_seat_0_starts(self):
        game = deckwright.new_game("seven-minutes", deck=DECK, compiled=False)
        assert [hand(game, seat) for seat in range(3)] == [set(DECK[s:21:3]) for s in range(3)]
        assert (game.to_move, zone(game, "deck")["size"], cards_in(game, "deck")) == (0, 31, set())

    @pytest.mark.parametrize("players", range(2, 7))
    @pytest.mark.parametrize("hand_size", range(5, 10))
    def test_options_players_and_hand_size_leave_seven_cards_or_are_refused(
        self, players, hand_size
    ):
        needed = players * hand_size + 7
        if needed > 52:
            with pytest.raises(
                deckwright.SetupError, match=rf"{players} x {hand_size} \+ 7 = {needed}"
            ):
                deckwright.new_game(
                    "seven-minutes", {"players": players, "hand-size": hand_size}, compiled=False
                )
        else:
            game = table(*[""] * players, hand_size=hand_size)
            assert [len(hand(game, seat)) for seat in range(players)] == [hand_size] * players

    @pytest.mark.parametrize(
        "rules", [{"players": 1}, {"players": 7}, {"hand-size": 4}, {"hand-size": 10}]
    )
    def test_ruling_two_to_six_players_and_five_to_nine_cards(self, rules):
        with pytest.raises(deckwright.SetupError, match="whole number from"):
            deckwright.new_game("seven-minutes", rules, compiled=False)


class TestPlan:
    def test_ruling_planning_a_held_rank_is_compulsory(self):
        game = pair()
        assert game.legal_moves() == ["plan 2", "plan 5", "plan 7", "plan Q"]
        assert "you hold no kings" in refusal(game, "plan K")
        assert "starts with a plan" in refusal(game, "pass")
        assert "starts with a plan" in refusal(game, "build 2")

    def test_any_other_seat_may_be_asked(self):
        game = play(table("2C", "", "", ""), "plan 2")
        assert game.legal_moves() == ["ask 1", "ask 2", "ask 3"]
        assert "not yourself" in refusal(game, "ask 0")
        assert "first ask" in refusal(game, "pass")

    def test_asking_is_a_step_even_with_two_players(self):
        assert play(pair(), "plan 2").legal_moves() == ["ask 1"]

    def test_one_card_is_handed_over_the_first_in_suit_order(self):
        game = play(pair(), "plan 5", "ask 1")
        assert hand(game, 0) == {"2C", "2H", "5D", "7S", "QC", "5C"}
        assert hand(game, 1) == {"5S", "5H", "9D", "KH"}

    def test_option_give_all(self):
        assert hand(play(pair(give="all"), "plan 5 1"), 1) == {"9D", "KH"}

    def test_ruling_a_built_rank_may_be_planned_and_sets_are_not_handed_over(self):
        game = play(pair(), "plan 5 1", "build 5 2", "pass", "plan 5 0")
        assert cards_in(game, "sets:0") == {"5C", "5D"}
        assert "10C" in hand(game, 1)

    def test_ruling_an_empty_hand_may_be_asked(self):
        game = table("2C 3C 4C 5C 6C", "2D 2H 2S 3D 3H", deck="KS", give="all")
        play(game, "plan 2 1", "again", "plan 3 1", "again", "plan 4")
        assert hand(game, 1) == set()
        assert "KS" in hand(play(game, "ask 1"), 0)


class TestResearch:
    def test_a_miss_draws_the_top_card_in_private(self):
        game = play(pair(), "plan 7 1")
        assert "10C" in hand(game, 0)
        assert (cards_in(game, "hand:0", 1), zone(game, "hand:0", 1)["size"]) == (set(), 6)

    def test_a_hit_draws_nothing(self):
        assert zone(play(pair(), "plan 5 1"), "deck")["size"] == 42

    def test_option_research_always_draws_after_a_hit_too_and_keeps_the_extra_turn(self):
        game = play(pair(research="always"), "plan 5 1")
        assert {"5C", "10C"} <= hand(game, 0)
        assert "again" in game.legal_moves()

    def test_ruling_a_draw_of_the_planned_rank_is_shown(self):
        assert cards_in(play(pair(deck="7H"), "plan 7 1"), "hand:0", 1) == {"7H"}

    def test_ruling_the_last_seven_cards_are_never_drawn(self):
        game = table("AC AD AH AS", "", "", "", "", hand_size=9)
        play(game, "plan A 1")
        assert (zone(game, "deck")["size"], len(hand(game, 0))) == (7, 9)
        assert "again" not in game.legal_moves()

    def test_ruling_a_seat_with_no_cards_skips_planning_researches_and_may_build(self):
        game = table("2C 3C 4C 5C 6C", "2D 2H 2S 3D 3H", deck="3S", give="all")
        play(game, "plan 2 1", "again", "plan 3 1", "pass")
        assert (game.to_move, hand(game, 1), game.legal_moves()) == (1, {"3S"}, ["pass"])
        assert cards_in(game, "hand:1", 0) == set()


class TestBuild:
    def test_a_set_needs_two_or_more_of_a_rank(self):
        game = play(pair(), "plan 7 1")
        assert game.legal_moves() == ["build 2", "pass"]
        assert "you hold 1" in refusal(game, "build 7")
        assert "first name the rank" in refusal(game, "size 2")

    @pytest.mark.parametrize("held", [2, 3, 4])
    def test_the_size_runs_from_two_to_the_number_held(self, held):
        game = table(" ".join(["AC", "KC", "KD", "KH", "KS"][: held + 1]), "", deck="QS")
        play(game, "plan A 1", "build K")
        assert game.legal_moves() == [f"size {size}" for size in range(2, held + 1)]
        for size in (1, held + 1):
            assert f"you hold {held} kings" in refusal(game, f"size {size}")
        assert "first say how many" in refusal(game, "pass")

    def test_ruling_a_set_may_leave_copies_and_takes_the_first_in_suit_order(self):
        game = play(pair(give="all"), "plan 5 1", "build 5", "size 2")
        assert cards_in(game, "sets:0") == {"5C", "5D"}
        assert {"5H", "5S"} <= hand(game, 0)

    def test_the_builder_cannot_build_the_rank_again_or_add_to_it(self):
        game = play(pair(give="all"), "plan 5 1", "build 5 2")
        assert "already been built" in refusal(game, "build 5")

    def test_nobody_else_can_build_the_rank_again(self):
        game = play(pair(), "plan 5 1", "build 5 2", "pass", "plan 9 0")
        assert "already been built" in refusal(game, "build 5")

    def test_ruling_several_ranks_may_be_built_in_a_turn(self):
        game = play(pair(), "plan 5 1", "build 5 2", "build 2 2")
        assert cards_in(game, "sets:0") == {"5C", "5D", "2C", "2H"}


class TestAnotherTurn:
    @pytest.mark.parametrize("plan", ["plan 5 1", "plan 7 1"], ids=["from a seat", "from the deck"])
    def test_getting_the_planned_rank_allows_another_turn(self, plan):
        game = play(pair(deck="7H"), plan, "again")
        assert (game.to_move, game.legal_moves()[0]) == (0, "plan 2")

    def test_drawing_another_held_rank_does_not(self):
        game = play(pair(deck="QH"), "plan 7 1")
        assert "only when you got the rank" in refusal(game, "again")

    def test_each_extra_turn_must_be_earned_anew(self):
        assert "again" not in play(pair(), "plan 5 1", "again", "plan 7 1").legal_moves()

    def test_ruling_building_comes_before_the_extra_turn(self):
        game = play(pair(), "plan 5 1")
        assert game.legal_moves() == ["build 2", "build 5", "again", "pass"]
        assert play(game, "build 5 2").legal_moves() == ["build 2", "again", "pass"]

    def test_pass_hands_play_to_the_left(self):
        assert play(table("2C 2D", "2H", ""), "plan 2 1", "pass").to_move == 1


class TestFunding:
    def test_ruling_a_round_is_a_turn_for_each_seat_extra_turns_included(self):
        game = play(pair(), "plan 5 1", "again", "plan 7 1")
        assert "end of a round" in refusal(game, "fund Q")
        play(game, "pass", "plan 9 0", "pass")
        assert (game.to_move, game.legal_moves(), shown(game, "round")) == (0, ["fund Q"], 1)

    def test_each_seat_from_0_discards_a_face_card_and_a_new_round_begins(self):
        game = after_one_round(*FUNDED)
        assert (game.to_move, game.legal_moves()) == (0, ["fund J", "fund K"])
        play(game, "fund K", "fund Q", "fund J")
        assert cards_in(game, "discards") == {"KD", "QS", "JS"}
        assert (game.to_move, shown(game, "round"), game.legal_moves()[0]) == (0, 2, "plan 2")

    def test_ruling_discarding_a_held_face_card_is_compulsory(self):
        game = after_one_round(*FUNDED)
        assert "time to fund" in refusal(game, "pass")
        assert "only a jack, a queen or a king" in refusal(game, "fund 5")
        assert "you hold no queens" in refusal(game, "fund Q")

    def test_ruling_one_seat_short_ends_it_and_nobody_discards(self):
        game = after_one_round(*ONE_SHORT)
        assert (game.to_move, cards_in(game, "discards")) == (None, set())
        assert (measured(game)["rounds"], measured(game)["one-round"]) == (1, True)

    def test_aces_tens_and_face_cards_in_sets_do_not_fund(self):
        game = table("2C KC KD AC 10H", "3C QS 6C 6D 6H", deck="10C 10D")
        assert play(game, "plan 2 1", "build K 2", "pass", "plan 3 0", "pass").to_move is None

    def test_option_everyone_short_skips_the_seats_with_no_face_card(self):
        game = play(after_one_round(*ONE_SHORT, ends_when="everyone-short"), "fund J")
        assert game.to_move == 2
        assert shown(play(game, "fund J"), "round") == 2

    def test_option_everyone_short_ends_when_nobody_has_one(self):
        game = after_one_round("2C 5C 5D 5H 5S", "3C 6S 6C 6D 6H", ends_when="everyone-short")
        assert game.to_move is None

    def test_option_voluntary_lands_at_the_first_pass_and_discards_stay_gone(self):
        game = after_one_round(*FUNDED, funding="voluntary")
        assert game.legal_moves() == ["fund J", "fund K", "pass"]
        play(game, "fund J", "pass")
        assert (game.to_move, cards_in(game, "discards")) == (None, {"JD"})

    def test_option_voluntary_still_ends_when_one_seat_is_short(self):
        assert after_one_round(*ONE_SHORT, funding="voluntary").to_move is None

    def test_options_voluntary_and_everyone_short_go_on_if_at_least_one_discards(self):
        rules = {"funding": "voluntary", "ends_when": "everyone-short"}
        game = play(after_one_round(*FUNDED, **rules), "pass", "fund Q", "pass")
        assert (game.to_move, shown(game, "round")) == (0, 2)
        assert play(after_one_round(*FUNDED, **rules), "pass", "pass", "pass").to_move is None


MATCHING = ["AH", "AS", "2S", "3S", "4H", "4S", "10H"]
CLEAR = ["5C", "6C", "7C", "8C", "9C", "JC", "QC"]


class TestLanding:
    @pytest.mark.parametrize(
        ("matches", "outcome", "winners", "score"),
        [
            (0, "safe", [0, 1], 1),
            (1, "glitch", [0, 1], 1),
            (2, "garbled", [], 0.5),
            *[(matches, "lost", [], 0) for matches in (3, 4, 5, 6)],
            (7, "life", [0, 1], 1),
        ],
    )
    def test_the_table_of_outcomes(self, matches, outcome, winners, score):
        cards = MATCHING[:matches] + CLEAR[matches:]
        game = landed(" ".join(cards))
        assert game.result() == deckwright.Result([score, score], winners, outcome)
        assert measured(game)["matches"] == matches
        assert zone(game, "landing")["places"] == cards, "all seven are always turned"

    def test_two_cards_of_one_rank_are_two_matches(self):
        assert measured(landed("AH AS 5C 6C 7C 8C 9C"))["matches"] == 2

    def test_sets_are_discarded_and_all_hands_are_shown(self):
        game = landed("AH AS 5C 6C 7C 8C 9C", ["build A 2"])
        assert (cards_in(game, "sets:0"), cards_in(game, "discards")) == (set(), {"AC", "AD"})
        assert cards_in(game, "hand:0") == {"2C", "2D", "2H", "10C"}
        assert game.result().outcome == "safe"

    def test_a_copy_left_in_the_hand_still_matches(self):
        assert landed("2S 5C 6C 7C 8C 9C JC", ["build 2 2"]).result().outcome == "glitch"

    def test_option_landing_sets_matches_against_built_ranks_alone(self):
        game = landed("AH 2S 3S 4H 4S 10H 5C", ["build A 2"], landing="sets")
        assert measured(game)["matches"] == 1

    def test_option_life_on_mars_false(self):
        game = landed(" ".join(MATCHING), life_on_mars=False)
        assert game.result() == deckwright.Result([0, 0], [], "lost")


class TestWhoSeesWhat:
    def test_requests_answers_and_cards_handed_over_are_public(self):
        game = table("2C 7S 8S 9S JS", "2H 3C 4C 5C 6C", "AC AD AH KC KD", deck="QS")
        play(game, "plan 2 1", "again", "plan 7 1")
        assert cards_in(game, "hand:0", 2) == {"2H"}
        assert {"7C", "7D", "7H", "7S"} <= set(zone(game, "hand:1", 2)["ruled_out"])
        assert ["7C", "7D", "7H", "7S"] in zone(game, "hand:0", 2)["holds_one_of"]

    def test_ruling_hands_are_private(self):
        assert cards_in(pair(), "hand:1", 0) == set()

    def test_option_open_hands_shows_hands_but_not_the_deck(self):
        game = play(pair(open_hands=True), "plan 7 1")
        assert cards_in(game, "hand:0", 1) == hand(game, 0)
        assert cards_in(game, "deck", 1) == set()


class TestStrategies:
    def test_greedy_builds_whole_sets(self):
        game = play(table("KC KD KH AC 2C", "", deck="QS"), "plan A 1")
        assert deckwright.new_bot("greedy", 0).choose_play(game) == ["build K", "size 3"]

    def test_never_build_never_builds(self):
        game = play(pair(), "plan 5 1")
        moves = {deckwright.new_bot("never-build", seed).choose(game) for seed in range(20)}
        assert moves == {"again", "pass"}
