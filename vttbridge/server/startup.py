"""Starting the bridge, and stopping it."""

import errno
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from random import Random, SystemRandom

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.typing import Subprotocol

from rules.base import Refusal
from vttbridge import limits, planarally
from vttbridge.protocol import JSON, MSGPACK
from vttbridge.server.bridge import Bridge
from vttbridge.server.pages import Pages
from vttbridge.server.session import serve_socket
from vttbridge.settings import Settings
from vttbridge.store.committer import Committer
from vttbridge.store.database import ADDRESS, set_meta
from vttbridge.store.opening import held_store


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
