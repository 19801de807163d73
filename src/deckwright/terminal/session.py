"""One sitting at a game: people's turns, bots' turns, hand-overs and the ending."""

import time
from collections.abc import Callable, Sequence

from rich.console import RenderableType
from rich.text import Text

from ..engine.api import Game, position_of
from ..engine.present.events import Json
from ..engine.present.manual import changed_rules
from ..engine.present.views import view_of
from ..kit.errors import IllegalMove
from ..kit.journal import SPECTATOR
from ..kit.moves import RANK
from . import pages
from .cards import ACCENT, FAINT, NARROW
from .choices import Choices
from .frames import Frames
from .looks import layout_for
from .saves import SaveFile
from .screen import Screen
from .seating import bots_of, waited_for

REFUSAL = "bold color(203)"
ADVICE = "color(71)"
QUIT_WORDS = ("quit", "exit")
# A card of the finale stays for this many of a bot's pauses.
SUSPENSE = 1.8


class Quit(Exception):
    """A person has asked to stop."""


class Session:
    def __init__(self, game: Game, screen: Screen, pace: float) -> None:
        self.game, self.screen, self.pace = game, screen, pace
        self.position = position_of(game)
        self.rulebook = self.position.rulebook
        self.bots = bots_of(game)
        self.layout = layout_for(game)
        self.frames = Frames(screen, self.layout)
        people = [seat for seat in range(len(game.seats)) if seat not in self.bots]
        # Whose view is up while nobody is being asked. A shared screen shows only what is public.
        self.onlooker = people[0] if len(people) == 1 else SPECTATOR
        self.has_people = bool(people)
        self.viewer = self.onlooker
        self.notes: list[Text] = []
        self._logs: dict[int, tuple[list[Json], int]] = {}
        # For each viewer, the first play that is still news.
        self._news_from: dict[int, int] = {}

    def run(self, save: SaveFile) -> None:
        """Play to the end. Quit, EOFError and KeyboardInterrupt leave the game saved."""
        self.save = save
        self.notes = self._welcome()
        if not self.screen.draws_frames:
            self.screen.print(*self.notes, "")
            self.notes = []
        with self.screen.taken_over():
            while (seat := self.game.to_move) is not None:
                if self.position.is_publicly_forced():
                    self._play_for(seat, lambda: self.game.legal_moves()[0])
                elif seat in self.bots:
                    self._play_for(seat, lambda: self.bots[seat].choose(self.game))
                else:
                    self._hand_over_to(seat)
                    self._take_turn()
            self._finale()
        self._ending()

    def _welcome(self) -> list[Text]:
        notes = [self.layout.goal(self._view())] if not self.position.moves else []
        if self.screen.width < NARROW:
            notes = ["Type help at any time."]
        notes += changed_rules(self.rulebook, self.game.rules | self._default_table_size())
        if not self.game.compiled:
            notes.append("The game is running interpreted, so the bots think less.")
        return [self.layout.words(note, ADVICE) for note in notes if note]

    def _default_table_size(self) -> Json:
        """The number of players goes without saying."""
        return {o.name: o.default for o in self.rulebook.options if o.name == "players"}

    # What is on the screen

    def _view(self) -> Json:
        """The viewer's view. Its log is whole, but only the new part is worked out."""
        told, since = self._logs.get(self.viewer, ([], 0))
        view = view_of(self.position, self.viewer, [seat.name for seat in self.game.seats], since)
        view["log"] = told + view["log"]
        public = view_of(self.position, SPECTATOR, view["names"], view["event_count"])
        view["public_scores"] = public["scores"]
        if not self.position.unfinished:
            self._logs[self.viewer] = view["log"], view["event_count"]
        return view

    def _news(self, view: Json) -> int:
        """Where the news starts in a log."""
        first = self._news_from.get(self.viewer, 0)
        return sum(line["play"] < first for line in view["log"])

    def _mark_read(self) -> None:
        self._news_from[self.viewer] = self.position.state.kit.journal.plays

    def _tell_news(self, view: Json) -> None:
        """In running text, the log goes out once, as it grows."""
        if not self.screen.draws_frames and not self.position.unfinished:
            self.screen.write(self.frames.story(view["log"][self._news(view) :], view["names"]))
            self._mark_read()

    def _show(self, view: Json, question: Sequence[RenderableType]) -> None:
        self._tell_news(view)
        warning = [self._refusal(self.save.fault)] if self.save.fault else []
        self.frames.show(view, self._news(view), [*warning, *question])

    def _refusal(self, reason: str) -> Text:
        text = reason[0].upper() + reason[1:]
        return self.layout.words(text if text[-1] in ".?)" else f"{text}.", REFUSAL)

    # Turns

    def _play(self, line: str) -> None:
        self.game.play(line)
        self.save.keep(self.game)

    def _play_for(self, seat: int, choose: Callable[[], str]) -> None:
        """Make a move that needs no input, once there has been time to see the last one."""
        if self.viewer not in (seat, self.onlooker):
            self.viewer = self.onlooker
        wait = 0.0
        if self.screen.draws_frames and not self.position.unfinished:
            view = self._view()
            name = view["names"][seat]
            whose = Text(f"{name} to play…" if seat in self.bots else "Nothing to decide…", FAINT)
            self._show(view, [whose, *([] if self.has_people else self.notes), ""])
            if not self.has_people:
                self._mark_read()
            log, last_play = view["log"], self.position.state.kit.journal.plays - 1
            wait = self.pace if log and log[-1]["play"] == last_play else 0.0
        # Thinking counts towards the pause, so its length says nothing about a bot's cards.
        deadline = time.monotonic() + wait
        move = choose()
        self.screen.pause(deadline - time.monotonic())
        self._play(move)

    def _hand_over_to(self, seat: int) -> None:
        if self.viewer == seat:
            return
        self.viewer = SPECTATOR
        public = self._view()
        self.screen.forget()
        if self.game.view(seat)["zones"] != public["zones"]:
            name = public["names"][seat]
            request = Text(f"Pass the keyboard to {name}. Everyone else, look away.", ACCENT)
            if self.screen.draws_frames:
                self._show(public, [request])
                self._mark_read()
            else:
                self.screen.print("", request)
            if self.screen.confirm("Press Enter when ready ").strip().casefold() in QUIT_WORDS:
                raise Quit
        self.viewer = seat

    def _take_turn(self) -> None:
        """Ask until a move has been made or taken back."""
        view = self._view()
        choices = Choices(self.game, view)
        self._show(view, self._question(view, choices))
        while True:
            typed = self.screen.ask().strip(" \t\r\n\ufeff")
            self.notes = []
            try:
                if self._obey(typed, view, choices):
                    return
            except IllegalMove as error:
                self.notes = [self._refusal(str(error))]
            if self.screen.draws_frames:
                self._show(view, self._question(view, choices))
            else:
                self.screen.print(*self.notes)

    def _question(self, view: Json, choices: Choices) -> list[RenderableType]:
        name = view["names"][view["seat"]]
        whose = Text("Your turn. " if name == "You" else f"{name}'s turn. ", ACCENT)
        menu = choices.menu(self.layout, self.screen.width)
        asides = ["Enter plays it"] if len(choices.numbered) == 1 else []
        if view["unfinished"]:
            whose = self.layout.words(", ".join(map(choices.spoken, view["unfinished"])) + "… ")
            whose.stylize(ACCENT)
            asides.append("back cancels")
        if asides:
            menu.append(f"   ({'; '.join(asides)})", FAINT)
        return [*self.notes, Text() + whose + self.layout.words(view["prompt"]), menu]

    def _obey(self, typed: str, view: Json, choices: Choices) -> bool:
        """Carry out a command or a move. Returns whether the game has changed."""
        word = typed.casefold()
        # A game's own verb wins over a command of the same name, which then takes a slash.
        is_verb = any(verb.name.casefold() == word for verb in self.rulebook.verbs)
        command = "" if is_verb else word.removeprefix("/")
        names_ranks = any(verb.takes == RANK for verb in self.rulebook.verbs)
        if command in QUIT_WORDS or (command == "q" and not names_ranks):
            raise Quit
        if command in ("back", "undo", "cancel"):
            self.game.withdraw()
            self.save.keep(self.game)
            return True
        typed_on_page = ""
        if command in ("help", "?"):
            typed_on_page = self.screen.page(pages.help_page(self.rulebook, self.layout.goal(view)))
        elif command == "rules":
            typed_on_page = self.screen.page(pages.table_rules(self.rulebook, self.game.rules))
        elif command == "log":
            lines = self.frames.story(view["log"], view["names"])
            story = Text.from_ansi("\n".join(lines) or "Nothing has happened yet.")
            typed_on_page = self.screen.page(story)
        elif command == "hint":
            play = waited_for("search", self.rulebook, 0).choose_play(self.game)
            self.notes = [
                self.layout.words(f"Hint: {', '.join(map(choices.spoken, play))}", ADVICE)
            ]
        else:
            playing = self.position.state.kit.journal.plays
            self._play(choices.line_for(typed))
            self._news_from[self.viewer] = playing
            return True
        return bool(typed_on_page) and self._obey(typed_on_page, view, choices)

    # The end

    def _finale(self) -> None:
        self.viewer = self.onlooker
        if not self.screen.draws_frames:
            return
        view = self._view()
        lead_up = self._last_lines(view)
        canvas = self.frames.canvases()[0]
        for number, drawing in enumerate(self.layout.finale(view, canvas)):
            frame = self.screen.lines(self.frames.title(), drawing, "")
            room = max(0, self.screen.height - len(frame) - 2)
            self.screen.draw(frame + ([*lead_up[::-1][:room][::-1], ""] if number == 0 else []))
            if number == 0 and self.has_people and self.pace:
                self.screen.confirm("Press Enter to begin ")
            else:
                self.screen.pause(SUSPENSE * self.pace)

    def _last_lines(self, view: Json) -> list[str]:
        """The news that led to the end, without what the finale acts out."""
        log = view["log"][: len(view["log"]) - self.layout.finale_lines(view)]
        return self.frames.story(log[self._news(view) :], view["names"])

    def _ending(self) -> None:
        view, screen = self._view(), self.screen
        if screen.draws_frames:
            screen.write(self._last_lines(view)[-4:])
        self._tell_news(view)
        ending = self.layout.ending(view, self.frames.canvases()[0])
        screen.print("", self.frames.title("game over"), ending)
