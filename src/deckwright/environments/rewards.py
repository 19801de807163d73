"""What an environment pays."""

from ..kit.errors import SetupError, unknown

REWARDS = ("win", "score")


def is_by_score(reward: str) -> bool:
    if reward not in REWARDS:
        raise SetupError(unknown("reward", reward, REWARDS))
    return reward == "score"
