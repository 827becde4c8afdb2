"""The process's one bridge: its store, and the tables and sockets that are open."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from random import Random

from websockets.frames import CloseCode

from rules.base import Refusal
from vttbridge import limits
from vttbridge.server.client import Client, Socket
from vttbridge.server.live_table import LiveTable
from vttbridge.server.pairing import PairingCodes
from vttbridge.server.tickets import Tickets
from vttbridge.settings import Settings
from vttbridge.store import campaigns, keys
from vttbridge.store.committer import Committer
from vttbridge.store.database import Database, Statement

_BEING_DELETED = "That campaign is being deleted."
_PLAYED_AT_ONCE = 64
"""Over all tables. A burst would otherwise be played whole, and held, before any is answered."""


class Busy(Refusal):
    """Worth trying again in a moment."""


class Bridge:
    def __init__(
        self, settings: Settings, database: Database, committer: Committer, random: Random
    ) -> None:
        self.settings = settings
        self.database = database
        """For reading. Every write goes through the committer."""
        self.committer = committer
        self.pairing = PairingCodes()
        self.tickets = Tickets()
        self.access_lock = asyncio.Lock()
        """Held to change keys or campaigns, so that a key makes nothing while it is revoked."""
        self.strangers: dict[Socket, None] = {}
        """The sockets that have not said hello, oldest first."""
        self.port = settings.port
        self.url = ""
        """Where a person's browser reaches it, once it listens."""
        self.quit_asked = asyncio.Event()
        """Whoever runs it stops it then."""
        self.is_stopping = False
        self._random = random
        self._turnstile = asyncio.Semaphore(_PLAYED_AT_ONCE)
        self._tables: dict[str, LiveTable] = {}
        self._users: Counter[str] = Counter()
        self._clients: dict[str, list[Client]] = {}
        self._emptying: dict[str, asyncio.Event] = {}
        self._at_work = 0
        self._idle = asyncio.Event()

    @contextmanager
    def opened(self, row: campaigns.CampaignRow) -> Iterator[LiveTable]:
        """A table is in memory while something uses it."""
        self.check_open(row.id)
        if row.id not in self._tables:
            self._tables[row.id] = LiveTable(
                row, self.database, self.committer, self._random, self._turnstile
            )
        live = self._tables[row.id]
        self._users[row.id] += 1
        try:
            yield live
        finally:
            self._users[row.id] -= 1
            if not self._users[row.id] and live.tabletop.service is None:
                del self._tables[row.id], self._users[row.id]
            if not self._users[row.id] and row.id in self._emptying:
                self._emptying[row.id].set()

    def check_open(self, campaign: str) -> None:
        if campaign in self._emptying:
            raise Busy(_BEING_DELETED)

    @asynccontextmanager
    async def emptied(self, campaign: str) -> AsyncIterator[None]:
        """Inside, nothing uses that table. Its clients keep trying, in case it stays after all."""
        self.check_open(campaign)
        left = self._emptying[campaign] = asyncio.Event()
        try:
            if self._users[campaign]:
                for client in self._tables[campaign].clients:
                    client.socket.close(_BEING_DELETED, CloseCode.TRY_AGAIN_LATER)
                await left.wait()
            if served := self._tables.pop(campaign, None):
                await served.tabletop.unbind()
            yield
        finally:
            del self._emptying[campaign]

    @contextmanager
    def working(self) -> Iterator[None]:
        """Stopping waits for whatever is inside."""
        self._at_work += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._at_work -= 1
            if not self._at_work:
                self._idle.set()

    @contextmanager
    def counted(self, client: Client) -> Iterator[None]:
        """Past a key's limit its oldest socket goes, so that dead ones lock nobody out."""
        same_key = self._clients.setdefault(client.key.id, [])
        same_key.append(client)
        testing = [each for each in same_key if each.is_on_scratch_table]
        playing = [each for each in same_key if not each.is_on_scratch_table]
        for oldest in testing[: -limits.SCRATCH_TABLES_A_KEY]:
            oldest.socket.close("A newer self-test has taken this one's place.")
        for oldest in playing[: -limits.SOCKETS_A_KEY]:
            oldest.socket.close(
                f"A key may have {limits.SOCKETS_A_KEY} connections at once.",
                CloseCode.TRY_AGAIN_LATER,
            )
        try:
            yield
        finally:
            same_key.remove(client)
            if not same_key:
                del self._clients[client.key.id]

    def clients_of(self, key: str) -> Sequence[Client]:
        return self._clients.get(key, ())

    def table_in_use(self, campaign: str) -> LiveTable | None:
        return self._tables.get(campaign)

    async def host_key(self, name: str, system: str) -> tuple[str, campaigns.CampaignRow]:
        """A new key to every campaign, which opens on the one that was last played.

        If there is none yet, it is created with this name and game.
        """
        row = campaigns.last_opened(self.database)
        statements: list[Statement] = []
        if row is None:
            row, statements = campaigns.new_campaign(name, system)
        secret, saved = keys.new_host_key(row.id)
        await self.committer.commit([*statements, *saved])
        return secret, row

    async def finish(self) -> None:
        """Takes nothing new, and answers all that was taken."""
        self.is_stopping = True
        for live in list(self._tables.values()):
            if live.tabletop.service:
                await live.tabletop.service.stop(detach=False)
            async with live.state.lock:
                pass
        while self._at_work:
            await self._idle.wait()
