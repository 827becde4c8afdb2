"""`backup`, `backups` and `restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from rules import folded
from rules.base import Refusal, counted, suggest
from vttbridge.cli.common import DataOption, plain_errors, settings_from
from vttbridge.cli.remote import existing_folder
from vttbridge.store import backups, campaigns, restoring
from vttbridge.store.database import FILE_NAME, Database, StoreError
from vttbridge.store.lock import FolderInUse, only_bridge
from vttbridge.store.opening import open_as_it_is, open_store

_NAMES_SHOWN = 4


def backup(
    folder: Annotated[Path, typer.Argument(help="A new folder for the copy.")],
    data: DataOption = None,
) -> None:
    """Copy every campaign, even while the bridge runs."""
    target = folder / FILE_NAME
    with plain_errors(), closing(open_as_it_is(existing_folder(data))) as database:
        if target.exists():
            raise Refusal(f"{target} already exists. Name a new folder, so that nothing is lost.")
        backups.back_up(database, folder)
    print(f"Saved {target}. To put it back: {restore_line(folder, data)}")


def restore_line(backup: Path, data: Path | None) -> str:
    return f'vttbridge restore "{backup}"' + (f' --data "{data}"' if data else "")


def list_backups(data: DataOption = None) -> None:
    """List the backups that the bridge has made by itself, newest first."""
    with plain_errors():
        folders = backups.kept(settings_from(data=data).data)
    for folder in folders:
        print(f"{folder}\n  {_contents(folder)}")
    if not folders:
        print("The bridge has made no backup yet. It makes one on each day of play.")


def _contents(folder: Path) -> str:
    try:
        with closing(Database(folder, read_only=True)) as database:
            names = [name for (name,) in database.query("SELECT name FROM campaigns")]
    except StoreError as error:
        return str(error)
    return ", ".join(names) if len(names) <= _NAMES_SHOWN else counted(len(names), "campaign")


def restore(
    folder: Annotated[
        Path, typer.Argument(help="A backup's folder, or the name of one of the bridge's own.")
    ],
    table: Annotated[
        str | None, typer.Option(help="Bring back only this campaign, and change no other.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Put a backup in place, and keep what it replaces."""
    home = settings_from(data=data).data
    folder = folder.parent if folder.name == FILE_NAME else folder
    with plain_errors():
        folder = next((own for own in backups.kept(home) if own.name == str(folder)), folder)
        if folder.resolve() == home.resolve():
            raise Refusal(f"{folder} is the data folder itself. Name a backup of it.")
        with restoring.staged(folder, home) as staged:
            if only := table or staged.database.meta(backups.ONLY_CAMPAIGN):
                _restore_one(staged.database, only, home)
            else:
                _restore_all(staged, home)


def _restore_all(staged: restoring.Staged, home: Path) -> None:
    count = counted(len(campaigns.all_campaigns(staged.database)), "campaign")
    try:
        with only_bridge(home):
            kept = restoring.put_in_place(staged, home)
    except FolderInUse:
        raise Refusal(f"A bridge is running on {home}. Stop it first.") from None
    print(f"Restored {count} to {home}.")
    if kept:
        print(f"What was there is kept in {kept}.")


def _restore_one(backup: Database, name: str, home: Path) -> None:
    rows = campaigns.all_campaigns(backup)
    found = [row for row in rows if row.id == name or folded(row.name) == folded(name)]
    if not found:
        advice = suggest(name, (row.name for row in rows))
        raise Refusal(f"That backup has no campaign `{name}`. {advice}")
    if len(found) > 1:
        ids = ", ".join(row.id for row in found)
        raise Refusal(f"That backup has several campaigns named {name}. Give an id: {ids}.")
    with closing(open_store(home)) as store:
        row = restoring.bring_back(backup, found[0], store)
    if row.id == found[0].id:
        print(f"Brought back {row.name}. Its links work again.")
    else:
        print(f"{found[0].name} is still there, so the backup's is now beside it, as {row.name}.")
