"""Which bots the studio offers, what it calls them, and training one from the page."""

from helpers import untrained_policy
from studio.designing import GAME, Studio, with_hand
from table.serving import ME

STRATEGY = """

class LastCard(kit.Strategy[Tops]):
    def choose(self, game: Tops, offered: kit.Offers, rng: kit.Rng) -> kit.Move:
        return offered.nth(offered.total - 1)
"""


def played_by(studio, bot, version):
    return studio.ran(
        "playtest", lambda run: run["version"] == version and f" {bot} bots" in run.get("basis", "")
    )


def test_a_games_own_strategy_is_offered_while_the_game_has_it(studio):
    studio.file.write_text(GAME + STRATEGY)
    assert studio.at_version(2)["offered"] == ["greedy", "search:100", "random", "last-card"]
    studio.ask("playtest", bots="last-card")
    run = played_by(studio, "last-card", 2)
    assert run["labels"] == ["version 2"]
    assert run["notes"][0]["headline"] == "The last-card bot cannot play version 1."
    studio.file.write_text(with_hand(3))
    played_by(studio, "greedy", 3)
    assert studio.ask("playtest", bots="last-card").status_code == 400


def test_a_bot_from_the_command_line_has_one_name_and_plays_while_it_fits(tmp_path):
    (game := tmp_path / "tops.py").write_text(GAME)
    (policy := tmp_path / "my.policy").write_bytes(untrained_policy(game).data)
    with Studio(tmp_path, flags=["--bot", f"guided:4:{policy}"]) as studio:
        assert "guided-4-my" in studio.at_version(1)["offered"]
        assert studio.ask("playtest", bots=f"trained:{policy}").status_code == 400
        studio.ask("playtest", bots="guided-4-my")
        studio.file.write_text(with_hand(3))
        run = played_by(studio, "guided-4-my", 2)
        studio.ask("cancel", run="playtest")
        example = studio.state()["runs"]["playtest"]["examples"][0]["watch"]
        opened = studio.ask("watch", run="playtest", game=example).json()
        seats = studio.enter(opened["id"], opened["token"]).state["table"]["seats"]
        assert run["labels"] == ["version 1", "version 2"]
        assert {(seat["bot"], seat["bot_missing"]) for seat in seats} == {("guided-4-my", False)}

        studio.file.write_text(GAME.replace("seats=2", "seats=3"))
        played_by(studio, "greedy", 3)
        assert "guided-4-my" not in studio.state()["offered"]
        assert "guided-4-my" not in studio.post("/games/tops/rules", {"rules": {}}).json()["bots"]
        assert "guided-4-my" in studio.post("/games/tops-v2/rules", {"rules": {}}).json()["bots"]


def test_a_bot_that_is_trained_from_the_page_is_seated_at_once_and_kept(studio):
    studio.ask("cancel", run="playtest")
    studio.ask("train", minutes=0.005)
    assert "against random players" in studio.ran("train")["basis"]
    assert studio.state()["offered"][-2:] == ["trained-v1", "guided-v1"]
    _, player = studio.sit_down([ME, {"kind": "bot", "bot": "trained-v1"}])
    state = player.finish()
    assert state["view"]["result"]
    assert not state["table"]["seats"][1]["bot_missing"]
    studio.kill()
    studio.start()
    assert "trained-v1" in studio.at_version(1)["game"]["bots"]
