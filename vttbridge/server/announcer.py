"""Telling a table's clients, and its tabletop, of what has changed."""

from collections.abc import Callable, Mapping

from rules.base import Actor
from vttbridge.protocol import encode
from vttbridge.protocol.base import Outgoing
from vttbridge.protocol.playing import Notice, Setup
from vttbridge.server.client import Client
from vttbridge.server.connections import Connections
from vttbridge.server.table_state import TableState
from vttbridge.server.updates import Transition, update_for


class Announcer:
    def __init__(self, state: TableState, clients: set[Client], connections: Connections) -> None:
        self._state = state
        self._clients = clients
        self._connections = connections

    def publish(self, transition: Transition, reported: Mapping[str, bool] | None = None) -> None:
        if transition.new is not transition.old:
            self._tell(lambda client: update_for(transition, client.actor))
        if transition.new.config.system != transition.old.config.system:
            self.publish_setup()
        self._connections.write_out(transition, reported or {})

    def publish_setup(self) -> None:
        self._tell(lambda client: self.setup_for(client.actor))

    def setup_for(self, audience: Actor) -> Setup:
        status = self._connections.status() if audience.is_gm else None
        return Setup(macros=self._state.macros(audience), tabletop=status)

    def notify(self, notice: Notice) -> None:
        self._tell(lambda client: notice if client.actor.is_gm else None)

    def _tell(self, message_for: Callable[[Client], Outgoing | None]) -> None:
        """Builds and encodes each audience's message once."""
        frames: dict[tuple[object, ...], str | bytes | None] = {}
        for client in self._clients:
            actor, subprotocol = client.actor, client.socket.subprotocol
            alike = (actor.role, actor.tokens, subprotocol)
            if alike not in frames:
                message = message_for(client)
                frames[alike] = None if message is None else encode(message, subprotocol)
            if frame := frames[alike]:
                client.socket.send_frame(frame)
