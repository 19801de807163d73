"""One build serves every version of a game's data, and each version keeps its own."""

from contextlib import closing

from versioned import game_file, mean_score, run_of, score

from deckwright.compiler.builds import Build
from deckwright.engine.loading.loader import load
from deckwright.engine.loading.looks import look_of
from deckwright.gamefiles.watching import call_on_same_files
from deckwright.jobs.supervisor import Supervisor


def test_an_edit_to_the_data_needs_no_new_build(tmp_path):
    game = game_file(tmp_path, 'int((HERE / "bonus.txt").read_text())').rename(
        tmp_path / "rules.py"
    )
    (tmp_path / "look").mkdir()
    (tmp_path / "look" / "__init__.py").write_text(
        "from deckwright import kit\nfrom ..rules import BONUS\n"
        "LOOK = kit.Look(who_starts=str(BONUS))"
    )
    runs = []
    for bonus in (10, 50, 7):
        (tmp_path / "bonus.txt").write_text(str(bonus))
        runs.append(run_of(game, compiled=True))
        assert score(game, compiled=True) == bonus
    assert len({Build(run.source, whole=False).name for run in runs}) == 1
    rulebooks = [load(run.source, "split") for run in runs]
    assert all(rulebook.compiled for rulebook in rulebooks)
    assert [look_of(rulebook).who_starts for rulebook in rulebooks] == ["10", "50", "7"]
    assert [mean_score(run) for run in runs] == [10, 50, 7]
    with closing(Supervisor(1)) as worker:
        assert [call_on_same_files(worker.call, mean_score, run) for run in runs] == [10, 50, 7]


def test_a_build_is_not_used_for_data_that_gives_the_game_other_variables(tmp_path, capsys):
    game = game_file(tmp_path, 'int((HERE / "bonus.txt").read_text())')
    extra = '\n        self.extra = self.zone_each("extra") if BONUS else None'
    game.write_text(game.read_text().replace("self.said = 0", f"self.said = 0{extra}"))
    for bonus, is_compiled in ((0, True), (1, False)):
        (tmp_path / "bonus.txt").write_text(str(bonus))
        assert load(game, "split").compiled == is_compiled
    assert "which variables it has" in capsys.readouterr().err
