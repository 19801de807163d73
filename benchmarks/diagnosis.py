"""How often `diagnose` finds a planted flaw, and how often it reports one in a sound game."""

from pathlib import Path

from deckwright import lab

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
PRIZES, STAKES = FIXTURES / "planted.py", FIXTURES / "planted_money.py"
BETTING, PARTNERS = FIXTURES / "sound_betting.py", FIXTURES / "sound_partners.py"
SEEDS_PLANTED, SEEDS_SOUND = 2, 3

# The game, its rules, and the flaw that it must be found to have.
PLANTED = [
    (PRIZES, {"game": "jackpot", "players": 4}, "decisive-move grab"),
    (PRIZES, {"game": "burn"}, "dead-move burn"),
    (PRIZES, {"game": "bonus"}, "automatic-move bonus"),
    (PRIZES, {"game": "head-start"}, "seat-edge"),
    (PRIZES, {"game": "face-value"}, "simple-strategy"),
    (PRIZES, {"game": "lottery"}, "luck"),
    (PRIZES, {"game": "snowball"}, "runaway"),
    (PRIZES, {"game": "easy"}, "too-easy"),
    (PRIZES, {"game": "hard"}, "too-hard"),
    (STAKES, {"game": "rake"}, "seat-edge"),
    (STAKES, {"game": "insurance"}, "dead-move insure"),
]
SOUND = [
    *((PRIZES, {"game": game}) for game in ("plain", "match", "partners", "team")),
    *((PRIZES, {"game": game}) for game in ("boast", "blind", "dare", "guess", "knock")),
    *((PRIZES, {"game": game, "players": 4}) for game in ("plain", "guess")),
    (PRIZES, {"game": "team", "players": 1}),
    *((STAKES, {"game": game}) for game in ("plain", "trickle")),
    *((BETTING, {"ranks": ranks, "raises": n}) for ranks, n in ((5, 0), (8, 0), (13, 1), (8, 2))),
    *((PARTNERS, {"offer": offer}) for offer in (False, True)),
]


def diagnoses(file, rules, seeds):
    return [
        lab.diagnose(file, rules=rules, effort=1, seed=seed, progress=False)
        for seed in range(1, seeds + 1)
    ]


def flaws(reports):
    return [[f"{each.kind} {each.about}".strip() for each in report.findings] for report in reports]


def bluffs(report):
    return any(limit["kind"] == "bluffing" for limit in report.data["limits"])


def main():
    found = false = 0
    bluffing = {True: [], False: []}
    for file, rules in SOUND:
        reports = diagnoses(file, rules, SEEDS_SOUND)
        false += sum(map(bool, flaws(reports)))
        bluffing[file == BETTING] += map(bluffs, reports)
        print(f"{file.stem} {rules}: {flaws(reports)}", flush=True)
    for has_bets, said in bluffing.items():
        games = "betting games" if has_bets else "the others"
        print(f"Reports of bluffing in {games}: {sum(said)} of {len(said)}")
    print(f"Reports on sound games with a finding: {false} of {len(SOUND) * SEEDS_SOUND}")
    for file, rules, flaw in PLANTED:
        reports = flaws(diagnoses(file, rules, SEEDS_PLANTED))
        found += (hits := sum(flaw in report for report in reports))
        others = ", ".join(sorted({each for report in reports for each in report} - {flaw}))
        print(f"{rules['game']}: {flaw} in {hits} of {len(reports)}; also {others or 'nothing'}")
    print(f"Planted flaws found: {found} of {len(PLANTED) * SEEDS_PLANTED}")
