"""Starting a server: its port, its data folder and its greeting."""

import errno
import gc
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from types import FrameType

import uvicorn
from filelock import FileLock, Timeout

from ..engine.records.files import make_folder
from ..engine.records.folders import data_folder
from ..kit.errors import SetupError
from .catalogue import Catalogue
from .features import FEATURES
from .http.addresses import Site, checked_public_url, is_both_families
from .http.app import make_app
from .limits import Limits
from .live.open_tables import OpenTables
from .storage.store import Store

# Every table waits while garbage is collected: so look at few objects at a time, and rarely at all.
COLLECTION_THRESHOLDS = 700, 1, 1_000
DATABASE = "tables.sqlite3"
COMPILED_AT_START = 2


def serve(
    host: str = "127.0.0.1",
    port: int = 0,
    data: Path | None = None,
    games: Sequence[str] = (),
    rules_file: Path | None = None,
    public_url: str | None = None,
    open_browser: bool = False,
    limits: Limits | None = None,
    bots: Sequence[str] = (),
) -> None:
    """Run until interrupted."""
    limits = limits or Limits()
    public_url = checked_public_url(public_url) if public_url else None
    catalogue = Catalogue(games, rules_file, bots)
    folder = (data or data_folder()).expanduser().absolute()
    with (
        listening(host, port) as listeners,
        claiming(folder),
        closing(Store(folder / DATABASE)) as store,
    ):
        site = Site(host, port_of(listeners), public_url)
        features = [feature() for feature in FEATURES]
        tables = OpenTables(catalogue, store, folder / "records", limits, features)
        config = uvicorn.Config(
            make_app(tables, site, limits, features),
            log_level="warning",
            server_header=False,
            ws_max_size=limits.message_bytes,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        for game in list(catalogue.games.values())[:COMPILED_AT_START]:
            game.start_compiling()
        _allow_open_files(limits.connections + 256)
        _greet(site, folder)
        if open_browser:
            show_in_browser(site.own_url)
        # The modules just loaded would otherwise lengthen every pause to collect garbage.
        gc.freeze()
        gc.set_threshold(*COLLECTION_THRESHOLDS)
        # uvicorn raises the signal again once it has stopped, which would leave the database open.
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            TidyServer(config).run(listeners)


class TidyServer(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """At a second Ctrl-C uvicorn would abandon its brief shutdown, with a traceback."""
        if not self.should_exit:
            super().handle_exit(sig, frame)


@contextmanager
def listening(host: str, port: int) -> Iterator[list[socket.socket]]:
    """The sockets of one port."""
    with _listener(host, port) as first:
        if not is_both_families(host):
            yield [first]
            return
        # One socket for both would disguise IPv4 addresses, and so a trusted proxy's.
        with _listener("0.0.0.0", port_of([first])) as second:
            yield [first, second]


def port_of(listeners: Sequence[socket.socket]) -> int:
    return int(listeners[0].getsockname()[1])


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(
                f"port {port} is busy, perhaps with another Deckwright; "
                "stop that, or choose another port with --port"
            ) from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise SetupError(f"cannot listen on {host}, port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def claiming(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "server.lock")
    try:
        make_folder(folder, 0o700)
        lock.acquire(timeout=0)
    except Timeout:
        raise SetupError(
            f"another Deckwright is serving the tables in {folder}; "
            "stop that, or choose another folder with --data"
        ) from None
    except OSError as error:
        raise SetupError(f"cannot keep tables in {folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def _allow_open_files(wanted: int) -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
            )


def show_in_browser(url: str) -> None:
    threading.Thread(target=_open_browser, args=(url,), daemon=True).start()


def _open_browser(url: str) -> None:
    # With no desktop, `webbrowser` would start a text browser over the server's own terminal.
    with suppress(webbrowser.Error):
        if webbrowser.get().name.rpartition("/")[2] not in _TEXT_BROWSERS:
            webbrowser.open(url)


_TEXT_BROWSERS = ("www-browser", "links", "elinks", "lynx", "w3m")


def _greet(site: Site, folder: Path) -> None:
    friends = (
        f"Friends can join at {' or '.join(site.shared_urls)}"
        if site.shared_url
        else "Only this computer can reach it. For friends on your network, add --host 0.0.0.0"
    )
    lines = [f"The table is open at {site.own_url}", friends, f"Games are saved in {folder}"]
    print("\n".join(lines), "Press Ctrl-C to stop.", sep="\n", flush=True)
