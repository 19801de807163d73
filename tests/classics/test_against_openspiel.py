"""Our classics offer the same moves as OpenSpiel's, and end the same, on identical deals."""

import json
import random
from collections import Counter
from itertools import permutations

import pyspiel
import pytest
from helpers import DECK, FIXTURES, RANKS

import deckwright

HEARTS_CARDS = [rank + suit for rank in [*RANKS[1:], "A"] for suit in "CDHS"]
PASSING = ["none", "left", "across", "right"]


@pytest.mark.parametrize("passing", PASSING)
def test_hearts_agrees_move_for_move(passing):
    hearts, rng = pyspiel.load_game("hearts"), random.Random(passing)
    moons = 0
    for _ in range(500):
        deck = rng.sample(DECK, 52)
        ours = deckwright.new_game("hearts", {"passing": passing}, deck=deck)
        theirs = hearts.new_initial_state()
        for action in [PASSING.index(passing), *map(HEARTS_CARDS.index, deck)]:
            theirs.apply_action(action)
        while not theirs.is_terminal():
            moves = {HEARTS_CARDS.index(move.split()[1]): move for move in ours.legal_moves()}
            assert (ours.to_move, sorted(moves)) == (
                theirs.current_player(),
                theirs.legal_actions(),
            )
            action = rng.choice(sorted(moves))
            ours.play(moves[action])
            theirs.apply_action(action)
        assert ours.result().scores == [26 - value for value in theirs.returns()]
        moons += sum(ours.result().scores) == 78
    assert moons > 0


SPADES_MOVES = [f"play {rank}{suit}" for suit in "CDHS" for rank in [*RANKS[1:], "A"]]
SPADES_MOVES += [f"bid {tricks}" for tricks in range(14)]


def compare_spades(deals, seed):
    """Returns how often each way of scoring came up."""
    spades, rng, seen = pyspiel.load_game("spades"), random.Random(seed), Counter()
    for _ in range(deals):
        deck = rng.sample(DECK, 52)
        ours = deckwright.new_game("spades", {"length": "one-deal"}, deck=deck)
        theirs = spades.new_initial_state()
        for card in deck:
            theirs.apply_action(SPADES_MOVES.index(f"play {card}"))
        # Bids drawn from all that are legal are seldom made, so most deals keep to low ones.
        lowest_bids = rng.choice([2, 5, 14])
        played = []
        while not theirs.is_terminal():
            seat, legal = theirs.current_player(), theirs.legal_actions()
            expected = {SPADES_MOVES[action] for action in legal}
            # OpenSpiel never counts spades as broken, and so leads one only as a last resort.
            if len(played) % 4 == 0 and any(move.endswith("S") for move in played):
                expected |= {f"play {card}" for card in deck[seat::4]} - set(played)
            assert (ours.to_move, set(ours.legal_moves())) == (seat, expected)
            action = rng.choice(legal[:lowest_bids] if legal[0] >= 52 else legal)
            ours.play(SPADES_MOVES[action])
            theirs.apply_action(action)
            played += [SPADES_MOVES[action]] if action < 52 else []
        assert ours.result().scores == theirs.returns()
        log = " ".join(line["text"] for line in ours.view(None)["log"])
        seen.update(
            way for way in ("made their", "set", "made nil", "lost nil", "bags") if way in log
        )
    return seen


def test_a_deal_of_spades_agrees_move_for_move():
    assert len(compare_spades(200, seed=1)) == 5


def deck_that_deals_no_book(rng, players, dealt):
    """OpenSpiel lays such a book down in mid-deal, and then deals that hand four more cards."""
    while True:
        deck = rng.sample(DECK, 52)
        if max(Counter((n % players, deck[n][:-1]) for n in range(dealt)).values()) < 4:
            return deck


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_go_fish_agrees_move_for_move(players):
    go_fish, rng = pyspiel.load_game("go_fish", {"players": players}), random.Random(players)
    dealt = players * (7 if players == 2 else 5)
    for _ in range(400):
        deck = deck_that_deals_no_book(rng, players, dealt)
        ours = deckwright.new_game("go-fish", {"players": players}, deck=deck)
        theirs = go_fish.new_initial_state()
        # OpenSpiel deals a whole hand at a time, and knows cards by rank alone.
        hands = [card for seat in range(players) for card in deck[seat:dealt:players]]
        chances = (RANKS.index(card[:-1]) for card in hands + deck[dealt:])
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                theirs.apply_action(next(chances))
                continue
            assert ours.to_move == theirs.current_player()
            legal = [divmod(action, 13) for action in theirs.legal_actions()]
            assert set(ours.legal_moves()) == {f"seek {RANKS[rank]}" for _, rank in legal}
            asked, rank = rng.choice(legal)
            ours.play(f"seek {RANKS[rank]}")
            assert set(ours.legal_moves()) == {f"ask {seat}" for seat, r in legal if r == rank}
            ours.play(f"ask {asked}")
            theirs.apply_action(asked * 13 + rank)
        books = [int(line.partition(":")[2]) for line in str(theirs).splitlines() if ":" in line]
        best = max(theirs.returns())
        assert ours.result().scores == books
        assert ours.result().winners == [s for s, got in enumerate(theirs.returns()) if got == best]


def goofspiel(players, cards, blind):
    options = {"players": players, "num_cards": cards, "imp_info": blind}
    game = pyspiel.load_game("goofspiel", options | {"returns_type": "total_points"})
    return pyspiel.convert_to_turn_based(game)


def our_goofspiel(players, prizes, blind):
    deck = [rank + suit for suit in "CDH"[:players] for rank in RANKS[: len(prizes)]]
    rules = {"players": players, "cards": len(prizes), "blind": blind}
    deck += [f"{RANKS[prize]}S" for prize in prizes]
    return deckwright.new_game(FIXTURES / "goofspiel.py", rules, deck=deck, compiled=False)


def bids_on_offer(ours, theirs):
    bids = {RANKS.index(move[4:-1]): move for move in ours.legal_moves()}
    assert (ours.to_move, sorted(bids)) == (theirs.current_player(), theirs.legal_actions())
    return bids


def assert_same_returns(ours, theirs):
    """OpenSpiel plays the last round by itself."""
    for _ in ours.seats:
        (forced,) = ours.legal_moves()
        ours.play(forced)
    assert ours.result().scores == theirs.returns()


@pytest.mark.parametrize("players", [2, 3])
def test_goofspiel_agrees_move_for_move_and_on_the_hands_that_each_seat_knows(players):
    game, rng = goofspiel(players, 13, blind=False), random.Random(players)
    for _ in range(15):
        prizes = rng.sample(range(13), 13)
        ours, theirs = our_goofspiel(players, prizes, False), game.new_initial_state()
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                theirs.apply_action(prizes.pop(0))
                continue
            zones = {zone["id"]: zone["cards"] for zone in ours.view(ours.to_move)["zones"]}
            for seat in range(players):
                held = "".join(f"{RANKS.index(card[:-1]) + 1} " for card in zones[f"hand:{seat}"])
                assert f"P{seat} hand: {held}\n" in theirs.information_state_string(ours.to_move)
            bid, move = rng.choice(sorted(bids_on_offer(ours, theirs).items()))
            ours.play(move)
            theirs.apply_action(bid)
        assert_same_returns(ours, theirs)


@pytest.mark.parametrize(("players", "cards"), [(2, 4), (3, 3)])
def test_blind_goofspiel_has_the_same_information_sets(players, cards):
    """Over every way to bid, two positions look alike to a seat here just if they do there."""
    game, pairs = goofspiel(players, cards, blind=True), set()

    def walk(ours, theirs, prizes):
        if theirs.is_chance_node():
            theirs, prizes = theirs.child(prizes[0]), prizes[1:]
        if theirs.is_terminal():
            assert_same_returns(ours, theirs)
            return
        for seat in range(players):
            pairs.add((json.dumps(ours.view(seat)), theirs.information_state_string(seat)))
        for bid, move in bids_on_offer(ours, theirs).items():
            twin = ours.copy()
            twin.play(move)
            walk(twin, theirs.child(bid), prizes)

    for prizes in list(permutations(range(cards)))[1:2]:
        walk(our_goofspiel(players, prizes, True), game.new_initial_state(), prizes)
    views, states = map(set, zip(*pairs, strict=True))
    assert len(views) == len(states) == len(pairs) > 100
