"""Any game as an environment, for reinforcement learning."""

from collections.abc import Mapping
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING

from ..kit.errors import SetupError

if TYPE_CHECKING:
    from .batched import BatchedEnvironment
    from .environment import Environment

__all__ = ["batched_env", "env"]


def env(
    game: str | PathLike[str],
    rules: Mapping[str, object] | None = None,
    *,
    reward: str = "win",
    history: int = 0,
    render_mode: str | None = None,
    compiled: bool | None = None,
) -> "Environment":
    """A PettingZoo AEC environment. `reward` is a seat's share of the `win`, or its `score`.

    With `history`, an observation ends with so many of the deal's latest moves, or 64 for True.
    """
    if find_spec("pettingzoo") is None:
        raise SetupError(
            "deckwright.env needs PettingZoo, which is an extra: run `pip install pettingzoo`"
        )
    from ..engine.api import new_game
    from .environment import Environment

    first = new_game(game, rules, compiled=compiled)
    return Environment(first, reward, render_mode, compiled, history)


def batched_env(
    game: str | PathLike[str],
    rules: Mapping[str, object] | None = None,
    *,
    games: int = 256,
    reward: str = "win",
    history: int = 0,
    compiled: bool | None = None,
) -> "BatchedEnvironment":
    """So many `games` side by side, with the observations, actions and rewards of `env`."""
    from ..gamefiles.sources import find_game
    from .batched import BatchedEnvironment

    return BatchedEnvironment(find_game(game), rules, games, reward, compiled, history)
