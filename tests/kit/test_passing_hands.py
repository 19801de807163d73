"""Hands that go round keep what each seat saw of them, and tell nothing more."""

import pytest
from helpers import cards_in

import deckwright
from deckwright.kit import ACES, EVERYONE, HEARTS, Game, Rng, driver, each, first
from deckwright.kit.errors import RulesError
from deckwright.kit.imagination import Imagination
from deckwright.kit.journal import SPECTATOR
from deckwright.kit.knowledge import Knowledge


class Circle(Game):
    def __init__(self, seats):
        super().__init__(seats=seats)
        self.hands = self.zone_each("hand")
        self.spare = self.zone("spare")
        self.piles = [self.stack("pile", owner=seat) for seat in range(seats)]

    def set_up(self):
        self.deck.deal(3, to=self.hands)


def dealt(seats, seed=0, keep_journal=True):
    game = Circle(seats)
    driver.start(game, Circle(seats), seed, keep_journal)
    return game


def known_to(viewer, game):
    knowledge = Knowledge(Circle(game.seats), viewer)
    knowledge.catch_up(game.kit.journal, game.kit.journal.length())
    return knowledge


def worlds_of(viewer, game, number=10):
    imagination, rng = Imagination(Circle(game.seats), Circle(game.seats)), Rng(1)
    imagination.prepare(game, known_to(viewer, game))
    return (imagination.imagine(rng) for _ in range(number))


def in_a_loop(game, places=1, order=iter):
    held = [hand.cards for hand in game.hands]
    for seat in order(range(game.seats)):
        game.hands[seat].give(held[seat], to=game.hands[(seat + places) % game.seats])


def card_by_card(game):
    held = [hand.cards for hand in game.hands]
    for seat, cards in enumerate(held):
        for card in each(cards):
            game.hands[seat].give(card, to=game.hands[game.left_of(seat)])


def through_a_spare_zone(game):
    hands = game.hands
    hands[-1].give(hands[-1].cards, to=game.spare)
    for seat in reversed(range(game.seats - 1)):
        hands[seat].give(hands[seat].cards, to=hands[seat + 1])
    game.spare.give(game.spare.cards, to=hands[0])


def looking_one_ahead(game):
    going = game.hands[0].cards
    for seat in range(game.seats):
        left = game.hands[game.left_of(seat)]
        waiting = left.cards
        game.hands[seat].give(going, to=left)
        going = waiting


WAYS = {
    "pass_left": (1, lambda game: game.pass_left(game.hands)),
    "pass_right": (-1, lambda game: game.pass_right(game.hands)),
    "a loop": (1, in_a_loop),
    "a loop to the right": (-1, lambda game: in_a_loop(game, -1)),
    "a loop from the last seat": (1, lambda game: in_a_loop(game, 1, reversed)),
    "a loop of single cards": (1, card_by_card),
    "a spare zone": (1, through_a_spare_zone),
    "looking one ahead": (1, looking_one_ahead),
}


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
@pytest.mark.parametrize("way", WAYS)
def test_each_seat_knows_just_the_hands_that_it_has_held(way, seats):
    game, (places, hand_round) = dealt(seats), WAYS[way]
    seen = [hand.held for hand in game.hands]
    for _ in range(seats):
        before = [hand.held for hand in game.hands]
        hand_round(game)
        assert [game.hands[(seat + places) % seats].held for seat in range(seats)] == before
        for seat in range(seats):
            seen[seat] |= game.hands[seat].held
            named = [known_to(seat, game).zones[hand.index].named for hand in game.hands]
            assert named == [hand.held & seen[seat] for hand in game.hands]
            for world in worlds_of(seat, game, 1):
                assert [hand.size for hand in world.hands] == [3] * seats
        assert not known_to(SPECTATOR, game).located


@pytest.mark.parametrize("way", WAYS)
def test_what_a_hand_showed_and_answered_goes_round_with_it(way):
    game, (places, hand_round) = dealt(4), WAYS[way]
    hand, shown = game.hands[1], first(game.hands[1].held)
    lacked, admitted = (HEARTS | ACES) & ~hand.held, ACES | first(hand.held ^ shown)
    hand.show(shown)
    assert (hand.shows_any(lacked), hand.shows_any(admitted & ~shown)) == (False, True)
    hand_round(game)
    for world in worlds_of(SPECTATOR, game):
        held = world.hands[1 + places].held
        assert held & shown
        assert held & admitted & ~shown
        assert not held & lacked


def test_two_seats_swap_hands_before_a_third_that_has_looked_at_one():
    game = dealt(3)
    ours, theirs = game.hands[0].cards, game.hands[1].cards
    game.hands[1].peek(2)
    game.hands[0].give(ours, to=game.hands[1])
    game.hands[1].give(theirs, to=game.hands[0])
    assert [known.named for known in known_to(2, game).zones[1:3]] == [theirs, 0]


def test_cards_that_are_picked_from_a_mixed_hand_tell_nothing_even_if_they_are_its_old_ones():
    beliefs, passed_on = set(), set()
    for seed in range(60):
        game = dealt(3, seed)
        given, old = game.hands[0].cards, game.hands[1].cards
        game.hands[0].give(given, to=game.hands[1])
        lowest = sum(list(each(game.hands[1].cards))[:3])
        game.hands[1].give(lowest, to=game.hands[2])
        passed_on.add(lowest == old)
        beliefs.add(known_to(0, game).located)
    assert (passed_on, beliefs) == ({True, False}, {0})


@pytest.mark.parametrize("zones", ["hands", "piles"])
def test_passing_is_the_same_with_and_without_a_journal(zones):
    games = dealt(3), dealt(3, keep_journal=False)
    for game in games:
        game.deck.deal(2, to=game.piles)
        passed = getattr(game, zones)
        passed[1].show(first(passed[1].held))
        before = [(zone.held, zone.shown, list(zone.order)) for zone in passed]
        game.pass_right(passed)
        after = [(zone.held, zone.shown, list(zone.order)) for zone in passed]
        assert after == before[1:] + before[:1]


ONE_EACH = """\
from deckwright import kit

class OneEach(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.hands = self.zone_each("hand")

    def set_up(self):
        self.deck.deal(3, to=self.hands)

    @kit.move("give", kit.CARD, together=True)
    def give(self, card):
        self.hands[self.turn].give(card, to=self.hands[self.left_of(self.turn)])

    @give.choices
    def held(self, cards):
        cards.only(self.hands[self.turn].cards)

    def score(self, seat):
        return 0
"""


def test_seats_that_each_pass_a_card_together_know_where_it_is(tmp_path):
    path = tmp_path / "one_each.py"
    path.write_text(ONE_EACH)
    game, given = deckwright.new_game(path, seed=1, compiled=False), []
    for _ in range(3):
        given.append(game.legal_moves()[0].split()[1])
        game.play(f"give {given[-1]}")
    for seat in range(3):
        assert cards_in(game, f"hand:{(seat + 1) % 3}", seat) == {given[seat]}


def test_zones_that_cannot_go_round_are_refused():
    game = dealt(2)
    with pytest.raises(RulesError, match="the pile cannot be passed: give only sets, or only"):
        game.pass_left([game.hands[0], game.piles[1]])
    with pytest.raises(RulesError, match="the hand is twice in the list"):
        game.pass_left([game.hands[0], game.zone("table", EVERYONE), game.hands[0]])
