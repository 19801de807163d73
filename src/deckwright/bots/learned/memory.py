"""For the lab, until it imports `bots.memory`."""

from ..memory import Memory

__all__ = ["Memory"]
