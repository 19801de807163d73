"""A way to play that is made of a few simple settings, for a game that has no `Playout`.

A beginner's advice has this form: always meld, keep cards that pair, and throw the highest.
Every setting has a few levels, of which 0 leaves the matter to chance.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.bits import bit_count, lowest_index, nth_bit
from ...kit.cards import Card, Cards, first
from ...kit.game import Game
from ...kit.moves import NOTHING, NUMBER, SEAT, Move, Offers, Verb, pack_move
from ...kit.rng import Rng
from ..payoff import signed
from .card_traits import MOST_HEIGHTS, TRAITS, WINS_THE_TRICK, CardTraits

# A verb's settings: when to use it, which end of its choices to take, and one for each trait.
WHEN = 0
WHICH = 1
FIRST_TRAIT = 2
SETTINGS = FIRST_TRAIT + TRAITS

# The levels of WHEN.
ALWAYS = 1
LAST_RESORT = 2
IF_SCORE_IS_GOOD = 3
IF_PILE_FITS = 4
# The levels of a trait.
PREFER = 1
AVOID = 2
# The levels of WHICH. For a number they are these places in its range, in sixteenths. For a card
# they are the best by its averages, and then the top and the bottom of each of the heights.
SIXTEENTHS = (0, 1, 2, 4, 8, 16)
BY_AVERAGES = 1
FIRST_HEIGHT = 2
MOST_LEVELS = FIRST_HEIGHT + 2 * MOST_HEIGHTS

# One move in so many is made at random, since a rule of thumb can go round in circles.
LAPSES = 48
# A sealed number is drawn from at least so many, since one that is foreseen is easily beaten.
LEAST_SPREAD = 4
MOST_NOTED = 4096
SEAT_BITS = 4


@final
class RuleOfThumb:
    """Each seat has its own levels. To lead a trick and to follow in one count as two verbs."""

    def __init__(self, game: Game, traits: CardTraits) -> None:
        self._game: Final = game
        self._traits: Final = traits
        self._verbs: Final = game.kit.verbs
        # A bit for each verb that is chosen together.
        self._sealed: Final[int] = sum(1 << v.index for v in game.kit.declared if v.together)
        self._cards: Final[int] = game.kit.table.size
        self.uses: Final[int] = len(self._verbs) * (1 if traits.trick is None else 2)
        self.settings: Final[int] = self.uses * SETTINGS
        self.levels: Final = vec[i64]([0] * (game.seats * self.settings))
        # Whether each of those has had a choice to make since this was last cleared.
        self.consulted: Final = vec[i64]([0] * (game.seats * self.settings))
        self.good_score: float = 0.0
        # By use and sort of card: how well its choosers have done.
        self.averages: Final = vec[float]([0.0] * (self.uses * self._cards))
        # For each card that was chosen: its place among the averages, and the seat.
        self.chosen: Final = vec[i64]([0] * MOST_NOTED)
        self.noted: int = 0
        self._sixteenths: Final = vec[i64](list(SIXTEENTHS))

    def levels_of(self, setting: int) -> int:
        """How many levels a setting has in this game. It is 1 where it makes no difference."""
        traits, use, which = self._traits, setting // SETTINGS, setting % SETTINGS
        is_following = use >= len(self._verbs)
        verb = self._verbs[use % len(self._verbs)]
        takes = verb.takes
        # A rule would make a sealed choice easy to foresee. But coins must be made to last.
        if self._sealed >> verb.index & 1 and (takes != NUMBER or which != WHICH):
            return 1
        if which == WHEN:
            if is_following or len(self._verbs) == 1:
                return 1
            if takes != NOTHING:
                return LAST_RESORT + 1
            return (IF_PILE_FITS if traits.has_pile() else IF_SCORE_IS_GOOD) + 1
        if takes == NUMBER and which == WHICH:
            return len(SIXTEENTHS) + 1
        if takes == NOTHING or takes >= SEAT:
            return 1
        if which == WHICH:
            return FIRST_HEIGHT + 2 * len(traits.heights)
        trait = which - FIRST_TRAIT
        if trait == WINS_THE_TRICK and not is_following:
            return 1
        return AVOID + 1 if traits.can_tell(trait) else 1

    def move(self, offered: Offers, rng: Rng) -> Move:
        if not rng.below(LAPSES):
            return offered.random(rng)
        first_setting = self._game.turn * self.settings
        verbs = offered.verbs
        if verbs & verbs - 1:
            verbs = self._verb(first_setting, offered, rng)
        use = lowest_index(verbs)
        verb, bits = self._verbs[use], offered.bits(use)
        if offered.large or verb.takes == SEAT:
            return offered.random_of(verb, rng)
        if not bits & bits - 1:
            return pack_move(use, lowest_index(bits))
        trick = self._traits.trick
        if trick is not None and trick.led:
            use += len(self._verbs)
        at = first_setting + use * SETTINGS
        self.consulted[at + WHICH] = 1
        if verb.takes == NUMBER:
            return self._number(verb, bits, self.levels[at + WHICH], rng)
        return verb.move(self._card(offered.cards(verb), use, at, rng))

    def _verb(self, first_setting: int, offered: Offers, rng: Rng) -> int:
        """Its bit. Verbs that are wanted alike are as likely as the number of their moves."""
        game = self._game
        wanted, shunned, rest = 0, 0, offered.verbs
        while rest:
            bit = rest & -rest
            rest ^= bit
            at = first_setting + lowest_index(bit) * SETTINGS + WHEN
            self.consulted[at] = 1
            level = self.levels[at]
            if level == IF_SCORE_IS_GOOD:
                level = LAST_RESORT
                if signed(game, game.score(game.turn)) > self.good_score:
                    level = ALWAYS
            elif level == IF_PILE_FITS:
                level = LAST_RESORT
                if self._traits.pile_fits():
                    level = ALWAYS
            wanted |= bit & -(1 if level == ALWAYS else 0)
            shunned |= bit & -(1 if level == LAST_RESORT else 0)
        verbs = wanted
        if not verbs:
            verbs = offered.verbs & ~shunned
        if not verbs:
            verbs = offered.verbs
        if not verbs & verbs - 1:
            return verbs
        chosen, moves = 0, 0
        while verbs:
            more = max(bit_count(offered.bits(lowest_index(verbs))), 1)
            moves += more
            if rng.pick(moves) < more:
                chosen = verbs & -verbs
            verbs &= verbs - 1
        return chosen

    def _number(self, verb: Verb, bits: int, level: int, rng: Rng) -> Move:
        numbers = bit_count(bits)
        place = rng.below(numbers)
        if level and self._sealed >> verb.index & 1:
            # Anywhere from the lowest number up to twice that place.
            widest = (numbers * self._sixteenths[level - 1] + 7) // 8
            place = rng.below(min(max(widest, LEAST_SPREAD), numbers))
        elif level:
            # Chance rounds the place up or down, so that bids are not all tied.
            place = ((numbers - 1) * self._sixteenths[level - 1] + rng.below(16)) // 16
        return pack_move(verb.index, lowest_index(nth_bit(bits, place)))

    def _card(self, cards: Cards, use: int, at: int, rng: Rng) -> Card:
        traits = self._traits
        for trait in range(TRAITS):
            level = self.levels[at + FIRST_TRAIT + trait]
            self.consulted[at + FIRST_TRAIT + trait] = 1
            if level and cards & cards - 1:
                kept: Cards = traits.having(trait, cards)
                if level == AVOID:
                    kept ^= cards
                if kept:
                    cards = kept
        card: Card = rng.one_of(cards)
        level = self.levels[at + WHICH]
        if level == BY_AVERAGES:
            card = self._best_on_average(cards, card, use * self._cards)
        elif level:
            card = self._extreme(cards, card, level - FIRST_HEIGHT)
        if self.noted < MOST_NOTED:
            sort = use * self._cards + traits.sorts[lowest_index(card)]
            self.chosen[self.noted] = sort << SEAT_BITS | self._game.turn
            self.noted += 1
        return card

    def _best_on_average(self, cards: Cards, best: Card, offset: int) -> Card:
        sorts, averages = self._traits.sorts, self.averages
        most = averages[offset + sorts[lowest_index(best)]]
        while cards:
            average = averages[offset + sorts[lowest_index(cards)]]
            if average > most:
                best, most = first(cards), average
            cards &= cards - 1
        return best

    def _extreme(self, cards: Cards, best: Card, order: int) -> Card:
        """In a trick, a card's strength takes the place of its first height."""
        trick, sign = self._traits.trick, 1.0 - 2.0 * float(order & 1)
        if trick is not None and order < 2:
            strongest = sign * float(trick.strength(best))
            while cards:
                strength = sign * float(trick.strength(first(cards)))
                if strength > strongest:
                    best, strongest = first(cards), strength
                cards &= cards - 1
            return best
        heights = self._traits.heights[order >> 1]
        most = sign * heights[lowest_index(best)]
        while cards:
            height = sign * heights[lowest_index(cards)]
            if height > most:
                best, most = first(cards), height
            cards &= cards - 1
        return best
