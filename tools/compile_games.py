"""Compile every built-in game ahead of the tests, against one kit. Fails if one cannot be."""

import sys
from concurrent.futures import ProcessPoolExecutor

from deckwright.engine.loading.loader import load
from deckwright.games import BUILT_IN


def compiles(game: str) -> bool:
    return load(game, compiled="split").compiled


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        sys.exit(0 if all(list(pool.map(compiles, BUILT_IN))) else 1)
