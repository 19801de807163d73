"""Cards from a designer's list, at the table and on paper."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from table.browsing import DESKTOP, PHONE, is_sound, seat
from table.serving import Server

from deckwright.engine.present.faces.drawing import STANDARD_CARDS

GAME = Path(__file__).with_name("menagerie")
MM = 96 / 25.4
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    const there = document.elementsFromPoint(x + width / 2, y + height - 2);
    return width > 0 && !there.includes(part);
}).map((part) => part.dataset.face)"""


@pytest.fixture(scope="module")
def menagerie(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("own") / "data", games=[str(GAME)]) as running:
        yield running


def dealt(server):
    """Seat 0 holds three Owls and twelve other kinds. An Owl lies in the market too."""
    faces = next(g for g in server.http.get("/api/games").json()["games"] if g["faces"])["faces"]
    rest = [f["card"] for n in range(12) for f in faces if n < f["count"]]
    own = ["Owl", "Owl", *rest[:13]]
    for card in [*own, "Owl"]:
        rest.remove(card)
    tasks = [card for card in rest if card in ("Early-Bird", "Hoarder")]
    rest = [card for card in rest if card not in tasks]
    hands = [own.pop() if place % 5 == 0 else rest.pop(0) for place in range(75)]
    return server.friends("menagerie", 5, deck=[*hands, "Owl", *rest, *tasks])


def test_copies_are_stacked_and_chosen_one_at_a_time(visit, menagerie):
    table, tokens = dealt(menagerie)
    page = seat(visit, menagerie, table, tokens[0], speed="fast", motion="no-preference")
    owls = page.locator('.hand [data-card="Owl"]')
    expect(owls).to_have_accessible_name(
        "Lay Owl, 3 copies. Night. Cost 2, Victory points 3, Rarity Common. Draw a card.",
    )
    expect(page.locator('.centre [data-card="Owl"]')).to_be_visible()
    assert page.locator(".centre .playable").count() == 0
    assert "Attic" not in page.inner_text("main")
    owls.click()
    expect(owls).to_have_count(2)
    page.locator(".hand .picked").click()
    expect(owls).to_have_count(1)
    owls.press("Enter")
    expect(page.locator('.hand .playable[data-card="Owl"]')).to_have_attribute("data-copies", "2")
    owls.first.press("Enter")
    page.get_by_role("button", name="Yes").click()
    expect(page.locator('.tableau [data-card="Owl"]')).to_have_attribute("data-copies", "2")
    expect(page.locator(".log .chip.own").first).to_contain_text("Owl")


@pytest.mark.parametrize("device", [DESKTOP, PHONE | {"viewport": {"width": 390, "height": 800}}])
def test_a_hand_of_fifteen_and_five_tableaus_fit(visit, menagerie, device):
    table, tokens = dealt(menagerie)
    players = [menagerie.enter(table, token) for token in tokens]
    for player in players * 3:
        player.sync()
        player.play()
    page = seat(visit, menagerie, table, tokens[0], device)
    expect(page.locator(".hand .playable").first).to_be_visible()
    assert page.evaluate(OUT_OF_SIGHT, ".hand .card, .seat [data-face], .centre .card") == []
    assert is_sound(page)


def test_a_card_is_shown_large_without_being_played(visit, menagerie):
    table, tokens = dealt(menagerie)
    page = seat(visit, menagerie, table, tokens[0])
    large = page.locator(".magnified")
    page.locator('.hand [data-card="Fox"]').hover()
    expect(large.get_by_text("Look at a hand.")).to_be_visible()
    page.keyboard.press("Escape")
    expect(large).to_have_count(0)
    page.get_by_role("button", name="Hint").press("ArrowRight")
    expect(large.get_by_text("It saw you first.")).to_be_visible()

    phone = seat(visit, menagerie, table, tokens[0], PHONE)
    box = phone.locator('.hand [data-card="Fox"]').bounding_box()
    finger, at = phone.context.new_cdp_session(phone), {"x": box["x"] + 20, "y": box["y"] + 20}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [at]})
    expect(phone.locator(".magnified").get_by_text("Look at a hand.")).to_be_visible()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.locator('.hand [data-card="Owl"]').tap()
    expect(phone.locator(".picked")).to_have_attribute("data-card", "Owl")
    expect(phone.locator(".magnified")).to_have_count(0)


def test_the_rules_list_the_cards_and_cells_stay_text(visit, menagerie):
    table, tokens = dealt(menagerie)
    page = seat(visit, menagerie, table, tokens[0], PHONE)
    page.get_by_role("button", name="Rules").click()
    listed = page.locator(".card-list")
    expect(listed.locator("li")).to_have_count(17)
    expect(listed.get_by_text("<img src=x onerror=alert(1)>")).to_be_visible()
    expect(listed).to_contain_text("The picture 'art/lost.png' is not in the game's folder.")
    assert "Fox is drawn without a picture" in menagerie.console()
    assert is_sound(page)
    key = listed.locator("[data-picture]").first.get_attribute("data-picture")
    picture = menagerie.http.get(f"/pictures/menagerie/{key}")
    assert picture.content == (GAME / "art" / "owl.svg").read_bytes()
    assert "sandbox" in picture.headers["content-security-policy"]
    assert menagerie.http.get("/pictures/menagerie/rules.py").status_code == 404


def test_printed_cards_have_their_size_and_their_backs_behind_them(browser, tmp_path):
    file = tmp_path / "cards.html"
    command = [sys.executable, "-m", "deckwright", "cards", GAME, "--print", file, "--backs"]
    said = " ".join(subprocess.check_output(command, text=True).split())
    assert "121 cards on 14 sheets" in said
    assert "art/lost.png" in said
    page = browser.new_page()
    page.goto(file.as_uri())
    page.emulate_media(media="print")
    for paper, width in (("A4", 210), ("Letter", 215.9)):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 28
        page.set_viewport_size({"width": round(width * MM), "height": 1000})
        sheets = page.eval_on_selector_all(
            "section",
            """(all) => all.map((sheet) => [...sheet.querySelectorAll(".card")].map((card) => {
                const { x, y, width, height } = card.getBoundingClientRect();
                return [x, y - sheet.getBoundingClientRect().y, width, height, card.textContent];
            }))""",
        )
        for fronts, backs in zip(sheets[::2], sheets[1::2], strict=True):
            for (x, y, *size, front), back in zip(fronts, backs, strict=True):
                assert size == pytest.approx([63.5 * MM, 88.9 * MM], abs=0.1)
                assert [width * MM - x - size[0], y] == pytest.approx(back[:2], abs=0.5)
                assert ("Reward" in front) == ("Tasks" in back[-1])
    page.close()


def test_the_printed_standard_cards_are_the_tables(visit, menagerie):
    """If not, run tools/write_standard_cards.mjs."""
    drawn = visit(menagerie.url).evaluate(
        """async (cards) => {
            const { face } = await import("/static/js/art/faces.js");
            const drawn = (card) => face(card, "full") && document.getElementById(`full-${card}`);
            return cards.map((card) => drawn(card).outerHTML);
        }""",
        re.findall('id="full-([^"]+)"', written := STANDARD_CARDS.read_text()),
    )
    assert len(drawn) == 54
    assert drawn == written.splitlines()[2:-1]
