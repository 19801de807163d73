"""The kit's own random numbers, so that a seed means the same everywhere.

A SplitMix-style generator cut to 62 bits. Every product is masked at once, which gives the same
bits whether it wrapped (compiled) or grew (interpreted).
"""

from typing import final

from .bits import bit_count, nth_bit
from .errors import RulesError

MASK = (1 << 62) - 1
STRIDE = 0x278DDE6E5FD29F05
FIRST_MULTIPLIER = 0x3F58476D1CE4E5B9
SECOND_MULTIPLIER = 0x14D049BB133111EB


def scramble(value: int) -> int:
    value = (value ^ value >> 29) * FIRST_MULTIPLIER & MASK
    value = (value ^ value >> 26) * SECOND_MULTIPLIER & MASK
    return value ^ value >> 30


def substream(seed: int, number: int) -> int:
    """The seed of an independent stream, which depends on these two values alone."""
    return scramble(seed ^ scramble((number + 1) * STRIDE & MASK))


@final
class Rng:
    def __init__(self, seed: int) -> None:
        self.state: int = seed

    def below(self, limit: int) -> int:
        """A number from 0 up to but not including `limit`, which is under 2**31."""
        if limit >> 31:
            raise RulesError(f"Rng.below takes a limit from 1 to 2**31 - 1, not {limit}")
        self.state = (self.state + STRIDE) & MASK
        return (scramble(self.state) >> 30) * limit >> 32

    def pick(self, choices: int) -> int:
        """Like `below`, but a single choice uses up no number. It has no branch to mispredict."""
        number = scramble((self.state + STRIDE) & MASK) >> 30
        self.state = (self.state + STRIDE * min(choices - 1, 1)) & MASK
        return number * choices >> 32

    def one_of(self, cards: int) -> int:
        """One member of a set that is not empty."""
        return nth_bit(cards, self.below(bit_count(cards)))
