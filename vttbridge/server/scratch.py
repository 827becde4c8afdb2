"""A table for an add-on's self-test. It is only ever in memory, and ends with its socket."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from math import ceil
from random import Random

from adapters.core.scratch import SCRATCH_CAMPAIGN
from rules import Config
from vttbridge import limits
from vttbridge.server.client import Socket
from vttbridge.server.live_table import LiveTable
from vttbridge.server.world import Binding
from vttbridge.store import campaigns
from vttbridge.store.database import Database, MemoryDatabase, Statement
from vttbridge.store.parts import save_part


class _FixedDice(Random):
    """A d100 shows 61 and a d6 shows 4, so that the test knows what a hit must do."""

    def randint(self, a: int, b: int) -> int:
        return max(a, ceil(b * 61 / 100))


class _AtOnce:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def commit(self, statements: Sequence[Statement]) -> None:
        self._database.commit(statements)


@contextmanager
def scratch_table(system: str, binding: Binding | None, socket: Socket) -> Iterator[LiveTable]:
    """It has no house rules, and takes no token but the self-test's own."""
    row = campaigns.CampaignRow(SCRATCH_CAMPAIGN, "Self-test", SCRATCH_CAMPAIGN, None)
    config = save_part(row.id, "config", "", Config(system=system))
    with closing(MemoryDatabase(limits.SCRATCH_BYTES)) as database:
        database.commit([campaigns.add(row), config, save_part(row.id, "binding", "", binding)])
        ending = asyncio.get_running_loop().call_later(
            limits.SCRATCH_SECONDS, socket.close, "The self-test has taken too long."
        )
        try:
            yield LiveTable(row, database, _AtOnce(database), _FixedDice())
        finally:
            ending.cancel()
