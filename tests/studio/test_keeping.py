"""What a hundred saves leave in memory, and what an earlier release left on disk."""

import asyncio
import gc
import json
import os
import shutil
import time
import weakref
from contextlib import closing
from pathlib import Path

import pytest
from helpers import ROOT
from studio.designing import GAME, WITH_DATA

import deckwright
from deckwright.engine.present.presenter import present
from deckwright.engine.records import record_format
from deckwright.gamefiles.sources import find_game
from deckwright.jobs.supervisor import Supervisor
from deckwright.jobs.worker import MOST_VERSIONS
from deckwright.kit.errors import SetupError
from deckwright.studio.catalogue import VersionCatalogue, VersionTables
from deckwright.studio.compile_queue import CompileQueue
from deckwright.studio.drafts import read_draft
from deckwright.studio.versions import Versions
from deckwright.studio.work.checking import admit
from deckwright.table.features import FEATURES
from deckwright.table.limits import Limits
from deckwright.table.requests import NewTable, SeatWish
from deckwright.table.storage.store import Store


def save(versions, file, number):
    file.write_text(f"{GAME}\n# {number}\n")
    return versions.add(read_draft(find_game(file), ()), [])


def versions_of(file, folder=None):
    return Versions(folder or file.parent, str(file), file)


def test_the_server_frees_the_versions_that_nobody_is_playing(tmp_path):
    async def design(store):
        versions, loaded, made = versions_of(tmp_path / "tops.py"), [], []
        catalogue = VersionCatalogue("tops", versions, CompileQueue(versions, lambda: None), {})
        features = [feature() for feature in FEATURES]
        with closing(VersionTables(catalogue, store, tmp_path, Limits(), features)) as tables:
            for number in range(12):
                catalogue.serve(save(versions, tmp_path / "tops.py", number)).describe()
                tables.let_go()
                table = tables.create(NewTable(game="tops", seats=[SeatWish(kind="here")] * 2), "x")
                present(table.position, 0, table.names)
                loaded.append(weakref.ref(table.position.rulebook))
                made.append(table.id)
                await asyncio.sleep(0.01)
            gc.collect()
            assert [bool(rulebook()) for rulebook in loaded] == [False] * 11 + [True]
            assert tables.room(made[0]).table.game.source.rules.text.endswith("# 0\n")

    with closing(Store(tmp_path / "tables.sqlite3")) as store:
        asyncio.run(design(store))


def test_a_worker_is_replaced_once_it_holds_many_versions(tmp_path):
    versions, processes = versions_of(tmp_path / "tops.py"), []
    with closing(Supervisor(1)) as workers:
        for number in range(MOST_VERSIONS + 1):
            processes.append(workers.call(os.getpid))
            workers.call(admit, versions.source(save(versions, tmp_path / "tops.py", number)))
    assert len(set(processes[:-1])) == 1
    assert processes[-1] != processes[0]


def kept(tmp_path, fixture):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / fixture, tmp_path / "kept")
    return versions_of(Path("/games/tops.py"), folder)


def hand_size(versions, number):
    game = deckwright.new_game(versions.source(versions.numbered(number)), compiled=False)
    return len(game.legal_moves())


@pytest.mark.parametrize("fixture", ["studio-1", "studio-2"])
def test_each_format_of_versions_opens_even_without_its_index(tmp_path, fixture):
    versions = kept(tmp_path, fixture)
    assert versions.pinned == 1
    assert versions.latest.edit.endswith("3")
    assert [hand_size(versions, number) for number in (1, 2)] == [2, 3]
    (versions.folder / "versions.json").unlink()
    again = versions_of(Path("/games/tops.py"), versions.folder)
    assert [(each.digest, each.rules_hash, each.edit) for each in again.all] == [
        (each.digest, each.rules_hash, each.edit) for each in versions.all
    ]
    assert [hand_size(again, number) for number in (1, 2)] == [2, 3]


def test_a_later_or_damaged_index_is_refused(tmp_path):
    for text, words in (('{"format": 3}', "newer Deckwright"), ("[", "damaged")):
        (tmp_path / "versions.json").write_text(text)
        with pytest.raises(SetupError, match=words):
            versions_of(tmp_path / "tops.py")


def test_no_copy_is_written_over_when_the_index_is_lost_or_old(tmp_path):
    file, folder = tmp_path / "tops.py", tmp_path / "kept"
    save(versions_of(file, folder), file, "first")
    old_index = (folder / "versions.json").read_bytes()
    for words in ("second", "third"):
        save(versions_of(file, folder), file, words)
    shutil.rmtree(folder / "v2")
    (folder / "versions.json").unlink()
    assert save(versions_of(file, folder), file, "fourth").number == 4
    (folder / "versions.json").write_bytes(old_index)
    for words in ("fifth", "sixth"):
        save(versions_of(file, folder), file, words)
    copies = {path.parent.name: path.read_text().split()[-1] for path in folder.glob("*/tops.py")}
    assert copies == {
        "v1": "first",
        "v2": "fifth",
        "v3": "sixth",
        "v3-unlisted-1": "third",
        "v4": "fourth",
    }


def test_a_record_goes_to_the_version_that_was_played(tmp_path):
    file, versions = tmp_path / "tops.py", versions_of(tmp_path / "tops.py", tmp_path / "kept")
    file.write_text(WITH_DATA)
    elsewhere, in_the_studio = [], []
    for size in (2, 3, 2):
        (tmp_path / "hand.txt").write_text(str(size))
        source = versions.source(versions.add(read_draft(find_game(file), ()), []))
        in_the_studio.append(deckwright.new_game(source, compiled=False).record())
        elsewhere.append((deckwright.new_game(file, compiled=False).record(), time.time()))
    read_back = [record_format.parse(json.dumps(record).encode()) for record in in_the_studio]
    assert [versions.of_record(record).number for record in read_back] == [1, 2, 3]
    assert [versions.of_record(*each).number for each in elsewhere] == [1, 2, 3]
    assert versions.of_record(elsewhere[1][0]).number == 2
    for record, _ in elsewhere:
        del record["game"]["identity"]
    assert [versions.of_record(*each).number for each in elsewhere] == [1, 2, 3]


def test_a_version_gains_a_file_that_was_there_but_not_one_that_came_later(tmp_path):
    file, versions = tmp_path / "tops.py", versions_of(tmp_path / "tops.py", tmp_path / "kept")
    (tmp_path / "early").write_text("1")
    save(versions, file, 1)
    time.sleep(0.02)
    (tmp_path / "late").write_text("1")
    source = find_game(file)
    for name in ("early", "late"):
        source.files.add([name])
        versions.complete_latest(read_draft(source, ()))
    assert [version.data for version in versions.all] == [("early",)]


def test_a_kept_version_still_finds_a_file_outside_its_folder(tmp_path):
    (file := tmp_path / "mine" / "tops.py").parent.mkdir()
    file.write_text(WITH_DATA.replace('with_name("hand.txt")', 'parents[1].joinpath("hand.txt")'))
    (tmp_path / "hand.txt").write_text("4")
    versions = versions_of(file, tmp_path / "kept")
    versions.add(read_draft(find_game(file), ()), [])
    assert hand_size(versions, 1) == 4
