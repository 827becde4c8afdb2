"""One Socket.IO connection to a campaign, on which every request is awaited."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import socketio

from adapters.planarally.account import Account
from adapters.planarally.errors import Unanswered, UnknownCampaign, Unreachable
from adapters.planarally.login import Login, log_in, not_dungeon_master
from adapters.planarally.web_api import reach

NAMESPACE = "/planarally"
PROMPT_SECONDS = 0.5
ALIVE_SECONDS = 20.0
LOAD_SECONDS = 60.0
MAX_MESSAGE_BYTES = 64 << 20  # A whole floor, with its walls and fog, is one message.
_NOTHING = {"source": "vttbridge", "name": "nothing", "category": "room"}

Listener = Callable[[str, Any], None]


class Connection:
    """Hands events and acknowledgements to their listeners in the order of their arrival."""

    def __init__(self, client: socketio.AsyncClient, login: Login, listener: Listener) -> None:
        self.login = login
        self.lost: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._client = client
        self._listener = listener
        client.on("*", self._hear, namespace=NAMESPACE)
        client.on("disconnect", self._lose, namespace=NAMESPACE)

    def _hear(self, event: str, payload: Any = None) -> None:
        self._listener(event, payload)

    def _lose(self, _reason: str) -> None:
        if not self.lost.done():
            self.lost.set_result(None)

    async def request(
        self, event: str, payload: Any = None, *, acknowledged: Callable[[Any], None] | None = None
    ) -> None:
        """Sends an event and waits for its acknowledgement, or raises `Unanswered`.

        An acknowledgement proves little: a write that the account may not make gets one too.
        `acknowledged` is called before any later event is heard, unlike the code that awaits this.
        """
        answer = await self._send(event, payload, acknowledged)
        if await self._comes(answer, PROMPT_SECONDS):
            return
        # The server takes requests in order, so its answer to a later one tells a failure from
        # a server that is merely slow.
        await self._demand(await self._send("DataBlock.Load", _NOTHING), ALIVE_SECONDS)
        if not await self._comes(answer, PROMPT_SECONDS):
            raise Unanswered(f"PlanarAlly did not acknowledge {event}.")

    async def load(self, event: str, payload: Any = None) -> None:
        """For the requests that send a whole map."""
        await self._demand(await self._send(event, payload), LOAD_SECONDS)

    async def _comes(self, answer: asyncio.Future[None], seconds: float) -> bool:
        either = [answer, self.lost]
        await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if self.lost.done():
            raise connection_lost()
        return answer.done()

    async def _demand(self, answer: asyncio.Future[None], seconds: float) -> None:
        if not await self._comes(answer, seconds):
            raise Unreachable("PlanarAlly has stopped answering.")

    async def _send(
        self, event: str, payload: Any, acknowledged: Callable[[Any], None] | None = None
    ) -> asyncio.Future[None]:
        answer: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        def on_ack(value: Any = None) -> None:
            answer.set_result(None)
            if acknowledged:
                acknowledged(value)

        try:
            await self._client.emit(event, payload, namespace=NAMESPACE, callback=on_ack)
        except socketio.exceptions.BadNamespaceError as error:
            raise connection_lost() from error
        return answer


def connection_lost() -> Unreachable:
    return Unreachable("The connection to PlanarAlly was lost.")


@asynccontextmanager
async def connect(
    account: Account, listener: Listener, *, public_only: bool = False
) -> AsyncIterator[Connection]:
    async with reach(account.address, public_only=public_only) as server:
        login = await log_in(server, account)
        client = socketio.AsyncClient(
            reconnection=False,
            handle_sigint=False,
            http_session=server.session,
            websocket_extra_options={"max_msg_size": MAX_MESSAGE_BYTES},
        )
        connection = Connection(client, login, listener)
        try:
            await _open(client, account, login)
            yield connection
        finally:
            await client.disconnect()


async def _open(client: socketio.AsyncClient, account: Account, login: Login) -> None:
    campaign = login.campaign
    query = urlencode({"user": campaign.creator, "room": campaign.name}, quote_via=quote)
    try:
        await client.connect(
            f"{account.address}?{query}",
            transports=["websocket"],
            namespaces=[NAMESPACE],
            socketio_path=f"{urlsplit(account.address).path}/socket.io",
            wait_timeout=ALIVE_SECONDS,
        )
    except socketio.exceptions.ConnectionError as error:
        if client.failed_namespaces and campaign.is_locked:  # Only a DM may enter it.
            raise not_dungeon_master(account) from error
        if client.failed_namespaces:
            raise UnknownCampaign(f"PlanarAlly refused to open {campaign.path}.") from error
        raise Unreachable(
            f"PlanarAlly at {account.address} accepted the password but not the game's "
            "connection. If it is behind a proxy, that must let websockets through."
        ) from error
