"""The process's one bridge: its store, its listening socket and the tables that are open."""

import asyncio
import errno
import ssl
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from functools import partial
from random import Random, SystemRandom

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.typing import Subprotocol

from rules.base import Refusal
from vttbridge import limits, planarally
from vttbridge.protocol import JSON, MSGPACK
from vttbridge.server.client import Socket
from vttbridge.server.live_table import LiveTable
from vttbridge.server.pages import Pages
from vttbridge.server.pairing import PairingCodes
from vttbridge.server.session import serve_socket
from vttbridge.settings import Settings
from vttbridge.store import campaigns, keys
from vttbridge.store.committer import Committer
from vttbridge.store.database import ADDRESS, Database, Statement, set_meta
from vttbridge.store.opening import held_store


class Bridge:
    def __init__(
        self, settings: Settings, database: Database, committer: Committer, random: Random
    ) -> None:
        self.settings = settings
        self.database = database
        """For reading. Every write goes through the committer."""
        self.committer = committer
        self.pairing = PairingCodes()
        self.strangers: dict[Socket, None] = {}
        """The sockets that have not said hello, oldest first."""
        self.port = settings.port
        self.is_stopping = False
        self._random = random
        self._tables: dict[str, LiveTable] = {}
        self._users: Counter[str] = Counter()
        self._at_work = 0
        self._idle = asyncio.Event()

    @property
    def url(self) -> str:
        """Where a person's browser reaches it."""
        if self.settings.public_url:
            return str(self.settings.public_url).rstrip("/")
        host = self.settings.host
        name = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::") else host  # noqa: S104
        scheme = "https" if self.settings.tls_cert else "http"
        return f"{scheme}://{f'[{name}]' if ':' in name else name}:{self.port}"

    @contextmanager
    def opened(self, row: campaigns.CampaignRow) -> Iterator[LiveTable]:
        """A table is in memory while something uses it."""
        if row.id not in self._tables:
            self._tables[row.id] = LiveTable(row, self.database, self.committer, self._random)
        live = self._tables[row.id]
        self._users[row.id] += 1
        try:
            yield live
        finally:
            self._users[row.id] -= 1
            if not self._users[row.id] and live.tabletop.service is None:
                del self._tables[row.id], self._users[row.id]

    @contextmanager
    def working(self) -> Iterator[None]:
        """Stopping waits for whatever is inside."""
        self._at_work += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._at_work -= 1
            if not self._at_work:
                self._idle.set()

    def shut_out(self, key_ids: Collection[str]) -> None:
        for live in self._tables.values():
            for client in live.clients:
                if client.key.id in key_ids:
                    client.socket.close("That key has been revoked.")

    async def host_key(self, name: str, system: str) -> tuple[str, campaigns.CampaignRow]:
        """A new key to every campaign, which opens on the one that was last played.

        If there is none yet, it is created with this name and game.
        """
        row = campaigns.last_opened(self.database)
        statements: list[Statement] = []
        if row is None:
            row, statements = campaigns.new_campaign(name, system)
        secret, _, saved = keys.new_key(row.id, "gm", "GM", use="host")
        await self.committer.commit([*statements, saved, keys.forget_old_host_keys()])
        return secret, row

    async def finish(self) -> None:
        """Takes nothing new, and answers all that was taken."""
        self.is_stopping = True
        for live in list(self._tables.values()):
            if live.tabletop.service:
                await live.tabletop.service.stop(detach=False)
            async with live.lock:
                pass
        while self._at_work:
            await self._idle.wait()


@asynccontextmanager
async def running(settings: Settings, random: Random | None = None) -> AsyncIterator[Bridge]:
    async with AsyncExitStack() as stack:
        database = stack.enter_context(held_store(settings.data))
        # The history is left to `doctor`: reading it all would slow every start.
        for table in ("campaigns", "keys", "parts"):
            database.check(table)
        committer = stack.enter_context(closing(Committer(settings.data)))
        bridge = Bridge(settings, database, committer, random or SystemRandom())
        server = await stack.enter_async_context(await _listen(bridge))
        stack.push_async_callback(bridge.finish)
        bridge.port = next(iter(server.sockets)).getsockname()[1]
        await committer.commit([set_meta(ADDRESS, bridge.url)])
        await planarally.start(bridge)
        yield bridge


def _subprotocol(_: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    """A script that asks for none gets JSON."""
    return next((name for name in offered if name in (MSGPACK, JSON)), None)


async def _listen(bridge: Bridge) -> Server:
    settings = bridge.settings
    try:
        return await serve(
            partial(serve_socket, bridge),
            settings.host,
            settings.port,
            ssl=_tls(settings),
            process_request=Pages(settings).answer,
            select_subprotocol=_subprotocol,
            compression=None,
            max_size=limits.MESSAGE_BYTES,
            max_queue=4,
            close_timeout=2,
            server_header=None,
            backlog=1_024,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {settings.port} is already in use. "
                "Stop the program that has it, or choose another with --port."
            ) from None
        raise Refusal(f"Cannot listen on {settings.host}:{settings.port}: {error}.") from None


def _tls(settings: Settings) -> ssl.SSLContext | None:
    if settings.tls_cert is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key)
    except OSError as error:
        raise Refusal(f"The TLS certificate or its key cannot be read: {error}.") from None
    return context
