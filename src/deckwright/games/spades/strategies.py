"""Ways to play Spades. They read the mover's hand and what is public, and nothing else."""

from deckwright.kit import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACKS,
    KINGS,
    NO_CARDS,
    QUEENS,
    SPADES,
    STANDARD_DECK,
    Card,
    Cards,
    Move,
    Offers,
    Rng,
    Strategy,
    count,
    first,
    highest,
    lowest,
    rank,
    suits_of,
    verb_of,
)

from .rules import NIL, Spades, partner_of

BID = verb_of(Spades, "bid")
PLAY = verb_of(Spades, "play")
TWO_TO_FIVE = rank(2) | rank(3) | rank(4) | rank(5)
TWO_TO_EIGHT = TWO_TO_FIVE | rank(6) | rank(7) | rank(8)
# A bag has scored 1, and a tenth of the penalty of 100 is still to come.
COST_OF_A_BAG = 9
# What a seat that has yet to bid is taken to bid.
USUAL_BID = 3
# A nil, and all the tricks from its partner.
MOST_IN_A_DEAL = 230


class Greedy(Strategy[Spades]):
    """Bids its likely tricks, wins them cheaply, covers a partner's nil and avoids bags.

    When the rivals are about to go out, it bids to pass them or to set them.
    """

    def choose(self, game: Spades, offered: Offers, rng: Rng) -> Move:
        return by_thumb(game, offered)


class Playout(Strategy[Spades]):
    """Plays as `Greedy` does, and counts the bags that a side carries into the next deal."""

    def choose(self, game: Spades, offered: Offers, rng: Rng) -> Move:
        return by_thumb(game, offered)

    def worth(self, game: Spades, seat: int) -> float:
        return game.score(seat) - (0 if game.deals is None else COST_OF_A_BAG * game.bags[seat])


def by_thumb(game: Spades, offered: Offers) -> Move:
    if offered.has(BID):
        return BID.move(bid_for(game, game.hands[game.turn].cards))
    cards = offered.cards(PLAY)
    if is_on_nil(game, game.turn):
        return PLAY.move(duck(game, cards))
    return PLAY.move(follow(game, cards) if game.trick.led else lead(game, cards))


def bid_for(game: Spades, hand: Cards) -> int:
    partner = partner_of(game.turn)
    may_go_nil = not (game.has_bid(partner) and game.bids[partner] == NIL)
    if may_go_nil and suits_nil(hand):
        return NIL
    bid = max(1, (likely_tricks(hand) + 3) // 10)
    if rivals_go_out(game):
        may_go_nil = may_go_nil and bid <= 2 and not hand & SPADES & (ACES | KINGS)
        bid = last_chance_bid(game, bid, may_go_nil)
    return min(bid, 13 - game.bids[partner])


def last_chance_bid(game: Spades, usual: int, may_go_nil: bool) -> int:
    """The match is lost unless this side passes the rivals or sets them.

    So it costs nothing to bid as many tricks as either of those takes.
    """
    seat, rival = game.turn, game.left_of(game.turn)
    partner = partner_of(seat)
    behind = points_if_made(game, rival) - game.points[seat] - worth_of_bid(game, partner)
    # A bag or two of theirs must not undo it.
    to_pass = (behind + 2) // 10 + 1
    to_set = 14 - likely_bid(game, rival) - likely_bid(game, partner_of(rival))
    needed = min(to_pass, to_set - likely_bid(game, partner))
    if may_go_nil and to_pass <= 10 and needed > usual + 1:
        return NIL
    if needed <= usual:
        return usual
    # A partner who bids later will know more, and make up the rest.
    return needed if game.has_bid(partner) else usual + 1


def rivals_go_out(game: Spades) -> bool:
    """If they make their bids."""
    deals, rival = game.deals, game.left_of(game.turn)
    if deals is None or game.points[rival] + MOST_IN_A_DEAL < deals.target:
        return False
    return points_if_made(game, rival) >= deals.target


def points_if_made(game: Spades, seat: int) -> int:
    return game.points[seat] + worth_of_bid(game, seat) + worth_of_bid(game, partner_of(seat))


def worth_of_bid(game: Spades, seat: int) -> int:
    bid = likely_bid(game, seat)
    if bid == NIL:
        return 100 if game.tricks[seat] == 0 else -100
    return 10 * bid


def likely_bid(game: Spades, seat: int) -> int:
    return game.bids[seat] if game.has_bid(seat) else USUAL_BID


def likely_tricks(hand: Cards) -> int:
    """In tenths of a trick: guarded honours, long spades, and short suits to trump."""
    spades = count(hand & SPADES)
    honours = 1 if hand & SPADES & ACES else 0
    honours += 1 if hand & SPADES & KINGS and spades > 1 else 0
    honours += 1 if hand & SPADES & QUEENS and spades > 2 else 0
    long_spades = max(0, spades - 3)
    tenths, ruffs = 10 * (honours + long_spades), 0
    for suit in (CLUBS, DIAMONDS, HEARTS):
        held = hand & suit
        length = count(held)
        tenths += 10 if held & ACES else 0
        tenths += 8 if held & KINGS and 1 < length < 6 else 0
        tenths += 4 if held & QUEENS and 2 < length < 5 else 0
        ruffs += 13 if length == 0 else 8 if length == 1 else 3 if length == 2 else 0
    return tenths + min(ruffs, 8 * (spades - honours - long_spades))


def suits_nil(hand: Cards) -> bool:
    """A few low spades at most, and in every other suit low cards to hide the high ones behind."""
    if count(hand & SPADES) > 3 or hand & SPADES & (ACES | KINGS | QUEENS | JACKS):
        return False
    for suit in (CLUBS, DIAMONDS, HEARTS):
        held = hand & suit
        if count(held & TWO_TO_EIGHT) < min(count(held & ~rank(9) & ~rank(10)), 3):
            return False
        if count(held) > 1 and not held & TWO_TO_FIVE:
            return False
    return True


def lead(game: Spades, cards: Cards) -> Card:
    partner, masters = partner_of(game.turn), masters_in(game, cards)
    plain = cards & ~SPADES or cards
    if is_on_nil(game, partner):
        return high(masters & plain or masters or plain)
    if not wants_tricks(game) or rival_is_on_nil(game):
        return low(plain)
    if masters:
        return high(masters & plain or masters)
    # Low from the shortest suit, so as to trump it later.
    shortest = plain
    for suit in (CLUBS, DIAMONDS, HEARTS):
        if 0 < count(plain & suit) < count(shortest):
            shortest = plain & suit
    return low(shortest)


def follow(game: Spades, cards: Cards) -> Card:
    trick, partner = game.trick, partner_of(game.turn)
    winners, is_last = trick.beating(cards), trick.size == 3
    if is_on_nil(game, partner) and winners:
        if trick.winner == partner:
            return low(winners)
        if trick.zones[partner].size == 0:
            return high(winners) if winners & trick.led else low(winners)
    if is_on_nil(game, trick.winner) and trick.winner != partner and cards & ~winners:
        return duck(game, cards)
    if not wants_tricks(game) and not is_on_nil(game, partner):
        return duck(game, cards)
    cheapest = low(cards & ~SPADES or cards)
    if not winners or (trick.winner == partner and (is_last or is_master(game, trick.best))):
        return cheapest
    if is_last or not winners & trick.led:
        return low(winners)
    masters = masters_in(game, winners)
    if masters:
        return low(masters)
    # Second hand plays low, and third hand high.
    return cheapest if trick.size == 1 else high(winners)


def duck(game: Spades, cards: Cards) -> Card:
    """The most dangerous card that loses, or else the likeliest to be overtaken."""
    if not game.trick.led:
        return low(cards)
    losers = cards & ~game.trick.beating(cards)
    if losers:
        return high(losers & SPADES or losers)
    return high(cards) if game.trick.size == 3 else low(cards)


def wants_tricks(game: Spades) -> bool:
    """Until the contract is made, and after that if the other side can be set or bags are free.

    Against rivals who are about to go out, any hope of setting them is enough.
    """
    if game.deals is None or game.overtricks(game.turn) < 0:
        return True
    owed = -game.overtricks(game.left_of(game.turn))
    return owed > 0 and (0 <= game.hands[game.turn].size - owed <= 1 or must_set_rivals(game))


def must_set_rivals(game: Spades) -> bool:
    if not rivals_go_out(game):
        return False
    return points_if_made(game, game.left_of(game.turn)) >= points_if_made(game, game.turn)


def is_on_nil(game: Spades, seat: int) -> bool:
    return game.bids[seat] == NIL and game.tricks[seat] == 0


def rival_is_on_nil(game: Spades) -> bool:
    rival = game.left_of(game.turn)
    return is_on_nil(game, rival) or is_on_nil(game, partner_of(rival))


def is_master(game: Spades, card: Card) -> bool:
    """Whether the other players have nothing higher in its suit, in hand or on the table."""
    gone = game.played & ~game.trick.cards | game.hands[game.turn].cards
    return high(suits_of(card) & STANDARD_DECK & ~gone | card) == card


def masters_in(game: Spades, cards: Cards) -> Cards:
    """The best of these cards in each suit, where it is a master."""
    found: Cards = NO_CARDS
    while cards:
        suit = suits_of(first(cards))
        best = high(cards & suit)
        found |= best if is_master(game, best) else NO_CARDS
        cards &= ~suit
    return found


def high(cards: Cards) -> Card:
    return highest(cards, aces_high=True)


def low(cards: Cards) -> Card:
    return lowest(cards, aces_high=True)
