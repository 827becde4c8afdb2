"""A program's first use of a data folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from vttbridge.store import revocations
from vttbridge.store.database import FORMAT_VERSION, Database, StoreError
from vttbridge.store.lock import FolderInUse, only_bridge
from vttbridge.store.migrations import migrate

_WAIT_SECONDS = 1
"""A command such as `key` holds the lock for a moment."""


@contextmanager
def held_store(folder: Path, *, wait_seconds: float = _WAIT_SECONDS) -> Iterator[Database]:
    """For the bridge: in the current format, and locked against another."""
    with only_bridge(folder, wait_seconds=wait_seconds), closing(Database(folder)) as database:
        migrate(database)
        revocations.enforce(database, revocations.recorded(folder))
        yield database


def open_store(folder: Path) -> Database:
    """For a command, which may run beside a bridge: in the current format."""
    with suppress(FolderInUse), held_store(folder, wait_seconds=0):
        pass
    database = Database(folder)
    if database.format < FORMAT_VERSION:
        database.close()
        raise StoreError(
            f"An older vttbridge is running on {folder}. Stop it, and start this one in its place."
        )
    return database


def open_as_it_is(folder: Path) -> Database:
    """For a command that only looks, and can do so at any format."""
    return Database(folder)
