"""A campaign as it is stored, held in memory. It moves on only once a commit has succeeded."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from adapters.core.macros import Macro, macros_for
from adapters.core.scratch import SCRATCH_CAMPAIGN
from rules.base import Actor
from vttbridge.server.updates import Transition
from vttbridge.store import tables
from vttbridge.store.answers import StoredAnswers
from vttbridge.store.committer import Commits
from vttbridge.store.database import Statement
from vttbridge.store.history import StoredHistory
from vttbridge.store.library import StoredLibrary
from vttbridge.store.macros import load_macros, save_macros
from vttbridge.store.parts import Parts


class TableState:
    def __init__(self, parts: Parts, committer: Commits) -> None:
        self.id = parts.campaign
        self.is_scratch = self.id == SCRATCH_CAMPAIGN
        self.set_aside = parts.set_aside
        self.answers = StoredAnswers(parts.database, parts.campaign)
        self.history = StoredHistory(parts)
        self.library = StoredLibrary(parts)
        self.table = tables.load_table(parts)
        self.own_macros = load_macros(parts)
        self.lock = asyncio.Lock()
        """Held from reading the table until what follows from it is stored."""
        self._committer = committer

    def macros(self, audience: Actor) -> list[Macro]:
        """A GM's own lines may hold names and numbers that are secret."""
        return macros_for(self.table.config.system, self.own_macros if audience.is_gm else ())

    async def commit(self, statements: Sequence[Statement]) -> None:
        unreadable = [*self.set_aside.uncopied]
        await self._committer.commit([*map(self.set_aside.copy, unreadable), *statements])
        for row in unreadable:
            self.set_aside.uncopied.pop(row, None)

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
        self.table = replace(new, departed=old.departed) if new.departed.unarchived else new

    async def save_macros(self, macros: list[Macro]) -> None:
        async with self.lock:
            await self.commit([save_macros(self.id, macros)])
            self.own_macros = macros
