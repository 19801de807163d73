"""How cards come to the sides, found by watching where they lie. Runs in a worker."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ...kit import driver
from ...kit.cards import NO_CARDS, Card, Cards, each
from ...kit.game import Game
from ...kit.moves import CARD, Move, Offers, verb_index
from .branching import BranchPlayer, DealExperiment, Row
from .chunks import Rows

# A move takes cards if this share of those that it names move, and this share of the rest is lost.
MOSTLY_MOVED, OFTEN_LOST = 0.6, 0.4
# Moves that name no card are tried out, to see which they bring, in steps with at most so many.
MOST_TRIED = 16
# What it costs to note a position in Python, in steps of the game.
NOTING = 8


@dataclass(frozen=True)
class Routes:
    """`takes` are the verbs by which a player picks one card and forgoes the others.

    They take from the zones in `sources`. A game without any may have verbs that `play` cards
    from `hands`. All are given by their indexes.
    """

    takes: tuple[int, ...] = ()
    sources: tuple[int, ...] = ()
    plays: tuple[int, ...] = ()
    hands: tuple[int, ...] = ()


@dataclass(frozen=True)
class Moment:
    """The position before a move, or the last one. `named` has the copies that each move means."""

    held: list[Cards]
    hidden: Cards
    scores: list[float]
    shuffles: int
    seat: int
    begins_play: bool
    options: list[Move]
    named: dict[Move, Cards]


@dataclass(frozen=True)
class Arrival:
    """A card first lies in this zone after so many `steps`. `free` cards have not come out yet."""

    card: Card
    zone: int
    steps: int
    seat: int
    is_owned: bool
    was_hidden: bool
    free: Cards


class Trace:
    """The latest game of a player, made again. Moves of the `tried` verbs may bring a card."""

    def __init__(self, player: BranchPlayer, number: int, tried: tuple[int, ...]) -> None:
        self._player, self._tried = player, tried
        self.moves = player.loop.moves()
        self.owners = [zone.owner for zone in player.game.kit.zones]
        self.moments = [self._moment(offered) for _, offered in player.replay(number, self.moves)]
        self.moments.append(self._moment(None))
        self.shuffles = [list(order) for order in player.game.kit.shuffler.made]
        player.work.steps += NOTING * len(self.moments)

    def owned(self, at: int, seat: int) -> Cards:
        held = self.moments[at].held
        return sum(cards for cards, owner in zip(held, self.owners, strict=True) if owner == seat)

    def zone_of(self, at: int, cards: Cards) -> int:
        """Where the mover would take one of these from: a zone of its own, if it can."""
        moment = self.moments[at]
        places = [zone for zone, held in enumerate(moment.held) if held & cards]
        return min(places, key=lambda zone: self.owners[zone] != moment.seat, default=0)

    def next_play(self, at: int) -> int:
        """When the mover next begins a play, or else the end."""
        seat, last = self.moments[at].seat, len(self.moves)
        later = range(at + 1, last)
        return next(
            (n for n in later if self.moments[n].seat == seat and self.moments[n].begins_play), last
        )

    def arrivals(self, routes: Routes) -> Iterator[Arrival]:
        """Cards that a seat gets, or turns up on the table, without having picked them."""
        touched, picked, owned, hidden = NO_CARDS, NO_CARDS, NO_CARDS, -1
        for at, moment in enumerate(self.moments):
            mover = self.moments[max(at - 1, 0)].seat
            if at:
                picked |= self.moments[at - 1].named.get(self.moves[at - 1], NO_CARDS) & ~hidden
            was_owned = owned
            owned = sum(c for c, owner in zip(moment.held, self.owners, strict=True) if owner >= 0)
            shared = sum(moment.held) & ~owned & ~moment.hidden
            fresh = (owned & ~was_owned | shared & hidden) & ~touched & ~picked
            touched = (touched | owned) & ~moment.hidden
            picked &= ~moment.hidden
            free = moment.hidden or shared & ~touched & ~picked
            for zone, held in enumerate(moment.held if fresh else ()):
                owner = self.owners[zone]
                # A hand that is drafted from is not its holder's.
                for card in () if zone in routes.sources else each(held & fresh):
                    seat = owner if owner >= 0 else mover
                    yield Arrival(card, zone, at, seat, owner >= 0, bool(card & hidden), free)
            hidden = moment.hidden

    def named_now(self, offered: Offers) -> dict[Move, Cards]:
        """The copies that each move means, in the player's game as it stands."""
        game, named = self._player.game, {}
        for move in offered.moves():
            verb = game.kit.verbs[verb_index(move)]
            if verb.takes == CARD:
                named[move] = offered.cards(verb) & game.kit.table.copies(verb.choice(move))
            elif verb.index in self._tried and 1 < offered.total <= MOST_TRIED:
                named[move] = self._brought(game, move)
        return {move: cards for move, cards in named.items() if cards}

    def _moment(self, offered: Offers | None) -> Moment:
        game = self._player.game
        kit, options = game.kit, [] if offered is None else offered.moves()
        hidden = sum(z.held & ~z.shown for z in kit.zones if z.owner < 0 and not z.viewers)
        return Moment(
            [zone.held for zone in kit.zones],
            hidden,
            self._player.scores(),
            len(kit.shuffler.made),
            game.turn,
            not kit.unfinished,
            options,
            {} if offered is None else self.named_now(offered),
        )

    def _brought(self, game: Game, move: Move) -> Card:
        """The one card on the table that a move such as `buy 2` gives its maker."""
        on_show = sum(zone.shown for zone in game.kit.zones if zone.owner < 0)
        if not on_show:
            return NO_CARDS
        player = self._player
        scratch = player.kept("scratch", player.blank)
        player.rulebook.own(driver.copy_state)(game, scratch)
        player.rulebook.own(driver.step)(scratch, move)
        got: Cards = on_show & sum(z.held for z in scratch.kit.zones if z.owner == game.turn)
        return NO_CARDS if got & got - 1 else got


@dataclass(frozen=True)
class Census(DealExperiment):
    """For each verb, by its index, a row holds:

    made     times that it was chosen among other moves
    moved    those in which it named a card in sight, which then moved
    others   cards that were on offer beside those; `lost`, those not the mover's by its next play
    from     by zone, where the cards that moved had lain
    """

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        row, verbs = self.play_freely(player, number), range(len(player.rulebook.verbs))
        counts = Counter[str]()
        trace = None if player.met_endless else Trace(player, number, tuple(verbs))
        for at, move in enumerate(trace.moves if trace else ()):
            assert trace
            moment, verb = trace.moments[at], verb_index(move)
            counts[f"made.{verb}"] += len(moment.options) > 1
            named = moment.named.get(move, NO_CARDS)
            if len(moment.options) == 1 or not named or named & moment.hidden:
                continue
            then, zone = trace.next_play(at), trace.zone_of(at, named)
            kept = trace.owned(then, moment.seat)
            left = named & moment.held[zone] & ~trace.moments[then].held[zone]
            # Cards that are named in the middle of a play, and go elsewhere, are a payment.
            if left and (moment.begins_play or left & kept):
                others = [c for m, c in moment.named.items() if m != move and verb_index(m) == verb]
                is_alone = not others and trace.owners[zone] < 0
                counts[f"moved.{verb}"] += 1
                counts[f"others.{verb}"] += len(others) + is_alone
                counts[f"lost.{verb}"] += sum(not cards & kept for cards in others) + is_alone
                counts[f"from.{verb}.{zone}"] += 1
        zones = range(len(player.game.kit.zones))
        names = [f"{what}.{verb}" for what in ("made", "moved", "others", "lost") for verb in verbs]
        names += [f"from.{verb}.{zone}" for verb in verbs for zone in zones]
        return row | {name: counts[name] for name in names}


def routes_of(census: Rows, game: Game) -> Routes:
    """From a blank game and the rows of a `Census`."""
    total, zones = {name: column.sum() for name, column in census.items()}, game.kit.zones
    verbs = range(len(game.kit.verbs))
    moving = [v for v in verbs if total[f"moved.{v}"] > MOSTLY_MOVED * total[f"made.{v}"]]
    takes = [v for v in moving if total[f"lost.{v}"] > OFTEN_LOST * total[f"others.{v}"]]
    names = {z.name for z in zones for verb in takes or moving if total[f"from.{verb}.{z.index}"]}
    places = tuple(zone.index for zone in zones if zone.name in names)
    return Routes(tuple(takes), places) if takes else Routes(plays=tuple(moving), hands=places)
