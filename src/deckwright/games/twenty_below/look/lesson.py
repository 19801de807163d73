"""A first game of Twenty Below: three turns that meet every rule, and then the core."""

from deckwright.kit import Cue, Lesson

# Each line is one card for every seat.
HANDS = """
    3C  6C 9C  5S
    10S KH 8C  KD
    2D  2H 10H 5D
    5H  2C 3D  AD
    AH  JD 10C QS
"""
CORE = "QH 7D 3H 4D AC 7C JS 3S"
RINGS = "7H 4S 6D KC 8H 9D 2S JC QD 5C 6S QC 9H 4H 8D 4C 7S JH 9S 6H AS 10D KS 8S"

LESSON = Lesson(
    deck=f"{HANDS} {CORE} {RINGS}",
    script=[
        Cue(
            "take 7H",
            "The most warmth wins: ♥ and ♦ score their number. Each turn thaws a card, and a "
            "heart thaws one more. Tap the 7♥ to take it.",
        ),
        Cue(
            "pay 3C",
            "Pay exactly its value, 7. Cold cards (♣ and ♠) score nothing, so spend them. "
            "Tap the 3♣ in your hand.",
        ),
        Cue("pay 4S", "Face-up cards on the board can pay too. Tap the 4♠: 3 + 4 = 7."),
        Cue(
            "pass",
            "7 points are in your pile, and the cold cards are gone. Hands are never refilled. "
            "Tap End turn, and watch a diamond thaw two more.",
        ),
        *("take 6D 6C", "pass"),
        *("take 9D 9C", "take 8H 8C", "pass"),
        *("take QD KC", "pass"),
        Cue(
            "thaw 2D",
            "Your turn opened on a cold card. You may give up a heart to thaw one more, or a "
            "diamond for two, and lose its points. Tap your 2♦.",
        ),
        Cue("take 9H", "Two points well spent. Tap the 9♥."),
        Cue("pay 4H", "Warm cards can pay too, and one on the board stays there. Tap the 4♥."),
        Cue("pay 5H", "A warm card from your hand drops onto the board, for anyone. Tap your 5♥."),
        Cue("take 5H", "You may take as many as you can pay for. Tap the 5♥ to win it back."),
        Cue("pay 5C", "The board alone may pay. Tap the 5♣."),
        Cue(
            "pass",
            "Keep your A♥ for the core: eight hidden cards in the middle. Whoever thaws the "
            "last ice may buy them all with one warm card. Tap End turn.",
        ),
        *("take 4H 4C", "take 8D 6S 2S", "pass"),
        *("take JH JC", "pass"),
        *("take 6H 5S AS", "pass"),
        Cue("take 10D", "Your diamond thawed the last ice! Collect first: tap the 10♦."),
        Cue("pay KS", "Jacks, queens and kings are worth 10, and aces 1. Tap the K♠."),
        Cue(
            "pass",
            "You have first call on the core. If you leave it, the offer goes left. "
            "Tap On to the core.",
        ),
        Cue(
            "core AH",
            "Any warm card from your hand buys the core and ends the game. Its taker usually "
            "wins. Tap your A♥.",
        ),
    ],
    closing="The warm cards in your pile and hand are your score, and the core won it for you. "
    "So keep a warm card back, and try to thaw the last ice yourself.",
)
