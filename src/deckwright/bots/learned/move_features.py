"""A move as rows: what it is, and how its cards stand to those that the mover can see."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.bits import bit_count
from ...kit.card_array import CardArray
from ...kit.cards import NO_CARDS, Cards, first
from ...kit.game import Game
from ...kit.moves import (
    CARD,
    NOTHING,
    NUMBER,
    RANK,
    SEAT,
    SUIT,
    Move,
    Verb,
    choice_index,
    verb_index,
)
from ...kit.tricks import FOLLOWING, Trick, trick_of
from ...kit.zones import ROW, STACK, Zone
from ..memory import Memory
from .card_fit import CardFit, add_fit, alike, within
from .position_features import PositionFeatures, add_place, choices_block, place_row, zone_name
from .rows import BY_AMOUNT, BY_CARD, UNRELATED, Blocks, Rows
from .variables import AS_CARDS

COUNTS = 8
COUNTED = (
    "held above",
    "held below",
    "held of its suit",
    "unseen above",
    "unseen below",
    "held of its rank",
    "unseen of its rank",
    "held beside it",
)
COUNTED_ROWS = COUNTS * 8
TRICK_ROWS = 8
NO_ROW = -1
# The rows of each zone and variable. Those from SHARING count the cards of the same rank.
AMONG = 0
DENIED = 1
ADMITTED = 2
SUIT_OF_TOP = 3
RANK_OF_TOP = 4
SHARING = 5
RELATIONS = 9


@final
class MoveFeatures:
    """`heights` and `families` are by kind: how high a card is, and what stands for its suit."""

    def __init__(
        self, blank: Game, position: PositionFeatures, heights: list[int], families: list[Cards]
    ) -> None:
        table, trick = blank.kit.table, trick_of(blank)
        self.blocks: Final = Blocks()
        self._table: Final = table
        self._position: Final = position
        # By verb: the row of its first choice, and the row after its last.
        self._verbs: Final = vec[i64]([0] * len(blank.kit.verbs))
        self._after_choices: Final = vec[i64]([0] * len(blank.kit.verbs))
        for verb in blank.kit.verbs:
            self._add_verb(blank, verb)
        # Where no tricks are played: by verb, the rows for how its card fits the hand. A move that
        # names nothing may take the top of a face-up pile, so that card stands in.
        self._fits: Final = vec[i64]([NO_ROW] * len(blank.kit.verbs))
        piles = [z.index for z in blank.kit.zones if z.open and z.shape == STACK and z.owner < 0]
        self._pile: Final[int] = piles[0] if piles else NO_ROW
        for verb in blank.kit.verbs:
            if trick is None and verb.takes == CARD:
                self._fits[verb.index] = add_fit(self.blocks, f"move {verb.name}")
            elif trick is None and verb.takes == NOTHING and piles:
                self.blocks.add(f"move {verb.name}: the pile's top", BY_CARD, table.kinds)
                self._fits[verb.index] = add_fit(self.blocks, f"move {verb.name}: the pile's top")
        cards = [first(table.kind_cards(kind)) for kind in range(table.kinds)]
        steps = [table.rank_index(card) for card in cards] if table.ranks else heights
        self._fit: Final = CardFit(table, steps, families)
        if trick is not None:
            heights = [trick.strength(card) % FOLLOWING for card in cards]
        # By kind: the cards that are higher, a step apart, of its suit and of its rank.
        self._above: Final = CardArray(
            [within(table, heights, at + 1, max(heights)) for at in heights]
        )
        self._beside: Final = CardArray(
            [within(table, steps, at - 1, at + 1) & ~within(table, steps, at, at) for at in steps]
        )
        self._suit: Final = CardArray([families[kind] for kind in range(table.kinds)])
        self._rank: Final = CardArray([alike(table, card) for card in cards])
        # For one position: sets of cards to test each move against, and the row of each.
        self.most_tests: Final = 6 * len(blank.kit.zones) + len(position.readers)
        self._tests: Final = CardArray([0] * self.most_tests)
        self._test_rows: Final = vec[i64]([0] * self.most_tests)
        self._testing: int = 0
        self._trick: Trick | None = None

    def _add_verb(self, blank: Game, verb: Verb) -> None:
        name, add = f"move {verb.name}", self.blocks.add
        kind, size = choices_block(self._table, verb.takes, self._position.numbers)
        self._verbs[verb.index] = add(name, kind, size)
        self._after_choices[verb.index] = self.blocks.size
        if verb.takes == NUMBER:
            add_place(self.blocks, f"{name}: card at that place", self._table)
        elif verb.takes == SEAT:
            add(f"{name}: what that seat holds", UNRELATED, SHARING)
        elif verb.takes != NOTHING:
            for counted in COUNTED:
                add(f"{name}: {counted}", BY_AMOUNT, COUNTS)
            add(f"{name}: in the trick", UNRELATED, TRICK_ROWS)
            for zone in blank.kit.zones:
                add(f"{name}: zone {zone_name(zone)}", UNRELATED, RELATIONS)
            for reader in self._position.readers:
                add(f"{name}: variable {reader.name}", UNRELATED, 1)

    def prepare(self, game: Game, memory: Memory) -> None:
        """After the position has been described."""
        position, zones = self._position, game.kit.zones
        self._trick, self._testing = trick_of(game), 0
        for zone in zones:
            if not zone.held:
                continue
            row = RELATIONS * position.turned[game.turn * len(zones) + zone.index]
            seen = position.seen[zone.index]
            if seen != zone.held:
                self._test(memory.denied[zone.index], row + DENIED)
                self._test(memory.admitted[zone.index], row + ADMITTED)
            # Where tricks are played, matching ranks would only cost time.
            if seen and self._trick is None:
                self._test(seen, row + AMONG)
                self._test(seen, -row - SHARING)
                top = zone.order[zone.size - 1] & seen if zone.shape == STACK else NO_CARDS
                if top:
                    self._test(self._suit[self._table.kind_index(top)], row + SUIT_OF_TOP)
                    self._test(self._rank[self._table.kind_index(top)], row + RANK_OF_TOP)
        for index in range(len(position.readers)):
            if position.readers[index].kind == AS_CARDS:
                self._test(position.values[index], RELATIONS * len(zones) + index)

    def _test(self, cards: Cards, row: int) -> None:
        """A negative row asks how many of the cards are alike, and not whether it is one."""
        if cards:
            self._tests[self._testing], self._test_rows[self._testing] = cards, row
            self._testing += 1

    def describe(self, game: Game, memory: Memory, move: Move, rows: Rows) -> None:
        index, choice = verb_index(move), choice_index(move)
        verb, table = game.kit.verbs[index], self._table
        takes, row = verb.takes, self._after_choices[index]
        rows.add(self._verbs[index] + self._position.choice_row(game, takes, choice))
        if takes == CARD:
            kind = table.kind_index(verb.choice(move))
            copies = table.kind_cards(kind)
            self._describe_card(kind, row, rows)
            self._relate(copies, self._rank[kind] ^ copies, row + COUNTED_ROWS + TRICK_ROWS, rows)
            if self._fits[index] != NO_ROW:
                own, unseen = self._position.own, self._position.unseen
                own ^= first(own & copies)
                self._fit.describe(game, kind, own, unseen, self._fits[index], rows)
        elif self._fits[index] != NO_ROW:
            self._describe_pile(game, self._fits[index], rows)
        elif takes == RANK or takes == SUIT:  # noqa: SIM109 (a tuple would be boxed)
            cards = verb.choice(move)
            rows.add(row + _few(self._position.own & cards))
            rows.add(row + COUNTS + _few(self._position.unseen & cards))
            self._relate(cards, cards, row + COUNTED_ROWS + TRICK_ROWS, rows)
        elif takes == NUMBER:
            for zone in game.kit.zones:
                is_movers = zone.owner < 0 or zone.owner == game.turn
                if zone.shape == ROW and is_movers and choice < len(zone.order):
                    seen = self._position.seen[zone.index]
                    rows.add(row + place_row(table, zone.order[choice], seen))
        elif takes == SEAT:
            for zone in game.kit.zones:
                if zone.owner == choice and not zone.open:
                    self._describe_target(zone, memory, row, rows)

    def _describe_pile(self, game: Game, row: int, rows: Rows) -> None:
        pile, position = game.kit.zones[self._pile], self._position
        if pile.held:
            kind = self._table.kind_index(pile.order[pile.size - 1])
            rows.add(row - self._table.kinds + kind)
            self._fit.describe(game, kind, position.own, position.unseen, row, rows)

    def _describe_card(self, kind: int, row: int, rows: Rows) -> None:
        own, unseen, trick = self._position.own, self._position.unseen, self._trick
        copies, above = self._table.kind_cards(kind), self._above[kind]
        card = first(copies)
        own ^= first(own & copies)
        suit = self._suit[kind] if trick is None else trick.suit_of(card)
        rows.add(row + _few(own & suit & above))
        rows.add(row + COUNTS + _few(own & suit & ~above))
        rows.add(row + 2 * COUNTS + _few(own & suit))
        rows.add(row + 3 * COUNTS + _few(unseen & suit & above))
        rows.add(row + 4 * COUNTS + _few(unseen & suit & ~above))
        if trick is None:
            rows.add(row + 5 * COUNTS + _few(own & self._rank[kind]))
            rows.add(row + 6 * COUNTS + _few(unseen & self._rank[kind]))
            rows.add(row + 7 * COUNTS + _few(own & suit & self._beside[kind]))
            return
        reward = 0 if not trick.best else 1 if trick.beating(card) else 2
        reward += 1 if reward == 2 and card & trick.led else 0
        rows.add(row + COUNTED_ROWS + reward + (4 if card & trick.trumps else 0))

    def _relate(self, cards: Cards, alike: Cards, first_row: int, rows: Rows) -> None:
        """Of `cards`, all but one count as `alike` too."""
        for index in range(self._testing):
            tested, row = self._tests[index], self._test_rows[index]
            if row < 0:
                others = tested & cards & (tested & cards) - 1 | tested & alike
                if others:
                    rows.add(first_row - row + min(bit_count(others), 4) - 1)
            elif tested & cards:
                rows.add(first_row + row)

    def _describe_target(self, zone: Zone, memory: Memory, row: int, rows: Rows) -> None:
        """What is known of a seat's cards, as to those that the game's variables name."""
        position = self._position
        named: Cards = NO_CARDS
        for index in range(len(position.readers)):
            named |= position.values[index] if position.readers[index].kind == AS_CARDS else 0
        if position.seen[zone.index] & named:
            rows.add(row + AMONG)
        if memory.denied[zone.index] & named:
            rows.add(row + DENIED)
        if memory.admitted[zone.index] & named:
            rows.add(row + ADMITTED)


def _few(cards: Cards) -> int:
    return min(bit_count(cards), COUNTS - 1)
