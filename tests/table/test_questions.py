"""A designer's own questions, from the declaration through Rate it to the report."""

import pytest
from lab_helpers import HIGH_CARD, edited
from playwright.sync_api import expect
from table.browsing import PHONE, is_sound, seat
from table.serving import BOT, ME, Server

from deckwright import kit, lab
from deckwright.engine.loading.loader import load
from deckwright.engine.loading.questions import questions_of
from deckwright.kit.errors import RulesError

LENGTH, UNCLEAR = "How was the length?", "What was <b>unclear</b>?"
LENGTHS = ["Too short", "About right", "Too long"]


def asking(folder, *questions):
    declared = ", ".join(f"Question(*{question!r})" for question in questions)
    return edited(
        HIGH_CARD,
        folder,
        ("    Rng,", "    Question,\n    Rng,"),
        ("KEEP = ", f"ASKED = [{declared}]\nKEEP = "),
    )


def test_answers_are_checked_kept_and_reported_even_after_an_edit(visit, data, tmp_path):
    game = asking(tmp_path, (LENGTH, LENGTHS), (UNCLEAR,))
    with Server(data, games=[str(game)]) as server:
        table, token = server.create("edited", [ME, BOT])
        server.enter(table, token).finish()
        for wrong in ({LENGTH: "Endless"}, {"Why?": "Yes"}, {UNCLEAR: "x" * 501}):
            assert server.post(
                f"/tables/{table}/feedback", {"answers": wrong}, token
            ).is_client_error
        page = seat(visit, server, table, token, PHONE)
        page.get_by_text("Rate it").click()
        page.get_by_label(UNCLEAR).fill(" <i>Swaps</i> ")
        page.get_by_label("Too long").check()
        page.get_by_label("4 stars").check()
        assert is_sound(page)
        page.get_by_text("Send").click()
        expect(page.get_by_text("Thank you")).to_be_visible()
        page.reload()
        page.get_by_text("Thank you").click()
        expect(page.get_by_label("Too long")).to_be_checked()
        page.goto("about:blank")
        # A client that knows of no questions leaves the answers alone.
        server.post(f"/tables/{table}/feedback", {"rating": 5}, token)
    asking(tmp_path)
    report = lab.people(data=data)
    polls = {poll["question"]: poll for poll in report.data["rule_sets"][0]["questions"]}
    assert polls[LENGTH]["counts"] == {"Too short": 0, "About right": 0, "Too long": 1}
    assert polls[UNCLEAR]["replies"] == ["<i>Swaps</i>"]
    assert "1 said “Too long”" in str(report)
    assert "&lt;i&gt;Swaps" in report.html()


@pytest.mark.parametrize(
    "given",
    [("",), ("x" * 121,), ("A\nB",), ("Fun?", "yes"), ("Fun?", ["Yes"]), ("Fun?", [1, 2])],
)
def test_a_faulty_question_is_refused(given):
    with pytest.raises(RulesError):
        kit.Question(*given)


@pytest.mark.parametrize("texts", ["abcdef", "aa"])
def test_questions_are_few_and_differ(tmp_path, texts):
    with pytest.raises(RulesError, match="up to 5 questions, all different"):
        questions_of(load(asking(tmp_path, *zip(texts)), compiled=False))


def test_questions_may_be_in_the_look(tmp_path):
    (tmp_path / "look").mkdir()
    asking(tmp_path, (UNCLEAR,)).rename(tmp_path / "rules.py")
    (tmp_path / "look" / "__init__.py").write_text(
        "from deckwright import kit\nfrom ..rules import ASKED\n"
        f"LENGTH = kit.Question({LENGTH!r}, {LENGTHS})\n"
    )
    assert questions_of(load(tmp_path, compiled=False)) == {UNCLEAR: [], LENGTH: LENGTHS}
