"""A connection with the copy of the map that it keeps current, and the ways to act on that map."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import structlog

from adapters.planarally.account import Account
from adapters.planarally.board import BRIDGE_VIEWPORT, READ_BACK, Board
from adapters.planarally.connection import Connection, Listener, connect
from adapters.planarally.errors import Occupied, PlanarAllyError, Unanswered
from adapters.planarally.labels import label_writes
from adapters.planarally.login import TESTED_RELEASE, not_dungeon_master
from adapters.planarally.marks import Look, Write, mark_writes
from adapters.planarally.shapes import DM_ROLE

log = structlog.get_logger()


class LiveMap:
    connection: Connection

    def __init__(self, account: Account) -> None:
        self.account = account
        self.board = Board()
        self.listener: Listener = lambda event, payload: None
        """Hears each event once the board has."""

    def hear(self, event: str, payload: Any) -> None:
        try:
            self.board.hear(event, payload)
            self.listener(event, payload)
        except (LookupError, TypeError, ValueError) as error:
            # The payload stays out of the log, as it may hold the GM's secrets.
            log.warning(
                "PlanarAlly sent an event that cannot be read",
                name=event,
                fault=type(error).__name__,
            )
            if not self.board.loaded and event.startswith(("Board.", "Location", "Players.")):
                self.board.is_whole = False

    async def load(self) -> None:
        await self._load("Location.Load", None)
        if self.board.member(self.account.username).role != DM_ROLE:
            raise not_dungeon_master(self.account)

    def check_vacant(self) -> None:
        if self.board.has_bridge:
            raise Occupied(
                f"A bridge already plays in {self.connection.login.campaign.name}, "
                "for another of your campaigns or from another computer. Unpair or stop that one."
            )

    async def occupy(self) -> None:
        self.check_vacant()
        await self.connection.request("Client.Viewport.Set", BRIDGE_VIEWPORT)

    async def go_to(self, location: int) -> None:
        name = self.board.member(self.account.username).name
        await self._load("Location.Change", {"location": location, "users": [name]})

    async def _load(self, event: str, payload: Any) -> None:
        await self.connection.load(event, payload)
        if not (self.board.is_whole and self.board.members):
            raise PlanarAllyError(
                f"The bridge cannot read the map of PlanarAlly {self.connection.login.release}. "
                f"It was tested with {TESTED_RELEASE}."
            )

    async def write_marks(self, uuid: str, writes: Sequence[Write]) -> None:
        """The board learns of these only from the server, as an acknowledgement proves nothing."""
        with suppress(Unanswered):
            for write in writes:
                await self.connection.request(write.event, write.payload)
                # People see the new value at once, and their next edit must be measured from it.
                if write.event.endswith("Tracker.Update") and write is not writes[-1]:
                    await self._read_back(uuid)
        await self._read_back(uuid)

    async def write_labels(self, labels: Mapping[str, Sequence[str]]) -> None:
        for write in list(label_writes(self.board, labels)):
            with suppress(Unanswered):
                heard = partial(self._wrote, write)
                await self.connection.request(write.event, write.payload, acknowledged=heard)
            if write.event == "Shape.Add":
                await self._read_back(write.payload["shape"]["uuid"])
            elif write.event == "Shape.Text.Value.Set":
                await self._read_back(write.payload["uuid"])

    def _wrote(self, write: Write, _answer: None) -> None:
        self.board.hear(write.event, write.as_heard)

    async def _read_back(self, uuid: str) -> None:
        try:
            await self.connection.request(
                "Shape.Get", uuid, acknowledged=partial(self.hear, READ_BACK)
            )
        except Unanswered:  # There is no such shape.
            self.hear("Shapes.Remove", [uuid])

    async def remove_all_marks(self) -> list[str]:
        """From every location. Returns the names of the tokens that kept some."""
        board, kept = self.board, []
        home = board.location
        for location in [*(other for other in board.locations if other != home), home]:
            if location != board.location:
                await self.go_to(location)
            await self.write_labels({})
            for uuid, shape in list(board.shapes.items()):
                if writes := mark_writes(board, shape, Look()):
                    await self.write_marks(uuid, writes)
            kept += [s.name for s in board.shapes.values() if mark_writes(board, s, Look())]
        return kept


@asynccontextmanager
async def join(live_map: LiveMap, *, public_only: bool) -> AsyncIterator[LiveMap]:
    """Joins the campaign as a DM, with the account's location loaded."""
    async with connect(live_map.account, live_map.hear, public_only=public_only) as connection:
        live_map.connection = connection
        await live_map.load()
        yield live_map
