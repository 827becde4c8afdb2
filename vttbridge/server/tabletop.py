"""Pairing a table with its tabletop and connecting to it, with the GM told of each change."""

from collections.abc import Sequence
from typing import Protocol

from vttbridge.server.announcer import Announcer
from vttbridge.server.connections import Connection, Connections
from vttbridge.server.world import Binding, World
from vttbridge.store.database import Statement


class Service(Protocol):
    """A task of the bridge's own that keeps a `Connection` to a tabletop's server."""

    async def stop(self, *, detach: bool) -> None:
        """With `detach` it is for good, so it first removes the marks that it made."""


class Tabletop:
    def __init__(self, world: World, connections: Connections, announcer: Announcer) -> None:
        self._world = world
        self._connections = connections
        self._announcer = announcer
        self.service: Service | None = None

    async def bind(self, binding: Binding, also: Sequence[Statement] = ()) -> None:
        await self._world.bind(binding, also)
        self._announcer.publish_setup()

    async def unbind(self, also: Sequence[Statement] = ()) -> None:
        if service := self.service:
            self.service = None
            await service.stop(detach=True)
        await self._world.unbind(also)
        self._connections.clear()
        self._announcer.publish_setup()

    def attach(self, connection: Connection) -> None:
        self._connections.add(connection)
        self._announcer.publish_setup()

    def detach(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
            self._announcer.publish_setup()

    def show_message(self, message: str) -> None:
        """For the GM's console, such as why the connection is down."""
        if message != self._connections.message:
            self._connections.message = message
            self._announcer.publish_setup()
