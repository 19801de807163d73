"""Each kind of finding's example has what its caption claims, by the players that it names."""

import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from helpers import FIXTURES, ROOT, run_command, untrained_policy
from lab_helpers import HIGH_CARD, edited

import deckwright
from deckwright import lab
from deckwright.engine.players.bot_names import BotName, read_local_bot_name
from deckwright.engine.records.record_format import write_file
from deckwright.lab.commands.study import Study
from deckwright.lab.experiments.branching import GREEDY, HIGHEST, RANDOM
from deckwright.lab.questions.bot_limits import WeakBots
from deckwright.lab.questions.decisive_moves import DecisiveMove
from deckwright.lab.questions.difficulty import Difficulty
from deckwright.lab.questions.evidence import CONFIRMING, Evidence
from deckwright.lab.questions.flaws import found_among
from deckwright.lab.questions.habits import ALWAYS, NEVER, FixedHabit
from deckwright.lab.questions.question import Verdict
from deckwright.lab.questions.runaways import RunawayLeader
from deckwright.lab.questions.seats import SeatEdge
from deckwright.lab.questions.skill import LuckDrownsSkill
from deckwright.lab.questions.strategies import SimpleStrategy
from deckwright.lab.statistics import Status

PRIZES = FIXTURES / "planted.py"
KNOWN = FIXTURES / "card_flaws" / "known.py"
STARTER = ROOT / "src" / "deckwright" / "starter" / "sealed_bids.py"

pytestmark = pytest.mark.usefixtures("in_process")


@contextmanager
def evidence_of(game, /, **rules):
    study = Study("diagnose", game, {"rules": rules, "progress": False})
    with study.simulator([], []) as simulator:
        evidence = Evidence(simulator, study.run([RANDOM]))
        evidence.thinker = BotName("search", 4)
        yield evidence


def flaw_of(ask, variant, deals=12, game=PRIZES, **rules):
    """A few deals prove nothing, but they are enough to choose an example from."""
    with evidence_of(game, **({"game": variant} if variant else {}), **rules) as evidence:
        question = ask(evidence)
        rows = [evidence.first(each, deals, CONFIRMING) for each in question.experiments(evidence)]
        answer = replace(question.read(evidence, rows, 0.05), status=Status.FOUND)
        return found_among([Verdict(question, answer)], evidence)[0]


class Shown:
    def __init__(self, flaw):
        self.record, self.step = flaw.watch["record"], flaw.watch["step"]
        self.caption = flaw.watch["description"]
        assert self.record["watch"] == {"step": self.step, "caption": self.caption}
        self.bots = [seat["bot"] for seat in self.record["seats"]]
        self.game = deckwright.load_record(self.record)
        named = re.search("[Ss]eat ([0-9])", self.caption)
        self.seat = int(named[1]) - 1 if named else None
        assert not named or self.record["seats"][self.seat]["name"] == f"Seat {named[1]}"
        self.winners = list(result.winners) if (result := self.game.result()) else None

    def positions(self):
        """From the moment on: the game before each move, and that move."""
        position = deckwright.engine.api.position_of(self.game)
        for at, move in list(enumerate(self.record["moves"]))[self.step :]:
            yield position.rewound(at), move


def habit(move, way):
    return lambda evidence: FixedHabit(evidence, evidence.verbs.index(move), way)


@pytest.mark.parametrize("players", [2, 4])
def test_a_dead_move_is_chosen_at_every_chance_by_a_seat_that_then_loses(players):
    shown = Shown(flaw_of(habit("burn", NEVER), "burn", players=players))
    assert "chooses “burn” here, and at every later chance. It does not win." in shown.caption
    assert "playing freely from here, it wins" in shown.caption
    assert next(shown.positions())[0].to_move == shown.seat
    assert {move for then, move in shown.positions() if then.to_move == shown.seat} == {"burn"}
    assert shown.seat not in shown.winners
    assert shown.bots.pop(shown.seat) == "search (always burn)"
    assert set(shown.bots) == {"search:4"}


def test_an_automatic_move_is_turned_down_by_a_seat_that_then_loses():
    shown = Shown(flaw_of(habit("bonus", ALWAYS), "bonus", 24))
    then, move = next(shown.positions())
    assert "turns down “bonus” here" in shown.caption
    assert then.to_move == shown.seat
    assert "bonus" in then.legal_moves()
    assert move != "bonus"
    assert shown.seat not in shown.winners
    assert shown.bots[shown.seat] == "search (never bonus)"


def test_a_decisive_move_is_made_by_the_winner():
    shown = Shown(flaw_of(lambda e: DecisiveMove(e, e.verbs.index("grab"), e.thinker), "jackpot"))
    then, move = next(shown.positions())
    assert "plays “grab” here, and wins" in shown.caption
    assert (then.to_move, move, shown.winners) == (shown.seat, "grab", [shown.seat])


def test_a_runaway_leader_leads_at_the_moment_and_wins():
    shown = Shown(flaw_of(lambda _: RunawayLeader(GREEDY), "snowball"))
    state = next(shown.positions())[0].state
    assert shown.step > 0
    assert state.score(shown.seat) > state.score(1 - shown.seat)
    assert shown.winners == [shown.seat]


def test_a_seat_with_an_edge_wins_among_equals():
    shown = Shown(flaw_of(lambda _: SeatEdge(GREEDY), "head-start", 40))
    assert shown.caption.startswith("Seat 1 wins")
    assert (shown.winners, shown.bots) == ([0], ["greedy", "greedy"])


@pytest.mark.parametrize(("variant", "ends"), [("easy", "wins"), ("hard", "loses")])
def test_a_team_ends_as_it_mostly_does(variant, ends):
    shown = Shown(flaw_of(lambda _: Difficulty(GREEDY, variant == "easy"), variant))
    assert f"The team plays well here, and {ends}" in shown.caption
    assert bool(shown.winners) == (variant == "easy")


def test_a_simple_strategy_is_played_as_it_is_named():
    ask = SimpleStrategy(BotName(HIGHEST), "always the highest card or number", 0)
    shown = Shown(flaw_of(lambda _: ask, "face-value", 3))
    assert shown.caption.startswith("Seat 1 thinks ahead, and its rivals keep to a simple way")
    assert shown.bots == ["search:100", "always-highest"]
    for then, move in shown.positions():
        ranks = ["A234567".index(each.split()[1][0]) for each in then.legal_moves()]
        assert then.to_move == 0 or "A234567".index(move.split()[1][0]) == max(ranks)
    assert ("It wins." in shown.caption) == (shown.winners == [0])


def test_luck_is_shown_by_a_thinker_that_does_not_beat_random_play():
    shown = Shown(flaw_of(lambda _: LuckDrownsSkill([], True, 0), "lottery", 3))
    assert "playing at random. It shares the win." in shown.caption
    assert shown.bots == ["search:100", "random"]
    assert shown.winners == [0, 1]


def test_the_better_bot_wins_the_game_in_which_it_is_said_to():
    """Any bot will do for the trained one. Against a search it takes each seat in turn."""
    ask = WeakBots(BotName("thrifty"), BotName("search", 1))
    shown = Shown(flaw_of(lambda _: ask, None, 40, HIGH_CARD))
    assert "which the trained bot plays. It wins." in shown.caption
    assert (shown.bots[shown.seat], shown.winners) == ("thrifty", [shown.seat])
    assert "search:1" not in shown.caption + ask.text


def test_the_trained_bot_of_the_starter_game_wins_its_example(tmp_path):
    """One that has learnt nothing loses many games, and none of those may be shown."""
    (path := tmp_path / "my.policy").write_bytes(untrained_policy(STARTER).data)
    ask = WeakBots(read_local_bot_name(f"trained:{path}", ["trained"]), RANDOM)
    shown = Shown(flaw_of(lambda _: ask, None, 12, STARTER))
    assert "which the trained bot plays. It wins." in shown.caption
    assert shown.winners == [shown.seat]
    assert shown.bots.pop(shown.seat).startswith("trained")
    assert set(shown.bots) == {"random"}


def card_example(folder, change, variant):
    """The second seat begins, so that a caption cannot name the right one by default."""
    begins = (
        "    def set_up(self) -> None:\n",
        "    def set_up(self) -> None:\n        self.turn = 1\n",
    )
    game = edited(KNOWN, folder, change, begins)
    report = lab.cards(
        game, rules={"game": variant}, bots="search:1", effort=0.0005, progress=False
    )
    (flaw,) = report.findings
    return flaw.kind, Shown(flaw)


def best_score_after(shown, move, shunned):
    """The team's, if it makes this move at the moment and then takes the best that it may."""
    game = deckwright.Game(next(shown.positions())[0], shown.game.seats)
    game.play(move)
    scores = [game.result().scores[0]] if game.to_move is None else []
    for last in set(game.legal_moves()) - {shunned}:
        (ended := game.copy()).play(last)
        scores.append(ended.result().scores[0])
    return max(scores)


def test_a_strong_card_is_taken_by_the_seat_that_is_named(tmp_path):
    kind, shown = card_example(tmp_path, ('"Ruby": 8', '"Ruby": 40'), "team")
    then, move = next(shown.positions())
    assert (
        "takes Ruby here. Without it, and with the same luck, that side does worse" in shown.caption
    )
    assert (kind, then.to_move, move) == ("strong-card", shown.seat, "take Ruby")
    others = set(deckwright.Game(then, shown.game.seats).legal_moves()) - {move}
    assert max(best_score_after(shown, o, move) for o in others) < shown.game.result().scores[0]


def test_a_strong_card_has_just_come_to_a_hand(tmp_path):
    kind, shown = card_example(tmp_path, ('"Ruby": 8', '"Ruby": 40'), "drawn")
    assert (kind, shown.caption.partition(".")[0]) == ("strong-card", "Ruby has just come")
    position = deckwright.engine.api.position_of(shown.game)
    before, after = (position.rewound(at).state for at in (shown.step - 1, shown.step))
    assert after.score(before.turn) - before.score(before.turn) == 40


def test_a_dead_card_is_passed_over_by_the_seat_that_is_named(tmp_path):
    kind, shown = card_example(tmp_path, ('"Pebble": 0', '"Pebble": -40'), "team")
    then, move = next(shown.positions())
    assert "passes over Pebble here. With it," in shown.caption
    assert (kind, then.to_move) == ("dead-card", shown.seat)
    assert move != "take Pebble"
    assert best_score_after(shown, "take Pebble", None) < shown.game.result().scores[0]


def test_no_game_is_shown_if_none_has_what_the_caption_would_claim():
    no_better = WeakBots(GREEDY, GREEDY)
    assert flaw_of(lambda _: no_better, None, game=HIGH_CARD).watch is None


def test_an_endless_game_is_shown_where_it_goes_round(tmp_path):
    stalls = (
        "        if self.turn == 0:",
        "        if verb is KEEP and self.extra[0]:\n            return\n"
        "        if self.turn == 0:",
    )
    game = edited(
        HIGH_CARD,
        tmp_path,
        stalls,
        ("= self.head_start\n", "= int(rank_number(self.hands[0].cards) == 5)\n"),
    )
    shown = Shown(lab.playtest(game, games=30, progress=False).findings[0])
    assert shown.caption.endswith("each of the last 30 was “keep”.")
    assert shown.record["moves"][shown.step - 30 :] == ["keep"] * 30
    assert shown.game.to_move is not None


def test_a_playtests_examples_carry_their_captions():
    for example in lab.playtest(HIGH_CARD, games=20, out="run", progress=False).examples:
        assert example.record["watch"]["caption"] == f"{example.title}. {example.description}"


def test_the_terminal_opens_an_example_at_its_moment(tmp_path):
    shown = Shown(flaw_of(lambda e: DecisiveMove(e, e.verbs.index("grab"), GREEDY), "jackpot"))
    write_file(shown.record, tmp_path / "example.json")
    told, whole = (
        " ".join(run_command("replay", "example.json", *flags, cwd=tmp_path).stdout.split())
        for flags in ([], ["--whole"])
    )
    before, after = told.split("the moment")
    assert shown.caption in before
    assert "Seat 1: greedy bot Seat 2: greedy bot" in before
    assert after.split(shown.caption)[1].startswith(f" Seat {shown.seat + 1}: grab")
    assert "the deal" not in told
    assert "the deal" in whole.split("the moment")[0]


def test_the_terminal_plays_on_from_an_examples_moment_and_leaves_its_file(tmp_path):
    shown = Shown(flaw_of(habit("burn", NEVER), "burn"))
    write_file(shown.record, path := tmp_path / "example.json")
    before = path.read_bytes()
    told = run_command("play", "--resume", "example.json", cwd=tmp_path).stdout
    assert shown.caption in " ".join(told.split())
    assert f"Seat {shown.seat + 1}'s turn." in told
    assert deckwright.load_record(told.split()[-1]).moves == shown.record["moves"][: shown.step]
    assert path.read_bytes() == before


def test_a_move_that_can_be_forced_is_not_to_be_cut(tmp_path):
    free = flaw_of(habit("swap", NEVER), None, game=HIGH_CARD, **{"swap-cost": 20})
    assert free.headline.startswith("“swap” is never worth making")
    assert "cut it" in free.next
    sometimes = "        if self.turn or rank_number(self.hands[0].cards) > 4:\n"
    sometimes += "            self.offer(KEEP)\n"
    game = edited(HIGH_CARD, tmp_path, ("        self.offer(KEEP)\n", sometimes))
    forced = flaw_of(habit("swap", NEVER), None, game=game, **{"swap-cost": 20})
    assert forced.headline.startswith("“swap” is never worth choosing")
    assert forced.next.startswith("Keep “swap”")
