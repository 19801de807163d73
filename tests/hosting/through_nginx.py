"""Firefox, nginx and HTTPS, set up as the docs say. It takes minutes: `make test-hosting`."""

import json
import re
import socket
import ssl
import subprocess
import threading
import time

import httpx
import psutil
import pytest
from helpers import FIXTURES, ROOT
from hosting.firefox import launched
from table.browsing import CHOICE, ENDED
from table.serving import BOT, ME, PATIENCE, Server, eventually, shuffled

# nginx gives up on a silent request after 60 s, unless it is told otherwise.
A_LONG_TIME = 65
SMALL_GAME = FIXTURES / "lab" / "high_card.py"
NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    SERVERS
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Site:
    """The server behind nginx, with the documented configuration."""

    def __init__(self, folder):
        port = free_port()
        self.url = f"https://127.0.0.1:{port}"
        self.server = Server(folder / "data", public_url=self.url, games=[str(SMALL_GAME)])
        certify = (
            "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem "
            "-out certificate.pem -subj /CN=cards -addext subjectAltName=IP:127.0.0.1"
        )
        subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
        page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
        block = re.search(r"```nginx\n(.*?)```", page, re.S)[1]
        block = block.replace("/etc/ssl/cards", str(folder))
        block = block.replace(":8052", f":{self.server.port}")
        block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
        (folder / "nginx.conf").write_text(NGINX.replace("SERVERS", block))
        self.nginx = subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "errors"])
        eventually(lambda: (folder / "nginx.pid").exists() or self.nginx.poll())
        trust = ssl.create_default_context(cafile=folder / "certificate.pem")
        self.http = httpx.Client(verify=trust, timeout=5 * PATIENCE, trust_env=False)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    made = Site(tmp_path_factory.mktemp("site"))
    with made.server, made.nginx, made.http:
        yield made
        made.nginx.terminate()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launched(tmp_path_factory.mktemp("profile")) as browser:
        yield browser
        assert browser.errors == []


def sit_down(firefox, url, table, token, page=""):
    firefox.goto(f"{url}/static/art/icon.svg")
    for name, value in (("tickets", [[table, token]]), ("settings", {"speed": "instant"})):
        firefox.evaluate(f"localStorage.setItem('deckwright.{name}', '{json.dumps(value)}')")
    firefox.goto(f"{url}/t/{table}{page}")


def play_to_the_end(firefox):
    deadline = time.monotonic() + 3 * PATIENCE
    choices = ("[data-key=yes]", ".board .playable", CHOICE)
    while not firefox.has(ENDED):
        assert time.monotonic() < deadline, firefox.evaluate("document.body.innerText")
        any(map(firefox.click, choices))
        time.sleep(0.2)


@pytest.mark.parametrize(("game", "seats"), [("twenty-below", 4), ("seven-minutes", 2)])
def test_a_whole_game(site, firefox, game, seats):
    rules = {"players": seats} if game == "seven-minutes" else {}
    wish = {"game": game, "rules": rules, "seats": [ME] + [BOT] * (seats - 1)}
    made = site.http.post(f"{site.url}/api/tables", json=wish, headers={"Origin": site.url}).json()
    sit_down(firefox, site.url, made["id"], made["token"])
    play_to_the_end(firefox)
    record = site.http.get(f"{site.url}/api/tables/{made['id']}/record").json()
    assert record["game"]["name"] == game


def test_a_review_that_takes_over_a_minute(site, firefox):
    small = site.server.http.get("/api/games").json()["games"]
    slug = next(game["slug"] for game in small if game["title"] == "High Card")
    table, token = site.server.create(slug, [ME, BOT])
    site.server.enter(table, token).finish()
    path, server = f"/api/tables/{table}", psutil.Process(site.server.process.pid)
    site.http.get(f"{site.url}{path}/replay")
    others = server.children()
    asking = threading.Thread(target=site.http.get, args=[f"{site.url}{path}/review"])
    asking.start()
    [reviewer] = eventually(lambda: set(server.children()) - set(others))
    reviewer.suspend()
    try:
        sit_down(firefox, site.url, table, token, "/review")
        eventually(lambda: firefox.shows("Playing out every choice"))
        time.sleep(A_LONG_TIME)
        assert site.http.get(f"{site.url}{path}/review").json()["review"] is None
    finally:
        reviewer.resume()
    eventually(lambda: firefox.shows("The turning point"))


def test_a_page_comes_back_soon_after_the_server(site, firefox):
    sit_down(firefox, site.url, *site.server.create(deck=shuffled(1)))
    eventually(lambda: firefox.has(CHOICE))
    site.server.kill()
    eventually(lambda: firefox.shows("Reconnecting"))
    # Firefox's own delay before a socket grows with each failure, so count those, not seconds.
    firefox.evaluate(
        "void (window.WebSocket = class extends WebSocket {"
        "constructor(url) { super(url); window.sockets = (window.sockets ?? 0) + 1; } })"
    )
    time.sleep(A_LONG_TIME)
    site.server.start()
    site.server.http.get("/")
    began = time.monotonic()
    eventually(lambda: not firefox.shows("Reconnecting"))
    print(f"Back after {time.monotonic() - began:.1f} s")
    assert firefox.evaluate("window.sockets") == 1
