"""A first game of Seven Minutes of Terror: two rounds that meet every rule, and the landing."""

from deckwright.kit import Cue, Lesson

# Each line is one card for every seat.
HANDS = """
    9C 9H  JD
    9D QC  AC
    4C JC  3D
    7C 3C  6D
    KC 6C  8D
    2C 8C  10D
    5C 10C 4D
"""
DRAWS = "6H 2D 5D 7D"
LANDING = "3H QD 5H AD 10H 8H 2S"
REST = "KD AH 2H 4H 7H JH QH KH AS 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"

LESSON = Lesson(
    deck=f"{HANDS} {DRAWS} {LANDING} {REST}",
    script=[
        Cue(
            "plan 9",
            "You win together. At the end seven cards turn up, and each whose rank anyone holds "
            "is a match. 0, 1 or all 7 matches win. Tap a 9 to ask for nines.",
            plan="clean",
        ),
        Cue("ask 1", "You can ask only for a rank that you hold. Tap the lit button to ask."),
        Cue(
            "build 9",
            "You got one! The plan is to land cleanly, with 0 or 1 matches. Building lays a set "
            "down, and a rank in no hand cannot match. Tap a 9 to build.",
        ),
        Cue("size 3", "A card that you keep back could still match, so lay down all 3."),
        Cue(
            "again",
            "Each rank is built only once. You got the rank that you asked for, which earns "
            "another turn. Tap Go again.",
        ),
        Cue(
            "plan 7",
            "Three players hold too many ranks to build them all. So the plan changes: look for "
            "life, with all 7 matches, by holding every rank you can. Tap your 7.",
            plan="life",
        ),
        Cue("ask 2", "If they have none, you draw a card instead. Ask with the lit button."),
        Cue(
            "pass",
            "You drew a 6: another rank held. The five boxes show each ending's odds as things "
            "stand, and the starred ones win. Tap End turn.",
        ),
        *("plan 3 2", "pass"),
        *("plan 4 0", "pass"),
        Cue(
            "fund K",
            "After each round, everyone pays a jack, queen or king for another. If one of you "
            "has none, the landing starts. Tap your king.",
        ),
        *("fund J", "fund J"),
        Cue("plan 2", "That was your only face card, so this may be the last round. Tap your 2."),
        Cue("ask 1", "Ask with the lit button."),
        Cue(
            "pass",
            "Drawing the rank that you asked for also earns another turn. And you could build "
            "your 2s, but then they might not match. Tap End turn.",
        ),
        *("plan 8 0", "pass"),
        *("plan A 1", "pass"),
    ],
    finale=[
        "The funding is gone, so the landing begins. Turn the seven cards: 0, 1 or 7 matches win.",
        "A match, since the crew holds a 3. All seven cards must be turned, so go on.",
        "Another. Two matches in all score half, and three to six lose, so hope for all seven.",
        "Keep going: every card has to match.",
        "Keep going: every card has to match.",
        "Keep going: every card has to match.",
        "One more. Will the 2s that you kept matter?",
    ],
    closing="Seven matches, thanks to the 2s that you kept. A crew of three or more does best "
    "to look for life, and a pair to land cleanly. In a real game, the bots follow your call.",
)
