"""A visitor to the site, as a script would be one."""

import json
import ssl
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tests.support.processes import PATIENCE_S

# Loading certificates for each client would take longer than most tests.
_UNUSED_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, type, **fields):  # noqa: A002
        self.connection.send(json.dumps({"type": type, **fields}))

    def next(self):
        return json.loads(self.connection.recv(PATIENCE_S))

    def until(self, type, where=lambda _: True):  # noqa: A002
        while (message := self.next())["type"] != type or not where(message):
            assert message["type"] != "error", message
        return message

    def move(self, seat, turn, direction):
        self.send("move", seat=seat, turn=turn, direction=direction)

    def turn(self, number):
        return self.until("state", lambda state: state["turn"] == number)

    def ending(self):
        return self.until("state", lambda state: state["result"])


class Client(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, timeout=PATIENCE_S, verify=_UNUSED_TLS)
        self._sockets = ExitStack()

    def __exit__(self, *details):
        self._sockets.close()
        super().__exit__(*details)

    def fetch(self, path, **params):
        return self.get(path, params=params).raise_for_status().json()

    def submit(self, path, **body):
        response = self.post(path, json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def socket(self, path, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        url = str(self.base_url.join(path)).replace("http", "ws", 1)
        opening = connect(url, additional_headers={"Cookie": cookie}, max_queue=None, **options)
        return Socket(self._sockets.enter_context(opening))

    def start_duel(self, *players, **options):
        options.setdefault("board", {"rows": 13, "cols": 14, "walls": 0})
        return self.submit("/api/duels", players=players, **options)["id"]

    def follow(self, game, query=""):
        return self.socket(f"/api/duels/{game}/live?{query}")
