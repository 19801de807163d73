"""Two people at one keyboard make choices together."""

NUMBERS = """
from deckwright.kit import *
class Guess(Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.bids = self.per_seat("bid")
    def set_up(self): pass
    def score(self, seat): return self.bids[seat]
    @move("bid", NUMBER, together=True)
    def bid(self, number): self.bids[self.turn] = number
    @bid.choices
    def any_bid(self, numbers): numbers.between(30, 50)
    @bid.afterwards
    def stop(self): self.end()
"""


def test_the_keyboard_is_passed_even_if_only_the_choice_is_secret(run, tmp_path):
    (tmp_path / "guess.py").write_text(NUMBERS)
    seen_by_bo = []
    for bid in (37, 44):
        played = run("play guess.py --seats Ann,Bo --seed 1", f"\nbid {bid}\n\nlog\nbid 40\n")
        after = played.stdout.partition("Pass the keyboard to Bo")[2]
        before_reveal, _, rest = after.partition("> bid 40")
        assert f"Ann: bid {bid}" in rest
        seen_by_bo.append(before_reveal)
    assert seen_by_bo[0] == seen_by_bo[1]
