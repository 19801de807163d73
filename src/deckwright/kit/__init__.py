"""All that a game's file imports. The kit's other modules serve the bots and the engine."""

from . import list_functions
from .about import About, Display, Metric, Preset, Question
from .cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    FACE_CARDS,
    HEARTS,
    JACKS,
    JOKER,
    JOKERS,
    KINGS,
    NO_CARDS,
    QUEENS,
    SECOND_JOKER,
    SPADES,
    STANDARD_DECK,
    Card,
    Cards,
    first,
    highest,
    lowest,
    of_a_kind,
    paired,
    rank,
    rank_number,
    ranks_of,
    suits_of,
)
from .cards import count_standard as count
from .cards import each_standard as each
from .choices import Choices
from .deals import Deals
from .deck import Deck
from .declaring import move
from .errors import SetupError
from .game import NO_SEAT, Game
from .look import Cue, Ending, Face, Finale, Forecast, Lesson, Look, Plan, Sight
from .moves import CARD, NUMBER, RANK, SEAT, SUIT, Move, Offers, Verb
from .names import card_name, card_named, cards_text, rank_name, suit_name
from .options import Choice, Number, Rules, Switch
from .per_seat import PerSeat
from .rng import Rng
from .row import Row
from .stack import Stack
from .stages import verb_of
from .strategy import Strategy
from .tricks import Trick
from .values import Values
from .zones import EVERYONE, NOBODY, OTHERS, OWNER, SIDE, Zone

__all__ = [
    "ACES",
    "CARD",
    "CLUBS",
    "DIAMONDS",
    "EVERYONE",
    "FACE_CARDS",
    "HEARTS",
    "JACKS",
    "JOKER",
    "JOKERS",
    "KINGS",
    "NOBODY",
    "NO_CARDS",
    "NO_SEAT",
    "NUMBER",
    "OTHERS",
    "OWNER",
    "QUEENS",
    "RANK",
    "SEAT",
    "SECOND_JOKER",
    "SIDE",
    "SPADES",
    "STANDARD_DECK",
    "SUIT",
    "About",
    "Card",
    "Cards",
    "Choice",
    "Choices",
    "Cue",
    "Deals",
    "Deck",
    "Display",
    "Ending",
    "Face",
    "Finale",
    "Forecast",
    "Game",
    "Lesson",
    "Look",
    "Metric",
    "Move",
    "Number",
    "Offers",
    "PerSeat",
    "Plan",
    "Preset",
    "Question",
    "Rng",
    "Row",
    "Rules",
    "SetupError",
    "Sight",
    "Stack",
    "Strategy",
    "Switch",
    "Trick",
    "Values",
    "Verb",
    "Zone",
    "card_name",
    "card_named",
    "cards_text",
    "count",
    "each",
    "first",
    "highest",
    "lowest",
    "move",
    "of_a_kind",
    "paired",
    "rank",
    "rank_name",
    "rank_number",
    "ranks_of",
    "suit_name",
    "suits_of",
    "verb_of",
]

# In a Python session, sets print as cards. The games that Deckwright loads use plain integers.
if __name__ == "deckwright.kit":
    globals().update(list_functions.for_sessions())
