"""Information-set Monte Carlo tree search, for competitive and cooperative games.

The root's moves are all tried in the same imagined worlds, with the same luck, and the field
is halved after each round. Below the root, each seat picks by UCB1 in the information sets
that come up again, and the game's `Playout` strategy plays the rest. Without one, the search first
learns a rule of thumb for that. A rival that is taken to follow a named strategy just follows it.
In a match, a simulation ends with the deal.

Where the seats choose together, no choice is part of an information set until all have chosen.
"""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.bits import highest_index
from ...kit.driver import copy_state, legal_moves, step
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.moves import Move, Offers
from ...kit.rng import Rng, substream
from ...kit.rounds import has_choice, is_choosing, is_mid_round
from ...kit.strategy import Strategy
from ..kinds import keys_of
from ..payoff import stop_at_end_of_deal
from ..playout_limit import PlayoutLimit
from ..simple.basic import Player, follow
from ..simple.habits import VerbHabit
from .candidates import HOPELESS, RootMove, best_few, best_first
from .evaluator import Evaluator
from .rule_learner import TRIALS_A_WORLD, RuleLearner
from .rule_of_thumb import RuleOfThumb
from .sampler import Sampler
from .tree import NO_NODE, Tree, information_set

DEEPEST = 64
NO_MOVE = -1
NO_EDGE = -1
WORLDS_PER_HEAT = 400

# With fewer simulations, learning does not repay those that it takes, and no lead is ever clear.
THOROUGH = 250
# Learning may add half as many simulations again, and takes this share of the total.
MOST_GROWTH = 1.5
LEARNING_SHARE = 0.4
MOST_TRIALS = 2_000
# In standard errors: how much better a move must be for the search to leave the playouts' own.
MARGIN_OVER_RULE = 1.5
MARGIN_OVER_PLAYOUT = 2.0
# A written playout leaves the time that learning would take. This much more settles a doubt.
EXTRA_SHARE = 0.8
RANDOM_SAMPLES = 8
USUAL_SAMPLES = 16
# Setting up and judging a simulation take about as long as so many steps.
STEPS_OF_OVERHEAD = 6
# A step by a rule of thumb takes up to twice as long as a random one.
SHARE_OF_STEPS = 0.9


@final
class SearchBot(Player):
    """One that `races` drops a move as soon as it is clearly no better, and spends the savings.

    If its sampler has rivals, it plays the other seats in the styles that they have shown.
    """

    def __init__(
        self,
        scratch: Game,
        playout: Strategy[Any] | None,
        simulations: int,
        races: bool,
        sampler: Sampler,
        learner: RuleLearner | None,
    ) -> None:
        super().__init__(watcher=sampler.rivals)
        self._sampler: Final = sampler
        self._rivals: Final = sampler.rivals
        self._races: Final = races
        self.simulations: Final = simulations
        self.habit: VerbHabit | None = None
        # How many games the latest search played out. Whole rounds rarely meet the budget exactly.
        self.simulated: int = 0
        self._game: Final = stop_at_end_of_deal(scratch)
        self._playout: Final = playout
        self._learner: Final = learner
        # Of the latest search: what it learned, its budget in simulations, and its playouts' steps.
        self.rule: RuleOfThumb | None = None
        self._budget: int = simulations
        self._steps: int = 0
        self._extra: Final = int(EXTRA_SHARE * float(simulations))
        self._evaluator: Final = Evaluator(scratch.seats, playout)
        self._tree: Final = Tree(simulations)
        self._keys: Final = keys_of(scratch.kit.table)
        self._limit: Final = PlayoutLimit()
        self._unit: float = 1.0
        self._luck: Final = Rng(0)
        self._edges: Final = vec[i64]([0] * DEEPEST)
        self._movers: Final = vec[i64]([0] * DEEPEST)
        # By seat, if the root is a secret choice: the others' in this world, and their edges.
        self._sealed_moves: Final = vec[i64]([0] * scratch.seats)
        self._sealed_edges: Final = vec[i64]([0] * scratch.seats)

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        candidates = self._begin(imagination, offered, rng)
        margin = MARGIN_OVER_RULE if self._playout is None else MARGIN_OVER_PLAYOUT
        while any(candidate.move != candidates[0].move for candidate in candidates):
            rounds = highest_index(len(candidates) - 1) + 1
            budget = (self._budget - self.simulated) // rounds
            if self._races:
                candidates = self._race(candidates, budget, imagination, rng)
            else:
                self._try_each(candidates, budget, imagination, rng, False)
                if rounds == 1 and self._is_in_doubt(candidates):
                    self._try_each(candidates, self._extra, imagination, rng, False)
            ranked = self._best_first(candidates)
            candidates = best_few(ranked, 1 << rounds - 1, margin, self._unit)
        return candidates[0].move

    def _is_in_doubt(self, finalists: list[RootMove]) -> bool:
        """Whether a written playout's move is behind, but not hopelessly."""
        leader, other = self._best_first(finalists)
        is_contested = self._playout is not None and other.is_usual
        return is_contested and not leader.is_better(other, HOPELESS, self._unit)

    def appraise(self, imagination: Imagination, offered: Offers, rng: Rng) -> list[RootMove]:
        """Every move under its best plan, each given an equal share of the simulations."""
        candidates = self._begin(imagination, offered, rng)
        self._try_each(candidates, self.simulations, imagination, rng, True)
        best: dict[Move, RootMove] = {}
        for candidate in self._best_first(candidates):
            best.setdefault(candidate.move, candidate)
        return [best[move] for move in offered.moves()]

    def _begin(self, imagination: Imagination, offered: Offers, rng: Rng) -> list[RootMove]:
        self._tree.clear()
        self._limit.reset()
        self._evaluator.begin(imagination.outline.turn)
        self._unit = 1.0
        self.simulated, self._budget, self.rule = 0, self.simulations, None
        moves, playout, learner = offered.moves(), self._playout, self._learner
        if learner is not None and len(moves) > 1 and self.simulations >= THOROUGH:
            self._learn(learner, imagination, rng)
        if not self._is_guided():
            return [RootMove(move, 0, False) for move in moves]
        world = imagination.imagine(rng)
        self._evaluator.enter(world)
        copy_state(world, self._game)
        favourites: list[RootMove] = []
        others: list[RootMove] = []
        for plan in range(1 if playout is None else playout.plans()):
            if playout is not None:
                playout.seat, playout.plan = world.turn, plan
            ranked = self._commonest_first(moves, plan, rng)
            favourites.append(ranked[0])
            others += ranked[1:]
        return favourites + others

    def _commonest_first(self, moves: list[Move], plan: int, rng: Rng) -> list[RootMove]:
        """As the playouts make them, so that their own move wins a tie."""
        searcher = self._game.turn
        offered, self._luck.state = self._offers(searcher), substream(rng.state, 0)
        made = [self._default_move(offered, searcher) for _ in range(USUAL_SAMPLES)]
        ranked = sorted(moves, key=lambda move: -made.count(move))
        is_usual = made.count(ranked[0]) > USUAL_SAMPLES // 3 + USUAL_SAMPLES // len(moves)
        is_usual = is_usual and self.simulations >= THOROUGH
        return [RootMove(move, plan, is_usual and move == ranked[0]) for move in ranked]

    def _learn(self, learner: RuleLearner, imagination: Imagination, rng: Rng) -> None:
        """Better play can make games longer, so the budget is held to the steps of random play."""
        self._steps = 0
        for _ in range(RANDOM_SAMPLES):
            self._simulate(self._next_world(imagination, rng), NO_MOVE, 0, substream(rng.state, 0))
        allowed = SHARE_OF_STEPS * float(self._steps * self.simulations // RANDOM_SAMPLES)
        trials = min(int(LEARNING_SHARE * MOST_GROWTH * float(self.simulations)), MOST_TRIALS)
        self._steps, self.rule = 0, learner.rule
        learner.begin()
        while self.simulated < trials and float(self._steps) < LEARNING_SHARE * allowed:
            world = self._next_world(imagination, rng)
            luck = substream(rng.state, 0)
            for _ in range(TRIALS_A_WORLD):
                learner.draw_levels(rng)
                self._simulate(world, NO_MOVE, 0, luck)
                learner.note_trial(self._game, self._evaluator)
            self.simulated += TRIALS_A_WORLD
            if self._limit.is_futile():
                break
        if learner.settle():
            affordable = int(allowed * float(self.simulated) / float(self._steps))
            self._budget = min(
                int(MOST_GROWTH * float(self.simulations)), self.simulations + trials, affordable
            )
        else:
            self.rule = None

    def _next_world(self, imagination: Imagination, rng: Rng) -> Game:
        world = self._sampler.sample(imagination, rng)
        self._evaluator.enter(world)
        return world

    def _race(
        self, candidates: list[RootMove], budget: int, imagination: Imagination, rng: Rng
    ) -> list[RootMove]:
        finish = self.simulated + budget
        enough = 1 << highest_index(len(candidates) - 1)
        while True:
            heat = min(WORLDS_PER_HEAT * len(candidates), finish - self.simulated)
            self._try_each(candidates, heat, imagination, rng, False)
            leader = self._best_first(candidates)[0]
            candidates = [each for each in candidates if self._stays_in(each, leader)]
            is_spent = self.simulated + len(candidates) >= finish
            if len(candidates) <= enough or is_spent or self._limit.is_futile():
                return candidates

    def _stays_in(self, candidate: RootMove, leader: RootMove) -> bool:
        pays_more = candidate.payoff > leader.payoff
        return candidate is leader or pays_more or candidate.might_beat(leader, self._unit)

    def _try_each(
        self,
        candidates: list[RootMove],
        budget: int,
        imagination: Imagination,
        rng: Rng,
        count_wins: bool,
    ) -> None:
        playout, evaluator = self._playout, self._evaluator
        games_per_world = len(candidates) + (1 if self._is_guided() else 0)
        for _ in range(max(1, budget // games_per_world)):
            world = self._next_world(imagination, rng)
            luck = substream(rng.state, 0)
            if playout is not None:
                playout.plan = candidates[0].plan
            if self._is_guided():
                self._simulate(world, NO_MOVE, 0, luck)
                evaluator.take_as_par()
            if is_choosing(world):
                self._imagine_choices(world, substream(luck, 1))
            for candidate in candidates:
                if playout is not None:
                    playout.plan = candidate.plan
                self._simulate(world, candidate.move, candidate.plan, luck)
                candidate.add(evaluator.over_par(world.turn), evaluator.payoff)
                if count_wins:
                    candidate.wins += evaluator.chance(self._game)
            self._unit = evaluator.unit()
            self.simulated += games_per_world
            if self._limit.is_futile():
                break

    def _imagine_choices(self, world: Game, luck: int) -> None:
        """Once for a world, so that every candidate meets the same choices."""
        game, searcher = self._game, world.turn
        copy_state(world, game)
        self._luck.state = luck
        game.turn = game.left_of(searcher)
        while game.turn != searcher:
            if has_choice(game):
                offered, edge = self._offers(searcher), NO_EDGE
                if offered.total > 1:
                    edge = self._select(information_set(game, self._keys, 0), offered, searcher)
                self._sealed_edges[game.turn] = edge
                self._sealed_moves[game.turn] = (
                    self._default_move(offered, searcher)
                    if edge == NO_EDGE
                    else self._tree.move(edge)
                )
            game.turn = game.left_of(game.turn)

    def _simulate(self, world: Game, first_move: Move, plan: int, luck: int) -> None:
        """Play `world` to its end: by default moves alone, or from `first_move` down the tree."""
        game, tree = self._game, self._tree
        copy_state(world, game)
        self._luck.state = luck
        game.kit.shuffler.rng.state = world.kit.shuffler.rng.state
        depth = 0
        if first_move != NO_MOVE:
            step(game, first_move)
            path = substream(first_move, plan)
            while is_mid_round(game):
                move, edge = self._sealed_moves[game.turn], self._sealed_edges[game.turn]
                if edge != NO_EDGE:
                    self._edges[depth], self._movers[depth] = edge, game.turn
                    depth += 1
                path = substream(path, move)
                step(game, move)
            depth = self._descend(path, world.turn, depth)
        steps = self._play_out(world.turn)
        self._evaluator.evaluate(game)
        self._limit.note(steps, self._evaluator.payoff)
        self._steps += steps + STEPS_OF_OVERHEAD
        for level in range(depth):
            tree.reward(self._edges[level], self._evaluator.over_par(self._movers[level]))

    def _play_out(self, searcher: int) -> int:
        """Returns how many steps it took."""
        game, kit, playout, luck = self._game, self._game.kit, self._playout, self._luck
        is_plain = self.habit is None and self._rivals is None and self.rule is None
        for steps in range(self._limit.steps):
            if kit.over:
                return steps
            if not is_plain:
                step(game, self._default_move(self._offers(searcher), searcher))
                continue
            # The same moves, where most of a search's time is spent.
            offered = legal_moves(game)
            if playout is None or offered.total == 1:
                step(game, offered.random(luck))
            else:
                step(game, follow(playout, game, offered, luck))
        return self._limit.steps

    def _descend(self, path: int, searcher: int, depth: int) -> int:
        """Follow the tree as far as it reaches. Returns how many edges have been taken then."""
        game, tree = self._game, self._tree
        # A hash of the choices that are still secret.
        sealed = 0
        for _ in range(DEEPEST - depth):
            if game.kit.over:
                break
            if sealed and not is_mid_round(game):
                path, sealed = path ^ sealed, 0
            offered = self._offers(searcher)
            if offered.total == 1:
                step(game, offered.nth(0))
                continue
            key = information_set(game, self._keys, path)
            edge = self._select(key, offered, searcher)
            if edge == NO_EDGE:
                break
            self._edges[depth], self._movers[depth] = edge, game.turn
            depth += 1
            if is_choosing(game):
                sealed = substream(sealed, tree.move(edge))
            else:
                path = key + tree.move(edge)
            step(game, tree.move(edge))
        return depth

    def _select(self, key: int, offered: Offers, searcher: int) -> int:
        """The edge for the seat to move, or NO_EDGE if the tree does not choose for it here."""
        tree, rivals, seat = self._tree, self._rivals, self._game.turn
        if rivals is not None and seat != searcher and not rivals.is_skilled(seat):
            return NO_EDGE
        node = tree.visit(key)
        if node == NO_NODE or not tree.expand(node, offered):
            return NO_EDGE
        default = self._default_move(offered, searcher)
        edge = tree.select(node, default, self._is_guided(), self._unit)
        if not offered.allows(tree.move(edge)):
            # Only rules that read hidden cards offer other moves than last time.
            return NO_EDGE
        return edge

    def _is_guided(self) -> bool:
        return self._playout is not None or self.rule is not None

    def _offers(self, searcher: int) -> Offers:
        game, habit = self._game, self.habit
        offered = legal_moves(game)
        if habit is not None and game.side_of(game.turn) == game.side_of(searcher):
            habit.narrow(offered)
        return offered

    def _default_move(self, offered: Offers, searcher: int) -> Move:
        playout, rivals, rule, seat = self._playout, self._rivals, self.rule, self._game.turn
        is_own = rivals is None or seat == searcher or rivals.is_skilled(seat)
        if rule is not None and offered.total > 1 and is_own:
            return rule.move(offered, self._luck)
        if rivals is not None and offered.total > 1 and seat != searcher:
            return rivals.move(self._game, offered, self._luck)
        if playout is None or offered.total == 1:
            return offered.random(self._luck)
        return follow(playout, self._game, offered, self._luck)

    def _best_first(self, candidates: list[RootMove]) -> list[RootMove]:
        return best_first(candidates, not self._game.kit.plays_for_score)
