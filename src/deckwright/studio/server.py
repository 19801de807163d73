"""Starting the studio: its folder, its two ports and its greeting."""

import asyncio
import hashlib
import secrets
import signal
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from ..engine.records.folders import data_folder
from ..gamefiles.sources import RULES, find_game, full_path
from ..kit.errors import SetupError
from ..table.features import FEATURES
from ..table.http.addresses import Site, checked_public_url
from ..table.http.app import make_app
from ..table.limits import Limits
from ..table.server import DATABASE, TidyServer, claiming, listening, port_of, show_in_browser
from ..table.storage.store import Store
from .access import LOOPBACK, PAGE, DesignerOnly, TableSite, TableWithLooks
from .bots import AddedBots
from .catalogue import VersionCatalogue, VersionTables
from .routes import studio_app
from .session import DesignSession

EVERYWHERE = "0.0.0.0"
LAST_PORT = 65535


def serve(
    game: str,
    port: int = 0,
    data: Path | None = None,
    host: str | None = None,
    friends_port: int | None = None,
    public_url: str | None = None,
    open_browser: bool = False,
    bots: Sequence[str] = (),
) -> None:
    """Run until interrupted. With a `host` or a `public_url`, friends can come from the start."""
    public_url = checked_public_url(public_url) if public_url else None
    name, path = _find(game)
    data = (data or data_folder()).expanduser().absolute()
    stem = path.name if path.is_dir() else path.stem
    folder = data / "studio" / f"{stem[:60]}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    added = AddedBots(bots, folder / "bots")
    if friends_port is None:
        friends_port = port + 1 if 0 < port < LAST_PORT else 0
    limits, features = Limits(), [feature() for feature in FEATURES]
    with (
        listening(LOOPBACK, port) as listeners,
        claiming(folder),
        closing(Store(folder / DATABASE)) as store,
    ):
        site = TableSite(host or LOOPBACK, friends_port, public_url)
        session = DesignSession(name, path, folder, data / "records", added)
        catalogue = VersionCatalogue(stem, session.versions, session.compile_queue, added.by_label)
        tables = session.tables = VersionTables(
            catalogue, store, data / "records", limits, features
        )
        table = TableWithLooks(make_app(tables, site, limits, features), tables, site, limits)
        friends = FriendsPort(table, site, limits, host or (LOOPBACK if public_url else EVERYWHERE))
        key = secrets.token_urlsafe(16) if public_url else None
        app = DesignerOnly(studio_app(session, site, limits, friends.open), table, key)
        url = f"http://{LOOPBACK}:{port_of(listeners)}{PAGE}" + (f"#{key}" if key else "")

        async def run() -> None:
            if host or public_url:
                friends.open(announce=False)
            print(f"The studio is open at {url}", f"It watches {path}", sep="\n")
            friends.announce()
            print(f"Versions are kept in {folder}\nPress Ctrl-C to stop.", flush=True)
            if open_browser:
                show_in_browser(url)
            server = _Server(app, limits, lifespan=True)
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, server.handle_exit)
            watching = asyncio.create_task(session.run())
            watching.add_done_callback(lambda _: setattr(server, "should_exit", True))
            await server.serve(listeners)
            session.stop()
            await asyncio.gather(watching, friends.close())

        with suppress(KeyboardInterrupt):
            asyncio.run(run())


def _find(game: str) -> tuple[str, Path]:
    """A file that is there is watched even if it is broken, since a save may mend it."""
    try:
        source = find_game(game)
    except SetupError:
        path = full_path(game)
        if (path.suffix.lower() == ".py" and path.is_file()) or (path / RULES).is_file():
            return str(path), path
        raise
    return source.name, source.path


class _Server(TidyServer):
    def __init__(self, app: ASGIApp, limits: Limits, lifespan: bool) -> None:
        config = uvicorn.Config(
            app,
            lifespan="on" if lifespan else "off",
            log_level="warning",
            server_header=False,
            ws_max_size=limits.message_bytes,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Two servers share the process, so neither may take its signals."""
        yield


class FriendsPort:
    """It leads to the table alone: no request that comes this way can reach the studio."""

    def __init__(self, table: ASGIApp, site: TableSite, limits: Limits, host: str) -> None:
        self._server = _Server(table, limits, lifespan=False)
        self._site, self._host = site, host
        self._sockets = ExitStack()
        self._serving: asyncio.Task[None] | None = None

    def open(self, announce: bool = True) -> None:
        if self._serving is None:
            listeners = self._listen()
            port = port_of(listeners)
            self._site.friends.site = Site(self._host, port, self._site.public_url)
            self._serving = asyncio.create_task(self._server.serve(listeners))
            if announce:
                self.announce()

    def announce(self) -> None:
        if site := self._site.friends.site:
            behind = f", through a proxy to {site.own_url}" if site.public_url else ""
            print(f"Friends can join at {self._site.shared_url}{behind}", flush=True)

    async def close(self) -> None:
        self._server.should_exit = True
        if self._serving:
            await self._serving
        self._sockets.close()

    def _listen(self) -> list[socket.socket]:
        try:
            return self._sockets.enter_context(listening(self._host, self._site.port))
        except SetupError as error:
            raise SetupError(str(error).replace("--port", "--friends-port")) from None
