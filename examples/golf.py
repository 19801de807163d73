"""Six-card Golf. It shows rows with places, and a peek that leaves the card where it lies."""

from deckwright import kit
from deckwright.kit import NUMBER, Choices, move

ABOUT = kit.About(
    title="Golf",
    summary="Swap your six cards for lower ones, and pair them in columns.",
    credit="A traditional game.",
    lowest_wins=True,
)
PLAYERS = kit.Number("players", "How many play?", default=2, low=2, high=4)
HOLES = kit.Number("holes", "How many deals are played?", default=9, low=1, high=18)
PEEK = kit.Switch("peek", "Does each player look at one face-down card first?", default=True)
LOOK = kit.Look(
    goal="Have the lowest total after the last hole.",
    places={"flip": "grid", "peek": "grid", "swap": "grid"},
)

GRID: list[list[int | None]] = [[0, 1, 2], [3, 4, 5]]
UNUSUAL = {2: -2, 11: 10, 12: 10, 13: 0}
STROKES = kit.Values(lambda card: UNUSUAL.get(kit.rank_number(card), kit.rank_number(card)))
# Players could otherwise put off the end of a hole for ever.
MOST_ROUNDS = 25


class Golf(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.peeks = PEEK.of(rules)
        self.deals = kit.Deals(self, length=HOLES.of(rules))
        self.grids = [self.row("grid", GRID, owner=seat) for seat in range(self.seats)]
        self.hands = self.zone_each("hand")
        self.discards = self.stack("discards", kit.EVERYONE)
        self.total = self.per_seat("total", shown=False)
        self.stage = "flipping"
        self.turns = 0

    def set_up(self) -> None:
        self.deck.deal(6, to=self.grids)
        self.deck.draw(to=self.discards)
        self.stage, self.turns = "flipping", 0

    @move("flip", NUMBER, "Turn up two of your cards", stage="flipping")
    def flip(self, place: int) -> None:
        self.grids[self.turn].turn_up(place)
        if self.grids[self.turn].face_down == 4 and self.peeks:
            self.stage = "peeking"
        elif self.grids[self.turn].face_down == 4:
            self.next_to_flip()

    @flip.choices
    def flippable(self, places: Choices) -> None:
        self.grids[self.turn].offer_face_down(places)
        places.reminder("first turn up two of your cards")

    @move("peek", NUMBER, "Look at one of your face-down cards", stage="peeking")
    def peek(self, place: int) -> None:
        grid = self.grids[self.turn]
        grid.peek(self.turn, grid.at(place))
        self.next_to_flip()

    @peek.choices
    def peekable(self, places: Choices) -> None:
        self.grids[self.turn].offer_face_down(places)
        places.reminder("first look at one of your face-down cards")

    def next_to_flip(self) -> None:
        self.turn = self.left_of(self.turn)
        self.stage = "flipping" if self.grids[self.turn].face_down == 6 else "drawing"

    @move("draw", help="Draw from the deck", stage="drawing")
    def draw(self) -> None:
        if self.deck.size == 0:
            self.discards.give(self.discards.cards & ~self.discards.top, to=self.deck)
            self.deck.shuffle()
        self.deck.draw(to=self.hands[self.turn])
        self.stage = "deciding"

    @draw.choices
    def always(self, draw: Choices) -> None:
        draw.reminder("draw a card, or take the top discard")

    @move("take", help="Take the top discard", stage="drawing")
    def take(self) -> None:
        self.discards.draw(to=self.hands[self.turn])
        self.stage = "swapping"
        self.continue_play()

    @move("swap", NUMBER, "Swap it for one of your six cards", stage=("deciding", "swapping"))
    def swap(self, place: int) -> None:
        grid, hand = self.grids[self.turn], self.hands[self.turn]
        grid.give(grid.at(place), to=self.discards)
        grid.put(hand.cards, place, hand, openly=True)
        self.end_turn()

    @swap.choices
    def any_place(self, places: Choices) -> None:
        self.grids[self.turn].offer_places(places)
        taken = "a card from the discards must go into your grid"
        places.reminder(taken if self.stage == "swapping" else "swap the card, or discard it")

    @move("discard", help="Discard it", stage="deciding")
    def discard(self) -> None:
        self.hands[self.turn].give(self.hands[self.turn].cards, to=self.discards)
        self.end_turn()

    def end_turn(self) -> None:
        self.turns += 1
        if self.grids[self.turn].face_down > 0 and self.turns < MOST_ROUNDS * self.seats:
            self.stage, self.turn = "drawing", self.left_of(self.turn)
            return
        for grid in self.grids:
            grid.show()
            self.total[grid.owner] += strokes(grid)
            columns = " + ".join([str(column_strokes(grid, place)) for place in range(3)])
            self.announce(f"{{seat}} scored {strokes(grid)}: {columns} by column.", grid.owner)
        if self.deals.is_at_finish():
            self.end()
        else:
            self.deals.deal_again()

    def score(self, seat: int) -> float:
        return self.total[seat]


def strokes(grid: kit.Row) -> int:
    return column_strokes(grid, 0) + column_strokes(grid, 1) + column_strokes(grid, 2)


def column_strokes(grid: kit.Row, place: int) -> int:
    column = grid.at(place) | grid.at(place + 3)
    return 0 if kit.paired(column) else STROKES.of(column)
