"""The class that a game's rules extend."""

import math
from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .card_array import CardArray
from .card_table import CardTable, table_here
from .cards import NO_CARDS, STANDARD_DECK, Cards
from .choices import Choices, Hearing
from .declaring import Declaration
from .errors import RulesError
from .journal import ALL_VIEWERS, MOST_SEATS, Journal
from .moves import Offers, Verb
from .numbering import Numbering
from .passing import pass_round
from .per_seat import PerSeat
from .row import Row
from .shuffler import Shuffler
from .stack import Stack
from .stages import apply_declared, offer_declared, prompt_of, reason_against, run_choices
from .variables import SCALARS, Copier
from .zones import EVERYONE, NOBODY, OTHERS, OWNER, ROW, SET, SIDE, AnyZone, Zone

NO_SEAT = -1
NOT_GIVEN = -1


class Part:
    """A helper with a state of its own, which the kit copies along with the game."""

    def copy_from(self, other: "Part") -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """The cards have been gathered."""

    def renumber(self, numbering: Numbering) -> None:
        """Give the copies that it holds on to the numbers that a viewer has for them."""


@final
class Pace:
    """What a deal of a match does to the scores. `pace.py` measures it."""

    def __init__(
        self, gain: float, spread: float, skew: float, swing: float, length: float
    ) -> None:
        # The mean, the standard deviation and the skewness of what it adds to a side's score.
        self.gain: Final = gain
        self.spread: Final = spread
        self.skew: Final = skew
        # The standard deviation of what it adds to one side's lead over another.
        self.swing: Final = swing
        # How many deals a match usually has.
        self.length: Final = length


class Match(Part):
    """How far a game of several deals has come, and where it ends."""

    def __init__(
        self, dealer: int, plays_for: str | None, target: float, floor: float, length: int
    ) -> None:
        self.plays_for: Final = plays_for
        # A line that the match does not have is infinitely far off, and such a length is 0.
        self.target: Final = target
        self.floor: Final = floor
        self.length: Final = length
        self.has_finish: Final[bool] = target < math.inf or floor > -math.inf or length > 0
        # The rulebook sets it, and measures the pace once, when a bot first asks.
        self.find_pace: Callable[[], Pace] | None = None
        self.number: int = 1
        self.dealer: int = dealer
        # A search sets this, and its games then end with the deal, as `adjourned`.
        self.one_deal: bool = False
        self.adjourned: bool = False

    def is_finished_by(self, score: float, number: int) -> bool:
        """Whether a seat with this score, after the deal with this number, is at the finish."""
        return score >= self.target or score <= self.floor or 0 < self.length <= number

    def pace(self) -> Pace:
        find = self.find_pace
        assert find is not None
        return find()

    def copy_from(self, other: Part) -> None:
        assert isinstance(other, Match)
        self.number, self.dealer, self.adjourned = other.number, other.dealer, other.adjourned


@final
class Round(Part):
    """The choices that the seats make together. `rounds.py` runs it."""

    def __init__(self, seats: int, has_stages: bool) -> None:
        self.has_stages: Final = has_stages
        self.is_open: bool = False
        self.turn_before: int = 0
        # The seats are asked clockwise from this one.
        self.first: int = 0
        # A bit for each seat that has chosen, and the secret: what it chose.
        self.chosen: int = 0
        self.moves: Final = vec[i64]([0] * seats)
        # Of each move that takes a card, worked out before the first effect: the copies that it
        # allowed, the one that it gets, and the index of the zone that holds that one.
        self.allowed: Final = CardArray([0] * seats)
        self.cards: Final = CardArray([0] * seats)
        self.homes: Final = vec[i64]([0] * seats)
        # Whether the seats' effects are running, and whether they or `afterwards` are.
        self.in_effects: bool = False
        self.in_rules: bool = False
        # The latest stage, its together moves, and the methods that follow them.
        self._stage: object = self
        self.declared: list[Declaration] = []
        self.afterwards: list[str] = []

    def has_chosen(self, seat: int) -> bool:
        return self.chosen >> seat & 1 == 1

    def forget_choices(self, but_of: int) -> None:
        for seat in range(len(self.moves)):
            if seat != but_of:
                self.chosen &= ~(1 << seat)
                self.moves[seat] = 0

    def was_last_in(self, stage: object) -> bool:
        return stage is self._stage

    def enter(self, stage: object, declared: list[Declaration]) -> None:
        self._stage, self.declared = stage, declared
        self.afterwards = list({each.afterwards: 0 for each in declared if each.afterwards})

    def copy_from(self, other: Part) -> None:
        assert isinstance(other, Round)
        self.is_open, self.turn_before = other.is_open, other.turn_before
        self.first, self.chosen = other.first, other.chosen
        self.in_effects = self.in_rules = False
        for seat in range(len(self.moves)):
            self.moves[seat] = other.moves[seat]


@final
class KitState:
    """The kit's side of a game, under one attribute so that rules may use any other name."""

    def __init__(self, table: CardTable, cards: Cards, seats: int) -> None:
        self.table: Final = table
        # Those of every stack that starts with any, the deck among them.
        self.cards: Cards = cards
        self.journal: Final = Journal(table, cards | table.usual)
        self.shuffler: Final = Shuffler(table)
        self.offers: Final = Offers(self.table)
        self.zones: Final[list[Zone]] = []
        self.counters: Final[list[PerSeat]] = []
        self.has_private_counters: bool = False
        self.parts: Final[list[Part]] = []
        self.deals: Match | None = None
        self.together: Round | None = None
        self.choices: Final = Choices(self.table, cards, seats)
        # False if the rules have no `prefer`, so that no move need be asked what it got past.
        self.has_preferences: bool = True
        self.first_hearing: Final = Hearing(NO_CARDS, False)
        self.verbs: Final[list[Verb]] = []
        self.declared: list[Declaration] = []
        # Of an interpreted game: the variables that it starts with, and all other attributes.
        self.variables: list[str] = []
        self.fixed: frozenset[str] = frozenset(["kit", "deck"])
        # The names of the rules' modules, and the objects at their top level, by id.
        self.modules: frozenset[str] = frozenset()
        self.constants: dict[object, object] = {}
        # In a list with copies: where the cards are in the variables, and in the rules' objects.
        self.card_variables: dict[str, object] = {}
        self.card_fields: dict[str, object] = {}
        self.cooperative: bool = False
        self.lowest_wins: bool = False
        self.plays_for_score: bool = False
        self.sides: int = seats
        # Several sides, of which one at least has several seats.
        self.has_partners: bool = False
        # True if `Game.wins` is not overridden, so that one pass can find all the winners.
        self.best_score_wins: bool = False
        self.over: bool = False
        self.outcome: str = ""
        self.unfinished: bool = False

    def enrol(self, zone: Zone) -> None:
        if any(other.owner == zone.owner and other.name == zone.name for other in self.zones):
            raise RulesError(f"two zones are both called {zone.name}")
        zone.index = len(self.zones)
        self.zones.append(zone)

    def watch_counters(self) -> None:
        for counter in self.counters:
            counter.reads_seen_by = ALL_VIEWERS

    def reads_seen_by(self) -> int:
        """The viewers who may be shown what the rules have worked out since `watch_counters`.

        A viewer's bit falls at the first read of a number that is kept from it. Nothing before
        that depends on such a number, so the bit itself gives none away.
        """
        viewers = ALL_VIEWERS
        for counter in self.counters:
            viewers &= counter.reads_seen_by
        return viewers


def _no_such_cards(zone: str, table: CardTable) -> RulesError:
    example = "STANDARD_DECK & ~FACE_CARDS" if table.is_standard else "DECK.cards & ~UNWANTED"
    return RulesError(
        f"the {zone} holds cards that do not exist; to leave some out, write {example}"
    )


class Game:
    """Rules for a game. `__init__(self, rules)` declares the zones and the variables.

    The variables are its other attributes: numbers, text, lists, dictionaries and so on. The kit
    copies them for its bots as they are, so they must hold public facts only. Secrets belong in
    zones.
    """

    def __init__(self, seats: int, cards: Cards = NOT_GIVEN) -> None:
        if seats < 1 or seats > MOST_SEATS:
            raise RulesError(f"a game has 1 to {MOST_SEATS} seats, not {seats}")
        table = table_here()
        if cards == NOT_GIVEN:
            if not table.is_standard:
                raise RulesError(
                    "a game with a kit.Deck is played without the standard deck; say which cards "
                    "it has, as in super().__init__(seats=4, cards=DECK.cards)"
                )
            cards = STANDARD_DECK
        if cards & ~table.cards:
            raise _no_such_cards("deck", table)
        kit = KitState(table, cards, seats)
        self.kit: Final = kit
        self.seats: Final = seats
        self.turn: int = 0
        self.deck: Final = Stack(kit.journal, kit.shuffler, "deck", NOBODY, NO_SEAT)
        self.deck.starts_with = cards
        kit.enrol(self.deck)

    # What a game defines.

    def set_up(self) -> None:
        """Deal from the shuffled `deck`, and carry on up to the first step."""
        raise RulesError("the game does not define set_up")

    def score(self, seat: int) -> float:
        """A seat's score, at the end or so far."""
        raise RulesError("the game does not define score")

    def wins(self, seat: int) -> bool:
        """Whether a seat has won a game that is over. By default the best scores share the win."""
        own = self.score(seat)
        if self.kit.cooperative:
            return own > 0
        for other in range(self.seats):
            if other != seat:
                theirs = self.score(other)
                if theirs < own if self.kit.lowest_wins else theirs > own:
                    return False
        return True

    def side_of(self, seat: int) -> int:
        """Sides count from 0. Partners win and lose together, and have one score."""
        return 0 if self.kit.cooperative else seat

    def measure(self) -> dict[str, float]:
        """The value of each `Metric` in a game that is over. Leave out those that do not apply."""
        return {}

    # The layer beneath declared moves. A game may define these itself instead.

    def offer_moves(self) -> None:
        """Call `offer` for all that the seat whose `turn` it is may do. Change nothing."""
        offer_declared(self, self.kit.declared, self.kit.choices, self.kit.offers)

    def apply(self, verb: Verb, choice: int) -> None:
        """Carry out a legal move, and all that follows by itself up to the next step."""
        apply_declared(self, self.kit.declared, verb, choice)

    def prompt(self) -> str:
        """What the seat to move can do now, in a sentence addressed to it."""
        return prompt_of(self, self.kit.declared, self.kit.choices)

    def why_not(self, verb: Verb, choice: int) -> str:
        """Why a move that was not offered is illegal, in a player's words."""
        return reason_against(self, self.kit.declared, self.kit.choices, verb, choice)

    # What a game declares in `__init__`.

    def zone(self, name: str, seen_by: int = NOBODY, owner: int = NO_SEAT) -> Zone:
        zone = Zone(self.kit.journal, name, self._sight(seen_by, owner), owner, SET, 0)
        self.kit.enrol(zone)
        return zone

    def zone_each(self, name: str, seen_by: int = OWNER) -> list[Zone]:
        """One zone for each seat."""
        return [self.zone(name, seen_by, seat) for seat in range(self.seats)]

    def stack(
        self, name: str, seen_by: int = NOBODY, owner: int = NO_SEAT, cards: Cards = NO_CARDS
    ) -> Stack:
        """With `cards` it is another deck: each deal starts with those shuffled here."""
        kit = self.kit
        stack = Stack(kit.journal, kit.shuffler, name, self._sight(seen_by, owner), owner)
        if cards & ~kit.journal.room:
            raise _no_such_cards(name, kit.table)
        for other in kit.zones:
            if cards & other.starts_with and other is not self.deck:
                twice = kit.table.card_name(cards & other.starts_with)
                raise RulesError(f"{twice} cannot start in both the {other.name} and the {name}")
        stack.starts_with = cards
        self.deck.starts_with &= ~cards
        kit.cards |= cards
        kit.choices.in_game = kit.cards
        kit.enrol(stack)
        return stack

    def row(
        self, name: str, grid: list[list[int | None]], seen_by: int = NOBODY, owner: int = NO_SEAT
    ) -> Row:
        row = Row(self.kit.journal, name, self._sight(seen_by, owner), owner, grid)
        self.kit.enrol(row)
        return row

    def per_seat(
        self, name: str, shown: object = True, by_side: bool = False, *, seen_by: int = EVERYONE
    ) -> PerSeat:
        """Partners share a number that is `by_side`. One that is not `shown` is still no secret.

        Until the game is over, it reaches only the screens of those whom it is `seen_by`.
        """
        # A zone takes its sight in second place, and OWNER must not pass for True.
        sight: Any = seen_by if isinstance(shown, bool) else shown
        if sight not in (NOBODY, OWNER, EVERYONE, SIDE, OTHERS):
            raise RulesError(
                f"a counter is seen by kit.EVERYONE, OWNER, SIDE, OTHERS or NOBODY, not {sight!r}"
            )
        counter = PerSeat(name, self.seats, shown is not False, by_side, sight)
        if counter.is_private:
            self.kit.has_private_counters = True
        self.kit.counters.append(counter)
        return counter

    # What a game calls as it runs.

    def offer(self, verb: Verb, choice: int = 0) -> None:
        """Allow a verb: bare, with any of these cards or their ranks or suits, or with a number."""
        self.kit.offers.offer(verb, choice)

    def continue_play(self) -> None:
        """Mark this move as part of a longer play: private until that ends, and retractable."""
        together = self.kit.together
        if together is not None and together.in_rules:
            raise RulesError(
                "a together move is one step, so it cannot call continue_play; "
                "for a second choice, go on to another round"
            )
        self.kit.unfinished = True

    def announce(
        self,
        text: str,
        seat: int = NO_SEAT,
        cards: Cards = NO_CARDS,
        number: int = 0,
        other: int = NO_SEAT,
    ) -> None:
        """Add a line to everyone's log, in the past tense.

        `text` may hold {seat}, {seat's}, {other}, {other's}, {cards}, {rank}, {suit} and {number}.
        A card that this play moved out of a seat's sight reads as "a card" to that seat.
        """
        if self.kit.journal.keeping:
            self.kit.journal.announce(text, seat, cards, number, other)

    def left_of(self, seat: int) -> int:
        return seat + 1 if seat + 1 < self.seats else 0

    def pass_left(self, zones: list[AnyZone]) -> None:
        """All at once, the cards of each zone go to the next in the list, as hands to the left."""
        pass_round(zones, 1)

    def pass_right(self, zones: list[AnyZone]) -> None:
        pass_round(zones, len(zones) - 1)

    def show_everything(self) -> None:
        for zone in self.kit.zones:
            # Without a journal, only a row's face-up cards can matter to the rules.
            if self.kit.journal.keeping or zone.shape == ROW:
                zone.show()

    def end(self, outcome: str = "finished") -> None:
        self.kit.over = True
        self.kit.outcome = outcome

    # What the kit uses.

    def run_move_choices(self, verb: Verb) -> None:
        """As they are written, with `kit.choices`. A compiled build calls them directly."""
        run_choices(self, self.kit.declared, self.kit.choices, verb)

    def copy_variables(self, other: "Game") -> None:
        """A compiled build overrides this with a plain assignment for each variable."""
        ours, theirs, fixed = vars(self), vars(other), self.kit.fixed
        copier: Copier | None = None
        for name, value in theirs.items():
            if name in fixed:
                continue
            if isinstance(value, SCALARS):
                ours[name] = value
            else:
                copier = copier or Copier(other, self)
                ours[name] = copier.variable(name, value)
        if len(ours) > len(theirs):
            for name in ours.keys() - theirs.keys():
                del ours[name]

    def _sight(self, seen_by: int, owner: int) -> int:
        if not NO_SEAT <= owner < self.seats:
            raise RulesError(f"a zone's owner is a seat from 0 to {self.seats - 1}, not {owner}")
        if seen_by not in (NOBODY, EVERYONE) and owner == NO_SEAT:
            raise RulesError(
                "a zone that its OWNER, a SIDE or the OTHERS see needs a seat as its owner"
            )
        return seen_by
