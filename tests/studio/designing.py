"""A real studio in a process of its own, and a small game to edit."""

import re
import subprocess
import sys

import httpx
from table.serving import BOT, ME, PATIENCE, Server, eventually

GAME = """\
from deckwright import kit

ABOUT = kit.About("Tops", "Play your cards, and score the red ones.")
BONUS = kit.Number("bonus", "What is a red card worth?", default=1, low=1, high=3)
HAND = 2


class Tops(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=2)
        self.bonus = BONUS.of(rules)
        self.hands = self.zone_each("hand", kit.OWNER)
        self.played = self.zone_each("played", kit.EVERYONE)

    def set_up(self) -> None:
        self.deck.deal(HAND, to=self.hands)

    @kit.move("play", kit.CARD, "Play a card")
    def play(self, card: kit.Card) -> None:
        self.hands[self.turn].give(card, to=self.played[self.turn])
        self.turn = self.left_of(self.turn)
        if self.hands[self.turn].size == 0:
            self.end()

    @play.choices
    def held(self, cards: kit.Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    def score(self, seat: int) -> float:
        return self.bonus * kit.count(self.played[seat].cards & (kit.HEARTS | kit.DIAMONDS))


class Greedy(kit.Strategy[Tops]):
    def choose(self, game: Tops, offered: kit.Offers, rng: kit.Rng) -> kit.Move:
        return offered.nth(0)
"""

# No test may open a port to the network, so the invitation opens one on loopback instead.
ON_LOOPBACK = """\
import runpy
from deckwright.studio import server
server.EVERYWHERE = "127.0.0.1"
runpy.run_module("deckwright", run_name="__main__")
"""

WITH_DATA = "from pathlib import Path\n\n" + GAME.replace(
    "HAND = 2", 'HAND = int(Path(__file__).with_name("hand.txt").read_text())'
)


def with_hand(size):
    return GAME.replace("HAND = 2", f"HAND = {size}")


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


class Studio(Server):
    def __init__(
        self, folder, text=GAME, name="tops.py", flags=(), game=None, launch=None, compiled=False
    ):
        self._launch = ["-c", launch] if launch else ["-m", "deckwright"]
        self.file = folder / name
        self.file.parent.mkdir(exist_ok=True)
        self.file.write_text(text)
        self._arguments = [str(game or self.file), *flags]
        super().__init__(folder / "data", compiled=compiled)

    def start(self):
        command = [sys.executable, *self._launch, "studio", *self._arguments, "--no-browser"]
        command += ["--port", str(self.port), "--data", str(self.data)]
        self._console.write_text("")
        with self._console.open("a") as console:
            self.process = subprocess.Popen(
                command, stdout=console, stderr=console, env=self._environment
            )
        eventually(lambda: "Ctrl-C" in self.console() or self.process.poll() is not None)
        greeting = re.search(r"(http://127\.0\.0\.1:(\d+))/studio#?(\S*)", self.console())
        assert greeting, self.console()
        self.link, self.url, self.port, self.key = (
            *greeting.group(0, 1),
            int(greeting[2]),
            greeting[3],
        )
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def kill(self):
        self.http.close()
        self._clients.close()
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0, self.console()

    def state(self):
        return (
            self.http.get("/studio/api/state", params={"key": self.key}).raise_for_status().json()
        )

    def until(self, holds):
        return eventually(lambda: holds(state := self.state()) and state)

    def at_version(self, number):
        return self.until(lambda state: state["version"] == number and not state["error"])

    def saying(self, words):
        return self.until(lambda state: state["error"] and words in state["error"]["message"])

    def ran(self, kind, holds=lambda run: run["status"] not in ("idle", "running")):
        return self.until(lambda state: holds(state["runs"][kind]))["runs"][kind]

    def ask(self, command, **body):
        return self.http.post(f"/studio/api/{command}", json=body)

    def sit_down(self, seats=(ME, BOT)):
        table, token = self.create("tops", seats)
        return table, self.enter(table, token)
