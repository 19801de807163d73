"""What a hundred saves leave in memory, and what an earlier release left on disk."""

import asyncio
import gc
import os
import shutil
import weakref
from contextlib import closing

import pytest
from helpers import ROOT
from studio.designing import GAME

from deckwright.engine.loading.loader import load
from deckwright.engine.present.presenter import present
from deckwright.jobs.supervisor import Supervisor
from deckwright.jobs.worker import MOST_VERSIONS
from deckwright.kit.errors import SetupError
from deckwright.studio.builder import Builder
from deckwright.studio.catalogue import VersionCatalogue, VersionTables
from deckwright.studio.drafts import read_draft
from deckwright.studio.versions import Versions
from deckwright.studio.work.checking import admit
from deckwright.table.features import FEATURES
from deckwright.table.limits import Limits
from deckwright.table.requests import NewTable, SeatWish
from deckwright.table.storage.store import Store


def save(versions, file, number):
    file.write_text(f"{GAME}\n# {number}\n")
    versions.accept(versions.stage(read_draft(str(file))))
    return versions.latest


def test_the_server_frees_the_versions_that_nobody_is_playing(tmp_path):
    async def design(store):
        versions, loaded, made = Versions(tmp_path), [], []
        catalogue = VersionCatalogue("tops", versions, Builder(versions, lambda: None), {})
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
    versions, processes = Versions(tmp_path), []
    with closing(Supervisor(1)) as workers:
        for number in range(MOST_VERSIONS + 1):
            processes.append(workers.call(os.getpid))
            workers.call(admit, versions.source(save(versions, tmp_path / "tops.py", number)))
    assert len(set(processes[:-1])) == 1
    assert processes[-1] != processes[0]


def test_the_first_format_of_versions_opens_and_a_later_one_is_refused(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / "studio-1", tmp_path / "kept")
    versions = Versions(folder)
    assert (versions.pinned, versions.latest.edit) == (1, "HAND = 3")
    assert load(versions.source(versions.baseline), compiled=False).about.title == "Tops"
    for text, words in (('{"format": 2}', "newer Deckwright"), ("[", "damaged")):
        (folder / "versions.json").write_text(text)
        with pytest.raises(SetupError, match=words):
            Versions(folder)
