"""Hints, cautions, reviews and lessons say the same, also where a crew has a plan."""

import pytest
from helpers import stack_deck
from playwright.sync_api import expect
from table.browsing import PHONE, is_in_sight, move_number, seat
from table.serving import BOT, ME, shuffled

import deckwright
from deckwright.engine import advice
from deckwright.engine.loading.loader import load
from deckwright.engine.players.bot_names import BotName
from deckwright.engine.players.plans import following
from deckwright.engine.present.lesson import course_of
from deckwright.table.analysis.bot_jobs import Snapshot
from deckwright.table.analysis.review import BUDGETS, review

CLEAN = {"number": 0, "seat": 0, "plan": "clean"}


@pytest.fixture
def reviewed(monkeypatch):
    monkeypatch.setitem(advice.SIMULATIONS, False, 40)
    monkeypatch.setitem(BUDGETS, False, (2_000, 100))
    return lambda game, **more: review(
        Snapshot(game._position.rulebook.source, False, game.record() | more)
    )


def test_plays_that_follow_the_hints_are_no_mistakes_though_the_call_may_be(reviewed):
    game = deckwright.new_game("seven-minutes", {"players": 5}, seed=4, compiled=False)
    while game.to_move is not None:
        for step in advice.advise(game, "clean").steps:
            game.play(step)
    (call,) = reviewed(game, calls=[CLEAN])["mistakes"]
    assert (call["number"], call["called"], call["better_call"]) == (
        0,
        "Land cleanly",
        "Look for life",
    )
    uncalled = reviewed(game)["mistakes"]
    assert any(each["played"][0].startswith("build") for each in uncalled)


def test_a_lessons_review_blames_none_of_the_moves_that_it_chose(reviewed):
    script = course_of(load("twenty-below", compiled=False))
    game = deckwright.new_game("twenty-below", deck=script.lesson.deck.split(), compiled=False)
    for move in script.moves[:-1]:
        game.play(move)
    while game.to_move is not None:
        game.play("pass")
    found = reviewed(game, origin="lesson")
    assert found["scripted"] == len(script.moves) - 1
    assert min(each["number"] for each in found["mistakes"]) == found["scripted"]
    assert reviewed(game)["scripted"] == 0


def test_no_move_of_a_lesson_is_one_that_its_plan_avoids():
    script = course_of(load("seven-minutes", compiled=False))
    game = deckwright.new_game("seven-minutes", deck=script.lesson.deck.split(), compiled=False)
    plan = None
    for cue in (cue for play in script.plays.values() for cue in play):
        plan = cue.plan or plan
        assert cue.move.split()[0] != following(BotName("search"), game._position, plan).avoids
        game.play(cue.move)
    assert (plan, game.result().outcome) == ("life", "life")


def test_the_plan_lasts_through_the_review_a_record_and_playing_on(visit, server):
    table, token = server.create("seven-minutes", [ME, BOT, BOT], shuffled(3))
    player = server.enter(table, token)
    player.play()
    called = player.until_asked()["number"]
    player.send(type="call-plan", plan="clean")
    player.finish()
    page = visit(f"{server.url}/t/{table}/review", PHONE, tickets=[(table, token)])
    expect(page.locator(".risks.for-life")).to_be_visible()
    page.get_by_label("Next play").tap()
    expect(page.locator(".risks:not(.for-life)")).to_be_visible()
    assert is_in_sight(page, ".to-findings")
    expect(page.locator(".chart")).to_be_visible()
    page.locator(".to-findings").tap()
    assert is_in_sight(page, ".chart")

    for number, plan in ((0, "life"), (called, "clean")):
        made = server.post(f"/tables/{table}/play-on", {"number": number, "seats": [0]}).json()
        assert server.enter(made["id"], made["token"]).state["table"]["crew"]["following"] == plan
    record = server.http.get(f"/api/tables/{table}/record").json()
    opened = server.post("/records", record).json()["id"]
    assert server.http.get(f"/api/tables/{opened}/calls").json()["calls"] == record["calls"]
    for calls in ("clean", [CLEAN | {"seat": 5}]):
        assert "calls" in server.post("/records", record | {"calls": calls}).json()["reason"]


def test_a_hint_follows_a_change_of_plan(visit, server):
    page = seat(visit, server, *server.create("seven-minutes", [ME, BOT, BOT], shuffled(3)))
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".reason")).to_contain_text("The plan: Look for life")
    page.locator(".plan").click()
    page.get_by_role("button", name="Land cleanly").click()
    expect(page.locator(".reason")).to_contain_text("The plan: Land cleanly")


def test_no_caution_argues_with_a_hint(visit, server):
    """The hint is the test's own, so that it surely advises a move that has a caution."""
    deck = stack_deck(["7C 2H KC KS QS", "", "", ""], 5, ("", 8), ("9S 7H", 24))
    table, tokens = server.friends(deck=deck)
    page = visit(server.url, tickets=[(table, tokens[0])])
    hint = (
        '{"type": "hint", "number": 0, "after": [], "steps": ["thaw 2H"], '
        '"buttons": ["Thaw with {}"], "reason": "Just so.", "plan": null}'
    )

    def relay(socket):
        upstream = socket.connect_to_server()
        socket.on_message(
            lambda text: socket.send(hint) if '"hint"' in text else upstream.send(text)
        )

    page.route_web_socket("**/socket", relay)
    page.goto(f"{server.url}/t/{table}")
    page.get_by_role("button", name="Hint").click()
    page.locator(".hand .hinted").click()
    expect(page.locator(".board [data-card='7H']")).to_be_visible()
    assert move_number(page) == 1
