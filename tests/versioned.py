"""A game and a bot that read files. Workers import this too."""

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.engine.loading.looks import look_of
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName, known_bot_name
from deckwright.gamefiles.rulebook import interpret
from deckwright.gamefiles.sources import find_game

UNNAMED = 'int((HERE / ".".join(["game", "bonus"])).read_text())'

GAME = """
import json
import os
from pathlib import Path

from deckwright import kit
{imports}
HERE = Path(__file__).parent
{top}


class Saying(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=1)
        self.hands = self.zone_each("hand")
        self.said = 0

    def set_up(self) -> None:
        self.deck.deal(1, to=self.hands)

    @kit.move("say", kit.NUMBER, "Say a number")
    def say(self, number: int) -> None:
        self.said = number + ({bonus})
        self.end()

    @say.choices
    def numbers(self, numbers: kit.Choices) -> None:
        numbers.between(0, 5, "say up to 5")

    def score(self, seat: int) -> float:
        return self.said


class Zero(kit.Strategy[Saying]):
    def choose(self, game: Saying, offers: kit.Offers, rng: kit.Rng) -> kit.Move:
        return offers.moves()[0]
"""

BOT = """
from functools import cache
from pathlib import Path

import numpy


@cache
def weight():
    return numpy.load(__file__.removesuffix("py") + "npy")[0]


{at_import}


class Weighted:
    def __init__(self):
        {in_init}

    def choose(self, view):
        return f"say {{weight()}}"
"""


def game_file(folder, expression, late=False):
    """The score is the number said, plus `expression`, as found at import or `late` in a move."""
    folder.mkdir(exist_ok=True)
    top = f"BONUS = {expression}"
    if late:
        top = "import functools\n@functools.cache\ndef bonus() -> int:\n    return " + expression
    imports = "import helper" if "helper" in expression else ""
    text = GAME.format(imports=imports, top=top, bonus="bonus()" if late else "BONUS")
    (folder / "game.py").write_text(text)
    return folder / "game.py"


def bot_file(folder, when):
    """It says the number in bot.npy, which it first reads at `when`."""
    at_import = "weight()" if when == "import" else ""
    in_init = "weight()" if when == "__init__" else "pass"
    (folder / "bot.py").write_text(BOT.format(at_import=at_import, in_init=in_init))
    return folder / "bot.py"


def score(game, compiled=False):
    played = deckwright.new_game(game, compiled=compiled)
    played.play("say 0")
    return played.result().scores[0]


def run_of(game, bot=None, compiled=False):
    name = known_bot_name(str(bot)) if bot else BotName("zero")
    return Run(find_game(game), compiled, {}, [name], 1)


def who_starts(source):
    return look_of(interpret(source)).who_starts


def is_compiled(run):
    return load(run.source, run.compiled).compiled


def mean_score(run):
    return play_batch(run, 0, 3)["score.seat0"].mean()
