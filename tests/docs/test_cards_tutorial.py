"""The tutorial's studio names the two cards that are off, until the spreadsheet mends them."""

from docs.test_pages import blocks
from playwright.sync_api import expect
from studio.designing import Studio
from table import browsing
from table.conftest import browser, visit  # noqa: F401

# A fifth of what the button asks for is enough for such gross flaws.
EFFORT = 0.2


def flaws_of(studio, version):
    studio.at_version(version)
    for run in ("check", "playtest"):
        studio.ask("cancel", run=run)
    run = studio.ran("cards")
    assert (run["status"], run["answered"]) == ("done", version)
    return [(each["kind"], each["card"]) for each in run["findings"] if each["tone"] == "warning"]


def test_two_cards_are_named_and_mended(tmp_path, visit):  # noqa: F811
    [cards], [game] = (blocks("cards-tutorial.md", kind) for kind in ("csv", "python"))
    (folder := tmp_path / "soup").mkdir()
    (listed := folder / "cards.csv").write_text(cards)
    with Studio(tmp_path, game, "soup/rules.py", game=folder, compiled=True) as studio:
        studio.at_version(1)
        studio.ask("cancel", run="playtest")
        studio.until(lambda state: state["build"] != "compiling")
        studio.ask("cards", effort=EFFORT)
        assert flaws_of(studio, 1) == [("strong-card", "Truffle"), ("dead-card", "Ginger")]
        page = visit(studio.url)
        expect(page.locator(".worth.flawed .face-name")).to_have_text(["Truffle", "Ginger"])
        assert browsing.is_sound(page)

        mended = cards.replace("Truffle,2,12", "Truffle,2,2").replace(
            "Ginger,2,1,9", "Ginger,2,1,0"
        )
        listed.write_text(mended)
        assert flaws_of(studio, 2) == []
        expect(page.locator(".playtest .code").first).to_contain_text("Truffle: taste 12 → 2")
        expect(page.locator(".cards .findings")).to_contain_text("No flaw was found")
        expect(page.locator(".worth:not(.flawed)")).to_have_count(8)

        listed.write_text(mended.replace("Leek,5", "Leek,"))
        assert studio.saying("cards.csv, row 3")["version"] == 2
        listed.write_text(mended)
        studio.at_version(2)
        page.close()
