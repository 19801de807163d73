"""The protocol, from making a table to the rematch."""

import json
import re

import pytest
from helpers import ROOT, stack_deck
from table.serving import BOT, FRIEND, ME, eventually, shuffled, zone

import deckwright
from deckwright.games import BUILT_IN

# Seat 0 opens on the 7 of diamonds, which thaws two more, and can pay for it in several ways.
OPENING = stack_deck(["3C 4S 7S 2H KH", "", "", ""], 5, ("", 8), ("7D 9S 10S", 24))


def seated(server, **more):
    table, tokens = server.friends(deck=OPENING, **more)
    return table, [server.enter(table, token) for token in tokens]


@pytest.fixture(scope="module")
def finished(server):
    table, token = server.create(deck=shuffled(1))
    return table, token, server.enter(table, token).finish()


@pytest.mark.parametrize("slug", BUILT_IN)
def test_every_game_plays_to_a_record_that_replays_to_the_same_result(server, slug):
    game = next(
        each for each in server.http.get("/api/games").json()["games"] if each["slug"] == slug
    )
    bots = [{"kind": "bot", "bot": "random"}] * (game["seats"] - 1)
    table, token = server.create(slug, [ME, *bots], deck=shuffled(2))
    result = server.enter(table, token).finish()["view"]["result"]
    path = server.data / "records" / f"{table}.json"
    eventually(path.exists)
    replayed = deckwright.load_record(path, compiled=False)
    assert replayed.result().scores == result["scores"]
    assert [seat.bot for seat in replayed.seats] == [None] + ["random"] * len(bots)
    assert json.loads(path.read_text())["feedback"] == []


def test_the_protocol_pages_client_plays_to_the_end(server, capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1].replace("8052", str(server.port)), {})
    assert " win" in capsys.readouterr().out


def test_the_two_featured_games_come_first_and_offer_their_house_rules(server):
    games = server.http.get("/api/games").json()["games"]
    assert [game["slug"] for game in games[:2]] == ["twenty-below", "seven-minutes"]
    assert all(game["presets"] and game["credit"] for game in games[:2])


def test_no_card_is_shown_until_every_seat_is_taken(server):
    table, token = server.create("seven-minutes", [ME, FRIEND, BOT])
    host = server.enter(table, token)
    assert (host.state["table"]["phase"], host.state["view"]) == ("waiting", None)
    assert host.move("plan A")["reason"] == "a seat is still empty"
    assert "already called" in server.post(f"/tables/{table}/join", {"name": " host "}).text
    assert server.post(f"/tables/{table}/join", {"name": "Kim"}).json()["seat"] == 1
    assert zone(host.sync()["view"], "hand:0")["size"] == 7
    assert server.post(f"/tables/{table}/join", {"name": "Late"}).status_code == 409


def test_whoever_starts_takes_seat_0_and_the_order_is_kept(server):
    seats = [ME, {"kind": "here", "name": "B"}, {"kind": "here", "name": "C"}]
    table, _ = server.create("seven-minutes", seats, first=2)
    described = server.http.get(f"/api/tables/{table}").json()
    assert [seat["name"] for seat in described["seats"]] == ["C", "Host", "B"]


def test_an_unfinished_play_is_told_to_nobody_else(server):
    table, players = seated(server)
    watchers = [players[1], server.enter(table)]
    before = [(watcher.sync(), len(watcher.heard)) for watcher in watchers]
    draft = players[0].move("take 7D", "pay 3C")
    assert (draft["type"], draft["view"]["variables"]["owed"]) == ("draft", 4)
    assert [(watcher.sync(), len(watcher.heard) - 1) for watcher in watchers] == before
    latecomer = server.enter(table).state
    assert (latecomer["number"], zone(latecomer["view"], "hand:0")["size"]) == (0, 5)


def test_a_repeated_move_applies_once_and_a_stale_one_gets_the_state(server):
    _, (first, second, *_) = seated(server)
    # The pass that follows is forced, and must not be made before the test has looked.
    second.send(type="speed", speed="slow")
    second.sync()
    assert first.move("take 7D", "pay 7S") == {"type": "accepted", "number": 0}
    assert first.move("take 7D", "pay 7S", number=0) == {"type": "accepted", "number": 0}
    assert first.sync()["number"] == 2
    assert first.move("pass", number=0)["code"] == "stale"
    assert json.loads(first.heard[-2])["number"] == 2
    # Another seat could otherwise test guesses about a secret play.
    assert second.move("take 7D", "pay 7S", number=0)["code"] == "stale"


def test_a_refused_move_says_why_and_changes_nothing(server):
    table, (first, second, *_) = seated(server)
    assert "is cold" in first.move("take 9S")["reason"]
    assert "already complete" in first.move("take 7D", "pay 7S", "pass")["reason"]
    for outsider in (second, server.enter(table), server.enter(table, "a made-up token")):
        assert outsider.move("pass")["code"] == "forbidden"
        assert outsider.ask(type="look", seat=0)["code"] == "forbidden"
        assert outsider.ask(type="hint", number=0)["code"] == "forbidden"
    assert zone(first.sync()["view"], "pile:0")["size"] == 0
    assert first.move("take 7D", "pay 7S")["type"] == "accepted"


def test_a_hint_finishes_the_play_that_was_begun(server):
    _, (first, *_) = seated(server)
    assert first.ask(type="hint", number=0, steps=["take 7D", "pay 3C"])["steps"] == ["pay 4S"]


def test_only_a_step_that_public_facts_force_makes_itself(server):
    deck = stack_deck(["2C 3C 4C 5C 6C", "", "", ""], 5, ("", 8), ("9S 10S", 24))
    table, tokens = server.friends(deck=deck)
    first = server.enter(table, tokens[0])
    # With no warm card the only move is to pass, but skipping it would give the hand away.
    assert first.state["view"]["legal_moves"] == ["pass"]
    assert first.move("pass")["type"] == "accepted"
    # Anyone can see that there is nothing to collect.
    assert first.until(lambda state: state["table"]["to_act"] == 1)["number"] == 2


def test_one_message_passes_all_that_is_left_of_a_turn(server):
    deck = stack_deck(["2H", "2D", "", ""], 5, ("", 8), ("9S 10S", 24))
    table, tokens = server.friends(deck=deck)
    first = server.enter(table, tokens[0])
    assert first.state["view"]["more_to_pass"]
    assert first.ask(type="pass-turn", number=0)["type"] == "accepted"
    assert first.ask(type="pass-turn", number=0)["type"] == "accepted"
    assert (first.sync()["number"], first.state["table"]["to_act"]) == (2, 1)


def test_a_shared_device_shows_no_hand_until_asked(server):
    table, token = server.create(seats=[ME, {"kind": "here"}, BOT, BOT], deck=OPENING)
    device = server.enter(table, token)
    assert not zone(device.state["view"], "hand:0")["cards"]
    device.send(type="look", seat=1)
    view = device.sync()["view"]
    assert [len(zone(view, f"hand:{seat}")["cards"]) for seat in range(2)] == [0, 5]


def test_the_host_gives_a_seat_to_a_bot_and_hands_it_back(server):
    table, tokens = server.friends(
        "seven-minutes", 2, rules={"players": 2}, first=1, deck=shuffled(3)
    )
    host, guest = server.enter(table, tokens[0]), server.enter(table, tokens[1])
    assert guest.ask(type="stand-in", seat=1, on=True)["code"] == "forbidden"
    host.send(type="stand-in", seat=0, on=True)
    host.until(lambda state: state["table"]["to_act"] == 1)
    host.send(type="stand-in", seat=0, on=False)
    assert not host.sync()["table"]["seats"][0]["standing_in"]
    while host.state["table"]["to_act"] == 1:
        host.play(lambda moves: moves[-1])
    guest.until(lambda state: state["number"] >= host.state["number"])
    assert guest.state["table"]["to_act"] == 0
    assert guest.state["you"]["seats"] == [0]


def test_a_guest_can_give_the_awaited_seat_to_a_bot_only_while_the_host_is_away(server):
    table, tokens = server.friends(deck=OPENING)
    host, guest = server.enter(table, tokens[0]), server.enter(table, tokens[1])
    assert guest.ask(type="stand-in", seat=0, on=True)["code"] == "forbidden"
    host.socket.close()
    guest.until(lambda state: not state["table"]["seats"][0]["present"])
    assert server.enter(table).ask(type="stand-in", seat=0, on=True)["code"] == "forbidden"
    assert guest.ask(type="stand-in", seat=2, on=True)["code"] == "forbidden"
    guest.send(type="stand-in", seat=0, on=True)
    assert guest.sync()["table"]["seats"][0]["standing_in"]


def test_only_seat_0_turns_the_landing_cards_and_each_only_once(server):
    table, players = server.landing()
    assert players[1].ask(type="turn-card", turned=0)["code"] == "forbidden"
    players[0].send(type="turn-card", turned=0)
    assert players[0].ask(type="turn-card", turned=0)["code"] == "stale"
    assert zone(players[1].sync()["view"], "landing")["size"] == 1
    assert server.http.get(f"/api/tables/{table}/record").status_code == 409


def test_another_player_turns_the_landing_cards_once_seat_0_has_left(server):
    table, (first, second) = server.landing()
    first.socket.close()
    second.until(lambda state: not state["table"]["seats"][0]["present"])
    assert server.enter(table).ask(type="turn-card", turned=0)["code"] == "forbidden"
    second.send(type="turn-card", turned=0)
    assert second.sync()["view"]["finale"]["turned"] == 1


def test_the_score_is_explained_card_by_card(finished):
    view = finished[2]["view"]
    assert [sum(points.values()) for points in view["points"]] == view["result"]["scores"]


def test_the_replay_shows_every_card_at_every_play(server, finished):
    frames = server.http.get(f"/api/tables/{finished[0]}/replay").json()["frames"]
    assert all(sum(len(each["cards"]) for each in frame["zones"]) == 52 for frame in frames)
    assert (frames[0]["number"], frames[-1]["number"]) == (0, finished[2]["number"])
    assert zone(frames[0], "board")["places"] == shuffled(1)[28:]


def test_feedback_is_written_into_the_record(server, finished):
    table, token, _ = finished
    comment = "<b>Tense</b>'); DROP TABLE plays; --"
    assert server.post(f"/tables/{table}/feedback", {"rating": 1}).status_code == 403
    assert server.post(f"/tables/{table}/feedback", {"rating": 6}, token).status_code == 400
    server.post(f"/tables/{table}/feedback", {"rating": 2}, token)
    server.post(f"/tables/{table}/feedback", {"rating": 4, "comment": comment}, token)
    record = json.loads((server.data / "records" / f"{table}.json").read_text())
    assert record["feedback"] == [{"seat": 0, "rating": 4, "comment": comment}]


def test_a_rematch_is_made_once_and_the_next_player_starts(server, finished):
    table, token, _ = finished
    assert server.post(f"/tables/{table}/rematch", {}).status_code == 403
    first, again = (server.post(f"/tables/{table}/rematch", {}, token).json() for _ in range(2))
    assert first == again
    assert server.enter(first["id"], token).state["you"]["seats"] == [3]


def test_a_rematch_that_was_cleared_away_is_no_longer_offered(server, finished):
    table, token, _ = finished
    rematch = server.post(f"/tables/{table}/rematch", {}, token).json()["id"]
    assert server.enter(table, token).state["table"]["sequel"]["id"] == rematch
    server.http.delete(f"/api/tables/{rematch}", headers={"Authorization": f"Bearer {token}"})
    assert server.enter(table, token).state["table"]["sequel"] is None


def test_the_same_deal_can_be_played_under_other_rules(server, finished):
    table, token, _ = finished
    wish = {"same_deal": True, "rules": {"setup": "joker"}}
    state = server.enter(
        server.post(f"/tables/{table}/rematch", wish, token).json()["id"], token
    ).state
    assert state["table"]["rules"]["setup"] == "joker"
    assert set(zone(state["view"], "hand:0")["cards"]) == set(shuffled(1)[0:20:4])


@pytest.mark.parametrize("same_deal", [False, True])
def test_asking_twice_for_the_same_next_game_makes_one_table(server, finished, same_deal):
    table, token, _ = finished
    wishes = [{"same_deal": same_deal, "rules": {"captures": n}} for n in ("one", "one", "many")]
    first, again, other = (
        server.post(f"/tables/{table}/rematch", wish, token).json()["id"] for wish in wishes
    )
    assert first == again != other


def test_a_suggested_payment_starts_from_the_hand_where_it_must(server):
    deck = stack_deck(["3C KS KC QS QC", "", "", ""], 5, ("", 8), ("7D 7S 4S", 24))
    player = server.enter(*server.create(deck=deck, rules={"payment": "hand-first"}))
    hint = player.ask(type="hint", number=0, steps=["take 7D"])
    assert hint["steps"] == ["pay 3C", "pay 4S"]
    assert "starts with a card from your hand" in player.move("take 7D", "pay 7S")["reason"]
    assert player.move("take 7D", *hint["steps"])["type"] == "accepted"


def test_a_downloaded_record_opens_again_without_counting_as_another_game(server, finished):
    record = server.http.get(f"/api/tables/{finished[0]}/record").content
    opened = server.http.post("/api/records", content=b"\xef\xbb\xbf" + record).json()["id"]
    assert server.enter(opened).state["view"]["result"] == finished[2]["view"]["result"]
    assert not (server.data / "records" / f"{opened}.json").exists()


def test_a_host_can_clear_away_only_a_table_with_no_other_people(server):
    alone, token = server.create()
    shared, tokens = server.friends()

    def remove(table, token):
        headers = {"Authorization": f"Bearer {token}"}
        return server.http.delete(f"/api/tables/{table}", headers=headers).status_code

    assert [remove(shared, tokens[0]), remove(alone, tokens[0]), remove(alone, token)] == [
        403,
        403,
        200,
    ]
    listed = server.post("/my-games", {"tokens": {alone: token, shared: tokens[2]}}).json()
    assert [(table["id"], table["yours"]) for table in listed["games"]] == [(shared, [2])]
