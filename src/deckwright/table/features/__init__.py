"""The parts of the table that keep their routes, messages and state to themselves."""

from ..http.feature import Feature
from .history import History
from .messages import Messages
from .ratings import Ratings
from .reviewing import Reviewing
from .seating import Seating
from .series import Series
from .turn_clock import ClockSetting

FEATURES: list[type[Feature]] = [
    ClockSetting,
    History,
    Messages,
    Ratings,
    Reviewing,
    Seating,
    Series,
]
