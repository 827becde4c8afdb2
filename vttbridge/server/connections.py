"""The connections to a table's tabletop. The oldest writes, and the others stand by."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from adapters.core.cards import Card
from vttbridge.protocol.tabletop import TabletopStatus, Write, Writing
from vttbridge.server.updates import Transition
from vttbridge.server.world import World
from vttbridge.server.writes import (
    Reading,
    cards_for,
    has_new_players,
    linked_to,
    recent_cards,
    write_for,
)
from vttbridge.store.history import StoredHistory


@dataclass(eq=False, slots=True)
class Connection:
    """An add-on's socket, or a client of a tabletop's server that runs in this process."""

    send: Callable[[Writing | Write], None]
    readings: dict[str, Reading] = field(default_factory=dict)
    """Nothing is pushed to a token that has none."""
    last_serial: int = -1


class Connections:
    def __init__(self, world: World, history: StoredHistory, *, gm_only: bool) -> None:
        self._world = world
        self._history = history
        self._gm_only = gm_only
        self._open: list[Connection] = []
        self.problems: dict[str, str] = {}
        """By the tabletop's id, why the writer's report of a token was not taken."""
        self.message = ""

    def status(self) -> TabletopStatus | None:
        binding = self._world.binding
        if binding is None:
            return None
        return TabletopStatus(
            platform=binding.platform,
            title=self._world.platform.title,
            world_name=binding.world_name,
            connected=bool(self._open),
            message=self.message,
            problems=list(self.problems.values()),
        )

    def __contains__(self, connection: Connection) -> bool:
        return connection in self._open

    def is_writer(self, connection: Connection) -> bool:
        return self._open[:1] == [connection]

    def add(self, connection: Connection) -> None:
        self._open.append(connection)
        if self.is_writer(connection):
            self._promote(connection)
        else:
            connection.send(Writing(active=False))

    def remove(self, connection: Connection) -> None:
        was_writer = self.is_writer(connection)
        self._open.remove(connection)
        if was_writer and self._open:
            self._promote(self._open[0])

    def clear(self) -> None:
        self._open, self.problems, self.message = [], {}, ""

    def _promote(self, connection: Connection) -> None:
        self.problems = {}
        connection.send(Writing(active=True))
        self._send({}, recent_cards(self._world.context.table, self._history))

    def ask_for_reports(self, connection: Connection) -> None:
        if self.is_writer(connection):
            connection.send(Writing(active=True))

    def write_out(self, transition: Transition, reported: Mapping[str, bool]) -> None:
        """`reported` has the tokens that were just reported, and whether their marks are stale."""
        if self._open:
            tokens = dict.fromkeys(linked_to(transition, self._world.links), False) | dict(reported)
            self._send(tokens, cards_for(transition, self._history))
            if not reported and has_new_players(transition):
                self.ask_for_reports(self._open[0])

    def _send(self, tokens: Mapping[str, bool], cards: Iterable[Card]) -> None:
        writer, world = self._open[0], self._world
        if self._gm_only:
            cards = (replace(card, public=None) for card in cards)
        write = write_for(world.platform, world.context, writer.readings, tokens, cards)
        if write.tokens or write.cards:
            writer.send(write)
