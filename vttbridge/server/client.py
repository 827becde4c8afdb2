"""One open socket, and what it may make the bridge hold in memory."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

import structlog
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import Event, State

from rules.base import Actor
from vttbridge import limits
from vttbridge.protocol import JSON, REFUSED, encode
from vttbridge.protocol.base import Outgoing
from vttbridge.server.garbage import note_closed_socket
from vttbridge.store.keys import Key

log = structlog.get_logger()
NOT_HELLO = "The first message must be `hello`, with a key."
_CLOSE_REASON_BYTES = 123


class WaryConnection(ServerConnection):
    """Holds little before its first message is whole. `max_size` alone allows a GM's largest."""

    _has_spoken = False
    _received = 0

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._received += len(data)
        if not self._has_spoken and self._received > limits.BYTES_BEFORE_HELLO:
            if self.state is State.CONNECTING:
                self.transport.abort()
            else:
                self.turn_away(REFUSED, NOT_HELLO)

    def process_event(self, event: Event) -> None:
        super().process_event(event)
        if isinstance(event, Frame) and event.fin and event.opcode in DATA_OPCODES:
            self._has_spoken = True

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        note_closed_socket()

    def turn_away(self, code: int, reason: str) -> None:
        """Unlike `close`, discards whatever comes meanwhile."""
        if self.state is State.OPEN:
            self.protocol.fail(code, reason)
            self.send_data()


class Socket:
    def __init__(self, connection: WaryConnection) -> None:
        self.connection = connection
        self.subprotocol: str = connection.subprotocol or JSON
        self.is_closing = False
        self._closing: asyncio.Task[None] | None = None
        self._largest_unread = 0

    @property
    def origin(self) -> str:
        """The site whose page opened it, which a page cannot forge."""
        request = self.connection.request
        return " ".join(request.headers.get_all("Origin")) if request else ""

    def send(self, message: Outgoing) -> None:
        self.send_frame(encode(message, self.subprotocol))

    def send_frame(self, frame: str | bytes) -> None:
        """Never waits, so a client that has stopped reading delays nobody."""
        if self.is_closing:
            return
        transport = self.connection.transport
        unread = transport.get_write_buffer_size()
        # One message, such as a full table's `welcome`, may be past the limit all by itself.
        self._largest_unread = min(self._largest_unread, unread)
        if unread - self._largest_unread > limits.UNREAD_BYTES:
            log.warning("dropped a client that stopped reading")
            self.is_closing = True
            transport.abort()
        else:
            broadcast([self.connection], frame)
            added = transport.get_write_buffer_size() - unread
            self._largest_unread = max(self._largest_unread, added)

    def close(self, reason: str, code: int = REFUSED) -> None:
        """From this moment nothing more is sent to it, or taken from it."""
        if not self.is_closing:
            self.is_closing = True
            self._closing = asyncio.create_task(self.connection.close(code, _fitting(reason)))

    def turn_away(self, reason: str, code: int = REFUSED) -> None:
        """As `close`, for one that has not been let in."""
        self.is_closing = True
        self.connection.turn_away(code, _fitting(reason))

    async def wait_closed(self) -> None:
        if self._closing:
            await self._closing


def _fitting(reason: str) -> str:
    return reason.encode()[:_CLOSE_REASON_BYTES].decode(errors="ignore")


@dataclass(eq=False, slots=True)
class Client:
    socket: Socket
    key: Key
    actor: Actor
    is_on_scratch_table: bool = False
    wants_all_offers: bool = True
    transfer: tuple[str, IO[bytes]] | None = None
    """What is crossing in pieces, and the temporary file that holds it."""

    def end_transfer(self) -> None:
        if self.transfer:
            # Closing flushes, which a full disk refuses.
            with suppress(OSError):
                self.transfer[1].close()
        self.transfer = None
