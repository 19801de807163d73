"""The designer's loop, in a browser."""

from playwright.sync_api import expect
from studio.designing import GAME, line_of, with_hand
from table import browsing


def opened_by(page, button):
    with page.context.expect_page() as opened:
        button.click()
    return opened.value


def test_an_edit_is_compared_and_played_and_an_error_shows_its_line(studio, visit):
    page = visit(studio.url)
    expect(page.locator("[data-figure=steps] .value")).to_have_text(["4"])
    old_table = opened_by(page, page.get_by_role("button", name="Play version 1"))
    expect(old_table.locator(".playable")).to_have_count(2)

    studio.file.write_text(with_hand(5))
    expect(page.locator(".playtest h2")).to_have_text("What your last save changed")
    expect(page.locator(".line[data-kind=added]")).to_contain_text("HAND = 5")
    expect(page.locator(".sure[data-figure=steps] .value")).to_have_text(["4", "10"])
    expect(page.locator(".playtest .findings").first).to_contain_text("up from 4 to 10")
    new_table = opened_by(page, page.get_by_role("button", name="Play version 2"))
    expect(new_table.locator(".playable")).to_have_count(5)
    new_table.close()
    old_table.reload()
    assert browsing.play_by_clicking(old_table)
    assert browsing.move_number(old_table) == 4
    old_table.close()

    example = opened_by(page, page.get_by_role("button", name="Watch").first)
    expect(example.locator(".scrubber .count")).to_contain_text("1 of 10")
    example.close()

    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".vary .results")).to_contain_text("“bonus=3” plays differently")
    page.get_by_role("button", name="Diagnose").click()
    page.locator(".diagnose").get_by_role("button", name="Cancel").click()
    expect(page.locator(".diagnose")).to_contain_text("Stopped.")

    studio.file.write_text(GAME.replace("HAND = 2", "HAND = <b>2"))
    expect(page.locator(".broken .place")).to_have_text(f"tops.py, line {line_of(GAME, 'HAND')}")
    expect(page.locator(".line[data-kind=fault]")).to_contain_text("HAND = <b>2")
    expect(page.get_by_role("button", name="Play version 2")).to_be_enabled()
    assert browsing.is_sound(page)
    page.set_viewport_size(browsing.PHONE["viewport"])
    assert browsing.is_sound(page)
