"""The review finds real mistakes, and judges on what the seat knew."""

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
