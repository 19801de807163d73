"""The client in real Chromium, with other people at the table and over several games."""

import json

from helpers import stack_deck
from playwright.sync_api import expect
from table.browsing import PHONE, await_choice, is_sound, play_by_clicking, seat
from table.serving import BOT, FRIEND, ME, Server, edited, high_card, shuffled

from deckwright import lab

KIM = {"kind": "here", "name": "Kim"}
# The first two seats can only end their turns.
STUCK = stack_deck(["KH", "QH", "", ""], 5, ("", 8), ("9S 10S", 24))


def tickets_of(page):
    return page.evaluate("JSON.parse(localStorage.getItem('deckwright.tickets'))")


def rules_file(text):
    return {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.encode()}


def test_the_front_page_and_set_up_make_one_table_under_rules_that_are_clear(visit, server):
    page = visit(server.url, PHONE)
    card = page.locator("[data-game=twenty-below]")
    expect(card.get_by_label("Rules of Twenty Below")).to_have_text("Rules")
    card.get_by_text("Play now").evaluate("button => [button.click(), button.click()]")
    await_choice(page)
    assert len(tickets_of(page)) == 1

    page.goto(f"{server.url}/new/twenty-below")
    page.set_input_files("input[type=file]", rules_file("captures = 'ten'"))
    expect(page.get_by_role("alert")).to_contain_text("ours.toml was not loaded")
    page.get_by_label("Small prize").check()
    expect(page.get_by_role("alert")).to_have_count(0)
    preset = page.inner_text(".to-play")
    page.set_input_files("input[type=file]", rules_file("setup = 'joker'"))
    expect(page.get_by_label("ours.toml")).to_be_checked()
    expect(page.locator(".to-play")).to_contain_text("joker")
    page.get_by_label("Small prize").check()
    expect(page.locator(".to-play")).to_have_text(preset, use_inner_text=True)
    page.get_by_label("ours.toml").check()

    page.get_by_label("Name for seat 1").fill("You")
    page.get_by_text("Deal the cards").click()
    expect(page.get_by_role("alert")).to_contain_text("would confuse")
    page.get_by_label("Name for seat 1").fill("Ada")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_text("Deal the cards").evaluate("button => [button.click(), button.click()]")
    expect(page.locator(".notice")).to_contain_text("joker")
    assert len(tickets_of(page)) == 2
    page.errors[:] = [error for error in page.errors if "status of 400" not in error]


def test_the_hand_over_screen_stays_and_never_holds_anything_private(visit, server):
    page = seat(visit, server, *server.create(seats=[ME, KIM, BOT, BOT], deck=STUCK), PHONE)
    page.get_by_text("I am Host").tap()
    page.wait_for_selector(".hand [data-card='KH']")
    # Every state of the page is looked at, however briefly it lasts.
    page.evaluate("""() => {
        window.seen = [];
        new MutationObserver(() => {
            const button = document.querySelector(".hand-over button");
            if (!button) return;
            const text = document.body.innerHTML;
            seen.push(/"KH"|king of hearts|Your turn\\./.test(text));
            if (seen.length === 1) setTimeout(() => button.click(), 450);
        }).observe(document.body, { childList: true, subtree: true });
    }""")
    page.get_by_role("button", name="End turn").press("Enter")
    expect(page.get_by_text("I am Kim")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_accessible_name("Hand over")
    assert set(page.evaluate("seen")) == {False}
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".hand [data-card='QH']")).to_be_visible()


def test_each_seat_keeps_its_rating_and_a_redraw_keeps_the_focus(visit, brief):
    table, token = brief.create("high-card", [ME, KIM])
    device = brief.enter(table, token)
    for each in range(2):
        device.send(type="stand-in", seat=each, on=True)
    device.until(lambda state: state["table"]["phase"] == "finished")
    page = seat(visit, brief, table, token)
    page.get_by_text("Rate it").click()
    page.get_by_label("1 star").focus()
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_accessible_name("3 stars")
    page.get_by_text("Send").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.reload()
    page.get_by_text("Rate it").click()
    expect(page.get_by_role("dialog").get_by_label("Kim")).to_be_checked()
    page.get_by_label("5 stars").check()
    page.get_by_role("dialog").get_by_label("Host").check()
    expect(page.get_by_label("3 stars")).to_be_checked()
    page.get_by_label("What worked").fill("Quick")
    page.get_by_text("Send").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert json.loads((brief.data / "records" / f"{table}.json").read_text())["feedback"] == [
        {"seat": 0, "rating": 3, "comment": "Quick"},
        {"seat": 1, "rating": 5, "comment": ""},
    ]

    # A bot stood in for both, which costs neither their rating.
    people = lab.people(data=brief.data).data["rule_sets"]
    assert ("Host", "Quick") in [
        (said["name"], said["comment"]) for each in people for said in each["comments"]
    ]

    kept = page.evaluate("""async () => {
        const { h, render } = await import("/static/js/dom.js");
        const box = document.body.appendChild(h("div"));
        return [true, false].flatMap((keyed) => {
            const button = (name) => h("button", keyed ? { key: name } : {}, name);
            const draw = (names) => {
                render(box, [...names].map(button));
                return document.activeElement.textContent;
            };
            draw("abc");
            box.lastChild.focus();
            return ["cab", "xyc", "c"].map(draw);
        });
    }""")
    assert kept == ["c"] * 6

    # Bots stood in for both, and both are here.
    page.get_by_text("Rematch").click()
    expect(page.get_by_text("I am Kim")).to_be_visible()


def test_a_group_stays_together_and_its_finished_game_is_listed(visit, brief):
    table, (host, guest) = brief.ended()
    page = seat(visit, brief, table, guest.token, PHONE)
    page.get_by_text("Same deal, other rules").click()
    wish = {"rules": {"bonus": 2}}
    rematch = brief.post(f"/tables/{table}/rematch", wish, host.token).json()["id"]
    expect(page.get_by_role("dialog")).to_contain_text("The next game has been chosen")

    page.goto(f"{brief.url}/t/{rematch}")
    expect(page.locator(".hand .playable")).to_have_count(2)
    expect(page.locator(".notice")).to_contain_text("The rules have changed")
    page.get_by_label("Players").click()
    expect(page.get_by_role("dialog")).to_contain_text("Wins after 1 game")

    page.goto(brief.url)
    row = page.locator(".finished li")
    for words in ("won", "with Host", "Standard rules"):
        expect(row).to_contain_text(words)
    expect(row.get_by_text("Review")).to_have_attribute("href", f"/t/{table}/review")
    assert is_sound(page)


def test_friends_talk_are_timed_and_change_seats(visit, server):
    table, token = server.create("go-fish", [FRIEND, ME], shuffled(2), rules={"players": 2})
    guest = server.enter(table, server.join(table, "Kim"))
    page = seat(visit, server, table, token, PHONE)
    page.get_by_label("Settings").click()
    page.get_by_label("3 min").check()
    page.get_by_label("Play a sound").check()
    page.keyboard.press("Escape")
    expect(page.get_by_role("timer")).to_contain_text("s for Kim")
    assert "Your turn" not in page.title()

    guest.ask(type="say", text="<img src=x onerror=f()>")
    page.get_by_label("Messages, 1 unread").click()
    expect(page.locator(".messages li")).to_have_text(["Kim <img src=x onerror=f()>"])
    page.get_by_label("Your message").fill("Your go")
    page.keyboard.press("Enter")
    guest.until(lambda state: state["you"]["last_message"] == 2)
    assert is_sound(page)
    page.keyboard.press("Escape")

    page.evaluate("() => { OscillatorNode.prototype.stop = () => (window.chimed = true); }")
    while guest.sync()["table"]["to_act"] == 0:
        guest.play()
    expect(page).to_have_title("Your turn · Go Fish · Deckwright")
    assert page.evaluate("window.chimed")

    other = visit(f"{server.url}/t/{table}")
    expect(other.locator(".notice")).to_contain_text("was full")
    page.get_by_label("Players").click()
    page.get_by_text("Move to another device").click()
    other.goto(page.get_by_label("Private link").input_value())
    other.get_by_text("Move the seat here").click()
    await_choice(other)
    expect(page.locator(".notice")).to_contain_text("You are now watching")
    expect(page.locator(".hand [data-card]")).to_have_count(0)

    other.on("dialog", lambda question: question.accept())
    other.get_by_label("Players").click()
    other.get_by_text("Free the seat").click()
    guest.until(lambda state: not state["you"]["seats"])


def test_tabs_left_open_across_an_edit_follow_it(visit, data, tmp_path):
    file = high_card(tmp_path)
    with Server(data, games=[str(file)]) as server:
        ticket = server.create("high-card", [ME, BOT], shuffled(1))
        page = seat(visit, server, *ticket)
        await_choice(page)
        server.kill()
        edited(file, '"High Card"', '"Low Card"')
        edited(file, "lowest_wins=False", "lowest_wins=True")
        server.start()
        expect(page).to_have_title("Your turn · Low Card · Deckwright")
        assert play_by_clicking(page)
        expect(page.locator(".stage")).to_contain_text("lowest")

        page.get_by_label("All games").click()
        page.wait_for_selector(".finished")
        server.kill()
        edited(file, "seats=2", "seats=3")
        server.start()
        page.locator("[data-game=high-card]").get_by_text("Play now").click()
        await_choice(page)
        page.go_back()
        expect(page.locator(".finished")).to_contain_text("have changed since")
        page.errors[:] = [error for error in page.errors if "ERR_CONNECTION_REFUSED" not in error]
        page.goto("about:blank")
