"""One open socket that has shown its key."""

import asyncio
import time
from dataclasses import dataclass

import structlog
from websockets.asyncio.server import ServerConnection, broadcast

from rules.base import Actor
from vttbridge import limits
from vttbridge.protocol import JSON, REFUSED, encode
from vttbridge.protocol.base import Outgoing
from vttbridge.store.keys import Key

log = structlog.get_logger()
_CLOSE_REASON_BYTES = 123


class Socket:
    def __init__(self, connection: ServerConnection) -> None:
        self.connection = connection
        self.subprotocol: str = connection.subprotocol or JSON
        self.is_closing = False
        self._closing: asyncio.Task[None] | None = None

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
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            log.warning("dropped a client that stopped reading")
            self.is_closing = True
            transport.abort()
        else:
            broadcast([self.connection], frame)

    def close(self, reason: str, code: int = REFUSED) -> None:
        """From this moment nothing more is sent to it, or taken from it."""
        if not self.is_closing:
            self.is_closing = True
            fitting = reason.encode()[:_CLOSE_REASON_BYTES].decode(errors="ignore")
            self._closing = asyncio.create_task(self.connection.close(code, fitting))

    async def wait_closed(self) -> None:
        if self._closing:
            await self._closing


@dataclass(eq=False, slots=True)
class Client:
    socket: Socket
    key: Key
    actor: Actor


class Throttle:
    """Slows a socket that sends faster than any person or add-on would. It refuses nothing."""

    def __init__(self, a_second: int) -> None:
        self._interval = 1 / a_second
        self._due = 0.0

    async def wait(self, work: float) -> None:
        """`work` is the processor time that the last message took, in seconds."""
        cost = max(self._interval, work / limits.OTHER_SHARE_OF_TIME)
        now = time.monotonic()
        self._due = max(self._due, now - limits.BURST_SECONDS) + cost
        # Even with no debt it yields, so that a flood of queries cannot hold the loop.
        await asyncio.sleep(max(0, self._due - now))
