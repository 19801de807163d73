"""A server in a process of its own, for the table's benchmarks."""

import re
import subprocess
import sys
from contextlib import suppress

import psutil

PATIENCE = 120
# Every client has the same address here, and some move faster than people, so rates are lifted.
LAUNCH = """
import pathlib, sys
from deckwright.table.limits import Limits, Rate
from deckwright.table.server import serve
fast = Rate(99_999, 9_999)
limits = Limits(requests=fast, new_tables=fast, messages=fast)
serve(port=int(sys.argv[1]), data=pathlib.Path(sys.argv[2]), limits=limits)
"""


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        # Unlike a kill, this also ends the workers that are in the middle of a search.
        self.process.terminate()
        self.process.wait()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def socket_url(self, table):
        return f"ws://127.0.0.1:{self.port}/api/tables/{table}/socket"

    def start(self):
        command = [sys.executable, "-c", LAUNCH, str(self.port), self.folder]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.port = int(re.search(r":(\d+)", self.process.stdout.readline())[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def megabytes(self):
        """Resident memory of the server and its workers together."""
        return self._total(lambda process: process.memory_info().rss) / 1e6

    def cpu_seconds(self):
        return self._total(lambda process: sum(process.cpu_times()[:2]))

    def _total(self, measure):
        server, total = psutil.Process(self.process.pid), 0
        for process in (server, *server.children()):
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total
