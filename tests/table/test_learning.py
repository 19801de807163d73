"""Learning a game at the table: lessons, the crew's plan, second thoughts and the printed sheet."""

import json
import re

import pytest
from helpers import RANKS, ROOT, run_command, stack_deck
from playwright.sync_api import expect
from table.browsing import (
    PHONE,
    SIDEWAYS,
    await_choice,
    is_in_sight,
    is_sound,
    move_number,
    play_by_clicking,
    seat,
)
from table.serving import BOT, ME, Server, shuffled

from deckwright.engine.loading.loader import load
from deckwright.engine.present.sheet import sheet_html
from deckwright.games import BUILT_IN
from deckwright.starter import TEMPLATE

CORNER = {"x": 8, "y": 30}


def tap(page, selector):
    page.locator(f"main:not([data-pending]) {selector}").last.click(position=CORNER)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize(
    ("slug", "taught", "won"),
    [
        ("twenty-below", "The most warmth wins", "the core won it for you"),
        ("seven-minutes", "0, 1 or all 7 matches win", "Seven matches"),
    ],
)
def test_a_lesson_survives_a_wrong_tap_and_a_reload_and_leads_to_free_play(
    visit, server, slug, taught, won
):
    page = visit(server.url, PHONE)
    page.locator(f"[data-game={slug}]").get_by_text("Learn to play").click()
    expect(page.locator(".coach")).to_contain_text(taught)
    assert is_sound(page)
    tap(page, ":is(.hand .playable, .move):not(.hinted)")
    expect(page.locator(".prompt")).to_contain_text("Not that one yet")
    assert move_number(page) == 0
    taps = 0
    while await_choice(page):
        expect(page.locator(".coach")).to_be_visible()
        tap(page, ":is(.hinted, .finale .primary)")
        if (taps := taps + 1) == 6:
            page.reload()
    expect(page.locator(".coach")).to_contain_text(won)
    button(page, "Play a real game").click()
    expect(page.locator(".first-goal")).to_be_visible()
    expect(page.locator(".coach")).to_have_count(0)


def test_a_lesson_that_leaves_its_script_goes_on_as_a_game(server):
    made = server.post("/games/seven-minutes/lesson", {}).json()
    learner = server.enter(made["id"], made["token"])
    assert learner.state["you"]["lesson"]["cues"][0]["move"] == "plan 9"
    assert learner.move("plan K", "ask 2")["type"] == "accepted"
    assert "lesson" not in learner.sync()["you"]
    assert server.post("/games/hearts/lesson", {}).status_code == 404


def test_a_call_is_public_outlasts_a_kill_and_is_followed_and_recorded(data):
    deck = stack_deck(["2C 3C 4C 5C 6C 7C 8C", "9C 9D 9H 9S", "10C 10D 10H 10S"], 7)
    with Server(data) as server:
        built = {}
        for plan in ("clean", None):
            table, token = server.create("seven-minutes", [ME, BOT, BOT], deck)
            player, watcher = server.enter(table, token), server.enter(table)
            assert watcher.ask(type="call-plan", plan="clean")["code"] == "forbidden"
            assert "life" in player.ask(type="call-plan", plan="lief")["reason"]
            if plan:
                player.send(type="call-plan", plan=plan)
                assert watcher.until(lambda state: state["table"]["crew"]["caller"] == 0)
                server.kill()
                server.start()
                player = server.enter(table, token)
            assert player.state["table"]["crew"]["following"] == (plan or "life")
            player.finish()
            record = server.http.get(f"/api/tables/{table}/record").json()
            built[plan] = "build 9" in json.dumps(record["moves"])
            assert record.get("calls") == (plan and [{"number": 0, "seat": 0, "plan": plan}])
        assert built == {"clean": True, None: False}


def test_no_byte_of_odds_warnings_or_plans_depends_on_a_hidden_card(server):
    def heard(third_hand):
        deck = stack_deck(["2C 3C 4C 5C 6C 7C KC", "2D 3D 4D 5D 6D 7D 8D", third_hand], 7)
        table, tokens = server.friends("seven-minutes", 3, deck=deck)
        player, watcher = server.enter(table, tokens[0]), server.enter(table)
        player.sync()
        for message in (
            {"type": "call-plan", "plan": "clean"},
            {"type": "move", "number": 0, "steps": ["plan 2", "ask 1"]},
        ):
            player.send(**message)
            player.ask(type="ping")
            for each in (player, watcher):
                each.send(type="odds")
                while each.receive()["type"] != "odds":
                    pass
        return [line.replace(table, "ID") for line in player.heard + watcher.heard]

    first = heard("JH QH KH JS QS KS JD")
    assert sum('"endings"' in line for line in first) == 4
    assert first == heard("AH 2H 3H 4H 5H 6H 7H")


def test_the_crew_sees_the_goal_the_odds_and_the_plan(visit, server):
    page = visit(server.url, PHONE)
    page.get_by_text("Play Earned landing").click()
    expect(page.locator(".first-goal")).to_contain_text("with 6 sets built")
    expect(page.locator(".odds .ending-odds")).to_have_count(4)
    expect(page.locator(".plan")).to_contain_text("The bots' plan: Land cleanly")
    page.locator(".plan").click()
    expect(page.locator("dialog")).to_contain_text("These odds assume")
    assert is_sound(page)
    page.get_by_role("button", name="Look for life").click()
    expect(page.locator(".plan")).to_contain_text("You called: Look for life")
    button(page, "Rules").click()
    assert page.locator(".dialog-body").evaluate("body => body.scrollWidth <= body.clientWidth")
    sheet = server.http.get(page.get_by_text("Sheet to print").get_attribute("href"))
    assert "House rules: Earned landing" in sheet.text
    assert "style-src 'unsafe-inline'" in sheet.headers["content-security-policy"]


def test_a_crowded_phone_keeps_the_hand_the_tip_and_the_plans_colours(visit, server):
    deck = stack_deck(["3C 5C 5D 10D 10S 9C 9S", "3D", ""], 7)
    ticket = server.create("seven-minutes", [ME, BOT, BOT], deck, rules={"give": "all"})
    page = seat(visit, server, *ticket, PHONE)
    expect(page.locator(".for-life .ranks .risk")).to_have_count(4)
    expect(page.locator(".risks .icon-warning")).to_have_count(0)
    for part in (".notice", ".first-goal", ".dock .hand"):
        assert is_in_sight(page, part), part
    tap(page, "[data-card='3C']")
    tap(page, ".move[data-move='ask 1']")
    expect(page.locator(".move")).to_have_count(6)
    expect(page.locator(".notice")).to_have_count(0)
    for part in (".warning", ".tip", ".dock .hand"):
        expect(page.locator(part)).to_be_visible()
        assert is_in_sight(page, part), part
    button(page, "Hint").click()
    expect(page.locator(".suggestion")).to_contain_text(re.compile("Go again|End turn"))


def test_the_landing_names_all_who_could_not_pay(visit, server):
    deck = stack_deck(["2C 3C 4C 5C 6C 7C 8C", "2D 3D 4D 5D 6D 7D 8D"], 7, ("9C 9D 9H 9S", 4))
    table, token = server.create("seven-minutes", [ME, BOT], deck, rules={"players": 2})
    player = server.enter(table, token)
    while player.until_asked()["table"]["phase"] == "playing":
        player.play(lambda moves: moves[-1])
    page = seat(visit, server, table, token)
    expect(page.locator(".telemetry")).to_contain_text("You and Vega had no face card")


def test_twenty_below_asks_before_a_trap_and_claims_no_hidden_score(visit, server):
    deck = stack_deck(["7C 2H KC KS QS", "", "", ""], 5, ("", 8), ("9S 7H", 24))
    table, tokens = server.friends(deck=deck)
    page = seat(visit, server, table, tokens[0], PHONE)
    expect(page.locator(".reminder")).to_contain_text("23 thaws to the core")
    expect(page.locator(".seat:not(.own) .score").first).to_have_attribute("data-known", "none")
    tap(page, "[data-card='2H']")
    expect(page.locator(".prompt")).to_contain_text("your last way to buy the core")
    button(page, "Go back").click()
    tap(page, "[data-card='2H']")
    assert move_number(page) == 0
    button(page, "Yes").click()
    tap(page, "[data-move=pass]:has-text('End turn')")
    expect(page.locator(".prompt")).to_contain_text("You can still take the 7 of hearts")
    button(page, "Go back").click()
    tap(page, "[data-move='take 7H']")
    tap(page, "[data-move='pay 7C']")
    other = seat(visit, server, table, tokens[1], PHONE)
    expect(other.locator(".score[data-known=part]")).to_contain_text("7+?")


def test_hearts_passes_with_care_and_tells_what_happened(visit, server):
    table, token = server.create("hearts", [ME, BOT, BOT, BOT], shuffled(3))
    page = seat(visit, server, table, token, PHONE)
    expect(page.locator(".prompt")).to_contain_text("to the left")
    cards = page.locator(".hand .card")

    def places():
        return cards.evaluate_all("all => all.map((card) => [card.dataset.card, card.offsetLeft])")

    before = places()
    for index, picked in ((2, 1), (2, 0), (4, 1), (6, 2), (4, 1), (8, 2), (10, 3)):
        tap(page, f"[data-card='{before[index][0]}']")
        expect(page.locator("main:not([data-pending]) .picked")).to_have_count(picked)
        assert places() == before
    expect(page.locator(".prompt")).to_contain_text(re.compile("Pass .* to the left?"))
    assert move_number(page) == 0
    button(page, "Yes").click()
    expect(page.locator(".hand .fresh")).to_have_count(3)
    assert {card for card, _ in before} - {card for card, _ in places()} == {
        before[index][0] for index in (6, 8, 10)
    }
    cut = "all => all.filter((name) => name.scrollWidth > name.clientWidth).length"
    for device in (PHONE, SIDEWAYS):
        page.set_viewport_size(device["viewport"])
        assert page.locator(".seat .who b").evaluate_all(cut) == 0


def test_hearts_tells_of_the_last_trick_and_of_a_moon(visit, server):
    suits = [" ".join(rank + suit for rank in RANKS) for suit in "CDHS"]
    table, token = server.create(
        "hearts", [ME, BOT, BOT, BOT], stack_deck(suits, 13), rules={"passing": "none"}
    )
    page = seat(visit, server, table, token, PHONE)
    play_by_clicking(page, 6)
    expect(page.locator(".taker")).to_have_text("Last trick You")
    expect(page.locator(".own [data-role=kept] .caption")).to_contain_text(re.compile(r"\d cards"))
    expect(page.locator(".reminder")).to_contain_text("shoot the moon")
    page.set_viewport_size(SIDEWAYS["viewport"])
    assert is_in_sight(page, ".taker")
    assert play_by_clicking(page)
    expect(page.locator(".ending")).to_contain_text("The moon was shot")


def test_books_are_counted_and_the_starter_shows_its_rules_and_its_bids(visit, data):
    with Server(data, games=[str(TEMPLATE)]) as server:
        deck = stack_deck(["7C 7D 7H 7S KS", "", ""], 5)
        page = seat(visit, server, *server.create("go-fish", [ME, BOT, BOT], deck))
        expect(page.locator(".own [data-role=sets] .caption")).to_have_text("Books 1")
        page.close()
        page = seat(visit, server, *server.create("sealed-bids", [ME, BOT, BOT]), PHONE)
        tap(page, ".hand .playable")
        expect(page.locator(".swept [data-card]")).to_have_count(3)
        button(page, "Rules").click()
        expect(page.locator("dialog")).to_contain_text("the highest bid takes the prize")
        expect(page.locator("dialog")).not_to_contain_text("deckwright check")
        assert page.inner_text("dialog").count("Bid high for the prize") == 1
        page.close()


def test_every_sheet_prints_on_one_page(browser):
    page = browser.new_page()
    longest = {"setup": "joker", "payment": "hand-first", "frozen-turns": "full"}
    tables = [(name, {}) for name in [*BUILT_IN, TEMPLATE, ROOT / "examples" / "scopa"]]
    tables += [("twenty-below", longest), ("seven-minutes", {"players": 6, "life-sets": 6})]
    for name in ("twenty-below", "seven-minutes"):
        options = load(name, compiled=False).options
        tables.append(
            (
                name,
                {each.name: next(v for v in each.values if v != each.default) for each in options},
            )
        )
    for name, rules in tables:
        rulebook = load(name, compiled=False)
        page.set_content(sheet_html(rulebook, rulebook.settle(rules)))
        text = page.inner_text("body")
        assert rulebook.about.credit in text
        assert not re.search("`|--|deckwright ", text)
        for paper in ("A4", "Letter"):
            assert re.findall(rb"/Count (\d+)", page.pdf(format=paper)) == [b"1"], (name, paper)
    page.close()


def test_a_sheet_marks_the_changed_rules_and_prints_at_a_tap(visit, server):
    page = visit(f"{server.url}/api/games/twenty-below/sheet")
    expect(page.locator("mark, aside")).to_have_count(0)
    for words in ("player 1, who starts", "With no gap left, they are discarded"):
        expect(page.locator("article")).to_contain_text(words)
    page.goto(f"{page.url}?captures=one")
    expect(page.locator("aside li")).to_have_text(
        "How many cards may a player capture in a turn? One."
    )
    assert "only one card" in " ".join(page.locator("ol mark").all_inner_texts())
    page.evaluate("() => { window.print = () => { window.printed = true } }")
    button(page, "Print").click()
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("button")).to_be_hidden()
    page.goto(f"{server.url}/api/games/seven-minutes/sheet")
    for words in ("Half is no win", "Land cleanly. Aim for 0 or 1 matches"):
        expect(page.locator("article")).to_contain_text(words)


def test_the_command_writes_a_sheet_with_the_chosen_rules(tmp_path):
    command = ("rules", "twenty-below", "--preset", "small-prize", "--sheet")
    assert run_command(*command, "ice.html", cwd=tmp_path).returncode == 0
    text = re.sub("</?mark>", "", (tmp_path / "ice.html").read_text(encoding="utf-8"))
    assert "best card will join your pile" in text
    assert "whole core" not in text
    assert "must end in .html" in run_command(*command, "rules.py", cwd=tmp_path).stderr
