"""`key`, `addon` and `schema`."""

import json
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rules import token_named
from rules.base import Refusal, limits, tidy_name
from vttbridge.addons import addon_zip, archives
from vttbridge.cli.common import DataOption, plain_errors, settings_from
from vttbridge.protocol import json_schema
from vttbridge.store import campaigns, keys, tables
from vttbridge.store.database import Database
from vttbridge.store.opening import open_store
from vttbridge.store.parts import Parts


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    VIEWER = "viewer"


Addon = StrEnum("Addon", [*archives().values()])  # type: ignore[misc]


def key(
    table: Annotated[str, typer.Option(help="The campaign, which is created if need be.")],
    role: Annotated[Role, typer.Option(case_sensitive=False)],
    token: Annotated[
        list[str] | None, typer.Option(help="A token that the player controls. Repeatable.")
    ] = None,
    label: Annotated[str | None, typer.Option(help="Who it is for, as the log shows it.")] = None,
    data: DataOption = None,
) -> None:
    """Print a new key, and nothing else."""
    with plain_errors(), closing(open_store(settings_from(data=data).data)) as database:
        if not 0 < len(tidy_name(table)) <= limits.NAME_LENGTH:
            raise Refusal(f"--table needs a name of 1 to {limits.NAME_LENGTH} characters.")
        with database.transaction():
            row = campaigns.campaign_named(database, table)
            if row is None:
                row, statements = campaigns.new_campaign(table)
                database.execute(statements)
            ids = _token_ids(database, row.id, token) if token else []
            name = tidy_name(label or "")[: limits.NAME_LENGTH]
            name = name or ("GM" if role is Role.GM else role.value.title())
            secret, _, saved = keys.new_key(row.id, role.value, name, tokens=ids)
            database.execute([saved])
    print(secret)


def _token_ids(database: Database, campaign: str, names: list[str]) -> list[str]:
    table = tables.load_table(Parts(database, campaign))
    return [token_named(name, table.tokens.values()).id for name in names]


def addon(
    platform: Annotated[Addon, typer.Argument(case_sensitive=False)],
    out: Annotated[Path, typer.Option(help="The zip file to write.")],
) -> None:
    """Write an installable add-on."""
    with plain_errors():
        out.write_bytes(addon_zip(platform.value))
    print(f"Wrote {out}.")


def schema() -> None:
    """Print the JSON Schema of the messages on the socket."""
    print(json.dumps(json_schema(), indent=2))
