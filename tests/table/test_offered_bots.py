"""The table offers a game's strategies, and the bots that its host named."""

import time

import pytest
from helpers import DECK, FIXTURES, untrained_policy
from playwright.sync_api import expect
from table.browsing import PHONE, is_sound
from table.serving import BOT, ME, Server

from deckwright import SetupError
from deckwright.engine.players.bot_names import BotName
from deckwright.table.analysis.bot_jobs import _at_an_even_pace
from deckwright.table.catalogue import Catalogue
from deckwright.table.offered_bots import hosted_bots

POLICIES = FIXTURES / "policies.py"
FOR_HEARTS, LABEL = f"{POLICIES}:ForHearts", "policies-for-hearts"
POLICY = {"kind": "bot", "bot": LABEL}


@pytest.fixture(scope="module")
def hosting(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hosting") / "data", bots=[FOR_HEARTS]) as running:
        yield running


def test_a_hosts_policy_plays_under_a_label_that_names_no_folder(hosting):
    table, token = hosting.create("hearts", [POLICY, ME, BOT, BOT], deck=DECK)
    player = hosting.enter(table, token)
    player.until_asked()
    while player.state["view"]["legal_moves"][0].startswith("pass"):
        player.play()
        player.until_asked()
    hand = next(zone for zone in player.state["view"]["zones"] if zone["id"] == "hand:1")
    assert set(DECK[::4][-3:]) <= set(hand["cards"])
    assert player.state["table"]["seats"][0]["bot"] == LABEL
    assert not any(str(FIXTURES) in message for message in player.heard)


@pytest.mark.parametrize(
    ("game", "bot", "reason"),
    [
        ("twenty-below", LABEL, "cannot play this game"),
        ("hearts", "policies.py:ForHearts", "there is no bot"),
        ("hearts", "never-build", "there is no bot"),
    ],
    ids=["another game's", "by its path", "another game's strategy"],
)
def test_any_other_bot_is_refused(hosting, game, bot, reason):
    seats = [ME, BOT, BOT, {"kind": "bot", "bot": bot}]
    answer = hosting.post("/tables", {"game": game, "seats": seats})
    assert answer.json()["code"] == "invalid"
    assert reason in answer.text
    assert str(POLICIES) not in answer.text


def test_the_page_offers_each_game_its_own_bots(hosting, visit):
    page = visit(f"{hosting.url}/new/seven-minutes", PHONE)
    seat = page.get_by_label("Seat 2", exact=True)
    expect(seat).to_contain_text("Never build bot")
    expect(seat).not_to_contain_text("hearts")
    page.goto(f"{hosting.url}/new/hearts")
    seat.select_option(label="Policies for hearts bot")
    page.get_by_role("button", name="Deal the cards").click()
    page.get_by_role("button", name="Players").click()
    expect(page.get_by_role("dialog")).to_contain_text("Policies for hearts bot")
    assert is_sound(page)


def test_a_table_goes_on_when_its_bot_is_no_longer_offered(data):
    with Server(data, bots=[FOR_HEARTS]) as first:
        table, token = first.create("hearts", [ME, POLICY, BOT, BOT])
    with Server(data) as second:
        player = second.enter(table, token)
        assert [seat["bot_missing"] for seat in player.state["table"]["seats"]] == [0, 1, 0, 0]
        player.play()
        assert player.until(lambda state: state["number"] >= 6)["table"]["trouble"] is None


def test_trained_bots_play_the_game_that_they_were_trained_for(data, tmp_path):
    file = tmp_path / "Night One.policy"
    file.write_bytes(untrained_policy("hearts").data)
    labels = ["trained-night-one", "guided-4-night-one"]
    with Server(data, bots=[f"trained:{file}", f"guided:4:{file}"]) as server:
        games = server.http.get("/api/games").json()["games"]
        assert [game["slug"] for game in games if labels[0] in game["bots"]] == ["hearts"]
        bots = [{"kind": "bot", "bot": label} for label in labels]
        player = server.enter(*server.create("hearts", [*bots, ME, BOT]))
        assert player.until_asked()["number"] == 6


def test_a_bot_that_can_play_nothing_stops_the_server_from_starting():
    with pytest.raises(SetupError, match=r"(?s)none of the games.*Hearts: .* not an action"):
        Catalogue(bots=[f"{POLICIES}:Wordy"])


def test_bots_with_one_name_get_different_labels(tmp_path):
    (tmp_path / "policies.py").write_text(POLICIES.read_text())
    typed = [FOR_HEARTS, FOR_HEARTS, f"{tmp_path}/policies.py:ForHearts", "search:50", "greedy"]
    assert list(hosted_bots(typed)) == [LABEL, f"{LABEL}-2", "search-50"]


def test_a_quick_play_lasts_as_long_as_a_slow_one():
    name = BotName("ponderous")
    with _at_an_even_pace(name):
        until = time.thread_time() + 0.05
        while time.thread_time() < until:
            pass
    began = time.monotonic()
    with _at_an_even_pace(name):
        pass
    assert time.monotonic() - began > 0.04
