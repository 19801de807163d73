"""The client in real Chromium: by mouse, by touch and by keyboard."""

import json
from pathlib import Path

import pytest
from helpers import DECK, FIXTURES, presented, stack_deck
from playwright.sync_api import expect
from table import browsing
from table.browsing import PHONE, await_choice, is_sound, move_number, play_by_clicking, seat
from table.serving import BOT, ME, Server, eventually, shuffled

import deckwright

# Seat 0 opens on the 7 of diamonds, which thaws two more, and can pay for it in several ways.
OPENING = stack_deck(["3C 4S 7S 2H KH", "", "", ""], 5, ("", 8), ("7D 9S 10S", 24))


def test_one_click_from_the_front_page_starts_a_game_that_is_listed_later(visit, server):
    page = visit(server.url)
    expect(page.locator(".game").first).to_contain_text("we have not identified its author")
    assert is_sound(page)
    page.locator("[data-game=seven-minutes]").get_by_text("Play now").click()
    expect(page.locator(".hand .playable")).to_have_count(7)
    expect(page.get_by_role("note")).to_contain_text("together")
    assert is_sound(page)
    page.get_by_label("Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("Funding")
    assert is_sound(page)
    with page.context.expect_page() as sheet:
        page.get_by_text("Sheet to print").click()
    expect(sheet.value.get_by_role("heading", name="Setting up")).to_be_visible()
    page.go_back()
    expect(page.locator(".unfinished")).to_contain_text("Your turn")


def test_twenty_below_by_clicking_from_the_first_capture_to_the_rematch(visit, server):
    table, token = server.create(deck=OPENING)
    page = seat(visit, server, table, token)
    page.click(".board [data-card='9S']")
    expect(page.locator(".prompt")).to_contain_text("is cold")
    page.click(".board .playable[data-card='7D']")
    page.click(".hand [data-card='3C'].playable")
    expect(page.locator(".sum")).to_contain_text("3 of 7")
    assert is_sound(page)
    page.get_by_text("Cancel").click()
    expect(page.locator(".hand .card")).to_have_count(5)
    page.click(".board .playable[data-card='7D']")
    page.click(".suggestion")
    expect(page.locator("#announcer")).to_contain_text("You took 7 of diamonds")
    assert play_by_clicking(page)

    with page.expect_download() as download:
        page.get_by_text("Record", exact=True).click()
    scores = deckwright.load_record(download.value.path(), compiled=False).result().scores
    shown = page.locator(".scoreboard .total").all_text_contents()
    assert shown == [str(score) for score in sorted(scores, reverse=True)]
    assert is_sound(page)

    page.get_by_text("Rate it").click()
    page.get_by_label("4 stars").check()
    page.get_by_label("What worked").fill("<i>Chilly</i>")
    page.get_by_text("Send").click()
    expect(page.get_by_text("Thank you")).to_be_visible()
    record = json.loads((server.data / "records" / f"{table}.json").read_text())
    assert record["feedback"] == [{"seat": 0, "rating": 4, "comment": "<i>Chilly</i>"}]

    page.get_by_text("Review the game").click()
    expect(page.locator(".frozen .chip")).to_have_count(21)
    expect(page.locator(".chart polyline")).to_have_count(4)
    page.get_by_label("Next play").click()
    expect(page.locator(".ticker")).to_contain_text("took")
    assert is_sound(page)

    page.go_back()
    page.get_by_text("Same deal, other rules").click()
    page.get_by_label("Small prize").check()
    page.get_by_text("Deal it again").click()
    expect(page.locator(".board .playable[data-card='7D']")).to_be_visible()
    page.get_by_label("Rules").click()
    expect(page.locator(".house-rules")).to_contain_text("House rules: Small prize")


def test_two_browsers_play_seven_minutes_and_watch_the_landing_together(visit, server):
    host = visit(f"{server.url}/new/seven-minutes")
    rules = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b"players = 2"}
    host.set_input_files("input[type=file]", rules)
    expect(host.locator(".seat-wishes li")).to_have_count(2)
    host.get_by_label("Seat 2", exact=True).select_option("friend")
    host.get_by_label("closest to outer space").select_option("1")
    assert is_sound(host)
    (server.data / "deck.txt").write_text(" ".join(stack_deck(["", ""], 7)))
    host.get_by_text("Invite friends").click()
    guest = visit(host.get_by_label("Invitation link", exact=True).input_value(), PHONE)
    assert host.locator(".invitation img").evaluate("image => image.decode().then(() => true)")
    assert is_sound(host)

    name = "<img src=x onerror=f()>"
    guest.get_by_label("Your name").fill(name)
    guest.get_by_text("Take a seat").tap()
    expect(host.locator(".prompt")).to_contain_text(f"{name} is playing")
    expect(guest.locator(".hand .playable")).to_have_count(7)
    assert is_sound(guest)

    def someone_plays():
        for page in (guest, host):
            if not page.query_selector(".landing"):
                browsing.click_a_choice(page)
        return guest.query_selector(".landing")

    eventually(someone_plays)
    for turned in range(1, 8):
        expect(host.locator(".afterwards")).to_have_count(0)
        guest.locator(".finale .primary").tap()
        for page in (host, guest):
            expect(page.locator(".minutes [data-card]")).to_have_count(turned)
    assert host.locator(".minutes .match").count() == host.inner_text(".log").count("a match")
    assert is_sound(guest)
    guest.get_by_text("Rematch").tap()
    host.get_by_text("Join the rematch").click()
    expect(host.locator(".hand .playable")).to_have_count(7)


def test_a_reload_and_a_killed_server_lose_nothing(visit, data):
    with Server(data) as server:
        page = seat(visit, server, *server.create(deck=OPENING), PHONE)
        page.click(".board .playable[data-card='7D']")
        page.click(".hand .playable[data-card='7S']")
        expect(page.locator(".seat.own .taken")).to_be_attached()
        await_choice(page)
        before = move_number(page), page.text_content(".log")
        page.reload()
        await_choice(page)
        assert (move_number(page), page.text_content(".log")) == before

        server.kill()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        page.click(".actions .move")
        page.get_by_role("button", name="Yes").press("Enter")
        server.start()
        # The click made while the server was down is sent once it is back.
        expect(page.locator("main")).not_to_have_attribute("data-number", str(before[0]))
        assert page.text_content(".log").startswith(before[1])
        assert play_by_clicking(page)
        page.errors[:] = [error for error in page.errors if "net::ERR_CONNECTION" not in error]
        page.close()


def test_the_keyboard_alone_plays_a_whole_game(visit, server):
    page = visit(server.url, PHONE, tickets=[server.create(deck=OPENING)])
    page.wait_for_selector(".unfinished")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    await_choice(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_text("End turn")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(":focus")).to_have_accessible_name("Take 7 of diamonds")
    page.keyboard.press("Enter")
    expect(page.locator(".sum")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".sum")).to_have_count(0)
    for _ in range(200):
        if not await_choice(page):
            break
        page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_accessible_name("After the game")


def test_a_double_click_does_not_press_the_button_that_comes_next(visit, server):
    deck = stack_deck(["2H", "", "", ""], 5, ("", 8), ("9S 10S", 24))
    table, tokens = server.friends(deck=deck)
    page = seat(visit, server, table, tokens[0], PHONE)
    page.get_by_role("button", name="End turn").click()
    box = page.get_by_text("Let a bot play").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_label("Players").click()
    page.get_by_text("Give to a bot").last.click()
    expect(page.get_by_text("Hand back").first).to_be_visible()
    seats = server.http.get(f"/api/tables/{table}").json()["seats"]
    assert [seat["standing_in"] for seat in seats] == [False, False, False, True]


def test_a_guest_lands_without_the_host_and_one_click_too_many_keeps_the_ending(visit, server):
    table, (host, guest) = server.landing()
    host.socket.close()
    page = seat(visit, server, table, guest.token, PHONE)
    expect(page.locator(".prompt")).to_contain_text("Host is away, so you may turn")
    expect(page.locator(".matches")).to_contain_text("Win with 0, 1 or 7 matches.")
    assert play_by_clicking(page)
    page.get_by_text("Rematch").hover()
    page.mouse.down(click_count=8)
    page.mouse.up(click_count=8)
    page.get_by_text("Review the game").click()
    expect(page.locator(".ranks li")).to_have_count(13)
    assert guest.sync()["table"]["sequel"] is None


def test_a_shared_phone_hides_each_hand_between_turns(visit, server):
    seats = [ME, {"kind": "here", "name": "Kim"}, BOT, BOT]
    page = seat(visit, server, *server.create(seats=seats, deck=OPENING), PHONE)
    page.get_by_text("I am Host").tap()
    expect(page.locator(".hand [data-card='KH']")).to_be_visible()
    assert is_sound(page)
    assert page.evaluate("document.documentElement.scrollHeight") <= PHONE["viewport"]["height"]
    page.get_by_role("button", name="End turn").tap()
    # A tap this soon would count as the second of a pair, which the dock ignores.
    page.get_by_role("button", name="Yes").press("Enter")
    expect(page.get_by_text("Pass the device to Kim")).to_be_visible()
    expect(page.locator("[data-card='KH'], [aria-label='king of hearts']")).to_have_count(0)
    page.get_by_text("I am Kim").tap()
    expect(page.locator(".hand .card")).to_have_count(5)
    expect(page.locator("[data-card='KH']")).to_have_count(0)


@pytest.mark.parametrize(("slug", "seats"), [("hearts", 4), ("go-fish", 2), ("crazy-eights", 2)])
def test_the_default_layout_plays_other_games_on_a_phone(visit, server, slug, seats):
    rules = {} if slug == "hearts" else {"players": seats}
    made = server.create(slug, [ME] + [BOT] * (seats - 1), shuffled(8), rules=rules)
    page = seat(visit, server, *made, PHONE)
    assert not play_by_clicking(page, 4)
    corners = page.locator(".place").evaluate_all(
        "all => all.map(e => `${e.offsetLeft} ${e.offsetTop}`)"
    )
    assert len(set(corners)) == (4 if slug == "hearts" else 0)
    assert is_sound(page)
    assert play_by_clicking(page)
    expect(page.locator(".scoreboard li")).to_have_count(seats)


def test_a_designers_game_is_playable_and_its_fault_goes_only_to_the_console(visit, data):
    with Server(data, games=[Path(__file__).with_name("market.py")]) as server:
        page = seat(visit, server, *server.create("market", [ME, BOT], DECK), PHONE)
        page.get_by_role("button", name="Break").tap()
        expect(page.locator(".prompt")).to_contain_text("ran into a fault")
        assert "secret" not in page.content()
        assert "market.py, line 29: ValueError: the secret is" in server.console()
        page.tap(".grid [data-card=AC]")
        page.get_by_role("dialog").get_by_role("button", name="Dump").tap()
        expect(page.locator(".log")).to_contain_text("went from the market to the bin")
        expect(page.locator(".scoreboard .winner")).to_have_count(2)
        page.close()


def test_every_seats_row_shows_its_places_on_a_phone(visit, data):
    with Server(data, games=[str(FIXTURES / "golf.py")]) as server:
        page = seat(visit, server, *server.create("golf", [ME, BOT, BOT], shuffled(8)), PHONE)
        await_choice(page)
        expect(page.locator(".place-number")).to_have_text(["0", "1", "2", "3"])
        expect(page.locator(".small-row .chip:visible")).to_have_count(8)
        expect(page.locator(".small-row .down")).to_have_count(6)
        expect(page.locator(".place-number").last).to_be_in_viewport(ratio=1)
        assert is_sound(page)
        assert play_by_clicking(page)
        page.goto(server.url)
        expect(page.locator(".game").first).to_have_attribute("data-game", "golf")
        page.goto("about:blank")


def test_cards_move_unless_motion_is_reduced(visit, server):
    table, token = server.create(deck=OPENING)
    lively = seat(visit, server, table, token, PHONE, speed="fast", motion="no-preference")
    calm = seat(visit, server, table, token, PHONE, speed="fast")
    for page in (lively, calm):
        await_choice(page)
        page.evaluate("""() => {
            const animate = Element.prototype.animate;
            window.moved = [];
            Element.prototype.animate = function (...rest) {
                moved.push(this.dataset.card);
                return animate.apply(this, rest);
            };
        }""")
    lively.tap(".board .playable[data-card='7D']")
    lively.tap(".hand .playable[data-card='7S']")
    for page in (lively, calm):
        expect(page.locator("[data-card='7D']")).to_have_count(0)
    assert {"7D", "7S"} <= set(lively.evaluate("moved"))
    assert calm.evaluate("[moved, document.getAnimations()]") == [[], []]


def test_the_risk_board_agrees_with_the_rules_under_every_option(visit, server):
    """With open hands the board is certain, so it must name the ranks that the landing uses."""
    options = server.http.get("/api/games").json()["games"][1]["options"]
    page = visit(server.url)
    script = """async (view) => {
        const { riskOf } = await import("/looks/seven-minutes/risks.js");
        const { RANKS } = await import("/static/js/words.js");
        return RANKS.filter((rank) => riskOf(view, rank) === "risk");
    }"""
    for option in options:
        rules = {option["name"]: option["values"][-1]["value"]}
        game = deckwright.new_game(
            "seven-minutes", rules | {"hand-size": 7}, seed=3, compiled=False
        )
        bot = deckwright.new_bot("greedy", 1)
        while game.to_move is not None:
            game.play(bot.choose(game))
        view = presented(game, 0)
        assert page.evaluate(script, view) == view["variables"]["at_risk"], rules
