"""In real Chromium: choosing at once, changing one's mind, and sharing a device meanwhile."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from table.browsing import DESKTOP, PHONE, is_sound, seat
from table.serving import FRIEND, ME, Server, shuffled

FISTS = Path(__file__).with_name("fists.py")
CORNER = {"x": 10, "y": 20}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fists") / "data", games=[str(FISTS)]) as running:
        yield running


def bid(page, chips):
    page.locator(f"main:not([data-pending]) [data-move='bid {chips}']").click()


def pick(page, picked):
    page.locator("main:not([data-pending]) .hand .playable").last.click(position=CORNER)
    expect(page.locator(".hand .picked")).to_have_count(picked)


def test_a_choice_stays_marked_in_every_tab_until_the_last_has_chosen(visit, host):
    table, tokens = host.friends("fists", 3)
    ada, bo = host.enter(table, tokens[0]), host.enter(table, tokens[1])
    page, tab = (seat(visit, host, table, tokens[2], device) for device in (PHONE, DESKTOP))
    expect(page).to_have_title("Your turn · Fists · Deckwright")
    bid(page, 1)
    expect(tab.locator(".move.chosen")).to_have_text("Bid 1")
    expect(page).to_have_title("Fists · Deckwright")
    bid(tab, 3)
    expect(page.locator(".move.chosen")).to_have_text("Bid 3")
    ada.move("bid 0", number=0)
    page.reload()
    expect(page.locator(".move.chosen")).to_have_text("Bid 3")
    expect(page.locator(".round-status")).to_contain_text("Guest 1 is still choosing.")
    assert is_sound(page)
    assert is_sound(tab)

    bo.move("bid 2", number=0)
    expect(page.locator(".sheet tbody td")).to_contain_text(["+11 11", "?", "?"])
    page.get_by_text("Next deal").click()
    bid(page, 0)
    expect(page.locator(".move.chosen")).to_have_text("Bid 0")
    # One who has chosen is past the last deal's result.
    page.reload()
    expect(page.locator(".move.chosen")).to_have_text("Bid 0")
    ada.move("bid 0", number=3), bo.move("bid 0", number=3)
    expect(page.locator(".sheet")).not_to_contain_text("?")


def test_a_pass_in_hearts_stands_while_it_is_being_changed(visit, host):
    table, tokens = host.friends("hearts", 4, deck=shuffled(1))
    others = [host.enter(table, token) for token in tokens[:3]]
    page = seat(visit, host, table, tokens[3], PHONE)
    pick(page, 1)
    # Another's choice leaves a play that is being put together alone.
    others[0].play()
    pick(page, 2), pick(page, 3)
    page.get_by_role("button", name="Yes").click()
    expect(page.locator(".prompt")).to_contain_text("Your choice")
    page.locator(".picked").first.click(position=CORNER)
    expect(page.locator(".picked")).to_have_count(2)
    page.get_by_text("Keep my choice").click()
    expect(page.locator(".picked")).to_have_count(3)
    page.locator(".picked").first.click(position=CORNER)
    expect(page.locator(".picked")).to_have_count(2)
    for other in others[1:]:
        other.sync(), other.play()
    expect(page.locator(".prompt")).to_contain_text("your earlier choice stood")
    expect(page.locator(".picked")).to_have_count(0)


def test_a_shared_device_hides_a_choice_and_lets_its_player_back_to_it(visit, host):
    table, token = host.create("fists", [ME, {"kind": "here", "name": "Kim"}, FRIEND])
    host.join(table, "Cy")
    page = seat(visit, host, table, token, PHONE)
    for button, chips in (("I am Kim: choose now", 2), ("I am Kim: change my choice", 3)):
        page.get_by_text(button).click()
        bid(page, chips)
        expect(page.get_by_text("Pass the device to Host")).to_be_visible()
        assert f"bid {chips}" not in page.content().lower()
    assert is_sound(page)
    page.get_by_text("I am Host").click()
    bid(page, 1)
    expect(page.locator(".move.chosen")).to_have_text("Bid 1")
    page.get_by_text("Hide my cards").click()
    expect(page.locator(".move")).to_have_count(0)
    page.get_by_text("I am Kim: change my choice").click()
    expect(page.locator(".move.chosen")).to_have_text("Bid 3")


def test_a_hint_that_may_give_no_reason_shows_no_empty_one(visit, host):
    table, tokens = host.friends("fists", 3)
    page = seat(visit, host, table, tokens[0])
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".suggestion")).to_be_visible()
    assert "" not in page.locator(".reason").all_inner_texts()


def test_a_chosen_seat_is_read_out_by_name(visit, host):
    script = """async () => (await import("/static/js/table/choosing.js")).choiceSaid(
        {game: {verbs: [{name: "vote", takes: "SEAT"}, {name: "bid", takes: "N"}]},
         table: {seats: [{name: "Ada"}, {name: "Bo"}]}},
        {steps: ["vote 1", "bid 1"]})"""
    assert visit(host.url).evaluate(script) == "You have chosen: vote Bo, bid 1."
