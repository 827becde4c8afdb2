"""Making backups. Each is a data folder of its own."""

import shutil
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from vttbridge.store.database import FILE_NAME, Database, StoreError
from vttbridge.store.lock import LOCK_NAME

Occasion = Literal["daily", "before-upgrade"]
FOLDER_NAME = "backups"
KEPT: Mapping[Occasion, int] = {"daily": 14, "before-upgrade": 3}

_MARK_LINKS_AS_RESTORED = (
    "UPDATE parts SET body = json_set(body, '$.restored', json('true')) "
    "WHERE part = 'link' AND json_valid(body)"
)
_DROP_FORMAT_1_PASSWORDS = "DELETE FROM parts WHERE part = 'note' AND id = 'planarally-account'"


def back_up(database: Database, folder: Path) -> None:
    """The copy takes its name only once whole, so a failed backup is never taken for one."""
    database.check()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
            file = Path(scratch, FILE_NAME)
            file.touch(mode=0o600)
            # Unlike a copy of every page, this leaves behind whatever was deleted.
            database.query("VACUUM INTO ?", str(file))
            with closing(Database(file.parent)) as copy:
                _seal(copy)
            file.replace(folder / FILE_NAME)
    except OSError as error:
        raise StoreError(f"No backup can be written to {folder}: {error.strerror}.") from None


def _seal(copy: Database) -> None:
    copy.query(_MARK_LINKS_AS_RESTORED)
    if copy.format == 1:
        copy.query(_DROP_FORMAT_1_PASSWORDS)
        copy.query("VACUUM")
    # One file that can be copied anywhere, with no log beside it.
    copy.query("PRAGMA journal_mode = DELETE")


def keep(database: Database, occasion: Occasion) -> Path:
    """Makes one of the bridge's own backups, and drops the oldest of its kind."""
    data = database.path.parent
    folder = data / FOLDER_NAME / f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S-%f}-{occasion}"
    back_up(database, folder)
    for old in kept(data, occasion)[KEPT[occasion] :]:
        # One that a bridge has been started on is somebody's data folder now.
        if old != folder and not (old / LOCK_NAME).exists():
            shutil.rmtree(old, ignore_errors=True)
    return folder


def kept(data: Path, occasion: Occasion | None = None) -> list[Path]:
    """Newest first."""
    files = (data / FOLDER_NAME).glob(f"*-{occasion or '*'}/{FILE_NAME}")
    return sorted((file.parent for file in files), reverse=True)
