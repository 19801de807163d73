import tomllib
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from deckwright import SetupError
from deckwright.engine.loading.loader import load
from deckwright.engine.loading.rules_files import chosen_rules, read_rules_text, rules_file_text
from deckwright.kit import Choice, Switch

CLEAN = 'players = 4\ngive = "all"\nopen-hands = true\n'
RULES = {"players": 4, "give": "all", "open-hands": True}


@pytest.fixture
def read(tmp_path):
    def read(data, pairs=()):
        path = tmp_path / "rules.toml"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return chosen_rules(load("seven-minutes", compiled=False), pairs, path)

    return read


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(CLEAN, id="clean"),
        pytest.param(rules_file_text(RULES), id="as written"),
        pytest.param(CLEAN.encode("utf-8-sig"), id="BOM"),
        pytest.param(CLEAN.encode("utf-16"), id="UTF-16"),
        pytest.param(("\ufeff" + CLEAN).encode("utf-16-be"), id="UTF-16, high byte first"),
        pytest.param(("# Zoë's\n" + CLEAN).encode("cp1252"), id="Windows comment"),
        pytest.param(CLEAN.replace('"all"', "“all”").encode("cp1252"), id="Windows quotes"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param(CLEAN.replace("\n", f"  # {'.' * 40} usual\n"), id="dots in a comment"),
        pytest.param(CLEAN.upper(), id="capitals"),
        pytest.param(CLEAN.replace(" ", "\xa0").replace("\n", "  \n\n\t"), id="spaces"),
        pytest.param(CLEAN.replace('"all"', "“all”"), id="curly quotes"),
        pytest.param(CLEAN.replace('"all"', "all  # generous"), id="no quotes"),
        pytest.param("[rules]\n" + CLEAN.replace("-", "_"), id="a table"),
    ],
)
def test_a_rules_file_reads_as_people_save_it(read, data):
    assert read(data) == RULES


AWKWARD = st.text(st.sampled_from("ab1-_ .=#\\\"'“’\xa0\n\r\x85\u2028\x7fé[{😀"), max_size=8)


@given(name=AWKWARD, value=AWKWARD)
@example("a.b" * 30, "." * 30)
@example('say "x = y # z', "a = b # c")
@example('a""=b#', "c")
@settings(max_examples=150)
def test_what_is_written_reads_back_whatever_its_name_or_value(name, value):
    options = [Choice(name, "", {value: ""}), Switch(f"{name}?", "", False)]
    rules = {name: value, f"{name}?": True}
    text = rules_file_text(rules)
    assert tomllib.loads(text) == rules
    assert read_rules_text(SimpleNamespace(options=options), text.encode()) == rules


def test_a_pair_beats_the_file(read):
    assert read(CLEAN, [" Players = 2"]) == RULES | {"players": 2}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("players: 4", "not TOML.*line 1"),
        ('give = "al', "not TOML"),
        ("player = 4", "did you mean players"),
        ("players = 4\nPlayers = 5", "given twice"),
        ("players = [4]", "one value"),
        ("players = " + "9" * 10_000, "whole number"),
        ("players = " + "[" * 30_000, "not TOML"),
        ("players" + ".a" * 2_000 + " = 1", "nested too deeply"),
        ('x = {"#"' + ".a" * 2_000 + " = 1}", "nested too deeply"),
        ('give = "café"'.encode("cp1252"), "café"),
        (b"PK\x03\x04\x14\x00\x06\x00", "not plain text"),
        ("#" * 64_001, "the limit is 64 kB"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_bad_rules_file_names_itself_and_the_cause(read, data, message):
    with pytest.raises(SetupError, match=message) as caught:
        read(data)
    assert "rules.toml" in str(caught.value)


def test_a_pair_needs_an_equals_sign(read):
    with pytest.raises(SetupError, match="NAME=VALUE"):
        read("", ["players"])
