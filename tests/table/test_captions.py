"""An example opens in the browser at its moment, under its caption."""

import json

import pytest
from playwright.sync_api import expect
from table import browsing

import deckwright
from deckwright.engine.api import position_of
from deckwright.engine.records.captions import captioned

CAPTION = "Seat 2 plays <b>this</b> here, and at every later chance. It does not win."


def example(moves):
    seats = [deckwright.Seat(f"Seat {n}", "greedy") for n in (1, 3, 4)]
    seats.insert(1, deckwright.Seat("Seat 2", "search (always draw)"))
    game = deckwright.new_game("crazy-eights", rules={"players": 4}, seed=1, seats=seats)
    for _ in range(moves):
        game.play(game.legal_moves()[0])
    return captioned(game.record(), CAPTION, 3)


@pytest.mark.parametrize("device", [browsing.DESKTOP, browsing.PHONE])
def test_one_that_is_cut_short_opens_at_its_moment_under_its_caption(visit, server, device):
    table = server.post("/records", example(6)).json()["id"]
    page = visit(f"{server.url}/t/{table}/review", device)
    note, place = page.get_by_role("note"), page.locator(".scrubber .count")
    expect(note).to_contain_text(CAPTION)
    assert not any(seat["bot_missing"] for seat in server.enter(table).state["table"]["seats"])
    expect(note).to_contain_text("Seat 1: Greedy bot · Seat 2: Search (always draw) bot")
    expect(place).to_contain_text("Before play 3 ")
    page.get_by_label("Next play").click()
    page.get_by_role("button", name="Back to that moment").click()
    expect(place).to_contain_text("Before play 3 ")
    assert browsing.is_in_sight(page, ".example")
    assert not browsing.overflows(page)


def test_it_is_seen_from_the_seat_that_is_to_move(visit, server):
    record = example(6)
    moment = position_of(deckwright.load_record(record)).rewound(3)
    game = deckwright.Game(moment, deckwright.load_record(record).seats)
    assert game.to_move != 0
    zones = {zone["id"]: zone for zone in game.view(game.to_move)["zones"]}
    table = server.post("/records", record).json()["id"]
    hand = visit(f"{server.url}/t/{table}/review").locator(".dock [data-card]")
    held = zones[f"hand:{game.to_move}"]["cards"]
    expect(hand).to_have_count(len(held))
    assert {card.get_attribute("data-card") for card in hand.all()} == set(held)


def test_a_damaged_caption_is_refused_in_words(server):
    damaged = json.dumps(example(2) | {"watch": {"step": "soon", "caption": ""}})
    assert "watch.step" in server.http.post("/api/records", content=damaged).json()["reason"]
