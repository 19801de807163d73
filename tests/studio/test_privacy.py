"""Source, errors and the lab are for the designer's own browser alone."""

import httpx
import pytest
from studio.designing import GAME, Studio
from table.serving import FRIEND, ME
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

PRIVATE = ["/studio/api/state", "/studio/api/report"]
COMMANDS = ["pin", "playtest", "vary", "diagnose", "cards", "train", "cancel", "invite", "watch"]
STRANGERS = [
    {"Origin": "https://cards.example.org"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
    {"Host": "cards.example.org"},
    {"Host": "192.168.1.5"},
    {"X-Forwarded-For": "127.0.0.1"},
    {"Forwarded": "for=192.0.2.1"},
    {"Via": "1.1 proxy"},
]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    flags = ["--public-url", "https://cards.example.org"]
    with Studio(tmp_path_factory.mktemp("shared"), flags=flags) as studio:
        studio.at_version(1)
        studio.file.write_text(GAME + "secret_plan(\n")
        studio.saying("SyntaxError")
        yield studio


def test_friends_reach_the_table_and_nothing_else(shared):
    url = shared.console().partition("through a proxy to ")[2].split()[0]
    with httpx.Client(base_url=url, params={"key": shared.key}, trust_env=False) as friend:
        games = friend.get("/api/games")
        assert games.json()["shared_url"] == "https://cards.example.org"
        table = friend.post("/api/tables", json={"game": "tops", "seats": [ME, FRIEND]})
        assert table.status_code == 200
        for answer in (games, table, friend.get("/"), friend.get("/api/games/tops/page")):
            assert "secret_plan" not in answer.text
            assert str(shared.file.parent) not in answer.text
        for path in [*PRIVATE, "/studio", "/studio/static/main.js"]:
            assert friend.get(path).status_code == 404
        for command in COMMANDS:
            assert friend.post(f"/studio/api/{command}", json={}).status_code == 404


@pytest.mark.parametrize("headers", STRANGERS, ids=str)
def test_proxies_and_other_sites_are_turned_away(shared, headers):
    asked = {"params": {"key": shared.key}, "headers": headers}
    for path in PRIVATE:
        assert shared.http.get(path, **asked).status_code == 403
    for command in COMMANDS:
        assert shared.http.post(f"/studio/api/{command}", json={}, **asked).status_code == 403


def test_behind_a_proxy_even_the_designers_port_needs_the_printed_key(shared):
    assert "secret_plan" in str(shared.state()["error"])
    for key in ("", "wrong", "é"):
        assert shared.http.get("/studio/api/state", params={"key": key}).status_code == 403
    socket = f"ws://127.0.0.1:{shared.port}/studio/api/socket"
    with connect(f"{socket}?key={shared.key}", proxy=None, origin=shared.url) as own:
        assert "secret_plan" in own.recv()
    for url, origin in ((socket, shared.url), (f"{socket}?key={shared.key}", "http://localhost:1")):
        with pytest.raises(InvalidStatus):
            connect(url, proxy=None, origin=origin)


def test_a_fault_that_a_friend_meets_is_not_described_to_them(tmp_path):
    crashing = GAME.replace("deal(HAND", "deal([0, 2, 2][self.bonus]")
    with Studio(tmp_path, crashing, flags=["--host", "127.0.0.1"]) as studio:
        url = studio.at_version(1)["shared_url"]
        wish = {"game": "tops", "seats": [ME, FRIEND], "rules": {"bonus": 3}}
        answer = httpx.post(f"{url}/api/tables", json=wish, trust_env=False)
        assert answer.json()["code"] == "fault"
        assert "tops.py" not in answer.text


def test_no_command_takes_code_or_a_path(shared):
    for command, body in [
        ("playtest", {"bots": "evil.py:Bot"}),
        ("vary", {"option": "bonus", "values": [1, "__import__('os')"]}),
        ("vary", {"option": "../x", "values": [1, 2]}),
        ("pin", {"version": "../1"}),
        ("watch", {"run": "playtest", "record": {}}),
    ]:
        answer = shared.http.post(f"/studio/api/{command}", json=body, params={"key": shared.key})
        assert answer.status_code == 400, answer.text
