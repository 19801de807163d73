"""The names that rules give to zones, as people read them."""

from helpers import written

from deckwright.engine.present.presenter import present
from deckwright.terminal.zones import title_of

GAME = """
class Lines(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(2)
        self.line = self.zone("line_a", EVERYONE)
        self.won = self.zone_each("won_cards", EVERYONE)
    def set_up(self) -> None:
        self.deck.draw(self.line)
    @move("take")
    def take(self) -> None:
        self.line.give(self.line.cards, self.won[1])
        self.deck.draw(self.line)
    def score(self, seat: int) -> float: return 0
"""


def test_an_underscore_is_read_as_a_space(tmp_path):
    game = written(tmp_path, GAME)
    game.play("take")
    view = present(game._position, 0, ["Ada", "Bo"])
    zones = {zone["name"]: zone for zone in view["zones"]}
    assert zones["line_a"]["label"] == "Line a"
    assert title_of(view, zones["won_cards"]) == "Bo's won cards"
    assert "line a" in str(view["log"])
    assert "line_a" not in str(view["log"])
