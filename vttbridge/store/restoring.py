"""Putting a backup in place, or one campaign of it back."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from vttbridge.store import backups, campaign_rows, campaigns, keys, revocations
from vttbridge.store.campaigns import CampaignRow
from vttbridge.store.database import FILE_NAME, LOG_NAME, Database, StoreError
from vttbridge.store.migrations import run_steps
from vttbridge.store.opening import made_ready


@dataclass(frozen=True, slots=True)
class Staged:
    """A copy of a backup, checked and in the current format."""

    database: Database
    format_of_original: int


@contextmanager
def staged(backup: Path, data: Path) -> Iterator[Staged]:
    """The backup itself is only read."""
    if not (backup / FILE_NAME).is_file():
        raise StoreError(f"{backup} is not a backup: it holds no {FILE_NAME}.")
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".restoring-", dir=data) as scratch:
        with closing(Database(backup, read_only=True)) as original:
            format_ = original.format
            if not format_:
                raise StoreError(f"{original.path} is empty. Choose another backup.")
            backups.back_up(original, Path(scratch))
        with closing(Database(Path(scratch))) as database:
            run_steps(database)
            yield Staged(database, format_)


def put_in_place(backup: Staged, data: Path) -> Path | None:
    """With the folder's lock held. Returns where what it replaced is kept."""
    new = backup.database
    revocations.record(data, revocations.known_to(new) - revocations.recorded(data))
    kept = _retire(data, backup) if (data / FILE_NAME).exists() else None
    revocations.remove_keys(new, revocations.recorded(data))
    new.close()
    for name in (LOG_NAME, f"{FILE_NAME}-shm"):
        (data / name).unlink(missing_ok=True)
    new.path.replace(data / FILE_NAME)
    return kept


def _retire(data: Path, backup: Staged) -> Path:
    with suppress(StoreError), closing(made_ready(data)) as current:
        current.check("keys")
        _carry_keys(current, backup)
        return backups.keep(current, "before-restore")
    files = (data / name for name in (FILE_NAME, LOG_NAME))
    return backups.set_aside(data, [file for file in files if file.exists()])


def _carry_keys(current: Database, backup: Staged) -> None:
    """Who has a key does not go back in time with the campaigns."""
    new = backup.database
    if backup.format_of_original == 1:
        # That format kept no record of what was revoked. Such a key is simply not here any more.
        revoked = [
            key.id
            for row in campaigns.all_campaigns(current)
            for key in keys.made_for(new, row.id)
            if keys.key_with_id(current, key.id) is None
        ]
        revocations.record(current.path.parent, revoked)
    tidied = (keys.drop_missing_tokens(row.id) for row in campaigns.all_campaigns(new))
    new.commit([*keys.copied_from(current), *tidied])


def bring_back(backup: Database, row: CampaignRow, store: Database) -> CampaignRow:
    """A deleted campaign returns as itself, so its keys open it again. Any other, as a copy."""
    wanted = row.id
    if campaigns.campaign_with_id(store, row.id):
        row = campaigns.new_row(row.name)
    # Other GMs' names are their own business, as two may well choose the same.
    neighbours = [
        each for each in campaigns.all_campaigns(store) if each.owner == row.owner or row.host_name
    ]
    taken = campaigns.names_of(neighbours)
    host_name = row.host_name and campaigns.free_name(row.host_name, taken)
    row = replace(row, name=campaigns.free_name(row.name, taken), host_name=host_name)
    campaign_rows.copy(backup, wanted, store, row, [keys.drop_missing_tokens(row.id)])
    return row
