"""Asking PlanarAlly's HTTP API."""

import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from ipaddress import ip_address
from typing import TypeVar

import aiohttp
from pydantic import BaseModel, ValidationError

from adapters.planarally.errors import PlanarAllyError, Unreachable

Model = TypeVar("Model", bound=BaseModel)


class _Version(BaseModel):
    release: str


class Server:
    """Keeps the cookie of whoever has logged in."""

    def __init__(self, address: str, session: aiohttp.ClientSession) -> None:
        self.address, self.session = address, session
        self.release = ""

    async def ask(
        self,
        what: str,
        body: dict[str, str] | None = None,
        refusals: Mapping[int, PlanarAllyError] = {},
    ) -> bytes:
        """With a `body`, it is a POST."""
        method, url = "GET" if body is None else "POST", f"{self.address}/api/{what}"
        try:
            # A redirect could carry the password to another host.
            async with self.session.request(method, url, json=body, allow_redirects=False) as reply:
                self._check(reply, refusals)
                return await reply.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Unreachable(
                f"PlanarAlly does not answer at {self.address}. "
                "Check the address, and that its server is running."
            ) from error

    def read(self, model: type[Model], answer: bytes) -> Model:
        try:
            return model.model_validate_json(answer)
        except ValidationError:
            raise self._not_planarally() from None

    def _check(
        self, reply: aiohttp.ClientResponse, refusals: Mapping[int, PlanarAllyError]
    ) -> None:
        if refusal := refusals.get(reply.status):
            raise refusal
        if "Location" in reply.headers:
            raise Unreachable(
                f"{self.address} redirects elsewhere. Give the address that your browser "
                "shows once PlanarAlly has loaded; it may begin with https://."
            )
        if reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            reply.raise_for_status()
        if reply.status != HTTPStatus.OK:
            raise self._not_planarally()

    def _not_planarally(self) -> Unreachable:
        return Unreachable(f"The server at {self.address} is not PlanarAlly. Check the address.")


@asynccontextmanager
async def reach(address: str, *, public_only: bool) -> AsyncIterator[Server]:
    """Asks for its release first, so that only a PlanarAlly is ever sent a password."""
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(socket_factory=_public_socket if public_only else None),
        # The default jar drops the cookies of a server that is addressed by its IP.
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        timeout=aiohttp.ClientTimeout(total=20),
    ) as session:
        server = Server(address, session)
        server.release = server.read(_Version, await server.ask("version")).release
        yield server


def _public_socket(resolved: aiohttp.AddrInfoType) -> socket.socket:
    """Checks each address as it is dialled, so that no name can resolve to a private one later."""
    family, kind, protocol, _, address = resolved
    if not ip_address(address[0]).is_global:
        raise Unreachable(
            "This bridge is open to the network, so it connects only to public addresses, "
            "unless its host does the connecting. Give the address at which your players reach "
            "PlanarAlly."
        )
    return socket.socket(family, kind, protocol)
