"""Play the games behind the findings pages, and keep their figures in docs/findings/GAME.json.

Those of self-taught bots go to GAME-trained.json, and the cards' worths to GAME-cards.json.
Each run's full report, and each policy, goes under deckwright-runs/findings/.
"""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from deckwright import lab
from deckwright.engine.players.bot_names import BotName, known_bot_name
from deckwright.lab.commands.study import Inside, Study
from deckwright.lab.figures.metrics import contest_measures
from deckwright.lab.figures.tallies import play_runs

ROOT = Path(__file__).resolve().parent.parent
RUNS = Inside(ROOT / "deckwright-runs" / "findings")
# The side questions use a search that is five times as quick.
BRISK = BotName("search", 200)
CREWS = {"players": [2, 3, 4, 5, 6]}


class Runs:
    """Collects the figures of one game's runs by name, each with the command that repeats it."""

    def __init__(self, game, metrics, workers):
        self.game, self.figures = game, {}
        self._metrics = metrics
        self._settings = {"workers": workers, "out": RUNS}

    def compare(self, name, vary, bots, games, **settings):
        data = lab.compare(
            self.game, vary, bots=bots, games=games, **settings | self._settings
        ).data
        changes = [{"metrics": {}, "found": []}, *data["differences"]]
        self.figures[name] = {
            "command": data["command"],
            "variants": {
                variant["label"]: {
                    metric: kept(variant["metrics"][metric])
                    | ({"change": kept(found)} if (found := change["metrics"].get(metric)) else {})
                    | {"found": metric in change["found"]}
                    for metric in self._metrics
                    if metric in variant["metrics"]
                }
                for variant, change in zip(data["variants"], changes, strict=True)
            },
        }

    def choices(self, name, moves, games, **settings):
        settings |= self._settings
        data = lab.choices(self.game, bots=str(BRISK), moves=moves, games=games, **settings).data
        self.figures[name] = {
            "command": data["command"],
            "free": data["free"] and kept(data["free"]["metrics"]["win"]),
            "wins": {trial["bot"]: kept(trial["metrics"]["win"]) for trial in data["trials"]},
            "verdicts": {finding["kind"]: finding["about"] for finding in data["findings"]},
        }

    def cards(self, name, **settings):
        data = lab.cards(self.game, effort=3, **settings | self._settings).data
        self.figures[name] = {
            "command": data["command"],
            "bot": data["bot"],
            "flaws": [finding["card"] for finding in data["findings"]],
            "cards": {
                row["card"]: {how: kept(worth) for how, worth in row["ways"].items()}
                | {"uptake": {verb: round(share, 2) for verb, share in row["uptake"].items()}}
                for row in [*data["cards"], *data["single_cards"]]
            },
        }

    def train(self, name, rules=(), preset=None):
        """The policy's file for these rules. One that is there already is used as it is."""
        out = f"deckwright-runs/findings/{self.game}-{name}.policy"
        words = ["train", self.game, *(f"--rule={rule}={rules[rule]}" for rule in rules)]
        words += [*(["--preset", preset] if preset else []), "--minutes", "2", "--out", out]
        if not Path(out).exists():
            subprocess.run([sys.executable, "-m", "deckwright", *words], check=True)
        self.figures[f"train {name}"] = {"command": " ".join(["deckwright", *words])}
        return out

    def playtest(self, name, bots, games, **settings):
        data = lab.playtest(self.game, bots=bots, games=games, **settings | self._settings).data
        # A bot's metrics are named after its file too.
        metrics = {metric.partition(":deckwright")[0]: m for metric, m in data["metrics"].items()}
        figures = {metric: kept(metrics[metric]) for metric in self._metrics if metric in metrics}
        command = data["command"].replace(f"{ROOT}{os.sep}", "")
        self.figures[name] = {"command": command, "variants": {"": figures}}

    def handicap(self, name, games, rules=None, ignored=(), bot=BRISK, **habit):
        """One bot with a habit, or one that does not count cards, against free ones."""
        study = Study("handicap", self.game, {"rules": rules, **self._settings})
        bots = [replace(bot, **habit), bot]
        run = replace(study.run(bots, rotate=True), ignored=ignored)
        with study.simulator(bots, [*ignored, bot.version, str(games)]) as simulator:
            deals = games // run.games_per_deal
            played = play_runs(
                simulator, name, [run], deals, drama=False, measures=contest_measures
            )
        metrics = played.tallies[0].metrics
        self.figures[name] = {"games": games} | {n: kept(metrics[n].as_json()) for n in metrics}


def kept(estimate):
    return {end: round(estimate[end], 4) for end in ("mean", "low", "high")}


def twenty_below(workers):
    wins = [f"win.seat{seat}" for seat in range(4)]
    wins += ["win.greedy", f"win.{BRISK}"]
    own = ["captures", "free-captures", "warm-left", "core-taker-wins", "turns"]
    general = ["score", "margin", "comeback", "choices", "uptake.thaw", "uptake.take"]
    runs = Runs("twenty-below", [*wins, *own, *general], workers)
    keep_or_discard, repair = {"warm-payment": None}, {"preset": None}
    runs.compare("warm-payment", keep_or_discard, "search", 300)
    runs.compare("repair", repair, str(BRISK), 600)
    runs.compare("greedy against random", repair, "greedy,random", 20_000, rotate=True)
    runs.compare("search against greedy", repair, f"{BRISK},greedy", 4_000, rotate=True)
    runs.compare("search against search", repair, f"{BRISK},search:20", 2_400, rotate=True)
    runs.handicap("never thaw", 1_200, avoids="thaw")
    runs.handicap("always thaw", 400, insists="thaw")
    runs.handicap("always take", 1_200, insists="take")
    runs.handicap("uncounted", 1_200, ignored=("pile", "discards"))
    runs.handicap("always thaw, hands do not score", 400, {"hand-scores": False}, insists="thaw")
    for option, value in [
        ("setup", "short-ring"),
        ("setup", "joker"),
        ("thaw-card", "board"),
        ("hand-scores", "false"),
        ("captures", "one"),
        ("frozen-turns", "full"),
    ]:
        runs.compare(f"{option}={value}", keep_or_discard, "search:50", 300, rules={option: value})
    runs.compare("the usual rules", keep_or_discard, "search:50", 300)
    return runs


def seven_minutes(workers):
    outcomes = [f"outcome.{name}" for name in ("safe", "glitch", "garbled", "lost", "life")]
    own = ["matches", "rounds", "one-round", "sets", "last-card"]
    runs = Runs("seven-minutes", ["win", "score", *outcomes, *own, "steps"], workers)
    for bots in ("random", "greedy", "never-build"):
        runs.compare(bots, CREWS, bots, 2_000)
        runs.compare(f"repaired {bots}", CREWS, bots, 2_000, preset="earned-landing")
    runs.compare("search", CREWS, "search", 400)
    runs.compare("repaired search", CREWS, str(BRISK), 200, preset="earned-landing")
    for option, values in {
        "landing": None,
        "hand-size": [7, 5],
        "open-hands": None,
        "ends-when": None,
        "funding": None,
    }.items():
        runs.compare(option, {option: values}, str(BRISK), 500)
    runs.compare("careless crew", {"players": [3, 4]}, f"{BRISK},random", 600)
    runs.choices("build", "build", 800, rules={"players": 4})
    runs.choices("repaired build", "build", 200, rules={"players": 4}, preset="earned-landing")
    return runs


def twenty_below_trained(workers):
    own = ["captures", "warm-left", "core-taker-wins"]
    runs = Runs("twenty-below", ["win.guided", *own, "choices", "uptake.thaw"], workers)
    for name, settings in {
        "keep": {},
        "discard": {"rules": {"warm-payment": "discard"}},
        "small-prize": {"preset": "small-prize"},
    }.items():
        guided = f"guided:{runs.train(name, **settings)}"
        runs.playtest(f"guided, {name}", guided, 600, **settings)
        if not settings:
            runs.playtest("guided against search", f"{guided},search", 600, rotate=True)
            bot = known_bot_name(guided)
            runs.handicap("guided never thaws", 600, bot=bot, avoids="thaw")
            runs.handicap("guided always thaws", 400, bot=bot, insists="thaw")
    return runs


def seven_minutes_trained(workers):
    runs = Runs("seven-minutes", ["win", "outcome.life", "sets", "rounds"], workers)
    for name, preset in {"published": None, "repaired": "earned-landing"}.items():
        settings = {"rules": {"players": 4}, "preset": preset}
        trained = f"trained:{runs.train(name, **settings)}"
        runs.playtest(f"trained, {name}", trained, 2_000, **settings)
    return runs


def twenty_below_cards(workers):
    runs = Runs("twenty-below", [], workers)
    runs.cards("cards")
    return runs


def seven_minutes_cards(workers):
    runs = Runs("seven-minutes", [], workers)
    runs.cards("cards")
    return runs


def main():
    os.chdir(ROOT)
    games = {
        "twenty-below": twenty_below,
        "seven-minutes": seven_minutes,
        "twenty-below-trained": twenty_below_trained,
        "seven-minutes-trained": seven_minutes_trained,
        "twenty-below-cards": twenty_below_cards,
        "seven-minutes-cards": seven_minutes_cards,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=games)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else games:
        figures = games[name](arguments.workers).figures
        lines = [f"{json.dumps(run)}: {json.dumps(found)}" for run, found in figures.items()]
        path = ROOT / "docs" / "findings" / f"{name}.json"
        path.parent.mkdir(exist_ok=True)
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
