"""Who is asking, and at which table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from rules.base import Refusal
from vttbridge.server.bridge import Bridge
from vttbridge.server.client import Client
from vttbridge.server.live_table import LiveTable
from vttbridge.store.database import Database
from vttbridge.store.keys import Key, key_with_id


@dataclass(frozen=True, slots=True)
class Asker:
    bridge: Bridge
    live: LiveTable
    client: Client

    @property
    def key(self) -> Key:
        return self.client.key

    @property
    def database(self) -> Database:
        return self.bridge.database

    @asynccontextmanager
    async def changing_access(self) -> AsyncIterator[None]:
        """One at a time, and only for a key that has not been revoked while it waited."""
        async with self.bridge.access_lock:
            if key_with_id(self.database, self.key.id) is None:
                raise Refusal("That key has been revoked.")
            yield
