"""The games that a server offers. Only the command line adds to them, never the web."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

from markdown_it import MarkdownIt

from ..engine.loading.loader import build_state, load
from ..engine.loading.looks import look_folder, look_of
from ..engine.loading.questions import questions_of
from ..engine.loading.rules_files import chosen_rules
from ..engine.play.notation import KIND_NAMES
from ..engine.players.bot_names import BotName, bot_names
from ..engine.present.cover import goal_under, poster_of, seat_option
from ..engine.present.events import Json
from ..engine.present.faces.face import picture_faults
from ..engine.present.faces.listing import face_views
from ..engine.present.lesson import course_of
from ..engine.present.manual import rules_page
from ..engine.records.replay import is_edited
from ..gamefiles.rulebook import Rulebook
from ..gamefiles.sources import GameSource, find_game
from ..games import BUILT_IN
from ..kit.about import Preset
from ..kit.errors import SetupError, quoted, unknown
from ..kit.options import Number, Option, Rules
from .limits import Refusal
from .offered_bots import hosted_bots, objection

_MARKDOWN = MarkdownIt("js-default").disable("image")

log = logging.getLogger("deckwright.table")


@dataclass
class ServedGame:
    slug: str
    source: GameSource
    # Those from `--bot`, by label.
    hosted: Mapping[str, BotName] = field(default_factory=dict)
    # Rules from `serve --rules`, which new tables start from.
    house_rules: Preset | None = None
    _compiling: bool = field(default=False, init=False)

    @property
    def fastest(self) -> Rulebook:
        """What the bots think with: the interpreter until a compiled build is ready."""
        return load(self.source, compiled=None if self._compiling else False)

    @property
    def rulebook(self) -> Rulebook:
        """What the server runs. A fault in a designer's compiled code could take it down."""
        return self.fastest if self.source.built_in else load(self.source, compiled=False)

    @property
    def is_compiled(self) -> bool:
        return self.fastest.compiled

    def start_compiling(self) -> None:
        if not self._compiling:
            self._compiling = True
            title = self.fastest.about.title
            if build_state(self.source) == "compiling":
                print(f"Compiling {title} for its bots. You can play meanwhile.", flush=True)

    def bot(self, label: str, rules: Rules) -> BotName | None:
        """None unless this server offers it, and it can play under these rules."""
        name = self._bots().get(label)
        return None if name is None or objection(name, self.rulebook, rules) else name

    def require_bot(self, seat: int, label: str, rules: Rules) -> None:
        bots = self._bots()
        if label not in bots:
            raise SetupError(f"seats.{seat}.bot: {unknown('bot', label, self.offered(rules))}")
        if reason := objection(bots[label], self.rulebook, rules):
            log.warning("The bot %s was refused a seat: %s", label, reason)
            raise SetupError(
                f"the bot {label} cannot play this game under these rules; "
                "the server's console says why"
            )

    def _bots(self) -> dict[str, BotName]:
        return {**{label: BotName(label) for label in bot_names(self.rulebook)}, **self.hosted}

    def offered(self, rules: Rules) -> list[str]:
        return [label for label in self._bots() if self.bot(label, rules)]

    def usual_rules(self) -> Rules:
        return self.rulebook.settle(self.house_rules.rules if self.house_rules else None)

    def describe(self) -> Json:
        rulebook, about = self.rulebook, self.rulebook.about
        presets = [*([self.house_rules] if self.house_rules else []), *rulebook.presets]
        rules = self.usual_rules()
        look, seating, blank = look_of(rulebook), seat_option(rulebook), rulebook.blank(rules)
        return {
            "slug": self.slug,
            "title": about.title,
            "summary": about.summary,
            "credit": about.credit,
            "cooperative": about.cooperative,
            "lowest_wins": about.lowest_wins,
            "aces_high": about.aces_high,
            "built_in": self.source.built_in,
            "rules": rules,
            "seats": blank.seats,
            "sides": [blank.side_of(seat) for seat in range(blank.seats)],
            "options": [_describe_option(option) for option in rulebook.options],
            "presets": [vars(preset) | {"rules": dict(preset.rules)} for preset in presets],
            "verbs": [
                {"name": verb.name, "takes": KIND_NAMES[verb.takes], "help": verb.help}
                for verb in rulebook.verbs
            ],
            "displays": [
                asdict(shown) | {"kind": KIND_NAMES[shown.kind]} for shown in rulebook.displays
            ],
            "bots": self.offered(rules),
            "goal": goal_under(rulebook, rules),
            "seat_option": seating and seating[0],
            "poster": poster_of(rulebook),
            "faces": face_views(rulebook),
            "who_starts": look.who_starts,
            "has_lesson": course_of(rulebook) is not None,
            "has_odds": look.forecast is not None,
            "recommends": dict(look.recommends),
            "skin": {
                "script": next(iter(self._addresses("skin.js")), None),
                "styles": self._addresses("[!.]*.css"),
            },
        }

    def _addresses(self, pattern: str) -> list[str]:
        folder = look_folder(self.source)
        files = sorted(folder.glob(pattern)) if folder else []
        return [f"/looks/{self.slug}/{quote(file.name)}" for file in files]

    def rules_html(self) -> str:
        """The rules page without its title. Any HTML in it comes out as text."""
        return str(_MARKDOWN.render(re.sub(r"\A\s*# .*", "", rules_page(self.rulebook))))


def _describe_option(option: Option) -> Json:
    return {
        "name": option.name,
        "help": option.help,
        "default": option.default,
        "numeric": isinstance(option, Number),
        "values": [{"value": value, "meaning": option.meaning(value)} for value in option.values],
    }


class Catalogue:
    def __init__(
        self, files: Sequence[str] = (), rules_file: Path | None = None, bots: Sequence[str] = ()
    ) -> None:
        hosted = hosted_bots(bots)
        self.games: dict[str, ServedGame] = {}
        for source in dict.fromkeys(find_game(game) for game in (*BUILT_IN, *files)):
            game = ServedGame(self._free_slug(source), source, hosted)
            # A fault in the rules or the look stops the server now, not a table later.
            game.describe()
            questions_of(game.rulebook)
            for fault in picture_faults(game.rulebook):
                log.warning("%s", fault)
            self.games[game.slug] = game
        if rules_file is not None:
            self._apply(rules_file)
        for name in hosted.values():
            self._require_a_game_for(name)

    def by_slug(self, slug: str) -> ServedGame:
        if slug not in self.games:
            raise Refusal("missing", f"this server has no game called {quoted(slug)}")
        return self.games[slug]

    def by_record(self, record: Json) -> ServedGame:
        """The served game that a record names. The name is only compared, never opened."""
        name = record["game"]["name"].strip()
        file_name = PureWindowsPath(name).name
        designed = [game for game in self.games.values() if not game.source.built_in]
        found = [
            *(game for game in self.games.values() if game.source.name in (name, name.lower())),
            *(game for game in designed if not is_edited(record["game"], game.rulebook)),
            *(game for game in designed if game.source.path.name == file_name),
        ]
        if not found:
            raise Refusal(
                "missing",
                f"this is a game of {quoted(file_name)}, which this server does not offer; "
                "start it with --game and that game's file",
            )
        return found[0]

    def _free_slug(self, source: GameSource) -> str:
        if source.built_in:
            return source.name
        stem = re.sub("[^a-z0-9]+", "-", source.stem.lower()).strip("-") or "game"
        slug, number = stem, 1
        while slug in self.games:
            number += 1
            slug = f"{stem}-{number}"
        return slug

    def _require_a_game_for(self, name: BotName) -> None:
        reasons = [
            (game.rulebook.about.title, objection(name, game.rulebook, game.usual_rules()))
            for game in self.games.values()
        ]
        if all(reason for _, reason in reasons):
            raise SetupError(
                f"the bot {name} can play none of the games; if it is for one of your own or for "
                "house rules, add --game or --rules:"
                + "".join(f"\n  {title}: {reason}" for title, reason in reasons)
            )

    def _apply(self, file: Path) -> None:
        faults = []
        for game in self.games.values():
            try:
                rules = chosen_rules(game.rulebook, file=file)
                game.rulebook.settle(rules)
            except SetupError as fault:
                faults.append(f"\n  {game.rulebook.about.title}: {fault}")
            else:
                game.house_rules = Preset("file", file.name, "This server's rules file.", rules)
        if len(faults) == len(self.games):
            raise SetupError("the rules file fits none of the games:" + "".join(faults))
