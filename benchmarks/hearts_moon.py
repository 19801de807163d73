"""How often Hearts bots stop a moon when it is their last chance.

Seat 0 has taken all 17 points so far, and leads the queen of hearts. The last to play holds the
king, which is the only card that can stop it: the rest of seat 0's hand is all winners. The bot
cannot see that. The other cards are dealt at random.
"""

import random

import deckwright

from .strength import SEED

POSITIONS = 40
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SHOOTERS = "AC KC QC JC 10C 9C 8C AD KD AS KS AH QH"
# Four tricks, but for the last card. Seat 0 leads all but the first, which seat 1 opens.
TRICKS = "2C 3C 4C AC  AS 2S QS 3S  AH 2H 3H 4H  QH 5H 6H"
OTHERS = ("2C 2S 2H 5H", "3C QS 3H 6H", "4C 3S 4H 7H KH")


def last_chance(seed, game="hearts"):
    hands = [hand.split() for hand in (SHOOTERS, *OTHERS)]
    rest = [r + s for s in "CDHS" for r in RANKS if not any(r + s in hand for hand in hands)]
    random.Random(seed).shuffle(rest)
    deck = [hand[lap] if lap < len(hand) else rest.pop() for lap in range(13) for hand in hands]
    position = deckwright.new_game(game, {"passing": "none"}, deck=deck, compiled=True)
    for card in TRICKS.split():
        position.play(f"play {card}")
    return position


def stops(name, game="hearts"):
    seeds = range(SEED, SEED + POSITIONS)
    return sum(deckwright.new_bot(name, n).choose(last_chance(n, game)) == "play KH" for n in seeds)


def main():
    for name in ("greedy", "search", "expert"):
        print(f"{name} takes the trick in {stops(name)} of {POSITIONS} positions")
