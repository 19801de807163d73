import pytest
from helpers import DECK, FIXTURES, ROOT

from deckwright import Seat, new_game
from deckwright.engine.loading.loader import load
from deckwright.gamefiles.sources import find_game
from deckwright.games import BUILT_IN

ONES = "1\n" * 3000
TWENTY_BELOW = "play twenty-below --seed 3 --seats you,greedy,random,search:20"


@pytest.mark.parametrize("game", BUILT_IN)
def test_picking_1_finishes_every_game_and_replay_tells_it(run, saved, game):
    seats = "you,random,greedy,greedy"
    played = run(f"play {game} --seed 5 --seats {seats} --save game.json", ONES)
    assert (played.returncode, played.stderr) == (0, "")
    assert "game over" in played.stdout
    assert "\x1b" not in played.stdout
    assert max(map(len, played.stdout.splitlines())) <= 80
    assert saved().result() is not None
    ending = played.stdout.split("game over\n")[1].split("\n\nTo see it")[0]
    assert ending in run("replay game.json").stdout


def test_by_default_you_play_compiled_search_bots_and_save_to_the_data_folder(run, saved, tmp_path):
    load("twenty-below", compiled=True)
    played = run("play twenty-below", ONES, DECKWRIGHT_COMPILE="1")
    (path,) = (tmp_path / "data" / "saves").iterdir()
    assert str(path) in played.stdout
    assert "think less" not in played.words
    assert [seat.bot for seat in saved(path).seats] == [None, "search", "search", "search"]
    assert saved(path).result() is not None


def test_interpreted_bots_say_that_they_think_less(run):
    assert "bots think less" in run("play twenty-below").words


def test_end_of_input_saves_and_resuming_leads_to_the_same_game(run, saved):
    run(f"{TWENTY_BELOW} --save whole.json", ONES)
    stopped = run(f"{TWENTY_BELOW} --save game.json", "1\n" * 3)
    assert stopped.returncode == 0
    assert "deckwright play --resume game.json" in stopped.stdout
    assert 3 < len(saved().moves) < len(saved("whole.json").moves)
    run("play --resume game.json", ONES)
    assert saved().record() == saved("whole.json").record()


def test_a_whole_play_fits_on_a_line(run, saved, stacked):
    played = run(stacked, "\ufeffTake 7d 3C 4♠\r\nquit\npass\n")
    assert saved().moves == ["take 7D", "pay 3C", "pay 4S"]
    assert "You took 7♦, paying with 3♣ 4♠." in played.words


def test_an_unfinished_play_is_saved_and_can_be_taken_back(run, saved, stacked):
    run(stacked, "7d\n3c\n")
    assert saved().moves == ["take 7D", "pay 3C"]
    assert "4 still owed" in run(stacked, "back\n").words
    assert saved().moves == []


def test_refused_lines_say_why_and_change_nothing(run, saved, stacked):
    lines = ["take 7d 9c", "tkae 7d", "take 7x", "99", "", "back", "x" * 5000, "\x1b[2J", "²"]
    played = run(stacked, "\n".join(lines).encode() + b"\n\xff\xfe\n")
    assert (played.returncode, played.stderr) == (0, "")
    for reason in (
        "The 9 of clubs is more than the 7 still owed.",
        "did you mean take?",
        "There is no card '7x'; did you mean 7",
        "No move has that number",
        "Type a move or its number",
        "There is no unfinished play",
        "at most 200 characters",
    ):
        assert reason in played.words
    assert "\x1b" not in played.stdout
    assert saved().moves == []


def test_help_rules_log_and_a_hint_that_can_be_typed(run, saved, stacked):
    told = run(stacked, "help\nrules\nlog\nhint\n").stdout
    assert "take CARD" in told
    assert "Rulings" in told
    assert "> log\nYou thawed 7♦." in told
    assert saved().moves == []
    hint = told.split("Hint: ")[1].splitlines()[0]
    run(stacked, f"{hint}\n")
    assert hint.startswith("take")
    assert len(saved().moves) == len(hint.split(","))


def test_a_publicly_forced_step_needs_no_input(run, saved):
    run("play seven-minutes --seed 4 --seats you,greedy --save game.json", "1\n")
    assert saved().rules["players"] == 2
    assert saved().moves[1] == "ask 1"


def test_a_number_typed_for_how_many_means_that_many(run, saved):
    run("play seven-minutes --seed 4 --save game.json", "plan 3 ada\nbuild 4\n2\n")
    assert saved().moves == ["plan 3", "ask 1", "build 4", "size 2"]


def test_a_rule_beats_the_rules_file(run, saved, tmp_path):
    (tmp_path / "house.toml").write_text('captures = "one"\nsetup = "joker"\n')
    played = run("play twenty-below --rules house.toml --rule setup=short-ring --save game.json")
    assert (saved().rules["captures"], saved().rules["setup"]) == ("one", "short-ring")
    assert "capture in a turn? One." in played.words


PRESETS = [(game, preset) for game in BUILT_IN for preset in load(game, False).presets]


@pytest.mark.parametrize(("game", "preset"), PRESETS, ids=[preset.name for _, preset in PRESETS])
def test_every_preset_plays_to_the_end(run, saved, game, preset):
    seats = "you,random,random,random"
    run(f"play {game} --preset {preset.name} --seed 1 --seats {seats} --save game.json", ONES)
    assert saved().rules.items() >= dict(preset.rules).items()
    assert saved().result() is not None


def test_ranks_at_risk_are_those_that_the_seat_knows_of(run):
    told = run("play seven-minutes --seed 4 --seats you,greedy,greedy").stdout
    assert "Your hand  [A♥ ] [3♠ ] [4♣ ] [4♥ ] [8♦ ] [9♦ ] [Q♣ ]" in told
    assert "At risk: A 3 4 8 9 Q\n" in told
    assert "Safe for now" not in told


def test_names_stay_text_and_bots_take_other_initials(run, saved):
    played = run("play seven-minutes --seats Ann,[red]Jo,you,Greedy --save game.json")
    assert [seat.name for seat in saved().seats] == ["Ann", "[red]Jo", "Player 3", "Ben"]
    assert "[red]Jo" in played.stdout


def test_a_users_own_bot_takes_a_seat(run, saved, tmp_path):
    bot = tmp_path / "mine.py"
    bot.write_text(
        "class Last:\n    def choose(self, view):\n        return view['legal_moves'][-1]\n"
    )
    assert run("play twenty-below --seats " + "mine.py:Last," * 4 + " --save game.json").stdout
    assert set(saved().moves) == {"pass"}
    assert saved().seats[0].bot == f"{bot.resolve()}:Last"


def test_resuming_with_other_seats(run, saved, stacked):
    run(f"{stacked} --seats Zoe,you,greedy,random")
    assert saved().seats[:2] == (Seat("Zoe"), Seat("Player 2"))


def test_output_that_is_not_utf8_spells_the_suits(run, stacked):
    played = run(stacked, ONES, PYTHONIOENCODING="ascii")
    assert "[4S ]" in played.stdout
    assert played.stdout.isascii()
    assert "?" not in played.stdout


def test_the_menu_starts_a_game_and_then_offers_to_resume_it(run, saved, tmp_path):
    first = run("play --seats you,greedy", "99\n2\n1\n")
    assert "Pick a number from 1 to" in first.stdout
    (path,) = (tmp_path / "data" / "saves").iterdir()
    (path.parent / "damaged.json").write_text("{")
    second = run("play", f"{len(BUILT_IN) + 1}\n{ONES}")
    assert "Resume Seven Minutes of Terror" in second.stdout
    assert saved(path).result() is not None
    third = run("play")
    assert third.returncode == 0
    assert "Resume" not in third.stdout


def test_a_data_folder_that_cannot_be_written_warns_and_plays_on(run, tmp_path):
    (tmp_path / "data").write_text("in the way")
    played = run(TWENTY_BELOW, ONES)
    assert "game over" in played.stdout
    assert "Warning: the game cannot be saved" in played.stdout


def test_a_designers_file_plays_and_replays_after_it_has_moved(run, tmp_path):
    (tmp_path / "mine.py").write_text(find_game("twenty-below").rules.text, encoding="utf-8")
    played = run("play mine.py --seats you,random,random,random --save game.json", ONES)
    assert "The highest score wins." in played.words
    (tmp_path / "mine.py").rename(tmp_path / "moved.py")
    assert run("replay game.json").returncode == 2
    assert "the end" in run("replay game.json --game moved.py").stdout


@pytest.mark.parametrize("width", [80, 30])
def test_each_seats_row_is_drawn_with_the_numbers_of_its_places(run, tmp_path, width):
    seats = ["You", Seat("Ada", "random", 1), Seat("Ben", "random", 1)]
    game = new_game(FIXTURES / "golf.py", deck=DECK, seats=seats, compiled=False)
    game.save(tmp_path / "game.json")
    played = run("play --resume game.json", "swap 3\n" + ONES, COLUMNS=str(width))
    first, _, ending = played.words.partition("game over")
    assert "Your grid Ada's grid" in first
    assert "2[3♣ ] 3[▒▒▒] 2[7♣ ] 3[▒▒▒]" in first
    assert "2[J♣ ] 3[▒▒▒]" in first
    assert "2[3♣ ] 3[K♣ ]" in ending
    assert "▒" not in ending


def test_a_trained_seat_is_labelled_without_its_files_folders(run):
    game, policy = ROOT / "examples" / "leduc.py", FIXTURES / "policies" / "leduc-1.policy"
    done = run(f"play {game} --seats you,trained:{policy}", "quit\n")
    assert "Ada trained " in done.words
    assert "trained:" not in done.words
