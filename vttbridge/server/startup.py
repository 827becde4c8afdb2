"""Starting the bridge, and stopping it."""

import errno
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from random import Random, SystemRandom

from websockets.asyncio.server import ServerConnection, serve
from websockets.typing import Subprotocol

from rules.base import Refusal
from vttbridge import limits
from vttbridge.protocol import JSON, MSGPACK
from vttbridge.server import services
from vttbridge.server.bridge import Bridge
from vttbridge.server.client import WaryConnection
from vttbridge.server.daily_backup import DailyBackup
from vttbridge.server.pages import Pages
from vttbridge.server.session import serve_socket
from vttbridge.server.tls import Certificate, load_certificate
from vttbridge.settings import Settings
from vttbridge.store import whereabouts
from vttbridge.store.committer import Committer
from vttbridge.store.opening import held_store

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # noqa: S104


@asynccontextmanager
async def running(settings: Settings, random: Random | None = None) -> AsyncIterator[Bridge]:
    async with AsyncExitStack() as stack:
        database = stack.enter_context(held_store(settings.data))
        # The history is left to `doctor`: reading it all would slow every start.
        for table in ("campaigns", "keys", "parts"):
            database.check(table)
        daily = DailyBackup(settings.data)
        committer = stack.enter_context(closing(Committer(settings.data, daily.after_commit)))
        stack.push_async_callback(daily.finish)
        chain = settings.tls_cert
        certificate = load_certificate(chain, settings.tls_key) if chain else None
        bridge = Bridge(settings, database, committer, random or SystemRandom())
        host = await _listen(bridge, certificate, stack)
        stack.push_async_callback(bridge.finish)
        bridge.url = _url(settings, bridge.port, certificate)
        here = whereabouts.Whereabouts(
            url=bridge.url,
            host=_LOOPBACK_FOR.get(host, host),
            port=bridge.port,
            certificate=certificate.pem if certificate else None,
        )
        await committer.commit([whereabouts.save(here)])
        await services.start(bridge)
        yield bridge


def _subprotocol(_: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    """A script that asks for none gets JSON."""
    return next((name for name in offered if name in (MSGPACK, JSON)), None)


async def _listen(bridge: Bridge, certificate: Certificate | None, stack: AsyncExitStack) -> str:
    """Sets the bridge's port, and returns the address that its host's name has led to."""
    settings = bridge.settings
    listening = partial(
        serve,
        partial(serve_socket, bridge),
        ssl=certificate.context if certificate else None,
        create_connection=WaryConnection,
        process_request=Pages(settings, bridge.tickets).answer,
        select_subprotocol=_subprotocol,
        compression=None,
        max_size=limits.MESSAGE_BYTES,
        max_queue=4,
        close_timeout=2,
        server_header=None,
        backlog=1_024,
    )
    try:
        server = await stack.enter_async_context(listening(settings.host, settings.port))
    except OSError as error:
        _refuse_if_taken(error, settings.port)
        raise Refusal(f"Cannot listen on {settings.host}:{settings.port}: {error}.") from None
    host, bridge.port, *_ = next(iter(server.sockets)).getsockname()
    if settings.twin_host:
        try:
            await stack.enter_async_context(listening(settings.twin_host, bridge.port))
        except OSError as error:
            # Any other error is of a computer without IPv6, where nothing else can be there.
            _refuse_if_taken(error, bridge.port)
    return str(host)


def _refuse_if_taken(error: OSError, port: int) -> None:
    if error.errno == errno.EADDRINUSE:
        raise Refusal(
            f"Port {port} is already in use. "
            "Stop the program that has it, or choose another with --port."
        ) from None


def _url(settings: Settings, port: int, certificate: Certificate | None) -> str:
    if settings.public_url:
        return str(settings.public_url).rstrip("/")
    name = "localhost" if settings.host in ("127.0.0.1", *_LOOPBACK_FOR) else settings.host
    if certificate and certificate.names and name not in certificate.names:
        name = certificate.names[0]
    return f"{'https' if certificate else 'http'}://{f'[{name}]' if ':' in name else name}:{port}"
