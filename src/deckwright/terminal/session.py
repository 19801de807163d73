"""One sitting at a game: people's turns, bots' turns, hand-overs and the ending."""

import sys
import time
from collections.abc import Callable, Sequence

from rich.console import RenderableType
from rich.text import Text

from ..engine.advice import advise
from ..engine.api import Game, position_of
from ..engine.present.cover import seat_option
from ..engine.present.events import spoken_move
from ..engine.present.faces.face import faces_of
from ..engine.present.forecast import forecast_of
from ..engine.present.manual import changed_rules
from ..engine.present.shapes import View
from ..engine.present.wording import one_line
from ..kit.drawing import ACCENT, FAINT, NARROW
from ..kit.errors import IllegalMove
from ..kit.journal import SPECTATOR
from ..kit.moves import RANK
from . import pages
from .choices import MoveMenu
from .frames import Frames
from .looks import layout_for
from .news import News
from .own_cards import cards_asked_about
from .saves import SaveFile
from .scores import score_sheet
from .screen import Screen
from .thinking import Thinkers

REFUSAL = "bold color(203)"
ADVICE = "color(71)"
QUIT_WORDS = ("quit", "exit")
# For how many of a bot's pauses a card of the finale stays, and a result that nobody dismisses.
SUSPENSE = 1.8
READING = 5


class Quit(Exception):
    """A person has asked to stop."""


class Session:
    def __init__(self, game: Game, screen: Screen, pace: float) -> None:
        self.game, self.screen, self.pace = game, screen, pace
        self.position = position_of(game)
        self.rulebook = self.position.rulebook
        self.bots = Thinkers(game)
        self.layout = layout_for(game)
        self.frames = Frames(screen, self.layout)
        people = [seat for seat in range(len(game.seats)) if seat not in self.bots]
        # Whose view is up while nobody is being asked. A shared screen shows only what is public.
        self.onlooker = people[0] if len(people) == 1 else SPECTATOR
        self.has_people = bool(people)
        self.viewer = self.onlooker
        self.notes: list[Text] = []
        self.news = News(game)
        # A resumed match does not dwell again on the deals that were over.
        self.deals_shown = len(self._view()["sheet"] or [])

    def run(self, save: SaveFile, caption: str = "") -> None:
        """Play to the end. Quit, EOFError and KeyboardInterrupt leave the game saved."""
        self.save = save
        self.notes = [Text(one_line(caption), "bold")] if caption else self._welcome()
        if not self.screen.draws_frames:
            self.screen.print(*self.notes, "")
            self.notes = []
        with self.screen.taken_over():
            while (seat := self.game.to_move) is not None:
                if self.position.is_publicly_forced():
                    self._play_for(seat, lambda: self.game.legal_moves()[0])
                elif seat in self.bots:
                    self._play_for(seat, lambda: self.bots.choose(seat))
                else:
                    self._hand_over_to(seat)
                    self._take_turn()
                self._deal_results()
            self._finale()
        self._ending()

    def _welcome(self) -> list[Text]:
        view = self._view()
        notes = [] if self.position.moves else [view["goal"]]
        if self.screen.width < NARROW:
            notes = ["Type help at any time."]
        elif view["partners"]:
            notes.append(" against ".join(team["name"] for team in view["teams"]) + ".")
        # The number of players goes without saying.
        rules, size = self.game.rules, seat_option(self.rulebook)
        notes += changed_rules(
            self.rulebook, {k: rules[k] for k in rules if not size or k != size[0]}
        )
        if self.bots.building:
            notes.append("The bots think less until the game has been compiled.")
        elif not self.game.compiled:
            notes.append("The game is running interpreted, so the bots think less.")
        return [self.layout.words(note, ADVICE) for note in notes if note]

    # What is on the screen

    def _view(self) -> View:
        return self.news.view(self.viewer)

    @property
    def _read(self) -> int:
        return self.news.of(self.viewer).read

    def _tell_news(self, view: View) -> None:
        """In running text, the log goes out once, as it grows."""
        if not self.screen.draws_frames and not self.position.unfinished:
            self.screen.write(self.frames.story(view["log"][self._read :], view["names"]))
            self.news.catch_up(self.viewer, view)

    def _show(self, view: View, question: Sequence[RenderableType]) -> None:
        self._tell_news(view)
        warning = [self._refusal(self.save.fault)] if self.save.fault else []
        self.frames.show(view, self._read, [*warning, *question])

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
            name, together = view["names"][seat], view.get("together")
            doing = "is choosing" if together else "to play"
            whose = Text(f"{name} {doing}…" if seat in self.bots else "Nothing to decide…", FAINT)
            if together and together["choice"]:
                choice = spoken_move(together["choice"], self.position, view["names"])
                whose = Text() + self.layout.words(f"Your choice: {choice}. ") + whose
            self._show(view, [whose, *([] if self.has_people else self.notes), ""])
            if not self.has_people:
                self.news.catch_up(self.viewer, view)
            log, last_play = view["log"], self.position.state.kit.journal.plays - 1
            is_news = log and log[-1]["play"] == last_play
            wait = self.pace if is_news or (together and seat in self.bots) else 0.0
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
        private = self.news.view(seat)
        # Even with nothing to hide on the screen, what is typed next may be a secret.
        is_sealed = "together" in public
        if is_sealed or (private["zones"], private["log"]) != (public["zones"], public["log"]):
            name = public["names"][seat]
            request = Text(f"Pass the keyboard to {name}. Everyone else, look away.", ACCENT)
            if self.screen.draws_frames:
                self._show(public, [request])
                self.news.catch_up(SPECTATOR, public)
            else:
                self.screen.print("", request)
            self._wait("Press Enter when ready ")
        self.viewer = seat

    def _wait(self, prompt: str) -> None:
        if self.screen.confirm(prompt).strip().casefold() in QUIT_WORDS:
            raise Quit

    def _take_turn(self) -> None:
        """Ask until a move has been made or taken back."""
        view = self._view()
        choices = MoveMenu(self.position, view)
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

    def _question(self, view: View, choices: MoveMenu) -> list[RenderableType]:
        name = view["names"][self.viewer]
        whose = Text("Your turn. " if name == "You" else f"{name}'s turn. ", ACCENT)
        asides = ["Enter plays it"] if len(choices.numbered) == 1 else []
        if view["unfinished"]:
            whose = self.layout.words(choices.spoken(view["unfinished"]) + "… ")
            whose.stylize(ACCENT)
            asides.append("back cancels")
        menu = choices.menu(self.layout, self.frames.canvases()[-1], "; ".join(asides))
        asked = Text() + whose + self.layout.words(view["prompt"])
        return [*(self.notes or self._briefing(view)), asked, menu]

    def _briefing(self, view: View) -> list[Text]:
        """The look's notice and odds, as a play begins."""
        if view["unfinished"]:
            return []
        lines = [view["notice"]]
        if forecast := forecast_of(self.position, self.viewer):
            odds = [
                f"{e['when']} wins {e['text']}" if e["wins"] else f"{e['when']} {e['text']}"
                for e in forecast["endings"]
            ]
            lines += [f"{forecast['heading']}: {', '.join(odds)}", forecast["warning"]]
        return [self.layout.words(line, FAINT) for line in lines if line]

    def _obey(self, typed: str, view: View, choices: MoveMenu) -> bool:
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
        asked, _, name = command.partition(" ")
        is_card_a_verb = not word.startswith("/") and any(
            verb.name.casefold() == "card" for verb in self.rulebook.verbs
        )
        if command in ("help", "?"):
            typed_on_page = self.screen.page(
                pages.help_page(self.rulebook, view["goal"], self.layout.example)
            )
        elif command == "rules":
            typed_on_page = self.screen.page(pages.table_rules(self.rulebook, self.game.rules))
        elif command == "log":
            lines = self.frames.story(view["log"], view["names"])
            story = Text.from_ansi("\n".join(lines) or "Nothing has happened yet.")
            typed_on_page = self.screen.page(story)
        elif asked == "card" and faces_of(self.rulebook) and not is_card_a_verb:
            typed_on_page = self.screen.page(cards_asked_about(name, self.rulebook))
        elif command == "cards":
            typed_on_page = self.screen.page(pages.cards_page(view, self.layout))
        elif command in ("score", "scores") and view["sheet"]:
            typed_on_page = self.screen.page(score_sheet(view, view["sheet"], self.screen.width))
        elif command in ("score", "scores"):
            self.notes = [Text("There is no score sheet until a deal is over.", ADVICE)]
        elif command == "hint":
            advice = advise(self.game)
            self.notes = [
                self.layout.words(f"Hint: {choices.spoken(advice.steps)}", ADVICE),
                self.layout.words(advice.reason, FAINT),
            ]
        else:
            begun = self.position.state.kit.journal.plays
            self._play(choices.line_for(typed))
            self.news.catch_up(self.viewer, view, begun)
            return True
        return bool(typed_on_page) and self._obey(typed_on_page, view, choices)

    # The end of a deal, and of the game

    def _deal_results(self) -> None:
        """Dwell on each deal that has just ended, unless it ended the game."""
        deals, screen = self.position.state.kit.deals, self.screen
        while deals and self.deals_shown < deals.number - 1 and not self.position.unfinished:
            # Whoever played last at a shared keyboard, everyone will want to read this.
            self.viewer = self.onlooker
            if self.viewer == SPECTATOR and self.has_people:
                screen.forget()
            view = self._view()
            row = (view["sheet"] or [])[self.deals_shown]
            self.deals_shown += 1
            reader = self.news.of(self.viewer)
            end = reader.deal_ends[row["number"]][1]
            story = self.frames.story(view["log"][reader.read : end], view["names"])
            if screen.draws_frames:
                result = self.frames.deal_result(view, row, story, screen.height - 2)
            else:
                result = [*story, "", *self.frames.deal_result(view, row, [], sys.maxsize)]
            screen.draw([*result, ""])
            reader.read = end + 1
            if self.has_people:
                self._wait("Press Enter for the next deal ")
            else:
                screen.pause(READING * self.pace)

    def _finale(self) -> None:
        self.viewer = self.onlooker
        finale = self._view()["finale"]
        if not finale or not self.screen.draws_frames:
            return
        canvas = self.frames.canvases()[0]
        for turned in range(finale["cards"] + 1):
            view = self.news.view(self.viewer, turned)
            frame = self.screen.lines(self.frames.title(), self.layout.finale(view, canvas), "")
            room = max(0, self.screen.height - len(frame) - 2)
            lead_up = [*self._last_lines(view)[::-1][:room][::-1], ""] if turned == 0 else []
            self.screen.draw(frame + lead_up)
            if turned == 0 and self.has_people and self.pace:
                self.screen.confirm("Press Enter to begin ")
            else:
                self.screen.pause(SUSPENSE * self.pace)

    def _last_lines(self, view: View) -> list[str]:
        return self.frames.story(view["log"][self._read :], view["names"])

    def _ending(self) -> None:
        view, screen = self._view(), self.screen
        if screen.draws_frames:
            # What a finale has just acted out is not told again.
            screen.write(self._last_lines(self.news.view(self.viewer, turned=0))[-6:])
        self._tell_news(view)
        ending = self.layout.ending(view, self.frames.canvases()[0])
        screen.print("", self.frames.title("game over"), ending)
