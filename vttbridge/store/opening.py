"""A program's first use of a data folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from vttbridge.store import backups, revocations
from vttbridge.store.database import FILE_NAME, FORMAT_VERSION, LOG_NAME, Database, StoreError
from vttbridge.store.lock import FolderInUse, only_bridge
from vttbridge.store.migrations import migrate

_WAIT_SECONDS = 1
"""A command such as `key` holds the lock for a moment."""
_JOURNAL_MODE_OFFSET, _WITHOUT_A_LOG = 18, b"\x01\x01"
"""In the header of a SQLite file."""


@contextmanager
def held_store(folder: Path) -> Iterator[Database]:
    """For the bridge: in the current format, and locked against another."""
    with only_bridge(folder, wait_seconds=_WAIT_SECONDS), closing(made_ready(folder)) as database:
        yield database


def open_store(folder: Path) -> Database:
    """For a command, which may run beside a bridge: in the current format."""
    with suppress(FolderInUse), only_bridge(folder):
        return made_ready(folder)
    database = Database(folder)
    if database.format < FORMAT_VERSION:
        database.close()
        raise StoreError(
            f"An older vttbridge is running on {folder}. Stop it, and start this one in its place."
        )
    return database


def open_as_it_is(folder: Path) -> Database:
    """For a command that only looks, and can do so at any format."""
    with suppress(FolderInUse), only_bridge(folder):
        _set_aside_another_files_log(folder)
    return Database(folder)


def made_ready(folder: Path) -> Database:
    """With the folder's lock held."""
    _set_aside_another_files_log(folder)
    database = Database(folder)
    try:
        migrate(database)
        revocations.enforce(database)
    except BaseException:
        database.close()
        raise
    return database


def _set_aside_another_files_log(folder: Path) -> None:
    """A killed bridge leaves its log, which SQLite would replay on a backup copied in by hand."""
    file, log = folder / FILE_NAME, folder / LOG_NAME
    if file.exists() and log.exists() and log.stat().st_size:
        with file.open("rb") as opened:
            opened.seek(_JOURNAL_MODE_OFFSET)
            is_backup = opened.read(len(_WITHOUT_A_LOG)) == _WITHOUT_A_LOG
        if is_backup:
            backups.set_aside(folder, [log])
