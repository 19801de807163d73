"""The bots that the designer adds: those on the command line, and those trained from the page."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..engine.players.bot_names import BotName
from ..kit.errors import SetupError
from ..table.offered_bots import hosted_bots

# Each is tried on every save, so only the latest few are offered.
MOST_POLICIES = 3


class AddedBots:
    """`by_label` is one dictionary for the whole run, which the table reads too."""

    def __init__(self, typed: Sequence[str], folder: Path) -> None:
        self._folder = folder
        self._typed = hosted_bots(typed)
        self.by_label: dict[str, BotName] = {}
        self.read_policies()

    def policy_of(self, version: int) -> Path:
        return self._folder / f"v{version}.policy"

    def policies(self) -> list[Path]:
        """The latest first."""
        names = (re.fullmatch(r"v([0-9]+)\.policy", path.name) for path in self._folder.glob("v*"))
        numbers = sorted((int(found[1]) for found in names if found), reverse=True)
        return [self.policy_of(number) for number in numbers[:MOST_POLICIES]]

    def read_policies(self) -> None:
        trained: dict[str, BotName] = {}
        for path in self.policies():
            try:
                trained |= hosted_bots([f"trained:{path}", f"guided:{path}"])
            except SetupError as error:
                print(f"A trained bot is left out: {error}", flush=True)
        self.by_label.clear()
        self.by_label |= trained | self._typed

    def label_of(self, recorded: str) -> str:
        """A record of the lab's names a bot by its file."""
        return next(
            (label for label, bot in self.by_label.items() if str(bot) == recorded), recorded
        )
