"""What a look says to teach and to warn: odds, plans, cautions, prompts and lessons."""

import random
import re
import shutil
from collections import Counter

import pytest
from helpers import DECK, play, presented, random_steps, stack_deck, written

import deckwright
from deckwright.engine.api import Bot
from deckwright.engine.loading.loader import load
from deckwright.engine.players.bot_names import BotName
from deckwright.engine.players.plans import advised_plan, following, plans_under
from deckwright.engine.present.forecast import forecast_of
from deckwright.engine.present.lesson import course_of
from deckwright.gamefiles.sources import find_game
from deckwright.games import BUILT_IN
from deckwright.kit.journal import SPECTATOR

EARNED = {"ends-when": "everyone-short", "built-ranks": "safe", "life-sets": 6}


def new_game(name, rules=None, **more):
    return deckwright.new_game(name, rules, compiled=False, **more)


def crew(*hands, **rules):
    rules = {"players": len(hands)} | {k.replace("_", "-"): v for k, v in rules.items()}
    return new_game("seven-minutes", rules, deck=stack_deck(hands, 7))


def chances(game, seat):
    return {each["when"]: each["chance"] for each in forecast_of(game._position, seat)["endings"]}


def test_the_odds_agree_with_dealing_the_unseen_cards_at_random():
    own, rng, seen = "2C 3C 4C 5C 6C 7C KC", random.Random(1), Counter()
    unseen = [card for card in DECK if card not in own.split()]
    for _ in range(20_000):
        drawn = rng.sample(unseen, 21)
        held = {card[:-1] for card in own.split() + drawn[:14]}
        matches = sum(card[:-1] in held for card in drawn[14:])
        seen["3-6" if 3 <= matches <= 6 else str(matches)] += 1 / 20_000
    expected = {when: seen[when] for when in ("0", "1", "2", "3-6", "7")}
    assert chances(crew(own, "", ""), 0) == pytest.approx(expected, abs=0.04)


def test_seven_matches_are_a_loss_until_life_is_earned():
    endings = forecast_of(crew("", "", "", life_sets=6)._position, 0)["endings"]
    assert [(each["when"], each["wins"]) for each in endings] == [
        ("0", True),
        ("1", True),
        ("2", False),
        ("3-7", False),
    ]


def test_odds_and_warnings_do_not_change_with_cards_that_a_seat_cannot_see():
    own = "2C 3C 4C 5C 6C 7C KC"
    rich, poor = crew(own, "JD QD KD", "JH QH KH"), crew(own, "9S 8S 7S 6S 5S 4S 3S", "10S")
    for viewer in (0, SPECTATOR):
        assert forecast_of(rich._position, viewer) == forecast_of(poor._position, viewer)
    assert forecast_of(rich._position, 1) != forecast_of(poor._position, 1)


@pytest.mark.parametrize(
    ("hands", "rules", "warning"),
    [
        (["2C 3C 4C 5C 6C 7C 8C", "KD"], {}, "You hold no face card"),
        (["KC", "2D 3D 4D 5D 6D 7D 8D"], {"open_hands": True}, "very likely"),
        (["KC", "KD"], {"open_hands": True}, ""),
        (["KC", "2D 3D 4D 5D 6D 7D 8D"], {"open_hands": True, "ends_when": "everyone-short"}, ""),
    ],
)
def test_the_funding_warning_follows_the_rules(hands, rules, warning):
    found = forecast_of(crew(*hands, **rules)._position, 0)["warning"]
    assert warning in found
    assert bool(found) == bool(warning)


def test_the_advice_follows_the_size_of_the_crew_and_the_rules():
    rulebook = load("seven-minutes", compiled=False)

    def advice(rules):
        return [
            advised_plan(rulebook, rulebook.settle(rules | {"players": n})) for n in range(2, 7)
        ]

    assert advice({}) == ["clean", "life", "life", "life", "life"]
    assert advice(EARNED) == advice({"life-on-mars": False}) == ["clean"] * 5
    lifeless = plans_under(rulebook, rulebook.settle({"life-on-mars": False}))
    assert [plan.name for plan, _ in lifeless] == ["clean"]


@pytest.mark.parametrize("name", [BotName("random"), BotName("greedy"), BotName("search", 30)])
def test_every_kind_of_bot_builds_only_if_the_called_plan_asks_for_it(name):
    def sets_built(plan):
        game = crew("2C 2D 2H 2S 3C 3D 3H", "4C 4D 4H 4S 5C 5D 5H")
        while game.to_move is not None:
            game.play(Bot(following(name, game._position, plan), 1).choose(game))
        return sum(move.startswith("build") for move in game.moves)

    assert sets_built("life") == 0 < sets_built("clean")


def ice(hand, ring, **rules):
    deck = stack_deck([hand, "", "", ""], 5, ("", 8), (ring, 24))
    return new_game("twenty-below", rules, deck=deck)


def test_ending_a_turn_is_questioned_only_while_a_capture_is_open():
    game = ice("7C 7D KC KS QS", "7H 9S")
    assert "still take the 7 of hearts" in presented(game, 0)["cautions"]["pass"]
    assert list(presented(play(game, "take 7H"), 0)["cautions"]) == ["pay 7D"]
    assert presented(play(game, "pay 7C"), 0)["cautions"] == {}


def test_the_button_that_skips_collecting_is_questioned_too():
    game = play(ice("KC KS QS QC JS", "7H 9S 7S"), "pass")
    cautions = presented(game, 1)["cautions"]
    assert "still take the 7 of hearts" in cautions["pass-turn"]
    assert "pass" not in cautions


def test_the_core_is_questioned_if_a_cheaper_card_buys_it():
    course = course_of(load("twenty-below", compiled=False))
    swap = {"10S": "KH", "KH": "10S"}
    deck = [swap.get(card, card) for card in course.lesson.deck.split()]
    game = play(new_game("twenty-below", deck=deck), *course.moves[:-1])
    assert list(presented(game, 0)["cautions"]) == ["core KH"]


@pytest.mark.parametrize(
    ("name", "rules"),
    [(name, {}) for name in BUILT_IN] + [("seven-minutes", {"funding": "voluntary"})],
)
def test_prompts_use_the_words_on_the_buttons(name, rules):
    game = new_game(name, rules, seed=2)
    for _ in random_steps(game, 2, most=60):
        view = presented(game, game.to_move)
        labels = [choice["label"] for choice in view["choices"]]
        if re.search(r"\bpass\b", view["prompt"], re.IGNORECASE):
            assert any(label.startswith("Pass") for label in labels), view["prompt"]
        for named in re.findall(r"[Cc]hoose ([A-Z][^.]*)", view["prompt"]):
            assert set(named.split(" or ")) <= set(labels), view["prompt"]


def test_a_verb_called_pass_is_what_passes_the_turn(tmp_path):
    body = """
        class Knocking(Game):
            def __init__(self, rules): super().__init__(2)
            def set_up(self): pass
            def score(self, seat): return 0
            @move("knock")
            def knock(self): self.turn = self.left_of(self.turn)
            @move("pass")
            def let_go(self): self.turn = self.left_of(self.turn)
    """
    assert presented(written(tmp_path, body), 0)["decline"] == "pass"


@pytest.mark.parametrize("name", ["twenty-below", "seven-minutes"])
def test_a_lesson_has_the_learner_make_every_kind_of_move_and_win(name):
    rulebook = load(name, compiled=False)
    course = course_of(rulebook)
    cues = [cue for steps in course.plays.values() for cue in steps if cue.say]
    assert {cue.move.split()[0] for cue in cues} == {verb.name for verb in rulebook.verbs}
    game = play(new_game(name, deck=course.lesson.deck.split()), *course.moves)
    assert 0 in game.result().winners


def test_a_lesson_that_the_rules_refuse_is_named(tmp_path):
    folder = shutil.copytree(find_game("twenty-below").path, tmp_path / "ours")
    file = folder / "look" / "lesson.py"
    file.write_text(file.read_text("utf-8").replace('"pay 4S"', '"pay 10S"'), "utf-8")
    with pytest.raises(deckwright.RulesError, match="lesson, 'pay 10S' cannot be played"):
        course_of(load(folder, compiled=False))
