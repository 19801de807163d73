"""Bad input and every stated limit, against a server of the test's own."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import FIXTURES
from table.serving import BOT, ME, PATIENCE, ROOMY, Server, shuffled
from websockets.exceptions import ConnectionClosed, InvalidStatus

import deckwright
from deckwright.table.http.addresses import Site
from deckwright.table.live.client import Client

MALFORMED = [
    "",
    "not json",
    "[]",
    "null",
    "[" * 2000,
    b"\xff\x00",
    '{"type": "explode"}',
    '{"type": "hello"}',
    '{"type": "move"}',
    '{"type": "move", "number": "0", "steps": ["pass"]}',
    '{"type": "move", "number": -1, "steps": ["pass"]}',
    '{"type": "move", "number": true, "steps": ["pass"]}',
    '{"type": "move", "number": 0, "steps": []}',
    '{"type": "move", "number": 0, "steps": [7]}',
    '{"type": "move", "number": 0, "steps": ["\\ud800"]}',
    '{"type": "move", "number": 0, "steps": ["pass"], "seat": 1}',
    '{"type": "look", "seat": 99}',
    '{"type": "speed", "speed": 0}',
]


def finished_record(seed=1):
    game, bot = (
        deckwright.new_game("twenty-below", seed=seed, compiled=False),
        deckwright.new_bot("random", 1),
    )
    while game.to_move is not None:
        game.play(bot.choose(game))
    return game.record()


def test_malformed_messages_are_refused_and_the_connection_lives_on(server):
    table, tokens = server.friends()
    player = server.enter(table, tokens[0])
    for message in MALFORMED:
        player.socket.send(message)
        assert player.receive()["code"] == "malformed", message
    assert player.ask(type="stand-in", seat=11, on=True)["code"] == "conflict"
    assert player.sync()["number"] == 0


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "../games/hearts.py"}, "no game called"),
        ({"seats": [ME, BOT]}, "seat 4 players, not 2"),
        ({"seats": [ME, BOT, BOT, {"kind": "bot", "bot": "mine.py:Bot"}]}, "seats.3.bot"),
        ({"seats": [ME, BOT, BOT, {"kind": "bot", "bot": "search:1000000"}]}, "seats.3.bot"),
        ({"seats": [ME, ME, BOT, BOT]}, "already called 'Host'"),
        ({"seats": [{"kind": "here", "name": "x" * 25}, BOT, BOT, BOT]}, "1 to 24"),
        ({"seats": [{"kind": "here", "name": "you"}, BOT, BOT, BOT]}, "another name"),
        ({"rules": {"warm-paymnt": "keep"}}, "did you mean warm-payment"),
        ({"rules": {"setup": ["joker"]}}, "rules.setup"),
        ({"first": 4}, "no seat 4"),
        ({"seed": 7}, "seed"),
        ({"deck": ["AS"]}, "deck"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, changes, cause):
    answer = server.post(
        "/tables", {"game": "twenty-below", "seats": [ME, BOT, BOT, BOT]} | changes
    )
    assert 400 <= answer.status_code < 500
    assert cause in answer.json()["reason"]


def test_an_uploaded_record_cannot_make_the_server_run_a_file(server, tmp_path):
    game = tmp_path / "unserved.py"
    game.write_text(f"import deckwright.kit\nopen({str(tmp_path / 'ran')!r}, 'w')")
    record = finished_record() | {"game": {"name": str(game), "version": 1, "source": "0"}}
    assert "does not offer" in server.post("/records", record).json()["reason"]
    assert not (tmp_path / "ran").exists()


def test_a_bad_record_is_refused_with_its_cause(server):
    whole = json.dumps(finished_record())
    unfinished = json.dumps(deckwright.new_game("hearts", compiled=False).record())
    edited = whole.replace('"pass"', '"take AS"', 1)
    causes = {
        "": "empty",
        "hello": "not a Deckwright",
        whole[:300]: "cut short",
        unfinished: "not over",
        edited: "edited",
    }
    for content, cause in causes.items():
        assert cause in server.http.post("/api/records", content=content).json()["reason"]


def test_a_record_with_an_unprintable_bot_name_still_opens(server):
    record = finished_record()
    record["seats"][1]["bot"] = "\ud800"
    table = server.http.post("/api/records", content=json.dumps(record)).json()["id"]
    assert server.enter(table).state["table"]["seats"][1]["bot"] == "bot"


def test_the_first_version_of_a_record_opens(server):
    records = [
        path
        for path in (FIXTURES / "records").rglob("*.json")
        if deckwright.load_record(path, compiled=False).result()
    ]
    assert records
    for path in records:
        assert server.http.post("/api/records", content=path.read_bytes()).status_code == 200


def test_a_rules_file_is_read_as_people_save_it(server):
    text = "\ufeff# ours\r\nPlayers = 5\r\n  give = All \r\n"
    answer = server.http.post("/api/games/seven-minutes/rules-file", content=text.encode()).json()
    assert (answer["seats"], answer["rules"]["give"]) == (5, "all")
    too_many = server.post("/games/seven-minutes/rules", {"rules": {"players": 6, "hand-size": 9}})
    assert "6 x 9 + 7 = 61" in too_many.json()["reason"]


def test_sizes_are_limited(server):
    assert server.http.post("/api/tables", content=b" " * 64_001).status_code == 413
    assert server.http.post("/api/records", content=b" " * 4_000_001).status_code == 413
    table, tokens = server.friends()
    assert "2000" in server.post(f"/tables/{table}/feedback", {"comment": "x" * 2001}).text
    player = server.enter(table, tokens[0])
    player.socket.send(" " * 4_097)
    with pytest.raises(ConnectionClosed, match="1009"):
        player.sync()


def test_other_sites_are_refused(server):
    table, _ = server.friends()
    foreign = "https://elsewhere.example"
    assert server.http.post("/api/tables", headers={"Origin": foreign}).status_code == 403
    assert server.http.get("/api/games", headers={"Host": "elsewhere.example"}).status_code == 403
    assert server.http.get("/api/games", headers={"Origin": server.url}).status_code == 200
    with pytest.raises(InvalidStatus, match="403"):
        server.socket(table, origin=foreign)
    for path in ("/", "/static/js/main.js", "/api/games", "/api/tables/none"):
        policy = server.http.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_a_site_knows_its_names_and_what_to_tell_friends():
    proxied = Site("127.0.0.1", 8052, "https://cards.example.org")
    assert proxied.answers_to("cards.example.org")
    assert proxied.trusts("https://cards.example.org", "127.0.0.1:8052")
    assert not proxied.trusts("null", "127.0.0.1:8052")
    assert not proxied.answers_to("cards.example.org.elsewhere.example")
    assert proxied.shared_url == "https://cards.example.org"
    assert Site("localhost", 8052).shared_url is None
    assert Site("0.0.0.0", 8052).own_url == "http://127.0.0.1:8052"
    assert "127.0.0.1" not in Site("0.0.0.0", 8052).shared_url


def test_rates_are_limited(data):
    rates = "messages=Rate(5, 0), new_tables=Rate(1, 0), analyses=Rate(1, 0), requests=Rate(20, 0)"
    with Server(data, rates) as server:
        table, token = server.create("seven-minutes", [ME, BOT, BOT])
        assert "new tables" in server.post("/tables", {"game": "hearts", "seats": [ME]}).text
        player = server.enter(table, token)
        answers = [player.ask(type="hint", number=0) for _ in range(2)]
        assert (answers[0]["type"], answers[1]["code"]) == ("hint", "too-fast")
        assert [player.ask(type="ping")["type"] for _ in range(4)] == ["pong"] * 3 + ["refused"]
        with pytest.raises(ConnectionClosed):
            player.receive()
        assert [server.http.get("/api/games").status_code for _ in range(20)][-4:] == [
            200,
            429,
            429,
            429,
        ]


def test_tables_and_connections_are_limited(data):
    with Server(data, "unfinished_tables=1, connections=3, connections_at_a_table=1") as server:
        table, tokens = server.friends()
        full = server.post("/tables", {"game": "hearts", "seats": [ME, BOT, BOT, BOT]})
        assert (full.status_code, full.json()["code"]) == (503, "busy")
        assert server.enter(table).first["type"] == "state"
        refused = server.enter(table, "another spectator")
        assert "spectators" in refused.first["reason"]
        refused.socket.close()
        server.http.get("/api/games")
        assert [server.enter(table, token).first["type"] for token in tokens[:2]] == ["state"] * 2
        assert "as many connections" in server.socket(table).recv(PATIENCE)


def test_a_player_with_too_many_tabs_is_told_of_those(data):
    with Server(data, "connections_at_a_table=2") as server:
        ticket = server.create()
        *_, refused = (server.enter(*ticket) for _ in range(3))
        assert "open in 2 other tabs" in refused.first["reason"]


def test_waiting_and_thinking_are_limited(data):
    limits = f"{ROOMY}, stored_tables=2, waiting_reviews=1, waiting_hints=0, seconds_to_greet=0.01"
    with Server(data, limits) as server:
        tables = [
            server.post("/records", finished_record(seed)).json().get("id") for seed in range(3)
        ]
        assert tables.pop() is None
        assert "no hello" in server.socket(tables[0]).recv(PATIENCE)
        assert server.http.get(f"/api/tables/{tables[0]}/replay").status_code == 503
        with ThreadPoolExecutor() as pool:
            answers = pool.map(lambda table: server.http.get(f"/api/tables/{table}/review"), tables)
            assert sorted(answer.status_code for answer in answers) == [200, 503]


def test_a_bot_that_thinks_too_long_is_stopped_and_the_table_is_told(data):
    with Server(data, "seconds_to_think=0.001") as server:
        player = server.enter(*server.create(first=1, deck=shuffled(1)))
        assert "fault" in player.until(lambda state: state["table"]["trouble"])["table"]["trouble"]
        assert "stopped after thinking" in server.console()


def test_a_designers_own_kinds_of_number_are_sent_as_numbers():
    class Coins(int):
        pass

    client = Client("127.0.0.1", None, "normal", most_unsent=2)
    client.send({"scores": [Coins(3), 2**70]})
    assert client.outbox.get_nowait() == f'{{"scores":[3,{2**70}]}}'


def test_a_client_that_stops_reading_is_dropped():
    client = Client("127.0.0.1", None, "normal", most_unsent=2)
    for number in range(5):
        client.send({"number": number})
    queued = [client.outbox.get_nowait() for _ in range(client.outbox.qsize())]
    assert queued == ['{"number":0}', '{"number":1}', None]
