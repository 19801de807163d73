"""The PettingZoo AEC environment."""

import operator
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..batch.episodes import reward_of
from ..batch.observing import LARGEST_VALUE
from ..engine.api import Game, deal, position_of
from ..engine.loading.loader import load
from ..engine.play.encoding import Encoding, Layout, Vector
from ..engine.play.seeds import checked_seed, stream
from ..gamefiles.faults import blaming
from ..gamefiles.uncopied_state import refuse_uncopied_state
from ..kit.driver import MOST_STEPS
from ..kit.errors import IllegalMove, SetupError, quoted, unknown
from .rewards import is_by_score

RENDER_MODES = ("ansi", "human")


class Environment(AECEnv):  # type: ignore[misc]
    """`moves[action]` is an action's text, `layout` and `state_layout` name a vector's slices,
    and `game` is the game in progress, with all its secrets.
    """

    def __init__(
        self,
        game: Game,
        reward: str,
        render_mode: str | None,
        compiled: bool | None = False,
        history: int = 0,
    ) -> None:
        super().__init__()
        self._by_score = is_by_score(reward)
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise SetupError(unknown("render_mode", render_mode, RENDER_MODES))
        rulebook = position_of(game).rulebook
        refuse_uncopied_state(rulebook, game.rules)
        self.game = game
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{rulebook.source.stem}_v{rulebook.about.version}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.seats))]
        self._next_seed: int | None = None
        self._compiled, self._history = compiled, history
        self._latest_encoding: Encoding | None = None
        encoding = self._encoding
        self.moves = encoding.texts
        self.layout, self.state_layout = encoding.layout, encoding.state_layout
        agents = self.possible_agents
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in agents}
        self.state_space = self._box(self.state_layout, encoding.state_length)
        self._begin()

    @property
    def _encoding(self) -> Encoding:
        """Made anew when the game has moved from the interpreter to its build."""
        position, encoding = position_of(self.game), self._latest_encoding
        if encoding is None or encoding.rulebook is not position.rulebook:
            encoding = self._latest_encoding = Encoding(
                position.rulebook, position.rules, self._history
            )
        return encoding

    def _new_observation_space(self) -> spaces.Dict:
        vector = self._box(self.layout, self._encoding.length)
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict({"observation": vector, "action_mask": mask})

    def _box(self, layout: Layout, length: int) -> spaces.Box:
        low, high = np.zeros(length, np.float32), np.ones(length, np.float32)
        kit = position_of(self.game).state.kit
        for name, part in layout.items():
            is_lone_variable = name.startswith("variable.") and part.stop == part.start + 1
            if is_lone_variable or name.startswith("counter.") or name == "deal":
                low[part], high[part] = -LARGEST_VALUE, LARGEST_VALUE
            elif name.endswith(".size"):
                high[part] = kit.cards.bit_count()
            elif name.endswith((".cards", ".public")) or name.startswith("variable."):
                high[part] = max(kind.count for kind in kit.table.card_list.kinds)
        return spaces.Box(low, high)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal as `new_game` does with this seed, which also decides the deals that follow."""
        seed = checked_seed(self._next_seed if seed is None else seed)
        rulebook = load(position_of(self.game).rulebook.source, self._compiled)
        self.game = deal(rulebook, self.game.rules, seed, (options or {}).get("deck"))
        self._next_seed = stream(seed, "next episode")
        self._begin()

    def _begin(self) -> None:
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._lines_printed = 0
        self._catch_up()

    def observe(self, agent: str) -> dict[str, Any]:
        position, seat = position_of(self.game), self.possible_agents.index(agent)
        encoding = self._encoding
        return {
            "observation": encoding.observation(position, seat),
            "action_mask": encoding.mask(position, seat),
        }

    def state(self) -> Vector:
        """The game with all its secrets, for a critic. Keep it from the policy."""
        return self._encoding.state(position_of(self.game))

    def step(self, action: int | None) -> None:
        """An action that the mask does not allow raises IllegalMove, and changes nothing."""
        agent = self.agent_selection
        if not self.agents:
            raise IllegalMove("the game is over; call reset")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.game.play(self._move(action))
        self._cumulative_rewards[agent] = 0.0
        self._catch_up()
        if self.render_mode == "human":
            self.render()

    def _move(self, action: Any) -> str:
        try:
            if (number := operator.index(action)) >= 0:
                return self.moves[number]
        except (TypeError, IndexError):
            pass
        last = len(self.moves) - 1
        raise IllegalMove(f"an action is a whole number from 0 to {last}, not {quoted(action)}")

    def _catch_up(self) -> None:
        position = position_of(self.game)
        seat = position.to_move
        self.agent_selection = self.possible_agents[seat or 0]
        self.terminations = dict.fromkeys(self.agents, seat is None)
        self.truncations = dict.fromkeys(self.agents, len(position.moves) >= MOST_STEPS)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if seat is None:
            paying = position.rulebook.own(reward_of)
            with blaming(position.rulebook.source):
                for seat, agent in enumerate(self.agents):
                    self.rewards[agent] = paying(position.state, seat, self._by_score)
            self._accumulate_rewards()

    def render(self) -> str | None:
        """A spectator's log: all of it as text for `ansi`, or its new lines printed for `human`."""
        if self.render_mode is None:
            return None
        lines = [line["text"] for line in self.game.view(None)["log"]]
        if self.render_mode == "ansi":
            return "\n".join(lines)
        for line in lines[self._lines_printed :]:
            print(line)
        self._lines_printed = len(lines)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_latest_encoding": None}

    def __copy__(self) -> "Environment":
        return deepcopy(self)
