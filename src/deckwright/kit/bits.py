"""Operations on non-negative bit sets. A compiled build swaps each for processor instructions."""


def bit_count(bits: int) -> int:
    return bits.bit_count()


def lowest_index(bits: int) -> int:
    """The position of the lowest set bit, or -1 if there is none."""
    return (bits & -bits).bit_length() - 1


def highest_index(bits: int) -> int:
    """The position of the highest set bit, or -1 if there is none."""
    return bits.bit_length() - 1


def nth_bit(bits: int, skipped: int) -> int:
    """The set bit that has `skipped` set bits below it."""
    for _ in range(skipped):
        bits &= bits - 1
    return bits & -bits
