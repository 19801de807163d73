"""How often `diagnose` names a card or a bid that was planted, and one in a sound twin."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from deckwright import lab

GAMES = Path(__file__).parent.parent / "tests" / "fixtures" / "card_flaws"
DRAFT, MARKET, TRICKS = GAMES / "draft.py", GAMES / "market", GAMES / "tricks.py"
SEEDS = 2

# The game, its rules or the rows of its list that are edited, and what must be found.
GROSS = [
    (DRAFT, {"kings": 9}, ["strong-card K"]),
    (DRAFT, {"base": 4, "fives": 0}, ["dead-card 5"]),
    (MARKET, {"Punt": "4,2,9", "Ketch": "3,7,3"}, ["strong-card Punt", "dead-card Ketch"]),
    (MARKET, {"Barge": "3,50,7"}, ["dead-card Barge"]),
    (TRICKS, {"bounty": 10}, ["strong-card 9C"]),
    (TRICKS, {"two": 30}, ["strong-card 2"]),
    (TRICKS, {"two": 0}, ["dead-card 2"]),
]
MILD = [
    (DRAFT, {"kings": 5}, ["strong-card K"]),
    (MARKET, {"Punt": "4,2,6"}, ["strong-card Punt"]),
    (MARKET, {"Sloop": "3,5,4"}, ["dead-card Sloop"]),
    (TRICKS, {"bounty": 4}, ["strong-card 9C"]),
]
SOUND = [
    (DRAFT, {}),
    (DRAFT, {"base": 4, "fives": 5}),
    (MARKET, {}),
    (MARKET, {"Ketch": "3,5,7", "Canoe": "4,2,3"}),
    (TRICKS, {}),
    (TRICKS, {"queen": 10}),
]


def findings(game, change, seed, **settings):
    with TemporaryDirectory() as folder:
        if game.is_dir():
            game = Path(shutil.copytree(game, Path(folder, game.name)))
            rows = [row.split(",", 1) for row in (game / "cards.csv").read_text().splitlines()]
            lines = [f"{name},{change.get(name, cells)}\n" for name, cells in rows]
            (game / "cards.csv").write_text("".join(lines))
            change = {}
        only = ["strong-card", "dead-card"]
        settings = {"effort": 1, "progress": False} | settings
        report = lab.diagnose(game, only=only, rules=change, seed=seed, **settings)
    return [f"{finding.kind} {finding.card}" for finding in report.findings]


def main(seeds=SEEDS, **settings):
    for name, cases in {"Gross": GROSS, "Mild": MILD}.items():
        found = planted = others = 0
        for game, change, flaws in cases:
            reports = [findings(game, change, seed + 1, **settings) for seed in range(seeds)]
            found += sum(flaw in report for report in reports for flaw in flaws)
            others += sum(flaw not in flaws for report in reports for flaw in report)
            planted += len(flaws) * seeds
            print(f"{game.stem} {change}: {reports}", flush=True)
        print(f"{name} flaws found: {found} of {planted}, with {others} other findings")
    false = 0
    for game, change in SOUND:
        reports = [findings(game, change, seed + 1, **settings) for seed in range(2 * seeds)]
        false += sum(map(bool, reports))
        print(f"{game.stem} {change}: {reports}", flush=True)
    print(f"Reports on sound twins with a finding: {false} of {2 * seeds * len(SOUND)}")
