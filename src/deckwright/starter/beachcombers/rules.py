"""A small game with cards of its own, to turn into yours.

The cards are in cards.csv, which any spreadsheet program opens, and players read rules.md.
After each edit, run `deckwright check` on this folder.
"""

from deckwright import kit

ABOUT = kit.About("Beachcombers", "Take what the tide has left, or dig and hope.")
PLAYERS = kit.Number("players", "How many play?", default=3, low=2, high=4)

# Each row is a kind of card. The list may be an .xlsx, .ods or .tsv file too.
DECK = kit.Deck("cards.csv")
POINTS = DECK.values("points")  # A column of numbers.
SHOVELS = DECK.named("Shovel")  # Every copy of one card.
GREEN = DECK.where(colour="green")  # Every card that has this in a column.
BLUE = DECK.where(colour="blue")
ORANGE = DECK.where(colour="orange")


class Beachcombers(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules), cards=DECK.cards)
        # Cards lie in zones. Say who sees each, and the kit keeps the secrets, from bots too.
        self.beach = self.zone("beach", kit.EVERYONE)
        self.buckets = self.zone_each("bucket", kit.EVERYONE)

    def set_up(self) -> None:
        """Deal from `self.deck`, which is already shuffled."""
        self.deck.deal(4, to=[self.beach])

    @kit.move("take", kit.CARD, "Take a card from the beach")
    def take(self, card: kit.Card) -> None:
        self.beach.give(card, to=self.buckets[self.turn])
        self.deck.draw(to=self.beach)
        self.finish_turn(card)

    @take.choices
    def washed_up(self, cards: kit.Choices) -> None:
        """Which cards may be taken, and what a player is told about the others."""
        cards.only(self.beach.cards, "{card} is not on the beach")

    @kit.move("dig", help="Take the top card of the deck")
    def dig(self) -> None:
        self.finish_turn(self.deck.draw(to=self.buckets[self.turn]))

    def finish_turn(self, found: kit.Card) -> None:
        if self.deck.size == 0:
            self.end()
        elif not found & SHOVELS:  # Sets of cards combine with | (either) and & (both).
            self.turn = self.left_of(self.turn)

    def score(self, seat: int) -> float:
        cards = self.buckets[seat].cards
        sets = min(kit.count(cards & GREEN), kit.count(cards & BLUE), kit.count(cards & ORANGE))
        return POINTS.of(cards) + 3 * sets
