"""Driving an ordinary Firefox over WebDriver BiDi. Playwright drives only a build of its own."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from table.serving import PATIENCE, eventually
from websockets.sync.client import connect


class Firefox:
    """`errors` collects the exceptions that its pages throw."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._call("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if answer.get("params", {}).get("level") == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        done = self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def shows(self, text):
        return text.lower() in self.evaluate("document.body.innerText").lower()

    def has(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}) !== null")

    def click(self, selector):
        """With the mouse, on the corner that stays in sight in a crowded hand, if it is there."""
        box = self.evaluate(
            f"document.querySelector({json.dumps(selector)})?.getBoundingClientRect()"
        )
        if box:
            actions = [
                {"type": "pointerMove", "x": int(box["x"]) + 10, "y": int(box["y"]) + 20},
                {"type": "pointerDown", "button": 0},
                {"type": "pointerUp", "button": 0},
            ]
            mouse = {"type": "pointer", "id": "mouse", "actions": actions}
            self._call("input.performActions", context=self._tab, actions=[mouse])
        return bool(box)


@contextmanager
def launched(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet) as process:
        try:
            address = profile / "WebDriverBiDiServer.json"
            port = json.loads(eventually(lambda: address.exists() and address.read_text()))[
                "ws_port"
            ]
            url = f"ws://127.0.0.1:{port}/session"
            with connect(url, proxy=None, open_timeout=PATIENCE, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
