"""Telling a bluff from other moves, in a game that says nothing of bets or of strong hands."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, pstdev

from ...bots.history import SeatHistory
from ...bots.memory import Memory
from ...engine.players.bot_names import BotName
from ...engine.players.policy_fitting import fitted
from ...kit import driver
from ...kit.game import Game
from ...kit.moves import NUMBER, WORD, Move, Offers, choice_index, verb_index
from ...kit.rng import Rng, substream
from ...kit.rounds import is_choosing
from .branching import BranchPlayer, DealExperiment, Row, edge

WORLDS = 40
MOST_MOMENTS, MOST_OTHER_MOVES, MOST_ANSWERS = 2, 3, 4
# A gap between two ways of playing on counts from this many spreads, and standard errors.
LEAST_GAP, SURE = 0.1, 3.0
# A step that the policy chooses is as much work as this many others.
POLICY_STEP = 3

# A verb's index, with a bit for each of its choices that counts as this answer.
Reply = tuple[int, int]
ANY_CHOICE = -1


@dataclass(frozen=True)
class _Decision:
    at: int
    side: int
    move: Move
    answers: list[Reply]
    is_sealed: bool


@dataclass(frozen=True)
class _Bluff:
    """`gain` is what it was worth over the next best move, with the cards as they really lay."""

    paying: list[Reply]
    costly: Reply
    gain: float


@dataclass(frozen=True)
class Bluffs(DealExperiment):
    """A trained `bot` plays itself, and a few moves are examined that a rival has to answer.

    A move may be a bluff if its maker stands to lose with any other, and does better than that
    after one answer and worse after another. A row counts the moves `examined`, such `bluffs` with
    their `gain`, and those `believed`: a rival gave an answer that paid, for want of seeing the
    cards. `step` and `verb` are of one of the last.
    """

    unit: float = 1.0

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        row = self.play_freely(player, number)
        moves = [] if player.met_endless else player.loop.moves()
        rng = player.rulebook.own(Rng)(player.loop.deal)
        choices = [
            _Decision(
                at,
                player.mover,
                move,
                list(_answers(player, offered))[:MOST_ANSWERS],
                is_choosing(player.game),
            )
            for at, (move, offered) in enumerate(player.replay(number, moves))
            if offered.total > 1
        ]

        def look_ahead(at: int) -> _LookAhead:
            return _LookAhead(player, self.bot, number, moves[:at], rng)

        # A choice made together is not answered by the seat that happens to be asked next.
        answered = [
            (a, b)
            for a, b in pairwise(choices)
            if a.side != b.side and len(b.answers) > 1 and not a.is_sealed
        ]
        chosen = sorted(answered, key=lambda _: rng.below(1 << 30))[:MOST_MOMENTS]
        row |= {"examined": len(chosen), "bluffs": 0, "believed": 0, "gain": 0.0}
        row |= {"step": math.nan, "verb": math.nan}
        for choice, reply in chosen:
            if bluff := self._bluff(look_ahead(choice.at), choice, reply.answers):
                row.update(bluffs=row["bluffs"] + 1, gain=row["gain"] + bluff.gain)
                given = next((each for each in bluff.paying if _is(reply.move, each)), None)
                if given and self._is_misled(
                    look_ahead(reply.at), choice.side, given, bluff.costly
                ):
                    row.update(
                        believed=row["believed"] + 1, step=choice.at, verb=verb_index(choice.move)
                    )
        return row

    def _bluff(self, maker: "_LookAhead", choice: _Decision, answers: list[Reply]) -> _Bluff | None:
        side, move = choice.side, choice.move
        others = {other: maker.edges(side, other) for other in maker.likeliest_but(move)}
        other = max(others, key=lambda other: sum(others[other]))
        otherwise = others[other]
        if fmean(otherwise) > -LEAST_GAP * self.unit:
            return None
        after = {answer: maker.edges(side, move, answer) for answer in answers}
        paying = [answer for answer, edges in after.items() if self._beats(edges, otherwise)]
        costly = min(after, key=lambda answer: sum(after[answer]))
        if not paying or not self._beats(otherwise, after[costly]):
            return None
        with_it, without = (maker.edges(side, each, truly=True) for each in (move, other))
        return _Bluff(paying, costly, fmean(with_it) - fmean(without))

    def _is_misled(self, rival: "_LookAhead", side: int, given: Reply, right: Reply) -> bool:
        """A trap that lies open is no bluff: hidden cards must have made the answer look better."""
        really, seemingly = (
            _less(*(rival.edges(side, None, answer, truly) for answer in (given, right)))
            for truly in (True, False)
        )
        return fmean(really) > LEAST_GAP * self.unit and self._beats(really, seemingly)

    def _beats(self, ours: list[float], theirs: list[float]) -> bool:
        gaps = _less(ours, theirs)
        return fmean(gaps) > max(LEAST_GAP * self.unit, SURE * pstdev(gaps) / math.sqrt(len(gaps)))


def _less(ours: list[float], theirs: list[float]) -> list[float]:
    return [our - their for our, their in zip(ours, theirs, strict=True)]


def _is(move: Move, answer: Reply) -> bool:
    return verb_index(move) == answer[0] and answer[1] >> choice_index(move) & 1 == 1


def _answers(player: BranchPlayer, offered: Offers) -> Iterator[Reply]:
    """Each verb on offer. If that is only one, with a number, then its lowest and the rest."""
    verbs = [verb for verb in player.rulebook.verbs if offered.verbs >> verb.index & 1]
    if len(verbs) == 1 and verbs[0].takes == NUMBER:
        lowest = 1 << choice_index(offered.nth(0))
        yield from ((verbs[0].index, choices) for choices in (lowest, ~lowest))
    else:
        yield from ((verb.index, ANY_CHOICE) for verb in verbs)


class _LookAhead:
    """Plays on by the policy after `opening`, with the same luck each time."""

    def __init__(
        self, player: BranchPlayer, bot: BotName, number: int, opening: list[Move], rng: Rng
    ) -> None:
        assert bot.policy is not None
        rulebook, self._player = player.rulebook, player
        player.go_to(number, opening)
        self._policy, _ = player.kept("policy", fitted, bot.policy, rulebook, player.run.rules)
        self._game = player.kept("scratch", player.blank)
        self._imagination = player.brief(bot, rng)
        history = player.bot(bot).watcher
        assert isinstance(history, rulebook.own(SeatHistory))
        self._known = history.memory_for(self._imagination)
        self._memory = rulebook.own(Memory)(self._game)
        self._seed = rng.below(1 << 30)

    def likeliest_but(self, move: Move) -> list[Move]:
        policy, own = self._policy, self._player.rulebook.own
        world = self._imagination.imagine(own(Rng)(self._seed))
        policy.weigh(world, self._known, own(driver.legal_moves)(world))
        chances = {policy.moves[at]: policy.chances[at] for at in range(policy.count)}
        return sorted(chances.keys() - {move}, key=lambda m: (-chances[m], m))[:MOST_OTHER_MOVES]

    def edges(
        self, side: int, move: Move | None, answer: Reply | None = None, truly: bool = False
    ) -> list[float]:
        """A side's edge in each world, after `move` and then a rival's `answer`, where given.

        The worlds are those that the seat to move imagines, or `truly` the real one.
        """
        player, game, memory, own = (
            self._player,
            self._game,
            self._memory,
            self._player.rulebook.own,
        )
        legal_moves, choose, found = own(driver.legal_moves), self._policy.choose, []
        for world in range(WORLDS):
            rng, awaited = own(Rng)(own(substream)(self._seed, world)), answer
            self._lay_out(game, rng, truly)
            if move is not None:
                memory.play(game, move)
            for _ in range(driver.MOST_STEPS):
                if game.kit.over:
                    break
                offered = legal_moves(game)
                if awaited and offered.total > 1 and player.side_of[game.turn] != side:
                    _narrow(offered, awaited)
                    awaited = None
                memory.play(game, choose(game, memory, offered, rng))
                player.work.steps += POLICY_STEP
            found.append(edge(player.payoffs(game), side))
        player.pulse()
        return found

    def _lay_out(self, game: Game, rng: Rng, truly: bool) -> None:
        own = self._player.rulebook.own
        game.kit.shuffler.rng.state = own(substream)(rng.state, 1)
        world = self._imagination.imagine(rng)
        own(driver.copy_state)(self._player.game if truly else world, game)
        if truly and not game.deck.shown:
            # What nobody has drawn yet is luck, and no secret of the mover's.
            game.deck.shuffle()
        game.kit.shuffler.made.clear()
        self._memory.copy_from(self._known)


def _narrow(offered: Offers, answer: Reply) -> None:
    verb, choices = answer
    kept = [choice_index(move) for move in offered.moves() if _is(move, answer)]
    if kept and choices == ANY_CHOICE:
        offered.keep_only(1 << verb)
    elif kept:
        offered.clear()
        for number in kept:
            offered.add_numbers(verb, number // WORD, 1 << number % WORD)
