"""Reaching the running bridge from the command line."""

import socket
import ssl
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import msgpack
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidURI
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

from rules.base import Refusal, suggest
from vttbridge.cli.common import settings_from
from vttbridge.protocol import MSGPACK
from vttbridge.protocol.playing import Result, Welcome
from vttbridge.store import campaigns, keys, whereabouts
from vttbridge.store.database import FILE_NAME, Database
from vttbridge.store.lock import is_in_use
from vttbridge.store.opening import open_store

_ANSWER_SECONDS = 60
_NOT_RUNNING = "The bridge is not running. Start it with: vttbridge serve"
_connect = partial(
    connect, subprotocols=[Subprotocol(MSGPACK)], proxy=None, compression=None, max_size=None
)


class Remote:
    def __init__(self, connection: ClientConnection, key: str) -> None:
        self._connection = connection
        self._welcome = self._exchange({"type": "hello", "key": key}, "welcome")

    @property
    def version(self) -> str:
        """Unlike the rest of its welcome, this can be read of any release."""
        return str(self._welcome["version"])

    @property
    def welcome(self) -> Welcome:
        return Welcome.model_validate(self._welcome)

    def ask(self, message_type: str, **fields: object) -> Result:
        """Sends a message of the protocol, and returns its result."""
        message = {"type": message_type, "id": uuid.uuid4().hex, **fields}
        return Result.model_validate(self._exchange(message, "result"))

    def _exchange(self, message: dict[str, object], awaited: str) -> dict[str, object]:
        try:
            self._connection.send(msgpack.packb(message))
            while True:
                received: dict[str, object] = msgpack.unpackb(
                    self._connection.recv(_ANSWER_SECONDS)
                )
                if received["type"] == awaited:
                    return received
                if received["type"] == "error":
                    raise Refusal(str(received["error"]))
        except ConnectionClosed as closed:
            reason = closed.rcvd.reason if closed.rcvd else ""
            raise Refusal(f"The bridge closed the connection. {reason}".strip()) from None
        except TimeoutError:
            raise Refusal(
                "The bridge did not answer. Look at the log before trying again."
            ) from None


def existing_folder(data: Path | None) -> Path:
    folder = settings_from(data=data).data
    if not (folder / FILE_NAME).exists():
        raise Refusal(f"{folder} has no campaigns yet. Start the bridge with: vttbridge serve")
    return folder


def chosen_campaign(database: Database, name: str | None) -> campaigns.CampaignRow:
    row = campaigns.campaign_named(database, name) if name else campaigns.last_opened(database)
    if row is None:
        names = (
            each.host_name or f"{each.id} ({each.name})"
            for each in campaigns.all_campaigns(database)
        )
        raise Refusal(f"There is no campaign `{name or ''}`. {suggest(name or '', names)}")
    return row


@contextmanager
def running_bridge(
    data: Path | None, table: str | None, *, key: str | None = None, url: str | None = None
) -> Iterator[Remote]:
    """Whoever can write the data folder is the host, so with no key it makes one for this call."""
    if url and not key:
        raise Refusal("Another bridge needs a key of its own. Set VTTBRIDGE_KEY too.")
    with ExitStack() as stack:
        here = None
        if key is None or url is None:
            folder = existing_folder(data)
            database = stack.enter_context(closing(open_store(folder)))
            # Whatever has taken the port of a bridge that has stopped must be sent no key.
            here = whereabouts.last_known(database) if is_in_use(folder) else None
        if key is None:
            key, made, saved = keys.new_key(
                chosen_campaign(database, table).id, "gm", "Command line", use="command-line"
            )
            database.commit([saved])
            stack.callback(database.commit, keys.remove([made.id]))
        try:
            connection = stack.enter_context(_connect_to(url) if url else _connect_here(here))
        except ConnectionRefusedError:
            raise Refusal(_NOT_RUNNING) from None
        except (OSError, InvalidHandshake, InvalidURI) as error:
            raise Refusal(f"No bridge answers at {url or (here and here.url)}: {error}.") from None
        yield Remote(connection, key)


def _connect_to(url: str) -> AbstractContextManager[ClientConnection]:
    # Windows tries ::1 for two seconds before it falls back.
    address = url.rstrip("/").replace("http://localhost:", "http://127.0.0.1:", 1)
    return _connect(f"ws{address.removeprefix('http')}/ws")


def _connect_here(here: whereabouts.Whereabouts | None) -> AbstractContextManager[ClientConnection]:
    """Straight to its port, whatever name or proxy other people reach it by."""
    if here is None:
        raise Refusal(_NOT_RUNNING)
    context = None
    if here.certificate:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(cadata=here.certificate)
        context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        context.check_hostname = False
    line = socket.create_connection((here.host, here.port))
    return _connect(f"{'wss' if context else 'ws'}://localhost/ws", sock=line, ssl=context)
