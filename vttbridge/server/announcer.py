"""Telling a table's clients, and its tabletop, of what has changed."""

from collections.abc import Callable, Mapping, Sequence

from rules.base import Actor
from vttbridge.protocol import encode
from vttbridge.protocol.base import Outgoing
from vttbridge.protocol.playing import Notice, Setup
from vttbridge.server.client import Client
from vttbridge.server.connections import Connections
from vttbridge.server.table_state import TableState
from vttbridge.server.updates import Transition, update_for

_ROWS_NAMED = 5


class Announcer:
    def __init__(self, state: TableState, clients: set[Client], connections: Connections) -> None:
        self._state = state
        self._clients = clients
        self._connections = connections

    def publish(self, transition: Transition, reported: Mapping[str, bool] | None = None) -> None:
        if transition.new is not transition.old:
            self._tell(
                lambda client: update_for(
                    transition, client.actor, whole_offers=client.wants_all_offers
                )
            )
        if transition.new.config.system != transition.old.config.system:
            self.publish_setup()
        self._connections.write_out(transition, reported or {})
        self.tell_what_is_set_aside()

    def publish_setup(self) -> None:
        self._tell(lambda client: self.setup_for(client.actor))

    def setup_for(self, audience: Actor) -> Setup:
        status = self._connections.status() if audience.is_gm else None
        return Setup(macros=self._state.macros(audience), tabletop=status)

    def notify(self, notice: Notice) -> None:
        self._tell(lambda client: notice if client.actor.is_gm else None)

    def tell_what_is_set_aside(self, newcomer: Client | None = None) -> None:
        """GMs hear of a row when it is found, and for a while on each connection."""
        set_aside = self._state.set_aside
        news = set_aside.take_news()
        if news:
            self.notify(_about(news))
        if newcomer and newcomer.actor.is_gm:
            earlier = [text for text in set_aside.problems(recent=True) if text not in news]
            if earlier:
                newcomer.socket.send(_about(earlier))

    def _tell(self, message_for: Callable[[Client], Outgoing | None]) -> None:
        """Builds and encodes each audience's message once."""
        frames: dict[tuple[object, ...], str | bytes | None] = {}
        for client in self._clients:
            actor, subprotocol = client.actor, client.socket.subprotocol
            alike = (actor.role, actor.tokens, subprotocol, client.wants_all_offers)
            if alike not in frames:
                message = message_for(client)
                frames[alike] = None if message is None else encode(message, subprotocol)
            if frame := frames[alike]:
                client.socket.send_frame(frame)


def _about(problems: Sequence[str]) -> Notice:
    more = ["There are more: `vttbridge doctor` names them all."] * (len(problems) > _ROWS_NAMED)
    return Notice(text=" ".join([*problems[:_ROWS_NAMED], *more]))
