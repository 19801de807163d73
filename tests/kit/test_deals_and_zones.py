"""Matches, and what a designer can do with zones and counters."""

import itertools

import pytest
from helpers import DECK, cards_in, play, play_at_random, written, zone

import deckwright
from deckwright import kit

TABLE = """
class Table(Game):
    def __init__(self, rules):
        super().__init__(seats=4, cards={cards})
        self.hands = self.zone_each("hand", {sight})
        self.bags = self.per_seat("bags", by_side=True)
        self.notes = self.per_seat("notes", shown=False)
    def side_of(self, seat): return seat % 2
    def set_up(self): self.deck.deal(2, self.hands)
    def score(self, seat): return 0
    @move("act")
    def act(self): {act}
"""


def table(folder, act="pass", sight="OWNER", cards="STANDARD_DECK", deck=DECK):
    text = TABLE.format(act=act, sight=sight, cards=cards)
    return play(written(folder, text, deck=deck, seats=["Ada", "Bo", "Cy", "Di"]), "act")


@pytest.mark.parametrize(("sight", "seers"), [("SIDE", [1, 3]), ("OTHERS", [0, 2, 3])])
def test_who_sees_a_zone(tmp_path, sight, seers):
    game = table(tmp_path, sight=sight)
    assert [seat for seat in (0, 1, 2, 3, None) if cards_in(game, "hand:1", seat)] == seers


def test_a_peek_leaves_the_cards_in_place_and_shows_them_to_one_seat(tmp_path):
    game = table(tmp_path, "self.deck.peek(1, self.deck.top_cards(2))")
    assert zone(game, "deck", 1)["places"][-3:] == ["?", "10C", "9C"]
    assert set(zone(game, "deck", 0)["places"]) == {"?"}
    assert game.view(0)["log"][-1]["text"] == "Bo looked at 2 cards in the deck."


def test_cards_go_under_a_stack(tmp_path):
    game = table(tmp_path, "self.deck.put_under(self.hands[0].cards, self.hands[0])")
    assert zone(game, "deck", 0)["places"][:3] == ["AC", "5C", "?"]
    assert game._position.state.deck.top == kit.card_named("9C")


def test_a_second_joker(tmp_path):
    game = table(tmp_path, cards="STANDARD_DECK | JOKERS", deck=["joker2", "Joker", *DECK])
    assert cards_in(game, "hand:0", 0) == {"JOKER2", "3C"}
    assert deckwright.load_record(game.record(), compiled=False).view(1) == game.view(1)


def test_a_game_without_the_second_joker_never_meets_it():
    assert kit.count(~kit.HEARTS) == len(list(kit.each(~kit.HEARTS))) == 40
    worth = dict.fromkeys(kit.each(kit.STANDARD_DECK | kit.JOKER), 1)
    assert kit.Values(worth.__getitem__).of(~kit.HEARTS) == 40


def test_partners_share_a_counter_and_an_unshown_one_reaches_no_view(tmp_path):
    game = table(tmp_path, "self.bags[1] += 2; self.notes[0] = 7")
    assert game.view(0)["counters"] == {"bags": [0, 2, 0, 2]}


@pytest.mark.parametrize("least", [2, 3, 4])
def test_of_a_kind(least):
    cards = kit.ACES | kit.KINGS & ~kit.CLUBS | kit.JACKS & (kit.HEARTS | kit.CLUBS) | kit.JOKERS
    ranks = {2: kit.ACES | kit.KINGS | kit.JACKS, 3: kit.ACES | kit.KINGS, 4: kit.ACES}[least]
    assert kit.of_a_kind(cards | kit.card_named("2C"), least) == cards & ranks


@pytest.fixture(scope="module")
def match():
    game = deckwright.new_game("hearts", {"length": "to-100"}, seed=3, compiled=False)
    return play_at_random(game, 3)


def test_a_match_goes_on_to_100_with_the_dealer_moving_left(match):
    sheet = [event for event in match.view(None)["events"] if event["kind"] == "deal"]
    assert [(row["number"], row["dealer"]) for row in sheet] == [
        (number + 1, (number + 3) % 4) for number in range(len(sheet))
    ]
    totals = [0] + [sum(row["scores"]) for row in sheet]
    assert {after - before for before, after in itertools.pairwise(totals)} <= {26, 78}
    assert max(sheet[-2]["scores"]) < 100 <= max(sheet[-1]["scores"])
    assert sheet[-1]["scores"] == match.result().scores


def test_the_pass_goes_left_right_across_and_nowhere(match):
    passes = [line["text"] for line in match.view(None)["log"] if "Seat 1 passed" in line["text"]]
    assert [text[-2] for text in passes[:4]] == ["2", "4", "3", "2"]


def test_later_deals_do_not_depend_on_the_play_and_a_record_repeats_them(match):
    other = deckwright.new_game("hearts", {"length": "to-100"}, seed=3, compiled=False)
    assert play_at_random(other, 4, most=200).record()["shuffles"] == match.record()["shuffles"][:3]
    assert deckwright.load_record(match.record(), compiled=False).result() == match.result()
