"""On the smallest phones, nothing that a player needs is cut off, covered or too small to read."""

import random
from pathlib import Path

import pytest
from helpers import stack_deck
from playwright.sync_api import expect
from table.browsing import PHONE, is_in_sight, seat
from table.serving import shuffled

from deckwright.games import BUILT_IN

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
SIZES = [(750, 340), (667, 320), (360, 640), (375, 553)]
# By game: its seats, rules that bring up the notice, and how many plays make a crowded table.
TABLES = {
    "twenty-below": (4, {"core-prize": "best-card", "payment": "hand-first"}, 12),
    "seven-minutes": (3, {"ends-when": "everyone-short", "built-ranks": "safe", "life-sets": 6}, 9),
    "hearts": (4, {"passing": "across", "length": "to-100"}, 9),
    "spades": (4, {"target": 300}, 9),
    "go-fish": (3, {}, 20),
    "crazy-eights": (3, {"draws": 2}, 9),
}


def faults(page, may_scroll=""):
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        if at_this_size := page.evaluate(FAULTS, [width, height, may_scroll]):
            found[width, height] = at_this_size
    return found


def play_until(players, is_enough):
    """At random, until it is enough and the first seat has a choice to make."""
    rng, plays = random.Random(1), 0
    while True:
        state = players[0].sync()
        if is_enough(plays, state["view"]) and len(state["view"]["legal_moves"]) > 1:
            return
        mover = players[state["table"]["to_act"]]
        if mover.sync()["view"]["legal_moves"]:
            mover.play(rng.choice)
            plays += 1


@pytest.mark.parametrize(
    ("game", "seats", "rules", "plays"),
    [
        *((game, *TABLES[game]) for game in BUILT_IN),
        ("seven-minutes", 6, {"players": 6, "ends-when": "everyone-short"}, 12),
    ],
)
def test_the_notice_the_table_and_a_hint_fit(visit, server, game, seats, rules, plays):
    table, tokens = server.friends(game, seats, rules=rules, deck=shuffled(3))
    page = seat(visit, server, table, tokens[0], PHONE)
    players = [server.enter(table, token) for token in tokens]
    expect(page.locator(".notice" if rules else ".first-goal")).to_be_visible()
    # Until the notice and the goal have been read, the table gives way to them and to the hand.
    found = {"notice": faults(page, ".stage, .briefing")}
    if rules:
        page.get_by_label("Dismiss this notice").click()
    play_until(players, lambda made, _: made >= plays)
    expect(page.locator("main")).to_have_attribute("data-number", str(players[0].state["number"]))
    found["table"] = faults(page)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".reason")).to_be_visible()
    found["hint"] = faults(page)
    assert found == {"notice": {}, "table": {}, "hint": {}}


def test_the_hand_covers_no_hint_among_many_buttons(visit, server):
    deck = stack_deck(["3C 5C 5D 10D 10S 9C 9S", "3D", ""], 7)
    table, tokens = server.friends("seven-minutes", 3, deck=deck)
    assert server.enter(table, tokens[0]).move("plan 3", "ask 1")["type"] == "accepted"
    page = seat(visit, server, table, tokens[0], PHONE)
    expect(page.locator(".move")).to_have_count(6)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".reason")).to_be_visible()
    assert faults(page) == {}


@pytest.mark.parametrize("game", ["hearts", "spades"])
def test_a_deals_result_is_legible_and_breaks_no_name(visit, server, game):
    table, host = server.create(
        game,
        [{"kind": "here", "name": "Bartholomew"}, *[{"kind": "friend"}] * 3],
        shuffled(3),
        rules=TABLES[game][1],
    )
    names = ("Wilhelmina", "Maximilian", "Konstantina")
    tokens = [host, *(server.join(table, name) for name in names)]
    players = [server.enter(table, token) for token in tokens]
    play_until(players, lambda _, view: view["deal"]["number"] > 1)
    page = seat(visit, server, table, host, PHONE)
    expect(page.locator(".deal-result :is(.account, .final-cards)").first).to_be_visible()
    assert faults(page, ".stage") == {}
    page.set_viewport_size({"width": 667, "height": 320})
    assert is_in_sight(page, ".sheet .latest")
