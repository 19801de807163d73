"""In real Chromium, the places where two features meet: devices, deals, rematches and clocks."""

import re

from playwright.sync_api import expect
from table.browsing import PHONE, await_choice, is_sound, seat
from table.serving import BOT, FRIEND, ME

KIM = {"kind": "here", "name": "Kim"}
CARD = ".hand .playable"
# Two taps on the page's button, half a second apart. Says whether the second found it guarded.
TWO_TAPS = """async () => {
    const tap = () => [...document.querySelectorAll("main .actions button")].at(-1).click();
    tap();
    await new Promise((done) => setTimeout(done, 500));
    const disabled = document.querySelector(".hand-over button").disabled;
    tap();
    return disabled;
}"""


def play(page):
    page.locator(CARD).first.press("Enter")


def take_over(page, name):
    page.get_by_text(f"I am {name}").tap()
    await_choice(page)


def test_a_deals_result_on_a_shared_device_ends_in_a_fresh_hand_over(visit, brief):
    page = seat(visit, brief, *brief.create("rounds", [ME, KIM]), PHONE)
    for name in ("Host", "Kim"):
        take_over(page, name)
        play(page)
    # Kim played last, and is first in the next deal.
    expect(page.get_by_text("Next deal")).to_be_visible()
    page.wait_for_timeout(1100)
    assert page.evaluate(TWO_TAPS)
    expect(page.get_by_text("I am Kim")).to_be_enabled()
    expect(page.locator(".hand [data-card]")).to_have_count(0)

    page.get_by_label("Scores").tap()
    covered = page.evaluate("""() => {
        document.querySelector("dialog [aria-label=Close]").click();
        return document.querySelector(".hand-over button").disabled;
    }""")
    assert covered
    for name in ("Kim", "Host"):
        take_over(page, name)
        play(page)
    # A tap so soon after the last would be ignored, as the second of a pair.
    page.get_by_text("Next deal").press("Enter")
    take_over(page, "Host")
    # Each seat's past came in pieces, between the other's turns.
    page.get_by_label("Scores").tap()
    expect(page.locator("dialog .sheet tbody tr")).to_have_count(2)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Log").tap()
    expect(page.locator("dialog .log li", has_text="show")).to_have_count(4)


def test_a_player_hides_their_hand_while_bots_play(visit, server):
    ticket = server.create("spades", [ME, BOT, BOT, KIM])
    page = seat(visit, server, *ticket, PHONE, speed="slow")
    take_over(page, "Host")
    page.get_by_role("button", name="Hint").tap()
    page.locator(".suggestion").press("Enter")
    page.get_by_text("Hide my cards").press("Enter")
    expect(page.locator(".hand [data-card]")).to_have_count(0)
    expect(page.get_by_text("I am Kim")).to_have_count(0)
    assert is_sound(page)


def test_a_seat_follows_its_person_though_an_answer_is_lost_and_a_rematch_begun(visit, brief):
    table, (host, guest) = brief.ended()
    old = seat(visit, brief, table, host.token, PHONE)
    old.get_by_label("Players").click()
    old.get_by_text("Move to another device").click()
    link = old.get_by_label("Private link").input_value()
    old.keyboard.press("Escape")
    reader = visit(f"{brief.url}/t/{table}/review", PHONE, tickets=[(table, guest.token)])
    old.get_by_text("Rematch").click()
    expect(old.locator(".hand [data-card]")).to_have_count(2)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    new = visit(link)
    new.route("**/take-seat", lose_the_answer, times=1)
    new.get_by_text("Move the seat here").click()
    expect(new.get_by_role("alert")).to_contain_text("cannot be reached")
    new.get_by_text("Move the seat here").click()
    new.errors.clear()
    new.get_by_text("Join the rematch").click()
    expect(new.locator(".hand [data-card]")).to_have_count(2)
    expect(old.locator(".hand [data-card]")).to_have_count(0)
    old.reload()
    expect(old.locator(".notice")).to_contain_text("Your seat has moved to another device")

    guest.ask(type="say", text="Still reading")
    expect(new.get_by_label("Messages, 1 unread")).to_be_visible()
    new.get_by_label("Messages, 1 unread").click()
    expect(new.locator(".messages li")).to_have_text(["Guest 1 Still reading"])
    new.go_back()
    expect(new.get_by_text("Join the rematch")).to_be_visible()
    new.get_by_label("Messages", exact=True).click()
    expect(new.locator(".messages li")).to_have_count(1)
    expect(reader.locator(".next-game")).to_contain_text("The next game is waiting")
    assert is_sound(reader)
    assert reader.locator(".next-game").bounding_box()["height"] < 80
    reader.get_by_text("Join the rematch").click()
    expect(reader.locator(CARD)).to_have_count(2)
    expect(reader.locator(".next-game")).to_have_count(0)


def test_a_late_plays_notice_stays_and_the_clock_waits_behind_the_result(visit, brief):
    table, token = brief.create("rounds", [ME, FRIEND])
    host = brief.enter(table, token)
    page = visit(f"{brief.url}/t/{table}", PHONE)
    page.get_by_label("Your name").fill("Kim")
    page.get_by_text("Take a seat").dblclick()
    host.until(lambda state: state["table"]["phase"] == "playing")
    host.play()
    await_choice(page)
    host.send(type="clock", seconds=1)
    expect(page.get_by_role("timer")).to_contain_text("for you to come to this deal")
    host.send(type="clock", seconds=600)
    page.get_by_text("Next deal").tap()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^\d+ s for you$"))

    page.reload()
    page.get_by_text("Next deal").tap()
    notice = page.locator(".notice", has_text="Time ran out, so a bot has made 1 play for you.")
    expect(notice).to_be_visible()
    expect(page.locator(".side .log")).to_contain_text("A bot played this for you")
    assert is_sound(page)
    notice.get_by_label("Dismiss this notice").tap()
    page.reload()
    expect(page.get_by_text("Next deal")).to_be_visible()
    expect(notice).to_have_count(0)
