"""A live table, as the client of a tabletop's server sees it."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from pydantic import JsonValue

from adapters.core.service import Reply, Writer
from rules import Clock
from vttbridge.protocol.tabletop import TabletopEvent, TokenReport, Write, Writing
from vttbridge.server.connections import Connection
from vttbridge.server.live_table import LiveTable
from vttbridge.server.world import Binding


class TableHost:
    def __init__(self, live: LiveTable, platform: str) -> None:
        self._live, self._platform = live, platform
        self._connection: Connection | None = None

    @property
    def clock(self) -> Clock:
        return self._live.table.clock

    @property
    def has_client(self) -> bool:
        return self._live.tabletop.service is not None

    @property
    def notes(self) -> Mapping[str, JsonValue]:
        return self._live.world.notes

    async def save_notes(self, notes: Mapping[str, JsonValue]) -> None:
        await asyncio.shield(self._live.world.save_notes(notes))

    async def pair(self, world: str, name: str) -> None:
        binding = Binding(platform=self._platform, world=world, world_name=name)
        await self._live.tabletop.bind(binding)

    @contextmanager
    def connected(self, writer: Writer) -> Iterator[None]:
        self._connection = connection = Connection(partial(_deliver, writer))
        self._live.tabletop.attach(connection)
        try:
            yield
        finally:
            self._live.tabletop.detach(connection)

    async def report(self, serial: int, tokens: dict[str, JsonValue], present: list[str]) -> None:
        assert self._connection is not None
        report = TokenReport(serial=serial, tokens=tokens, present=present)
        await self._live.intake.report(self._connection, report)

    async def event(self, id: str, payload: JsonValue) -> Reply:
        answer = await self._live.intake.event(TabletopEvent(id=id, payload=payload))
        if answer.error:
            return Reply([answer.error], refused=True)
        # What made an entry reaches the chat as that entry.
        return Reply([] if answer.entry else [line.text for line in answer.lines], refused=False)

    def show_message(self, message: str) -> None:
        self._live.tabletop.show_message(message)


def _deliver(writer: Writer, message: Writing | Write) -> None:
    if isinstance(message, Writing):
        writer.report_again()
        return
    for write in message.tokens:
        writer.write_token(write.id, write.basis, write.payload)
    writer.post_cards(message.cards)
