"""How often `diagnose` finds a planted flaw, and how often it reports one in a sound game."""

from pathlib import Path

from deckwright import lab

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
PRIZES, STAKES = FIXTURES / "planted.py", FIXTURES / "planted_money.py"
SEEDS_PLANTED, SEEDS_SOUND = 2, 2

# The game, its players, and the flaw that it must be found to have.
PLANTED = [
    (PRIZES, "jackpot", 4, "decisive-move grab"),
    (PRIZES, "burn", 2, "dead-move burn"),
    (PRIZES, "bonus", 2, "automatic-move bonus"),
    (PRIZES, "head-start", 2, "seat-edge"),
    (PRIZES, "face-value", 2, "simple-strategy"),
    (PRIZES, "lottery", 2, "luck"),
    (PRIZES, "snowball", 2, "runaway"),
    (PRIZES, "easy", 2, "too-easy"),
    (PRIZES, "hard", 2, "too-hard"),
    (STAKES, "rake", None, "seat-edge"),
    (STAKES, "insurance", None, "dead-move insure"),
]
SOUND = [
    *((PRIZES, game, 2) for game in ("plain", "match", "boast", "blind", "dare", "guess", "team")),
    (PRIZES, "knock", 2),
    (PRIZES, "plain", 4),
    (PRIZES, "partners", 4),
    (PRIZES, "team", 1),
    (STAKES, "plain", None),
    (STAKES, "trickle", None),
]


def flaws(file: Path, game: str, players: int | None, seed: int) -> list[str]:
    rules = {"game": game} | ({"players": players} if players else {})
    report = lab.diagnose(file, rules=rules, effort=1, seed=seed, progress=False)
    return [f"{each.kind} {each.about}".strip() for each in report.findings]


def main() -> None:
    found = false = 0
    for file, game, players, flaw in PLANTED:
        reports = [flaws(file, game, players, seed) for seed in range(1, SEEDS_PLANTED + 1)]
        found += sum(flaw in report for report in reports)
        others = sorted({each for report in reports for each in report} - {flaw})
        hits = f"{sum(flaw in report for report in reports)} of {len(reports)}"
        print(f"{game}: {flaw} in {hits}; also {', '.join(others) or 'nothing'}", flush=True)
    for file, game, players in SOUND:
        reports = [flaws(file, game, players, seed) for seed in range(1, SEEDS_SOUND + 1)]
        false += sum(map(bool, reports))
        print(f"{file.stem} {game} for {players or 2}: {reports}", flush=True)
    print(f"Planted flaws found: {found} of {len(PLANTED) * SEEDS_PLANTED}")
    print(f"Reports on sound games with a finding: {false} of {len(SOUND) * SEEDS_SOUND}")
