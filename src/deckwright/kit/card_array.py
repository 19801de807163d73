"""An array of sets of cards, however many cards there are.

A build swaps this module for one that keeps them unboxed: `compiler/narrow_arrays.py` or
`compiler/wide_arrays.py`. So an array is only made from a list, indexed, measured with `len`,
looped over (by index, where speed matters) and given to these functions.
"""

CardArray = list[int]


def copied(array: CardArray) -> CardArray:
    return array[:]


def appended(array: CardArray, cards: int) -> CardArray:
    """Use the result in place of `array`."""
    array.append(cards)
    return array


def without_place(array: CardArray, place: int) -> CardArray:
    """Use the result in place of `array`."""
    del array[place]
    return array
