"""What the proofreader can find."""

from dataclasses import dataclass
from enum import Enum

from ..engine.play.notation import move_text, named_move
from ..engine.play.position import Position
from ..engine.play.seats import numbered_seats
from ..engine.present.events import Json
from ..engine.records.captions import captioned
from ..engine.records.replay import record_of
from ..gamefiles.rulebook import Rulebook
from ..kit.game import Game
from ..kit.moves import Move
from ..kit.options import Rules, Value
from ..kit.stages import declared_now
from ..kit.zones import Zone


class Kind(Enum):
    """Each kind of finding, with its heading and what to do about it."""

    TOO_FEW_CARDS = (
        "The setup needs more cards than the deck has",
        "Deal fewer cards, or raise SetupError in __init__ to refuse such options.",
    )
    EMPTY_PILE = (
        "A card is drawn from an empty pile",
        "Decide what happens when the pile runs out, and test its size before drawing.",
    )
    NO_LEGAL_MOVE = (
        "A seat has no legal move",
        "Declare a pass for this stage, move on to another seat or end the game.",
    )
    MAY_NEVER_END = (
        "The game may never end",
        "Add an ending for this case, such as when everyone has passed in a row.",
    )
    ENDLESS_LOOP = ("The rules never return", "Give the loop or the recursion a way out.")
    CARDS_LOST_OR_DOUBLED = (
        "Cards are lost or doubled",
        "Move cards only with give, draw, deal and put.",
    )
    MOVE_FAILS = ("A listed move fails", "Handle it, or rule it out in the move's choices.")
    ERROR = ("The rules raise an error", "Correct that line.")
    NOT_FINITE = (
        "A score or a metric is not a finite number",
        "Say who has won with wins, and leave a metric that does not apply out of measure.",
    )
    MISDECLARED = (
        "Something cannot be shown to players as it is written",
        "Correct the declaration or the announcement.",
    )
    CARDS_AS_NUMBER = (
        "A set of cards is shown as a number",
        "Write kit.cards_text(cards) or kit.card_name(card) in the text, or give a Display the "
        "kind CARD. In announce, write {cards} and pass them as cards=.",
    )
    HIDDEN_CARDS_DECIDE_MOVES = (
        "Legal moves depend on cards that the seat cannot see",
        "Let choices read only what the seat knows, or first make the fact public with shows_any.",
    )
    SECRET_IN_VARIABLE = (
        "A secret is kept where everyone can read it",
        "Keep hidden cards in zones, or first make the fact public with show or shows_any.",
    )
    SECRET_IN_TEXT = (
        "Words depend on cards that their reader cannot know",
        "Leave the hidden cards out of the text, or first make the fact public with show or "
        "shows_any. Give announce a card that has just moved as cards=, and it hides it for you.",
    )
    UNTOLD_FACT = (
        "The rules make a fact public, and the bots are not told",
        "Bots know only what zones show and answer, and what a prefer lets through. Tell them with "
        "shows_any or another shows_ method, or move the cards with openly=True.",
    )
    UNSTATABLE_FACT = (
        "The rules make a fact public that the kit has no way to state",
        "This is no fault. Bots play without that fact, so people may do a little better.",
    )
    TOLD_BY_CHANCE = (
        "The kit takes a secret for a public fact",
        "It follows a plain prefer, and hands that go round. This rule only looks like one.",
    )
    COPIES_DIFFER = (
        "The rules tell one copy of a card from another",
        "Records and bots know a card only by its name. Compare with all its copies, as "
        "DECK.copies(card) gives them, and annotate a variable that holds cards as kit.Cards.",
    )
    PARTNERS_DIFFER = (
        "Partners do not win and lose together",
        "Have score and wins give the same for every seat of a side, as a per_seat counter with "
        "by_side=True does, or else correct side_of.",
    )
    WRONG_FINISH = (
        "A match does not end where it says",
        "Bots and reviews go by the target, floor and length that kit.Deals is given. Correct "
        "those, or end the match when self.deals.is_at_finish().",
    )
    EARLY_REVEAL = (
        "A play reveals something before it is complete",
        "An unfinished play can be taken back, so leave this to its last move.",
    )
    LEFT_OUT_IN_SECRET = (
        "A seat is left out of a choice for a secret reason",
        "Everyone sees who is asked. Give every seat a move that is always legal, such as a pass "
        "with together=True, or first make the fact public with shows_any.",
    )
    ORDER_MATTERS = (
        "Plays that are declared to come in any order do not",
        "Give each seat one play, pass the turn to the left, and go on when that seat has already "
        "played. Or remove any_order.",
    )
    OUTSIDE_STATE = (
        "State is kept outside the kit",
        "Bots and withdrawals copy only zones, per_seat counters and the game's own attributes, so "
        "keep it in one of those. For a cache, use functools.cache.",
    )
    OUTSIDE_RANDOMNESS = (
        "Chance comes from outside the kit",
        "Records and seeds repeat only the kit's shuffles: shuffle a stack and draw from it.",
    )
    SIDE_EFFECT = ("Looking at the game changes it", "Change the game only in set_up and in moves.")
    UNUSED_MOVE = (
        "A kind of move never occurs",
        "Look at its stage and its choices, or remove the move. If it is only rare, raise --games.",
    )

    def __init__(self, heading: str, advice: str) -> None:
        self.heading = heading
        self.advice = advice

    @property
    def slug(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Fault:
    """Faults of one kind about one `subject` are the same fault.

    `rules` holds the options that are not at their defaults. The fault shows at the end of
    `record`, or when the move `then` is played there.
    """

    kind: Kind
    subject: str
    explanation: str
    rules: dict[str, Value]
    record: Json | None
    then: str | None = None
    # Its `moves` as people read them.
    named_moves: tuple[str, ...] = ()

    @property
    def moves(self) -> list[str]:
        return [*(self.record["moves"] if self.record else []), *filter(None, [self.then])]


def found(
    kind: Kind, position: Position, explanation: str, subject: str = "", then: Move | None = None
) -> Fault:
    rulebook = position.rulebook
    changed = changed_rules(rulebook, position.rules)
    move = None if then is None else move_text(rulebook.verbs, then)
    steps = position.moves if then is None else [*position.moves, then]
    named = tuple(move_words(position, step) for step in steps)
    caption = f"{kind.heading}. {explanation}"
    caption += f" To see it, play {named[-1]} here." if move else ""
    record = record_of(position, numbered_seats(position.state.seats))
    shown = captioned(record, caption, len(position.moves))
    return Fault(kind, subject, explanation, changed, shown, move, named)


def move_words(position: Position, move: Move) -> str:
    """With any seat named as it is in a finding's record."""
    names = [seat.name for seat in numbered_seats(position.state.seats)]
    return named_move(position.rulebook.verbs, move, names)


def changed_rules(rulebook: Rulebook, rules: Rules) -> dict[str, Value]:
    defaults = {option.name: option.default for option in rulebook.options}
    return {name: value for name, value in rules.items() if value != defaults[name]}


def fault(error: Exception, position: Position, then: Move | None = None) -> Fault:
    """The finding for an error whose message starts with the designer's line."""
    message = str(error)
    kind = Kind.ERROR if then is None else Kind.MOVE_FAILS
    if is_empty_draw(error):
        kind = Kind.EMPTY_PILE
    elif "seems endless" in message or "call itself for ever" in message:
        kind = Kind.ENDLESS_LOOP
    elif " must be finite, " in message:
        kind = Kind.NOT_FINITE
    elif message.endswith("has no legal move"):
        stuck = f"It is seat {position.state.turn + 1}'s turn, and {_why_stuck(position.state)}."
        return found(Kind.NO_LEGAL_MOVE, position, stuck)
    return found(kind, position, f"{message}.", message.partition(": ")[0], then)


def _why_stuck(game: Game) -> str:
    if not declares_moves(game):
        return "offer_moves offers it nothing"
    if names := [declaration.name for declaration in declared_now(game)]:
        return f"the choices of `{'`, `'.join(names)}` leave it nothing"
    return f"no move is declared for the stage {vars(game).get('stage')!r}"


def declares_moves(game: Game) -> bool:
    return type(game).offer_moves is Game.offer_moves


def is_empty_draw(error: Exception) -> bool:
    return str(error).endswith("which is empty")


def zone_words(zone: Zone) -> str:
    return f"the {zone.name}" if zone.owner < 0 else f"seat {zone.owner + 1}'s {zone.name}"
