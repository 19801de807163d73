"""Any game as a PettingZoo environment, for reinforcement learning."""

from collections.abc import Mapping
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING

from ..kit.errors import SetupError

if TYPE_CHECKING:
    from .environment import Environment

__all__ = ["env"]


def env(
    game: str | PathLike[str],
    rules: Mapping[str, object] | None = None,
    *,
    reward: str = "win",
    render_mode: str | None = None,
    compiled: bool | None = None,
) -> "Environment":
    """A PettingZoo AEC environment. `reward` is a seat's share of the `win`, or its `score`."""
    if find_spec("pettingzoo") is None:
        raise SetupError(
            "deckwright.env needs PettingZoo, which is an extra: run `pip install pettingzoo`"
        )
    from ..engine.api import new_game
    from .environment import Environment

    return Environment(new_game(game, rules, compiled=compiled), reward, render_mode)
