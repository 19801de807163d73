"""A real server in a process of its own, and a client that speaks its protocol."""

import json
import os
import random
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
from helpers import DECK, stack_deck
from websockets.sync.client import connect

PATIENCE = 120
ROOMY = "new_tables=Rate(9999, 999), requests=Rate(9999, 999), messages=Rate(9999, 999)"
LAUNCH = """
import pathlib, sys
from pathlib import PosixPath, WindowsPath
from deckwright.table.live import open_tables
from deckwright.table.limits import Limits, Rate
from deckwright.table.server import serve

# A test stacks the next deal by leaving a deck in the data folder.
def stacked_deal(rulebook, rules, deal=open_tables.deal):
    file = pathlib.Path(sys.argv[2], "deck.txt")
    deck = file.read_text().split() if file.exists() else None
    file.unlink(missing_ok=True)
    return deal(rulebook, rules, deck=deck)

open_tables.deal = stacked_deal
serve(port=int(sys.argv[1]), data=pathlib.Path(sys.argv[2]), limits=Limits({limits}), **{options})
"""
ROUNDS = Path(__file__).with_name("rounds.py")
ME, FRIEND = {"kind": "here", "name": "Host"}, {"kind": "friend"}
BOT = {"kind": "bot", "bot": "greedy"}
HIGH_CARD = """
from deckwright import kit

ABOUT = kit.About("High Card", "Show one card each.", lowest_wins=False)
HAND = 2
BONUS = kit.Number("bonus", "Points for everybody", 0, 0, 3)
SHOW = kit.Verb("show", kit.CARD, "Show a card")


class HighCard(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.bonus = rules["bonus"]
        self.hands = self.zone_each("hand")
        self.shown = self.zone_each("shown", kit.EVERYONE)

    def set_up(self):
        self.deck.deal(HAND, to=self.hands)

    def offer_moves(self):
        self.offer(SHOW, self.hands[self.turn].cards)

    def apply(self, verb, choice):
        self.hands[self.turn].give(choice, to=self.shown[self.turn])
        if self.turn:
            self.end()
        else:
            self.turn = 1

    def score(self, seat):
        return self.shown[seat].cards.bit_length() + self.bonus
"""


class Server:
    def __init__(self, data, limits=ROOMY, compiled=False, **options):
        self.data, self.port = data, 0
        self._code = LAUNCH.format(limits=limits, options=options)
        self._environment = os.environ | ({} if compiled else {"DECKWRIGHT_COMPILE": "0"})
        self._console = data.with_name(f"{data.name}.log")
        self._clients = ExitStack()
        self.start()

    def start(self):
        command = [sys.executable, "-c", self._code, str(self.port), str(self.data)]
        with self._console.open("a") as console:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=console, text=True, env=self._environment
            )
        greeting = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert greeting, self.console()
        self.url, self.port = greeting[0], int(greeting[1])
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.http.close()
        self._clients.close()

    def console(self):
        return self._console.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.console()

    def post(self, path, body, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self.http.post(f"/api{path}", json=body, headers=headers)

    def create(self, game="twenty-below", seats=(ME, BOT, BOT, BOT), deck=None, **more):
        if deck:
            (self.data / "deck.txt").write_text(" ".join(deck))
        answer = self.post("/tables", {"game": game, "seats": list(seats), **more})
        assert answer.status_code == 200, answer.text
        return answer.json()["id"], answer.json()["token"]

    def join(self, table, name):
        return self.post(f"/tables/{table}/join", {"name": name}).json()["token"]

    def socket(self, table, **more):
        url = f"ws://127.0.0.1:{self.port}/api/tables/{table}/socket"
        opened = connect(
            url, proxy=None, open_timeout=PATIENCE, max_queue=None, max_size=None, **more
        )
        return self._clients.enter_context(opened)

    def enter(self, table, token=None):
        return Player(self.socket(table), token)

    def friends(self, game="twenty-below", count=4, **more):
        """A table of people only. Returns its id and their tokens."""
        table, host = self.create(game, [ME] + [FRIEND] * (count - 1), **more)
        return table, [host, *(self.join(table, f"Guest {seat}") for seat in range(1, count))]

    def landing(self):
        """Two people about to land. Returns the table's id and the players."""
        table, tokens = self.friends(
            "seven-minutes", 2, rules={"players": 2}, deck=stack_deck(["", ""], 7)
        )
        players = [self.enter(table, token) for token in tokens]
        while (state := players[0].sync())["table"]["phase"] == "playing":
            mover = players[state["table"]["to_act"]]
            if mover.sync()["view"]["legal_moves"]:
                mover.play(lambda moves: moves[-1])
        return table, players

    def ended(self):
        """Two people who have finished High Card. Returns the table's id and the players."""
        table, tokens = self.friends("high-card", 2, deck=shuffled(1))
        players = [self.enter(table, token) for token in tokens]
        for player in players:
            player.until_asked()
            player.play()
        return table, players


class Player:
    def __init__(self, socket, token):
        self.socket, self.token, self.state, self.heard = socket, token, None, []
        self.send(type="hello", token=token, speed="instant")
        self.first = self.receive()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if message["type"] == "state":
            self.state = message
        return message

    def ask(self, **message):
        """Send, and return the first answer that is not a state."""
        self.send(**message)
        while (answer := self.receive())["type"] == "state":
            pass
        return answer

    def sync(self):
        """Take in all that the server has sent so far."""
        assert self.ask(type="ping")["type"] == "pong"
        return self.state

    def until(self, holds):
        while not holds(self.state):
            self.receive()
        return self.state

    def until_asked(self):
        """Wait for a step that is this player's to make, or for the end."""
        return self.until(
            lambda state: (
                state["table"]["phase"] == "finished"
                or state["table"]["to_act"] in state["you"]["seats"]
            )
        )

    def move(self, *steps, number=None):
        number = self.state["number"] if number is None else number
        return self.ask(type="move", number=number, steps=list(steps))

    def play(self, choose=lambda moves: moves[0]):
        """One whole play. Returns its steps."""
        number, steps = self.state["number"], [choose(self.state["view"]["legal_moves"])]
        while (answer := self.move(*steps, number=number))["type"] == "draft":
            steps = [*answer["view"]["unfinished"], choose(answer["view"]["legal_moves"])]
        # The server may have made a forced move first.
        assert answer["type"] == "accepted" or answer["code"] == "stale", answer
        self.until(lambda state: state["number"] > number)
        return steps

    def finish(self):
        while (table := self.until_asked()["table"])["phase"] != "finished":
            if table["phase"] == "finale":
                self.send(type="turn-card", turned=self.state["view"]["finale"]["turned"])
                self.sync()
            else:
                self.play()
        return self.state


def high_card(folder):
    """A designer's game of two plays, in a file that a test may edit."""
    file = folder / "high-card.py"
    file.write_text(HIGH_CARD)
    return file


def edited(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def zone(view, name):
    return next(each for each in view["zones"] if each["id"] == name)


def shuffled(seed):
    return random.Random(seed).sample(DECK, len(DECK))
