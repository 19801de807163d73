"""What a designer would write without a second thought."""

from helpers import FIXTURES, ROOT
from mypy import api

import deckwright
from deckwright import kit


def test_rows_can_be_dealt_to_and_counters_summed_in_a_file_that_type_checks(tmp_path):
    text = (FIXTURES / "golf.py").read_text().replace("4, to=[grid]", "1, to=self.grids")
    text += "\n\ndef mean(points: kit.PerSeat) -> float:\n    return sum(points) / len(points)\n"
    (tmp_path / "golf.py").write_text(text)
    # With the linter's settings, its cache saves checking the package all over again.
    settings = [f"--config-file={ROOT / 'pyproject.toml'}", f"--cache-dir={ROOT / '.mypy_cache'}"]
    report, _, status = api.run([str(tmp_path / "golf.py"), *settings])
    assert status == 0, report


def test_a_counter_has_a_length_and_can_be_looped_over():
    points = kit.Game(3).per_seat("points")
    points[1] = 4
    assert (len(points), list(points)) == (3, [0, 4, 0])


def test_an_enum_of_numbers_is_displayed_by_name():
    game = deckwright.new_game(FIXTURES / "golf.py", seed=1, compiled=False)
    assert game.view(0)["variables"] == {"stage": "drawing"}


def test_the_kit_may_be_imported_beside_other_names(tmp_path):
    text = (FIXTURES / "golf.py").read_text().replace("import kit", "import SetupError, kit")
    (tmp_path / "golf.py").write_text(text)
    assert deckwright.new_game(tmp_path / "golf.py", compiled=False).to_move == 0
