"""Saving a list of cards is a new version, and the studio says what it changed."""

import csv

import pytest
from helpers import FIXTURES
from openpyxl import Workbook
from playwright.sync_api import expect
from studio.designing import Studio
from table import browsing

from deckwright.engine.loading.loader import load
from deckwright.gamefiles.sources import find_game
from deckwright.studio.card_changes import card_changes

GAME = """\
from deckwright import kit

DECK = kit.Deck("cards.xlsx")
COST = DECK.values("cost")


class Tops(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=2, cards=DECK.cards)
        self.piles = self.zone_each("pile", kit.EVERYONE)

    def set_up(self) -> None:
        self.turn = 0

    @kit.move("draw")
    def draw(self) -> None:
        self.deck.draw(to=self.piles[self.turn])
        self.turn = self.left_of(self.turn)
        if self.deck.size == 0:
            self.end()

    def score(self, seat: int) -> float:
        return COST.of(self.piles[seat].cards)
"""
HEADERS = ["name", "count", "cost"]
LITTER = ["~$cards.xlsx", ".~lock.cards.xlsx#", "lu4821x.tmp", "8F3A1000"]


def save(path, *rows):
    if path.suffix == ".xlsx":
        book = Workbook()
        for row in [HEADERS, *rows]:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", newline="") as file:
            csv.writer(file, "excel-tab" if path.suffix == ".tsv" else "excel").writerows(
                [HEADERS, *rows]
            )


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx", ".ods"])
def test_each_kind_of_list_is_part_of_the_version_and_not_of_the_code(tmp_path, ending):
    (game := tmp_path / "tops.py").write_text(GAME.replace(".xlsx", ending))
    listed = tmp_path / f"cards{ending}"
    found = []
    for count in (2, 3):
        if ending == ".ods":
            listed.write_bytes((FIXTURES / "lists" / f"owls-{count}.ods").read_bytes())
        else:
            save(listed, ["Owl", count, 1])
        assert load(game, compiled=False).card_list.size == count
        found.append(find_game(game))
    for name in LITTER:
        (tmp_path / name).write_text("locked")
    assert found[0].version != found[1].version == find_game(game).version
    assert found[0].code_version == found[1].code_version
    assert load(found[0], compiled=False).card_list.size == 2


def test_renamed_cards_new_columns_and_a_new_order():
    def cards(*rows):
        return [{"name": name, "count": 1, "cells": cells} for name, cells in rows]

    before = cards(("Owl", {"cost": 1}), ("Fox", {"cost": 2}), ("Rat", {"cost": 3}))
    renamed = cards(("Barn Owl", {"cost": 1}), ("Rat", {"cost": None}), ("Fox", {"cost": 2}))
    assert [line["text"] for line in card_changes(before, renamed)] == [
        "Owl is now called Barn Owl",
        "Rat: cost 3 → blank",
        "The cards are in a new order",
    ]
    wider = [card | {"cells": card["cells"] | {"hue": "red"}} for card in before]
    assert [line["text"] for line in card_changes(before, wider)] == ["the column hue"]


def test_a_workbook_is_saved_broken_and_mended(tmp_path, visit):
    save(listed := tmp_path / "cards.xlsx", ["Owl", 2, 1], ["Fox", 2, 2], ["Rat", 1, 3])
    with Studio(tmp_path, GAME) as studio:
        studio.at_version(1)
        page = visit(studio.url)
        save(listed, ["Owl", 4, 5], ["Fox", 2, 2], ["<b>Elk", 2, 9])
        expect(page.locator(".edited .line code")).to_have_text(
            ["Owl: count 2 → 4, cost 1 → 5", "<b>Elk × 2: cost 9", "Rat × 1", "Cards in all: 5 → 8"]
        )
        expect(page.locator("[data-figure=steps] .value")).to_have_text(["5", "8"])
        whole = listed.read_bytes()
        listed.write_bytes(whole[:900])
        expect(page.locator(".broken")).to_contain_text("half saved")
        save(listed, ["Owl", 4, "lots"])
        expect(page.locator(".broken")).to_contain_text("cards.xlsx, row 2: the column 'cost'")
        assert browsing.is_sound(page)
        for name in LITTER:
            (tmp_path / name).write_text("locked")
        listed.write_bytes(whole)
        assert len(studio.at_version(2)["versions"]) == 2
        page.close()
