"""Runs that the first release saved. Its bots played differently, so its games are never mixed."""

import json
import shutil

import pyarrow.parquet as pq
import pytest
from helpers import FIXTURES
from lab_helpers import HIGH_CARD, contents, kinds, means

from deckwright import lab
from deckwright.lab.commands import study
from deckwright.lab.experiments.plain import PlainGames

pytestmark = pytest.mark.usefixtures("in_process")


def stored(name, tmp_path):
    return shutil.copytree(FIXTURES / "lab" / f"run-version-1-{name}", tmp_path / "run")


def files_in(folder):
    found = {path.relative_to(folder): data for path, data in contents(folder).items()}
    return {path: data for path, data in found.items() if path.name != ".lock"}


def is_said_everywhere(report, kind):
    (finding,) = (finding for finding in report.findings if finding.kind == kind)
    return (
        finding.as_json() in report.data["findings"]
        and finding.headline in str(report)
        and finding.detail[:50] in report.html()
    )


def test_a_half_played_run_is_set_aside_whole_and_played_afresh(tmp_path, played, capsys):
    folder = stored("half-played", tmp_path)
    before = files_in(folder)
    report = lab.playtest("twenty-below", bots="random", games=104, out=folder)
    assert sum(c.games for c in played if isinstance(c.experiment, PlainGames)) == 104
    played.clear()
    assert files_in(folder / "earlier-1") == before
    assert is_said_everywhere(report, "started-afresh")
    assert "moved to" in capsys.readouterr().err
    assert json.loads((folder / "results.json").read_text()) == report.data
    assert lab.playtest("twenty-below", bots="random", games=104, out=folder).data == report.data
    assert not played


def test_a_finished_run_opens_unchanged_and_plays_nothing(tmp_path, played):
    folder = stored("finished", tmp_path)
    before = files_in(folder)
    report = lab.playtest("twenty-below", bots="greedy", games=6, out=folder)
    saved = json.loads((folder / "results.json").read_text())["metrics"]
    assert means(report.data["metrics"]) == pytest.approx(means(saved))
    assert is_said_everywhere(report, "other-version")
    assert (files_in(folder), played, report.examples) == (before, [], [])


def test_a_finished_run_that_has_lost_games_is_not_patched(tmp_path):
    folder = stored("finished", tmp_path)
    next(folder.glob("chunks/*")).write_bytes(b"damaged")
    before = files_in(folder)
    report = lab.playtest("twenty-below", bots="greedy", games=6, out=folder)
    assert ("started-afresh", "") in kinds(report)
    assert files_in(folder / "earlier-1") == before
    assert pq.read_table(folder / "games.parquet").num_rows == 6


def test_a_run_that_two_versions_shared_is_not_used(tmp_path):
    folder = stored("finished", tmp_path)
    manifest = json.loads((folder / "run.json").read_text())
    (folder / "run.json").write_text(json.dumps(manifest | {"code": ["one", "another"]}))
    report = lab.playtest("twenty-below", bots="greedy", games=6, out=folder)
    assert ("started-afresh", "") in kinds(report)


def test_a_study_in_stages_starts_again_from_its_first(tmp_path, monkeypatch, played):
    def tune():
        vary = {"head-start": iter([0, 4])}
        return lab.tune(HIGH_CARD, {"score.seat0": "10.."}, vary=vary, games=10, out="run")

    tune()
    whole = played.copy()
    max((tmp_path / "run").glob("chunks/*"), key=lambda path: path.stat().st_mtime_ns).unlink()
    monkeypatch.setattr(study, "code_digest", lambda: "a later version")
    assert ("started-afresh", "") in kinds(tune())
    assert played == whole * 2


@pytest.mark.parametrize("name", ["run-version-1-own-game", "run-version-2"])
def test_a_run_of_a_designers_game_opens_in_each_version_of_the_folder(name, tmp_path, played):
    """Each is of `compare high_card.py --vary head-start=0,3 --bots greedy --games 4`."""
    folder = shutil.copytree(FIXTURES / "lab" / name, tmp_path / "run")
    before = files_in(folder)
    report = lab.compare(HIGH_CARD, {"head-start": [0, 3]}, bots="greedy", games=4, out=folder)
    saved = json.loads((folder / "results.json").read_text())["variants"][1]["metrics"]
    assert means(report.data["variants"][1]["metrics"]) == pytest.approx(means(saved))
    assert is_said_everywhere(report, "other-version")
    assert files_in(folder).items() >= before.items()
    assert not played


def test_an_old_run_is_not_shown_for_a_bot_that_may_read_files_unseen(tmp_path):
    bot = tmp_path / "mine.py"

    def former_key(code):
        bot.write_text(f"{code}\nclass Bot:\n    def choose(self, view): return 'swap'\n")
        asked = study.Study("playtest", HIGH_CARD, {})
        return asked._former_key([], asked.bots(str(bot)))

    assert former_key("")
    assert former_key("def weights(n): return open(f'{__file__[:-3]}{n}').read()") is None
