"""How many machine words a build's whole numbers have. A set of cards is one such number."""

WIDTHS = (1, 2, 4)
WORD_BITS = 64
# One is the sign, and the other leaves room for `1 << size`.
SPARE_BITS = 2


def words_for(cards: int) -> int:
    """The narrowest width that holds a set of so many cards."""
    return next(words for words in WIDTHS if cards <= words * WORD_BITS - SPARE_BITS)
