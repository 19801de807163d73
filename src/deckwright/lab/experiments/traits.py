"""What each side held, did and was in a deal, beside its result. Runs in a worker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.players.batches import Run
from ...engine.players.card_columns import groups_of
from ...kit import driver
from ...kit.card_list import CardList
from ...kit.cards import Card, Cards, count, each
from ...kit.game import Game
from ...kit.moves import CARD, NUMBER, RANK, SEAT, SUIT, Move, Verb, choice_index, verb_index
from ...kit.rounds import is_choosing
from .chunks import Chunk, Experiment, Rows
from .plain import PlainGames
from .playing import GamePlayer

PREFIX = "trait|"
ROLES, MOVES, HAND = "roles", "moves", "hand"
COLUMN = "column "
HONOURS = ("A", "J", "Q", "K")


class Trait(NamedTuple):
    """Such as (MOVES, "take", "rank", 12). A `subject` is a verb, or a displayed variable."""

    topic: str
    subject: str
    facet: str
    value: int = 0

    def column(self, what: str) -> str:
        """How many sides of a game had it (`cases`), or the total of their `win` or `score`."""
        return f"{PREFIX}{what}|{self.topic}|{self.facet}|{self.value}|{self.subject}"


EVERYONE = Trait("", "", "")


def traits_in(columns: list[str]) -> Iterator[Trait]:
    for column in columns:
        if column.startswith(f"{PREFIX}cases|"):
            topic, facet, value, subject = column.split("|", 5)[2:]
            yield Trait(topic, subject, facet, int(value))


def column_facet(place: int) -> str:
    """For one of the columns in `groups_of`. Its own name might hold any character."""
    return f"{COLUMN}{place}"


class _CardTraits:
    """A card is known by its kind's place in the list, and a rank by its place from 1."""

    def __init__(self, card_list: CardList) -> None:
        self._list = card_list
        self._columns = {
            column_facet(place): cells for place, cells in enumerate(groups_of(card_list).values())
        }
        self._honours = sum(rank.cards for rank in card_list.ranks if rank.text in HONOURS)
        self.of_card = cache(self._of_card)

    def of_hand(self, cards: Cards, deck: Cards) -> Iterator[Trait]:
        listed = self._list
        for card in each(cards):
            yield from self.of_card(HAND, "", card)
        for place, suit in enumerate(listed.suits):
            if deck & suit.cards:
                yield Trait(HAND, str(place), "length", count(cards & suit.cards))
        for facet, cells in self._columns.items():
            for place, (cell, group) in enumerate(cells.items()):
                if isinstance(cell, str) and deck & group:
                    yield Trait(HAND, str(place), facet, count(cards & group))
        if listed.has_standard_ranks:
            yield Trait(HAND, "", "honours", count(cards & self._honours))
        if listed.ranks or listed.has_copies:
            alike = listed.ranks or listed.kinds
            yield Trait(HAND, "", "alike", max(count(cards & group.cards) for group in alike))

    def of_move(self, verb: Verb, move: Move, game: Game) -> list[Trait]:
        index, takes = choice_index(move), verb.takes
        if takes == CARD:
            return self.of_card(MOVES, verb.name, verb.choice(move))
        if takes == SEAT:
            return [Trait(MOVES, verb.name, "seat", (index - game.turn) % game.seats)]
        facet = {RANK: "rank", SUIT: "suit", NUMBER: "number"}.get(takes)
        return [Trait(MOVES, verb.name, facet, index + (takes == RANK))] if facet else []

    def _of_card(self, topic: str, subject: str, card: Card) -> list[Trait]:
        """A hand's suits, and its groups that have words for names, are counted instead."""
        listed = self._list
        traits = [Trait(topic, subject, "card", listed.kinds.index(listed.kind_of(card)))]
        if rank := listed.rank_of(card):
            traits.append(Trait(topic, subject, "rank", listed.ranks.index(rank) + 1))
        if topic == MOVES and (suit := listed.suit_of(card)):
            traits.append(Trait(topic, subject, "suit", listed.suits.index(suit)))
        return traits + [
            Trait(topic, subject, facet, place)
            for facet, cells in self._columns.items()
            for place, (cell, group) in enumerate(cells.items())
            if card & group and (topic == MOVES or not isinstance(cell, str))
        ]


@dataclass(frozen=True)
class TraitGames(Experiment):
    """Plain games, whose rows also say what each side held, did and was."""

    def facts(self, run: Run) -> Sequence[object]:
        return [*PlainGames().facts(run), "traits"]

    def play(self, chunk: Chunk, player: GamePlayer) -> Rows:
        traits = _TraitFinder(player, chunk.games)
        for row in range(chunk.games):
            player.play_rows(chunk.first_game + row, 1)
            if player.loop.game.kit.over:
                with player.playing(chunk.first_game + row):
                    traits.follow(row)
        return player.batch.rows() | traits.rows()


class _TraitFinder:
    """Replays each game. A case is one side in one deal, so a match gives many."""

    def __init__(self, player: GamePlayer, games: int) -> None:
        self._loop, self._games = player.loop, games
        self._rulebook, self._setup = player.rulebook, player.setup
        self._cards = _CardTraits(player.rulebook.card_list)
        self._sides = player.setup.contenders
        self._side_of = {seat: at for at, seats in enumerate(self._sides) for seat in seats}
        self._game, self._blank = (player.rulebook.blank(player.run.rules) for _ in range(2))
        self._shown = [shown.variable for shown in player.rulebook.displays if shown.kind == SEAT]
        self._cases: dict[Trait, list[int]] = defaultdict(list)
        # For each case: its game's row, its side's share of the win, and its points.
        self._results: list[tuple[int, float, float]] = []

    def follow(self, row: int) -> None:
        """Note the game that has just been played."""
        game, loop, own = self._game, self._loop, self._rulebook.own
        won = own(driver.winners)(loop.game)
        wins = [own(driver.share_of_win)(loop.game, won, seats[0]) for seats in self._sides]
        own(driver.start)(game, self._blank, loop.deal, False)
        moves = iter(loop.moves())
        while True:
            before = self._scores() if self._setup.match else [0.0] * len(wins)
            for traits, win, was, now in zip(
                self._one_deal(moves), wins, before, self._scores(), strict=True
            ):
                for trait in traits:
                    self._cases[trait].append(len(self._results))
                self._results.append((row, win, now - was))
            if game.kit.over:
                return

    def rows(self) -> Rows:
        games, wins, scores = np.array(self._results).reshape(-1, 3).T
        parts = {"cases": np.ones(len(games)), "win": wins, "score": scores}

        def totals(cases: list[int], values: NDArray[np.float64]) -> NDArray[np.float64]:
            at = np.array(cases)
            return np.bincount(games[at].astype(int), values[at], self._games).astype(np.float64)

        return {
            trait.column(what): totals(cases, values)
            for trait, cases in sorted(self._cases.items())
            for what, values in parts.items()
        }

    def _scores(self) -> list[float]:
        """A team's is the average, since its seats may score apart."""
        return [sum(map(self._game.score, seats)) / len(seats) for seats in self._sides]

    def _one_deal(self, moves: Iterator[Move]) -> list[set[Trait]]:
        """Play to the end of the deal. Returns each side's traits."""
        game, step, verbs = self._game, self._rulebook.own(driver.step), self._rulebook.verbs
        deals, found = game.kit.deals, self._hands()
        number = deals.number if deals else 0
        roles = {Trait(ROLES, "", "dealer"): deals.dealer} if deals else {}
        first: dict[str, int] = {}
        last: dict[str, int] = {}
        while not game.kit.over and (deals is None or deals.number == number):
            self._note_shown(roles)
            move, seat = next(moves), game.turn
            verb = verbs[verb_index(move)]
            # Of choices made together, none is the first or the last.
            for subject in () if is_choosing(game) else ("", verb.name):
                first.setdefault(subject, seat)
                last[subject] = seat
            found[self._side_of[seat]].update(
                self._cards.of_move(verb, move, game), [Trait(ROLES, verb.name, "ever")]
            )
            step(game, move)
        # In a match, what is shown after a deal belongs to the next one.
        if deals is None:
            self._note_shown(roles)
        for facet, seats in () if self._setup.team else (("first", first), ("last", last)):
            roles |= {Trait(ROLES, subject, facet): seat for subject, seat in seats.items()}
        for trait, seat in roles.items():
            found[self._side_of[seat]].add(trait)
        return found

    def _hands(self) -> list[set[Trait]]:
        held = [0] * len(self._sides)
        for zone in self._game.kit.zones:
            if zone.owner >= 0:
                held[self._side_of[zone.owner]] |= zone.held
        deck, of_hand = self._game.kit.cards, self._cards.of_hand
        return [{EVERYONE, *(of_hand(cards, deck) if any(held) else ())} for cards in held]

    def _note_shown(self, roles: dict[Trait, int]) -> None:
        for variable in self._shown:
            seat = getattr(self._game, variable, None)
            if isinstance(seat, int) and seat in self._side_of:
                roles[Trait(ROLES, variable, "shown")] = seat
