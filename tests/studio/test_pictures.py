"""Each version keeps the pictures that its cards had."""

from studio.designing import GAME, Studio

LISTED = (
    GAME.replace("seats=2", "seats=2, cards=DECK.cards")
    .replace(
        "HAND = 2", 'HAND = 2\nDECK = kit.Deck([{"name": "Owl", "count": 4, "art": "art/owl.png"}])'
    )
    .replace(" & (kit.HEARTS | kit.DIAMONDS)", "")
)


def test_an_edited_picture_is_a_new_version_and_the_old_one_keeps_its_own(tmp_path):
    def shown(version):
        slug = f"tops-v{version}"
        games = studio.http.get("/api/games").json()["games"]
        face = next(game for game in games if game["slug"] == slug)["faces"][0]
        parts = face["drawing"]["children"][0]["children"]
        return f"/pictures/{slug}/" + next(part["picture"] for part in parts if "picture" in part)

    (tmp_path / "art").mkdir()
    (picture := tmp_path / "art" / "owl.png").write_bytes(b"first")
    with Studio(tmp_path, LISTED) as studio:
        studio.at_version(1)
        first = shown(1)
        picture.write_bytes(b"second")
        studio.at_version(2)
        assert studio.http.get(shown(2)).content == b"second"
        assert studio.http.get(first).content == b"first"
