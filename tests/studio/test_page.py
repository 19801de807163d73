"""The designer's loop, in a browser."""

import pytest
from playwright.sync_api import expect
from studio.designing import GAME, ON_LOOPBACK, Studio, line_of, with_hand
from table import browsing


def opened_by(page, button):
    with page.context.expect_page() as opened:
        button.click()
    return opened.value


def test_an_edit_is_compared_and_played_and_an_error_shows_its_line(studio, visit):
    page = visit(studio.url)
    expect(page.locator("[data-figure=steps] .value")).to_have_text(["4"])
    old_table = opened_by(page, page.get_by_role("button", name="Play version 1"))
    expect(old_table.locator(".playable")).to_have_count(2)

    studio.file.write_text(with_hand(5))
    expect(page.locator(".playtest h2")).to_have_text("What your last save changed")
    expect(page.locator(".line[data-kind=added]")).to_contain_text("HAND = 5")
    expect(page.locator(".sure[data-figure=steps] .value")).to_have_text(["4", "10"])
    expect(page.locator(".playtest .findings").first).to_contain_text("up from 4 to 10")
    new_table = opened_by(page, page.get_by_role("button", name="Play version 2"))
    expect(new_table.locator(".playable")).to_have_count(5)
    new_table.close()
    old_table.reload()
    assert browsing.play_by_clicking(old_table)
    assert browsing.move_number(old_table) == 4
    old_table.close()

    example = opened_by(page, page.get_by_role("button", name="Watch").first)
    expect(example.locator(".scrubber .count")).to_contain_text("1 of 10")
    example.close()

    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".vary .results")).to_contain_text("with “bonus=3” in place of")
    page.get_by_role("button", name="Diagnose").click()
    page.locator(".diagnose").get_by_role("button", name="Cancel").click()
    expect(page.locator(".diagnose")).to_contain_text("Stopped.")

    studio.file.write_text(GAME.replace("HAND = 2", "HAND = <b>2"))
    expect(page.locator(".broken .place")).to_have_text(f"tops.py, line {line_of(GAME, 'HAND')}")
    expect(page.locator(".line[data-kind=fault]")).to_contain_text("HAND = <b>2")
    expect(page.get_by_role("button", name="Play version 2")).to_be_enabled()
    assert browsing.is_sound(page)
    page.set_viewport_size(browsing.PHONE["viewport"])
    assert browsing.is_sound(page)


def test_a_broken_save_is_seen_from_the_foot_of_the_page(studio, visit):
    page = visit(studio.url, browsing.PHONE)
    expect(page.locator("[data-figure=steps] .value")).to_have_text(["4"])
    page.locator(".ratings").scroll_into_view_if_needed()
    studio.file.write_text(GAME.replace("HAND = 2", "HAND = = 2"))
    expect(page.locator(".alarm")).to_contain_text(f"tops.py, line {line_of(GAME, 'HAND')}")
    expect(page.locator(".alarm")).to_be_in_viewport()
    page.get_by_role("button", name="Show me").click()
    expect(page.locator(".broken .code")).to_be_in_viewport()
    studio.file.write_text(GAME)
    expect(page.locator(".alarm, .broken")).to_have_count(0)


@pytest.fixture
def on_loopback(tmp_path):
    with Studio(tmp_path, launch=ON_LOOPBACK) as running:
        running.at_version(1)
        yield running


def test_an_invited_friend_takes_a_seat_through_a_port_that_has_only_the_table(on_loopback, visit):
    studio = on_loopback
    studio.ask("cancel", run="playtest")
    page = visit(studio.url)
    page.get_by_role("button", name="Invite friends").click()
    assert studio.state()["shared_url"] is None
    host = opened_by(page, page.get_by_role("button", name="Open the table to my network"))
    link = host.get_by_label("Invitation link", exact=True).input_value()
    shared = studio.state()["shared_url"]
    assert link.startswith(f"{shared}/t/")
    assert shared != studio.url
    assert f"Friends can join at {shared}" in studio.console()

    friend = visit(link, browsing.PHONE)
    friend.get_by_label("Your name").fill("Ann")
    friend.get_by_text("Take a seat").tap()
    expect(host.locator(".playable")).to_have_count(2)
    host.locator(".playable").first.click()
    expect(friend.locator(".playable")).to_have_count(2)
    assert friend.request.get(f"{shared}/studio/api/state").status == 404


def test_a_standard_decks_cards_are_listed_by_rank_and_suit(studio, visit):
    for run in ("check", "playtest"):
        studio.ask("cancel", run=run)
    studio.ask("cards", effort=0.0002, bots="greedy")
    page = visit(studio.url)
    expect(page.locator(".worth[data-worth=K]")).to_contain_text("Kings")
    expect(page.locator(".cards")).to_contain_text("by greedy bots")
    page.locator(".cards").get_by_text("What was not looked at").click()
    choices, flaws = page.locator(".cards details[open] li").all_inner_texts()
    assert choices.endswith(f"run deckwright choices {studio.file}")
    assert flaws.endswith("use Diagnose.")
    assert "--effort" not in page.locator(".cards").inner_text()
    assert "each card is worth" in studio.http.get("/studio/api/report?of=cards").text
