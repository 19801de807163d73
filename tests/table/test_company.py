"""Friends at one table: messages, the turn clock, seats that change hands, and rematches."""

import json

import pytest
from table.serving import shuffled, zone


def two_friends(server):
    table, tokens = server.friends("go-fish", 2, rules={"players": 2}, deck=shuffled(2))
    return table, [server.enter(table, token) for token in tokens]


def read(player, after=0):
    answer = player.ask(type="read-messages", after=after)
    return [(each["name"], each["text"]) for each in answer["messages"]]


def test_messages_are_tidied_limited_kept_once_and_for_players_alone(server):
    table, (host, guest) = two_friends(server)
    for _ in range(2):
        assert host.ask(type="say", text=" <b>hi</b>\n\u202eall ", id="a")["type"] == "said"
    assert guest.sync()["you"]["last_message"] == 1
    assert (read(guest), read(guest, after=1)) == ([("Host", "<b>hi</b> all")], [])
    assert guest.ask(type="say", text="x" * 201)["code"] == "too-large"
    assert guest.ask(type="say", text=" \t")["code"] == "invalid"
    assert "too-fast" in [guest.ask(type="say", text="x" * 200).get("code") for _ in range(40)]

    spectator = server.enter(table)
    assert spectator.ask(type="read-messages")["code"] == "forbidden"
    assert spectator.ask(type="say", text="boo")["code"] == "forbidden"
    assert guest.ask(type="allow-messages", on=False)["code"] == "forbidden"
    host.send(type="allow-messages", on=False)
    assert "switched messages off" in host.ask(type="say", text="me too")["reason"]


def test_a_bot_makes_one_play_when_the_clock_runs_out(server):
    _, (host, guest) = two_friends(server)
    assert guest.ask(type="clock", seconds=1)["code"] == "forbidden"
    host.send(type="clock", seconds=1)
    state = guest.until(lambda state: state["number"] > 0)
    assert state["table"]["clock"]["missed"] == {"seat": 0, "number": state["number"]}
    assert not state["table"]["seats"][0]["standing_in"]
    host.send(type="clock", seconds=None)
    assert host.sync()["table"]["clock"] is None


def test_the_clock_stands_still_while_no_player_is_there(server):
    table, players = two_friends(server)
    players[0].send(type="clock", seconds=600)
    spectator = server.enter(table)
    assert spectator.until(lambda state: state["table"]["clock"])["table"]["clock"]["left"] > 0
    for player in players:
        player.socket.close()
    state = spectator.until(lambda state: not any(s["present"] for s in state["table"]["seats"]))
    assert state["table"]["clock"]["left"] is None


def test_a_seat_moves_once_with_its_cards_and_the_hosts_rights(server):
    table, (host, guest) = two_friends(server)
    hand = zone(host.state["view"], "hand:0")["cards"]
    assert server.post(f"/tables/{table}/seat-link", {"seat": 0}, guest.token).status_code == 403
    offer = server.post(f"/tables/{table}/seat-link", {"seat": 0}, host.token).json()
    assert offer["link"] == f"{server.url}/t/{table}#seat={offer['code']}"
    wrong, taken, again = (
        server.post(f"/tables/{table}/take-seat", {"code": code})
        for code in ("guess", offer["code"], offer["code"])
    )
    assert (wrong.status_code, again.status_code) == (403, 403)
    left = host.sync()
    assert (left["you"]["seats"], left["you"]["host"], left["since"]) == ([], False, 0)
    assert not zone(left["view"], "hand:0")["cards"]
    assert host.move("ask 1")["code"] == "forbidden"
    moved = server.enter(table, taken.json()["token"]).state
    assert (moved["you"]["host"], zone(moved["view"], "hand:0")["cards"]) == (True, hand)


def test_the_host_frees_a_seat_and_its_old_token_and_link_open_nothing(server):
    table, (host, guest) = two_friends(server)
    code = server.post(f"/tables/{table}/seat-link", {"seat": 1}, guest.token).json()["code"]
    assert guest.ask(type="free-seat", seat=0)["code"] == "forbidden"
    assert host.ask(type="free-seat", seat=0)["code"] == "conflict"
    host.send(type="free-seat", seat=1)
    state = guest.until(lambda state: not state["you"]["seats"])
    assert not zone(state["view"], "hand:1")["cards"]
    assert server.post(f"/tables/{table}/take-seat", {"code": code}).status_code == 403
    assert server.enter(table, guest.token).state["you"]["seats"] == []
    assert server.enter(table, server.join(table, "Kim")).state["you"]["seats"] == [1]


@pytest.mark.parametrize("first", [False, True])
def test_friends_get_one_next_table_whatever_each_asks_for(brief, first):
    table, players = brief.ended()
    made = [
        brief.post(f"/tables/{table}/rematch", {"same_deal": same}, player.token).json()["id"]
        for same, player in zip((first, not first), players, strict=True)
    ]
    assert made[0] == made[1]


@pytest.mark.parametrize("stays", [False, True])
def test_a_rematch_returns_a_seat_to_the_person_who_is_there_and_keeps_a_tally(brief, stays):
    table, tokens = brief.friends("high-card", 2, deck=shuffled(1))
    if stays:
        brief.enter(table, tokens[1])
    host = brief.enter(table, tokens[0])
    host.send(type="stand-in", seat=1, on=True)
    ended = host.finish()
    wins = [int(seat in ended["view"]["result"]["winners"]) for seat in range(2)]
    assert ended["table"]["tally"] == {"games": 1, "wins": wins}

    rematch = brief.post(f"/tables/{table}/rematch", {}, tokens[0]).json()["id"]
    described = brief.enter(rematch, tokens[0]).state["table"]
    assert [seat["standing_in"] for seat in described["seats"]] == [not stays, False]
    assert described["tally"] == {"games": 1, "wins": wins[::-1]}


def test_a_rating_keeps_what_is_left_out_and_is_shown_to_its_giver_alone(brief):
    table, (host, guest) = brief.ended()
    for body in ({"rating": 4}, {"comment": " Tense "}):
        brief.post(f"/tables/{table}/feedback", body, host.token)
    given = [{"seat": 0, "rating": 4, "comment": "Tense"}]
    assert json.loads((brief.data / "records" / f"{table}.json").read_text())["feedback"] == given
    assert (host.sync()["you"]["feedback"], guest.sync()["you"]["feedback"]) == (given, [])
