"""Choosing among more numbers than could each have a button."""

from pathlib import Path

from playwright.sync_api import expect
from table.browsing import PHONE, is_sound, seat
from table.serving import Server

GAME = Path(__file__).parents[1] / "fixtures" / "guess_the_price.py"


def test_a_number_is_typed_or_slid_to(visit, tmp_path):
    with Server(tmp_path / "data", games=[str(GAME)]) as server:
        table, tokens = server.friends("guess-the-price", 2)
        first = seat(visit, server, table, tokens[0])
        first.get_by_label("Number for bid, from 10 to 250").fill("179")
        # Another player's coming draws the page again.
        second = seat(visit, server, table, tokens[1], PHONE)
        expect(first.locator(".actions .move")).to_have_text(["Bid 179", "Pass"])
        first.keyboard.press("Enter")
        second.locator(".number-picker .number").fill("179")
        second.get_by_role("button", name="Bid 179").click()
        expect(second.locator(".prompt")).to_contain_text("179 is taken")
        second.locator(".number-picker .slider").fill("169")
        assert is_sound(second)
        second.get_by_role("button", name="Bid 180").click()
        expect(first.locator(".log")).to_contain_text("180")
