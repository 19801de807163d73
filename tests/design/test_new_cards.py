"""`deckwright new --cards`."""

from helpers import run_command


def test_a_new_game_with_cards_is_a_folder_that_passes_check(tmp_path):
    assert run_command("new", "high_tide", "--cards", cwd=tmp_path).returncode == 0
    checked = run_command("check", "high_tide", "--games", "5", cwd=tmp_path)
    assert (checked.returncode, checked.stdout[:24]) == (0, "High Tide: nothing found")
    (cards := tmp_path / "high_tide" / "cards.csv").write_text("precious")
    again = run_command("new", "high_tide.py", "--cards", cwd=tmp_path)
    assert (again.returncode, cards.read_text()) == (2, "precious")
