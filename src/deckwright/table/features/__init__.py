"""The parts of the table that keep their routes, messages and state to themselves."""

from ..http.feature import Feature
from .crew import Crew
from .messages import Messages
from .my_games import MyGames
from .play_on import PlayingOn
from .ratings import Ratings
from .seating import Seating
from .tally import RunningTally
from .teaching import Teaching
from .turn_clock import ClockSetting

FEATURES: list[type[Feature]] = [
    ClockSetting,
    Messages,
    MyGames,
    PlayingOn,
    Ratings,
    RunningTally,
    Seating,
    # A lesson's script comes before a crew's plan.
    Teaching,
    Crew,
]
