"""`campaigns`, and the commands under it."""

from contextlib import closing
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from rules.base import Refusal
from vttbridge.cli.backups import restore_line
from vttbridge.cli.common import DataOption, plain_errors, settings_from
from vttbridge.cli.remote import chosen_campaign, existing_folder, running_bridge
from vttbridge.protocol.managing import DeletedReply
from vttbridge.server import moving
from vttbridge.store import campaign_file, campaign_rows, campaigns
from vttbridge.store.opening import open_store

app = typer.Typer(no_args_is_help=True, help="List, rename, delete, export and import campaigns.")
Name = Annotated[str, typer.Argument(help="The campaign's name, or its id.")]


@app.command("list")
def list_campaigns(data: DataOption = None) -> None:
    """Print each campaign's id and name."""
    with plain_errors(), closing(open_store(existing_folder(data))) as database:
        rows = campaigns.all_campaigns(database)
    for row in rows:
        aside = f" (--table {row.host_name or row.id})" if row.host_name != row.name else ""
        print(f"{row.id}  {row.name}{aside}")


@app.command()
def rename(campaign: Name, new_name: str, data: DataOption = None) -> None:
    """Rename a campaign of the running bridge."""
    with plain_errors(), running_bridge(data, campaign) as bridge:
        old = bridge.welcome.campaign
        result = bridge.ask("rename-campaign", campaign=old.id, name=new_name)
        if result.error:
            raise Refusal(result.error)
    print(f"{old.name} is now {new_name}.")


@app.command()
def delete(
    campaign: Name,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: DataOption = None,
) -> None:
    """Delete a campaign of the running bridge, which first makes a backup of it."""
    with plain_errors():
        with closing(open_store(existing_folder(data))) as database:
            row = chosen_campaign(database, campaign)
            others = [each for each in campaigns.all_campaigns(database) if each != row]
        if not others:
            raise Refusal(f"{row.name} is the only campaign. Create another first.")
        if not yes:
            typer.confirm(f"Delete {row.name}, and close it for everyone?", abort=True)
        with running_bridge(data, others[0].id) as bridge:
            result = bridge.ask("delete-campaign", campaign=row.id)
        if not isinstance(result.reply, DeletedReply):
            raise Refusal(result.error or "The bridge did not say what it deleted.")
    print(f"Deleted {row.name}. To bring it back: {restore_line(Path(result.reply.backup), data)}")


@app.command()
def export(
    campaign: Name,
    file: Annotated[Path, typer.Argument(help=f"A new file, such as rim{campaign_file.SUFFIX}.")],
    data: DataOption = None,
) -> None:
    """Write a campaign to a file that another bridge can import. It holds no keys."""
    with plain_errors(), closing(open_store(existing_folder(data))) as database:
        row = chosen_campaign(database, campaign)
        if file.exists():
            raise Refusal(f"{file} already exists. Name a new file, so that nothing is lost.")
        if not file.parent.is_dir():
            raise Refusal(f"There is no folder {file.parent}.")
        with TemporaryDirectory(prefix=".partial-", dir=file.parent) as scratch:
            with Path(scratch, file.name).open("wb") as partial:
                moving.export(database, row, partial)
            Path(scratch, file.name).rename(file)
    print(f"Wrote {row.name} to {file}.")


@app.command("import")
def import_campaign(
    file: Annotated[Path, typer.Argument(help="A file from `campaigns export` or the console.")],
    data: DataOption = None,
) -> None:
    """Add an exported campaign as a new one."""
    folder = settings_from(data=data).data
    with (
        plain_errors(),
        file.open("rb") as opened,
        closing(open_store(folder)) as store,
        moving.scratch_store(folder) as scratch,
    ):
        found = moving.load(opened, scratch, inf)
        taken = campaigns.names_of(campaigns.all_campaigns(store))
        row = campaigns.new_row(campaigns.free_name(found.name, taken))
        campaign_rows.copy(scratch, found.id, store, row)
    print(f"Imported {row.name}.")
