"""Write the golden playthroughs that the tests compare each built-in game with.

Run it after a deliberate change to a game's rules or wording, and read the difference. It also
saves a record for any game that has none in the current format. Saved records are never replaced.
"""

import random
from pathlib import Path

import deckwright
from deckwright.engine.records.record_format import VERSION
from deckwright.games import BUILT_IN

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "fixtures"
SEED = 20


def playthrough(name: str) -> tuple[deckwright.Game, str]:
    """A random game, told step by step as the seat to move sees it."""
    game, rng = deckwright.new_game(name, seed=SEED, compiled=False), random.Random(SEED)
    lines = [f"rules: {game.rules}", f"deck: {' '.join(game.record()['deck'])}"]
    told = 0
    while True:
        log = game.view(None)["log"]
        lines += [f"    {line['text']}" for line in log[told:]]
        told = len(log)
        if game.to_move is None:
            return game, "\n".join([*lines, str(game.result()), ""])
        legal = game.legal_moves()
        # Of the module's methods, only random() repeats in every version of Python.
        move = legal[int(rng.random() * len(legal))]
        lines.append(f"{game.to_move}: {move}  [{', '.join(legal)}]")
        game.play(move)


def main() -> None:
    for name in BUILT_IN:
        game, text = playthrough(name)
        (FIXTURES / "playthroughs").mkdir(exist_ok=True)
        (FIXTURES / "playthroughs" / f"{name}.txt").write_text(text, encoding="utf-8")
        record = FIXTURES / "records" / f"format-{VERSION}" / f"{name}.json"
        if not record.exists():
            game.save(record)


if __name__ == "__main__":
    main()
