"""The parts of the table that keep their routes, messages and state to themselves."""

from ..http.feature import Feature
from .crew import Crew
from .history import History
from .messages import Messages
from .ratings import Ratings
from .reviewing import Reviewing
from .seating import Seating
from .series import Series
from .teaching import Teaching
from .turn_clock import ClockSetting

FEATURES: list[type[Feature]] = [
    ClockSetting,
    History,
    Messages,
    Ratings,
    Reviewing,
    Seating,
    Series,
    # A lesson's script comes before a crew's plan.
    Teaching,
    Crew,
]
