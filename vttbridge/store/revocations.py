"""The ids of revoked keys. They are kept beside the store, so that no backup brings one back."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from vttbridge.store import keys
from vttbridge.store.database import Database, StoreError

FILE_NAME = "revoked-keys.txt"
ORIGIN = "backup-of"
"""The name in a backup's `meta` for the folder that it was made from."""


def recorded(folder: Path) -> set[str]:
    try:
        return {*(folder / FILE_NAME).read_text(encoding="ascii", errors="replace").split()}
    except FileNotFoundError:
        return set()
    except OSError as error:
        raise StoreError(f"{folder / FILE_NAME} cannot be read: {error.strerror}.") from None


def record(folder: Path, ids: Iterable[str]) -> None:
    """Returns once they are on the disk."""
    # The line break comes first, in case a full disk cut the last line short.
    if not (lines := "".join(f"\n{id}" for id in ids)):
        return
    try:
        with (folder / FILE_NAME).open("a", encoding="ascii", errors="replace") as file:
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise StoreError(f"{folder / FILE_NAME} cannot be written: {error.strerror}.") from None


def known_to(database: Database) -> set[str]:
    """For a backup, also what the bridge that it came from has revoked since."""
    ids = recorded(database.path.parent)
    if origin := database.meta(ORIGIN):
        # That folder may be another user's, or on another computer.
        with suppress(StoreError):
            ids |= recorded(Path(json.loads(origin)))
    return ids


def enforce(database: Database) -> None:
    """However this file came to be here."""
    folder, ids = database.path.parent, known_to(database)
    record(folder, ids - recorded(folder))
    remove_keys(database, ids)


def remove_keys(database: Database, ids: Iterable[str]) -> None:
    if returned := keys.with_all_they_made(database, ids):
        database.commit(keys.remove(key.id for key in returned))
