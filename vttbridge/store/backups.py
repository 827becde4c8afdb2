"""Making backups. Each is a data folder of its own."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from vttbridge.store import accounts, campaign_rows, revocations
from vttbridge.store.campaigns import CampaignRow
from vttbridge.store.database import FILE_NAME, Database, StoreError, set_meta
from vttbridge.store.lock import LOCK_NAME

Occasion = Literal["daily", "before-upgrade", "before-restore", "deleted-campaign", "unreadable"]
FOLDER_NAME = "backups"
KEPT: Mapping[Occasion, int] = {
    "daily": 14,
    "before-upgrade": 3,
    "before-restore": 5,
    "deleted-campaign": 100,
    "unreadable": 5,
}
ONLY_CAMPAIGN = "only-campaign"
"""The name in `meta` that marks the backup of a single campaign, and gives its id."""

_DROP_FORMAT_1_PASSWORDS = f"DELETE {accounts.IN_FORMAT_1}"


def back_up(database: Database, folder: Path) -> None:
    database.check()
    with _whole_or_not_at_all(folder) as file:
        # Unlike a copy of every page, this leaves behind whatever was deleted.
        database.query("VACUUM INTO CAST(? AS TEXT)", os.fsencode(file))
        with closing(Database(file.parent)) as copy:
            copy.commit([campaign_rows.mark_links_as_restored()])
            if copy.format == 1:
                copy.query(_DROP_FORMAT_1_PASSWORDS)
                copy.query("VACUUM")
            origin = json.dumps(str(database.path.parent.absolute()))
            copy.commit([set_meta(revocations.ORIGIN, origin)])
            _drop_log(copy)
        revocations.record(folder, revocations.known_to(database) - revocations.recorded(folder))


@contextmanager
def _whole_or_not_at_all(folder: Path) -> Iterator[Path]:
    """The file takes its name only once whole, so a failed backup is never taken for one."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
            file = Path(scratch, FILE_NAME)
            file.touch(mode=0o600)
            yield file
            file.replace(folder / FILE_NAME)
    except OSError as error:
        raise StoreError(f"No backup can be written to {folder}: {error.strerror}.") from None


def _drop_log(copy: Database) -> None:
    """Leaves one file that can be copied anywhere, and that `opening` knows for a backup."""
    copy.query("PRAGMA journal_mode = DELETE")


# The bridge's own. Whoever makes one holds the data folder's lock.


def keep(database: Database, occasion: Occasion) -> Path:
    with _own_folder(database.path.parent, occasion) as folder:
        back_up(database, folder)
    return folder


def keep_campaign(database: Database, row: CampaignRow) -> Path:
    """Of that one alone, so that deleting costs no copy of a large host's other campaigns."""
    with (
        _own_folder(database.path.parent, "deleted-campaign") as folder,
        _whole_or_not_at_all(folder) as file,
        closing(Database(file.parent)) as copy,
    ):
        campaign_rows.copy(database, row.id, copy, row)
        copy.commit([set_meta(ONLY_CAMPAIGN, row.id)])
        _drop_log(copy)
    return folder


def set_aside(data: Path, files: Iterable[Path]) -> Path:
    """Moves what cannot be read, as an expert may yet get something out of it."""
    with _own_folder(data, "unreadable") as folder:
        folder.mkdir(mode=0o700, parents=True)
        for file in files:
            file.replace(folder / file.name)
    return folder


@contextmanager
def _own_folder(data: Path, occasion: Occasion) -> Iterator[Path]:
    """Once it has been filled, the oldest of its kind go, with any that were never finished."""
    new = data / FOLDER_NAME / f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S-%f}-{occasion}"
    yield new
    older = sorted({*new.parent.glob(f"*-{occasion}")} - {new}, reverse=True)
    staying = [each for each in older if any(each.glob(f"{FILE_NAME}*"))][: KEPT[occasion] - 1]
    for old in older:
        # One that a bridge has been started on is somebody's data folder now.
        if old not in staying and not (old / LOCK_NAME).exists():
            shutil.rmtree(old, ignore_errors=True)


def kept(data: Path) -> list[Path]:
    """Those that can be restored, newest first."""
    folders = (file.parent for file in (data / FOLDER_NAME).glob(f"*/{FILE_NAME}"))
    return sorted((each for each in folders if not each.match("*-unreadable")), reverse=True)


def has_daily(data: Path, day: date) -> bool:
    return any((data / FOLDER_NAME).glob(f"{day}-*-daily/{FILE_NAME}"))
