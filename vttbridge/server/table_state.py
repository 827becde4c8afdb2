"""A campaign as it is stored, held in memory. It moves on only once a commit has succeeded."""

import asyncio
from collections.abc import Sequence

from pydantic import TypeAdapter

from adapters.core.macros import Macro, macros_for
from rules.base import Actor
from vttbridge.server.updates import Transition
from vttbridge.store import tables
from vttbridge.store.committer import Committer
from vttbridge.store.database import Database, Statement
from vttbridge.store.history import StoredHistory
from vttbridge.store.library import StoredLibrary

_MACROS = TypeAdapter(list[Macro])


class TableState:
    def __init__(
        self, id: str, database: Database, committer: Committer, parts: tables.Parts
    ) -> None:
        self.id = id
        self.history = StoredHistory(database, id)
        self.library = StoredLibrary(database, id)
        self.table = tables.load_table(database, id, parts)
        self.own_macros = _MACROS.validate_json(parts["macros"].get("", "[]"))
        self.lock = asyncio.Lock()
        """Held from reading the table until what follows from it is stored."""
        self._committer = committer

    def macros(self, audience: Actor) -> list[Macro]:
        """A GM's own lines may hold names and numbers that are secret."""
        return macros_for(self.table.config.system, self.own_macros if audience.is_gm else ())

    async def commit(self, statements: Sequence[Statement]) -> None:
        await self._committer.commit(statements)

    async def store(self, transition: Transition, also: Sequence[Statement] = ()) -> None:
        """With the lock held."""
        old, new = transition.old, transition.new
        await self.commit(
            [
                *tables.save_table(self.id, old, new, transition.tokens),
                *(self.history.save(entry, transition.event) for entry in transition.entries),
                *also,
            ]
        )
        self.table = new

    async def save_macros(self, macros: list[Macro]) -> None:
        body = _MACROS.dump_json(macros, exclude_defaults=True).decode()
        async with self.lock:
            await self.commit([tables.save_part(self.id, "macros", "", body)])
            self.own_macros = macros
