"""A move that a `prefer` let through tells what the hand lacked, as far as all can work it out."""

import random

import pytest
from design.small_games import small_game

import deckwright
from deckwright.kit import FACE_CARDS, HEARTS, SPADES, STANDARD_DECK, card_named, count, each
from deckwright.kit.journal import SPECTATOR
from deckwright.kit.names import card_text

OWN = "choices.only(hand.cards)\n"


def dealt(path, hand):
    """Seat 0 of three gets these cards, and as many twos and threes as make six."""
    own = [*hand.split(), "2C", "3C", "2D", "3D", "4D"][:6]
    rest = [card_text(card) for card in each(STANDARD_DECK) if card_text(card) not in own]
    for place, card in enumerate(own):
        rest.insert(3 * place, card)
    return deckwright.new_game(path, deck=rest, compiled=False)


def ruled_out(game):
    """What a spectator knows that seat 0 does not hold, though it has not seen it elsewhere."""
    zone = next(zone for zone in game.view(None)["zones"] if zone["id"] == "hand:0")
    return sum(map(card_named, zone["ruled_out"]))


TOLD = {
    "one preference": (f"{OWN}choices.prefer(HEARTS)", HEARTS),
    "one after another": (f"{OWN}choices.prefer(HEARTS)\nchoices.prefer(SPADES)", HEARTS | SPADES),
    "one within another": (
        f"{OWN}choices.prefer(FACE_CARDS)\nchoices.prefer(HEARTS)",
        HEARTS & FACE_CARDS,
    ),
    "after a ban": (
        f"{OWN}choices.without(ACES)\nchoices.prefer(HEARTS)",
        HEARTS & ~card_named("AH"),
    ),
    "from part of the hand": (
        "choices.only(hand.cards & FACE_CARDS)\nchoices.prefer(HEARTS)",
        HEARTS & FACE_CARDS,
    ),
    "spelt with the hand": (f"{OWN}choices.prefer(hand.cards & HEARTS)", HEARTS),
    "only with a full hand": (f"{OWN}if hand.size == 6: choices.prefer(HEARTS)", HEARTS),
    "before the hand is named": (f"choices.prefer(FACE_CARDS)\n{OWN}", 0),
}


@pytest.mark.parametrize("rule", TOLD)
def test_everyone_learns_what_would_have_barred_the_move(rule, tmp_path):
    choices, lacked = TOLD[rule]
    game = dealt(small_game(tmp_path, choices=choices), "KC QD")
    game.play("play KC")
    assert ruled_out(game) == lacked


# The hands differ in what the rules make of them, and both may play the king of clubs.
SECRET = {
    "a pair": (f"{OWN}choices.prefer(paired(hand.cards) & HEARTS)", "KC 9H", "KC 9S"),
    "the highest": (f"{OWN}choices.prefer(highest(hand.cards) & HEARTS)", "KC 9H", "KC 9S"),
    "an ace": (f"{OWN}if hand.cards & ACES: choices.prefer(HEARTS)", "KC 9H", "KC AS"),
    "no ace": (f"{OWN}if not hand.cards & ACES: choices.prefer(HEARTS)", "KC 9S", "KC AH"),
    "among pairs": (
        "choices.only(paired(hand.cards))\nchoices.prefer(HEARTS)",
        "KC KS 9H",
        "KC KS",
    ),
    "a lone heart is excused": (
        f"{OWN}if count(hand.cards & HEARTS) != 1: choices.prefer(HEARTS)",
        "KC 9H",
        "KC 9S",
    ),
    "another hand": (f"{OWN}choices.prefer(lowest(other.cards) << 26)", "KC 9H", "KC 9S"),
}


@pytest.mark.parametrize("rule", SECRET)
def test_a_preference_that_rests_on_a_secret_tells_the_same_of_every_hand(rule, tmp_path):
    choices, *hands = SECRET[rule]
    games = [dealt(small_game(tmp_path, choices=choices), hand) for hand in hands]
    for game, hand in zip(games, hands, strict=True):
        game.play("play KC")
        assert not ruled_out(game) & sum(map(card_named, hand.split()))
    assert games[0].view(None) == games[1].view(None)


def test_a_card_that_is_played_face_down_tells_nothing(tmp_path):
    play = "hand.give(choice, to=self.box)"
    path = small_game(tmp_path, choices=f"{OWN}choices.prefer(HEARTS)", play=play)
    follower, other = dealt(path, "KH"), dealt(path, "KC")
    follower.play("play KH")
    other.play("play KC")
    assert follower.view(None) == other.view(None)


def test_a_card_that_is_drawn_afterwards_may_be_anything(tmp_path):
    play = "self.deck.draw(to=hand)\nhand.give(choice, to=self.pile)"
    game = dealt(small_game(tmp_path, choices=f"{OWN}choices.prefer(HEARTS)", play=play), "KC")
    game.play("play KC")
    imagination = game._position.imagination(SPECTATOR)
    luck = deckwright.kit.Rng(0)
    assert {count(imagination.imagine(luck).hands[0].held & HEARTS) for _ in range(50)} == {0, 1}


def test_naming_a_rank_tells_of_the_ranks_that_were_preferred(tmp_path):
    choices = f"{OWN}choices.prefer(FACE_CARDS)"
    game = dealt(small_game(tmp_path, takes="RANK", choices=choices, play=""), "9C")
    game.play("play 9")
    assert ruled_out(game) == FACE_CARDS


TWO_STEPS = """\
@kit.move("pick", CARD)
def pick(self, card):
    self.picked = card
    self.continue_play()

@pick.choices
def pickable(self, choices):
    choices.only(self.hands[self.turn].cards)
    choices.require(not self.picked)
    choices.prefer(HEARTS)
"""


@pytest.mark.parametrize(("to", "lacked"), [("pile", HEARTS), ("box", 0)])
def test_a_longer_play_tells_once_it_is_complete_if_its_card_is_seen(to, lacked, tmp_path):
    finish = f"hand.give(self.picked, to=self.{to})\nself.picked = 0"
    path = small_game(tmp_path, TWO_STEPS, init="self.picked = 0", on_pass=finish)
    game = dealt(path, "KC")
    game.play("pick KC")
    assert ruled_out(game) == 0
    game.play("pass")
    assert ruled_out(game) == lacked


TOGETHER = """\
from deckwright import kit

class AllAtOnce(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.hands = self.zone_each("hand")
        self.pile = self.zone("pile", kit.EVERYONE)

    def set_up(self):
        self.deck.deal(6, to=self.hands)

    @kit.move("play", kit.CARD, together=True)
    def play(self, card):
        self.hands[self.turn].give(card, to=self.pile)

    @play.choices
    def playable(self, cards):
        cards.only(self.hands[self.turn].cards)
        cards.prefer(kit.HEARTS)

    def score(self, seat):
        return 0
"""


def test_a_move_made_together_tells_when_all_have_chosen(tmp_path):
    path = tmp_path / "together.py"
    path.write_text(TOGETHER)
    game = dealt(path, "KC")
    game.play("play KC")
    for _ in range(2):
        assert ruled_out(game) == 0
        game.play(random.Random(0).choice(game.legal_moves()))
    assert ruled_out(game) | game._position.state.pile.held & HEARTS == HEARTS
