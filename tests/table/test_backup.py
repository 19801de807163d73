"""The backup in the docs, taken from a server in use, restores every seat and move."""

import os
import re
import subprocess

from helpers import ROOT
from table.serving import Server, eventually, shuffled


def test_a_backup_taken_during_play_restores_it(data, tmp_path):
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    script = re.search(r"```sh\n(mkdir.*?)```", page, re.S)[1]
    with Server(data) as server:
        done, token = server.create(deck=shuffled(1))
        server.enter(done, token).finish()
        eventually((data / "records" / f"{done}.json").exists)
        table, tokens = server.friends(deck=shuffled(2))
        players = [server.enter(table, token) for token in tokens]

        def play():
            [mover] = eventually(
                lambda: [p for p in players if p.sync()["view"]["legal_moves"]][:1]
            )
            mover.play(lambda moves: moves[-1])
            return mover.state["number"]

        before = [play() for _ in range(3)][-1]
        environment = os.environ | {"DATA": str(data)}
        with subprocess.Popen(["sh", "-ec", script], cwd=tmp_path, env=environment) as backup:
            after = [play() for _ in range(3)][-1]
        assert backup.returncode == 0

    with Server(tmp_path / "backup") as restored:
        state = restored.enter(table, tokens[1]).state
        assert state["you"]["seats"] == [1]
        assert 0 < before <= state["number"] <= after + 1
        assert restored.http.get(f"/api/tables/{done}/record").status_code == 200
    kept = [folder / "records" / f"{done}.json" for folder in (data, tmp_path / "backup")]
    assert kept[0].read_bytes() == kept[1].read_bytes()
