"""A seat, the host's rights and the messages belong to a person through a series of games."""

import json
import sqlite3
from contextlib import closing

import pytest
from helpers import FIXTURES
from table.serving import FRIEND, ME, Server, zone

NEW_DEVICE = "n" * 32


def rematch(server, table, token, **wish):
    return server.post(f"/tables/{table}/rematch", wish, token).json().get("id")


def link(server, table, player):
    seat = player.sync()["you"]["seats"][0]
    return server.post(f"/tables/{table}/seat-link", {"seat": seat}, player.token).json()["code"]


def take(server, table, code, token=NEW_DEVICE):
    return server.post(f"/tables/{table}/take-seat", {"code": code, "token": token})


def play_out(*players):
    for player in sorted(players, key=lambda each: each.state["you"]["seats"]):
        player.until_asked()
        player.play()


def test_a_link_from_a_finished_game_moves_the_live_seat_and_the_hosts_rights(brief):
    first, (host, guest) = brief.ended()
    code = link(brief, first, host)
    second = rematch(brief, first, guest.token)
    old_device = brief.enter(second, host.token)
    assert take(brief, first, code).json()["seat"] == 0

    left = old_device.sync()
    assert (left["you"]["seats"], left["you"]["departed"]) == ([], "moved")
    assert not zone(left["view"], "hand:1")["cards"]
    assert brief.enter(second, host.token).state["you"]["departed"] == "moved"
    you = brief.enter(second, NEW_DEVICE).state["you"]
    assert (you["seats"], you["host"]) == ([1], True)


@pytest.mark.parametrize("same_deal", [False, True])
def test_a_rematch_from_an_earlier_page_seats_those_who_play_now(brief, same_deal):
    first, (host, guest) = brief.ended()
    second = rematch(brief, first, host.token)
    old_device = brief.enter(second, host.token)
    old_device.send(type="free-seat", seat=0)
    take(brief, second, link(brief, second, old_device))
    kim = brief.join(second, "Kim")
    play_out(brief.enter(second, kim), brief.enter(second, NEW_DEVICE))

    for former in (host, guest):
        assert rematch(brief, first, former.token, same_deal=same_deal) is None
    third = rematch(brief, first, NEW_DEVICE, same_deal=same_deal)
    assert third not in (None, second)
    seats = [brief.enter(third, token).state["you"]["seats"] for token in (NEW_DEVICE, kim)]
    assert seats == [[0], [1]]
    for former in (host, guest):
        assert brief.enter(third, former.token).state["you"]["seats"] == []
    # The game that the guest did play is still theirs.
    assert (guest.sync()["you"]["seats"], guest.state["table"]["sequel"]["id"]) == ([1], third)


def test_a_device_whose_answer_was_lost_asks_again_and_no_other_can(brief):
    table, host = brief.create(
        "high-card",
        [
            ME,
            FRIEND,
        ],
    )
    joining = {"name": "Kim", "token": "k" * 32}
    joined = [brief.post(f"/tables/{table}/join", joining).json() for _ in range(2)]
    assert joined == [{"seat": 1, "token": "k" * 32}] * 2

    code = link(brief, table, brief.enter(table, host))
    assert [take(brief, table, code).json()["seat"] for _ in range(2)] == [0, 0]
    assert take(brief, table, code, "x" * 32).status_code == 403
    assert take(brief, table, code, "short").status_code == 400
    assert brief.enter(table, NEW_DEVICE).state["you"]["host"]


def test_messages_reach_every_table_of_the_series_but_not_a_freed_guest(brief):
    first, (host, guest) = brief.ended()
    gone_on = brief.enter(rematch(brief, first, host.token), host.token)
    guest.ask(type="say", text="One moment")
    assert gone_on.sync()["you"]["last_message"] == 1
    [said] = gone_on.ask(type="read-messages")["messages"]
    assert (said["text"], said["seat"]) == ("One moment", 0)
    gone_on.ask(type="say", text="We are waiting")
    assert guest.sync()["you"]["last_message"] == 2

    gone_on.send(type="free-seat", seat=0)
    gone_on.sync()
    assert guest.ask(type="read-messages")["code"] == "forbidden"
    assert guest.ask(type="say", text="Hey")["code"] == "forbidden"


def test_the_tables_of_an_older_database_become_a_series_with_all_their_messages(data):
    data.mkdir()
    with closing(sqlite3.connect(data / "tables.sqlite3")) as database, database:
        database.executescript((FIXTURES / "tables" / "version-2.sql").read_text())
        said = json.dumps([{"number": 1, "seat": 0, "name": "Host", "text": "Again?"}])
        database.execute("INSERT INTO notes VALUES ('finished', 'messages', ?)", (said,))
        database.execute("INSERT INTO notes VALUES ('unfinished', 'silent', 'true')")
        database.execute("INSERT INTO tables VALUES ('damaged', '', x'ff')")
        database.execute(
            """UPDATE tables SET details = json_set(details, '$.chairs[0].stood_in', json('true'),
            '$.sequel', json('{"id": "unfinished", "origin": "rematch"}')) WHERE id = 'finished'"""
        )
    with Server(data) as server:
        player = server.enter("finished", "the host's token")
        table = player.state["table"]
        assert (table["sequel"]["id"], table["messages_allowed"]) == ("unfinished", False)
        messages = player.ask(type="read-messages")["messages"]
        assert [(m["number"], m["text"]) for m in messages] == [(1, "Again?"), (2, "Good luck")]
        seat = server.http.get("/api/tables/finished/record").json()["seats"][0]
        assert (seat["bot"], seat["stand_in"]) == (None, {"bot": "search", "plays": []})
