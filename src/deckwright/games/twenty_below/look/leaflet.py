"""The rules of Twenty Below for a printed sheet, as one table plays them."""

from deckwright.kit import Sight

from .cautions import prize

# By option and value: the words that take the option's place in the text.
WORDS: dict[str, dict[object, str]] = {
    "setup": {
        "small-core": "Put eight face down in the middle as the **core**, and the other 24",
        "short-ring": "Put nine face down in the middle as the **core**. Leave the inner ring's "
        "last place as a gap, and lay the other 23",
        "joker": "The deck has one joker, which is cold, is worth nothing and never pays. Put nine "
        "cards face down in the middle as the **core**, and the other 24",
    },
    "thaw-card": {
        "discard": "That card is discarded.",
        "board": "That card then goes face up into a gap, or is discarded if there is none.",
    },
    "payment": {
        "any": "with cards from your hand, face-up cards from the board, or both",
        "hand-first": "first with a card from your hand, then with any more from your hand or "
        "face up on the board",
    },
    "captures": {
        "many": "Collect as often as you can and care to.",
        "one": "You may collect only one card in a turn.",
    },
    "warm-payment": {
        "keep": "Cold cards that you pay with are discarded. Warm ones from the board stay where "
        "they are, and warm ones from your hand go face up into gaps, for anyone to use or take. "
        "With no gap left, they are discarded.",
        "discard": "Every card that you pay with is discarded, warm or cold.",
    },
    "frozen-turns": {
        "core-only": "the offer travels left, and nobody collects any more",
        "full": "the offer travels left, and each player may collect before deciding",
    },
    "hand-scores": {True: "in your pile and in your hand", False: "in your pile only"},
}


def leaflet(sight: Sight) -> str:
    chosen = {option: words[sight.rules[option]] for option, words in WORDS.items()}
    return f"""
## The cards

Hearts and diamonds are **warm**, and score. Clubs and spades are **cold**: they only buy warm ones.
Aces count 1, jacks, queens and kings 10, and the rest their number.

## Setting up

Four play. Deal five cards each; nobody ever draws another. {chosen["setup"]} face down around it,
in two rings. They thaw in the order of the numbers in the picture. Choose anyone to be
player 1, who starts.

## Your turn

1. **Thaw.** Turn up the next ring card. A heart turns up one more, and a diamond two more; those
   thaw nothing further. If it is cold, you may give up one heart or diamond from your hand for the
   same effect. {chosen["thaw-card"]}
2. **Collect,** if you wish. Pick a face-up warm card and pay exactly its value,
   {chosen["payment"]}. It cannot pay for itself. Put it on your score pile. {chosen["captures"]}

{chosen["warm-payment"]} Play passes left, even to an empty hand.

## The core

Whoever thaws the last ring card collects as usual, and then has first call on the core: discard any
warm card from your hand, and {prize(sight)} will join your pile. If you leave it,
{chosen["frozen-turns"]}. The game ends when somebody takes the core, or all four have left it.

## Scoring

Add up the warm cards {chosen["hand-scores"]}. The highest total wins, and a tie shares the win.
"""
