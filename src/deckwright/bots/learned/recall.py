"""For the lab, until it imports `bots.history`."""

from ..history import SeatHistory

Recall = SeatHistory
