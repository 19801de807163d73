"""The review finds real mistakes, and judges on what the seat knew."""

import pytest
from table.serving import shuffled

import deckwright
from deckwright.table.analysis.bot_jobs import Snapshot
from deckwright.table.analysis.review import BUDGETS, review


def reviewed(deck):
    """A game in which everyone passes at every step, and so on the core too."""
    game = deckwright.new_game("twenty-below", deck=deck)
    while game.to_move is not None:
        game.play("pass")
    return game, review(Snapshot(game._position.rulebook.source, game.compiled, game.record()))


def test_the_review_marks_costly_moves_without_looking_at_hidden_cards(monkeypatch):
    monkeypatch.setitem(BUDGETS, True, (20_000, 400))
    deck, other = shuffled(7), shuffled(7)
    other[3:20:4], other[20:25] = deck[20:25], deck[3:20:4]
    (game, first), (_, second) = reviewed(deck), reviewed(other)

    assert [point["number"] for point in first["chances"]] == list(range(len(game.moves)))
    assert first["mistakes"]
    for mistake in first["mistakes"]:
        assert (mistake["played"], mistake["cost"] > 0) == (["pass"], True)
        earlier = deckwright.new_game("twenty-below", deck=deck, compiled=False)
        for move in [*game.moves[: mistake["number"]], *mistake["better"]]:
            earlier.play(move)
        assert not earlier._position.unfinished

    def of_seats(found, seats):
        return [
            each for key in ("chances", "mistakes") for each in found[key] if each["seat"] in seats
        ]

    assert of_seats(first, (0, 1, 2)) == of_seats(second, (0, 1, 2))
    assert of_seats(first, (3,)) != of_seats(second, (3,))


def gamble(folder, plays_for, lowest_wins=False):
    """One player takes a sure 1 point, or a one-in-four chance of 40, against a par of 0.5."""
    sign = "-" if lowest_wins else ""
    path = folder / "gamble.py"
    path.write_text(f"""
from deckwright import kit

ABOUT = kit.About("Gamble", plays_for={plays_for!r}, lowest_wins={lowest_wins})

class Gamble(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.turned = self.zone("turned", kit.EVERYONE)
        self.won = 0

    def set_up(self):
        pass

    @kit.move("keep")
    def keep(self):
        self.won = 1
        self.end()

    @kit.move("dare")
    def dare(self):
        self.won = 40 if self.deck.draw(to=self.turned) & kit.HEARTS else 0
        self.end()

    def score(self, seat):
        return {sign}(0.5 if seat else self.won)
""")

    def review_of(move):
        game = deckwright.new_game(path, seed=1, compiled=False)
        game.play(move)
        return review(Snapshot(game._position.rulebook.source, False, game.record()))

    return review_of("keep"), review_of("dare")


def test_a_game_played_for_the_win_is_judged_by_the_chance_of_winning(tmp_path):
    kept, dared = gamble(tmp_path, "win")
    [mistake] = dared["mistakes"]
    assert (kept["judged_by"], kept["mistakes"], mistake["better"]) == ("win", [], ["keep"])
    assert mistake["cost"] == pytest.approx(0.75, abs=0.1)
    assert "score" not in mistake


@pytest.mark.parametrize("lowest_wins", [False, True])
def test_a_game_played_for_the_score_is_judged_by_the_score_to_expect(tmp_path, lowest_wins):
    kept, dared = gamble(tmp_path, "score", lowest_wins)
    [mistake] = kept["mistakes"]
    assert (kept["judged_by"], dared["mistakes"], mistake["better"]) == ("score", [], ["dare"])
    assert (mistake["score"], mistake["chance"]) == (-1 if lowest_wins else 1, 1)
    assert mistake["score_cost"] == pytest.approx(9, abs=4)
    assert mistake["cost"] == pytest.approx(-0.75, abs=0.1)
