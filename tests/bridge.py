"""The real bridge on a thread of its own, and a plain client of its socket."""

import asyncio
import json
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import ExitStack, closing
from random import Random
from uuid import uuid4

from websockets.sync.client import connect

from vttbridge.protocol import JSON
from vttbridge.server.startup import running
from vttbridge.settings import Settings
from vttbridge.store import campaigns, keys
from vttbridge.store.opening import open_store

PATIENCE = 30


def eventually(check, pause=time.sleep):
    """Repeats `check` until it neither fails an assertion nor returns False."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            result = check()
            assert result is not False, "the condition never came true"
        except (AssertionError, KeyError):
            if time.monotonic() > deadline:
                raise
            pause(0.05)
        else:
            return result


class LoadedDice(Random):
    """Gives the faces in `faces` first."""

    def __init__(self):
        super().__init__(0)
        self.faces = deque()

    def randint(self, low, high):
        face = self.faces.popleft() if self.faces else super().randint(low, high)
        assert low <= face <= high
        return face


class Client:
    """Speaks JSON. `received` has every message so far; `tokens` and `offers` follow them."""

    def __init__(self, port, key=None, **hello):
        self._open = ExitStack()
        connecting = connect(
            f"ws://127.0.0.1:{port}/ws",
            subprotocols=[JSON],
            proxy=None,
            max_size=None,
            max_queue=None,
        )
        self.socket = self._open.enter_context(connecting)
        self.received = []
        self._tokens, self._offers = {}, []
        if key:
            self.send(type="hello", key=key, **hello)
            self.welcome = self.next("welcome")

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, *types):
        """The next message of one of these types."""
        while True:
            message = json.loads(self.socket.recv(PATIENCE))
            self.received.append(message)
            if message["type"] == "welcome":
                self._tokens = {}
            if message["type"] in ("welcome", "update"):
                self._tokens |= {token["id"]: token for token in message["tokens"]}
                for id in message.get("removed_ids", []):
                    del self._tokens[id]
                if message["offers"] is not None:
                    self._offers = message["offers"]
            if message["type"] in types:
                return message

    def ask(self, message_type, **fields):
        self.send(**{"type": message_type, "id": uuid4().hex, **fields})
        return self.next("result", "error")

    def attempt(self, line, **fields):
        return self.ask("command", line=line, **fields)

    def do(self, *lines, **fields):
        """Asserts that each line is accepted, and returns the last result."""
        for line in lines:
            result = self.attempt(line, **fields)
            assert result.get("ok"), result["error"]
        return result

    def press(self, action, **values):
        call = action["call"] | {"values": action["call"]["values"] | values}
        result = self.ask("command", calls=[call])
        assert result.get("ok"), result["error"]
        return result

    def catch_up(self):
        self.send(type="ping")
        self.next("pong")

    @property
    def tokens(self):
        """By name, up to date."""
        self.catch_up()
        return {token["name"]: token for token in self._tokens.values()}

    @property
    def offers(self):
        self.catch_up()
        return self._offers

    def close(self):
        self._open.close()


class RunningBridge:
    """`stop` and `start` keep the data, the port and the keys. `gm` is a GM's client."""

    def __init__(self, data, **settings):
        self.data = data
        self.port = 0
        self.dice = LoadedDice()
        self.settings = settings
        self._clients = []
        self._thread = None
        self.gm_key = self.key("gm")
        self.start()

    @property
    def url(self):
        return f"http://localhost:{self.port}"

    def key(self, role, *, tokens=(), table="Test"):
        """`tokens` are ids."""
        with closing(open_store(self.data)) as database:
            row, statements = campaigns.campaign_named(database, table), []
            if row is None:
                row, statements = campaigns.new_campaign(table)
            label = "GM" if role == "gm" else role.title()
            secret, _, saved = keys.new_key(row.id, role, label, tokens=tokens)
            database.commit([*statements, saved])
        return secret

    def connect(self, key=None, **hello):
        self._clients.append(client := Client(self.port, key, **hello))
        return client

    def pairing_code(self):
        return self.gm.ask("start-pairing")["reply"]["code"]

    def start(self):
        started = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)))
        self._thread.start()
        started.result(PATIENCE)
        self.gm = self.connect(self.gm_key)

    async def _serve(self, started):
        self.loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        settings = Settings(data=self.data, port=self.port, **self.settings)
        try:
            async with running(settings, self.dice) as self.bridge:
                self.port = self.bridge.port
                started.set_result(None)
                await self._stop.wait()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    def stop(self):
        if self._thread and self._thread.is_alive():
            self.loop.call_soon_threadsafe(self._stop.set)
            self._thread.join(PATIENCE)
            assert not self._thread.is_alive(), "the bridge did not stop"
        while self._clients:
            self._clients.pop().close()

    def restart(self):
        self.stop()
        self.start()
