"""The list of campaigns."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count

from rules import Config, folded, game_named
from rules.base import limits, tidy_name
from vttbridge.store.database import Database, Statement, set_meta
from vttbridge.store.keys import Key
from vttbridge.store.parts import save_part

_LAST_OPENED = "last-opened"


@dataclass(frozen=True, slots=True)
class CampaignRow:
    id: str
    name: str
    owner: str
    """Whose quota it counts against: its own id if the host made it, else its maker's owner."""
    host_name: str | None
    """What the host last called it, which no other GM can change."""


def _campaigns(database: Database, condition: str, *values: str | None) -> list[CampaignRow]:
    sql = f"SELECT id, name, owner, host_name FROM campaigns WHERE {condition} ORDER BY rowid"  # noqa: S608
    return [CampaignRow(*row) for row in database.query(sql, *values)]


def all_campaigns(database: Database) -> list[CampaignRow]:
    return _campaigns(database, "true")


def owned_by(database: Database, owner: str) -> list[CampaignRow]:
    return _campaigns(database, "owner = ?", owner)


def open_to(database: Database, key: Key) -> list[CampaignRow]:
    """The one that it was made for, and those that it created."""
    if key.is_hosts:
        return all_campaigns(database)
    granted = "SELECT campaign FROM grants WHERE key = ?"
    return _campaigns(database, f"id = ? OR id IN ({granted})", key.campaign, key.id)


def campaign_with_id(database: Database, id: str | None) -> CampaignRow | None:
    return next(iter(_campaigns(database, "id = ?", id)), None)


def campaign_named(database: Database, name: str) -> CampaignRow | None:
    """By id, or by the host's name for it: another GM could choose a name to catch a new key."""
    rows = _campaigns(database, "host_name NOT NULL")
    named = (row for row in rows if folded(row.host_name or "") == folded(name))
    return campaign_with_id(database, name) or next(named, None)


def names_of(rows: Iterable[CampaignRow]) -> list[str]:
    return [name for row in rows for name in (row.name, row.host_name) if name]


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else with a number."""
    clashing = {*map(folded, taken)}
    stem = name[: limits.NAME_LENGTH - len(" (999)")].rstrip()
    numbered = (f"{stem} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if folded(each) not in clashing)


def last_opened(database: Database) -> CampaignRow | None:
    opened = campaign_with_id(database, database.meta(_LAST_OPENED))
    return opened or next(iter(all_campaigns(database)), None)


def note_opened(campaign: str) -> Statement:
    return set_meta(_LAST_OPENED, campaign)


def new_row(name: str, owner: str | None = None) -> CampaignRow:
    """With no owner, it is the host's."""
    id, name = secrets.token_hex(6), tidy_name(name)
    return CampaignRow(id, name, owner or id, None if owner else name)


def add(row: CampaignRow, revision: int = 0) -> Statement:
    sql = "INSERT INTO campaigns (id, name, owner, host_name, revision) VALUES (?, ?, ?, ?, ?)"
    return sql, (row.id, row.name, row.owner, row.host_name, revision)


def rename(row: CampaignRow) -> Statement:
    sql = "UPDATE campaigns SET name = ?, host_name = ? WHERE id = ?"
    return sql, (row.name, row.host_name, row.id)


def new_campaign(
    name: str, system: str = "ffg", owner: str | None = None
) -> tuple[CampaignRow, list[Statement]]:
    row = new_row(name, owner)
    return row, [
        add(row),
        save_part(row.id, "config", "", Config(system=game_named(system).id)),
    ]


def campaigns_with_part(database: Database, part: str, id: str) -> list[str]:
    sql = (
        "SELECT id FROM campaigns WHERE EXISTS "
        "(SELECT 1 FROM parts WHERE campaign = campaigns.id AND part = ? AND parts.id = ?)"
    )
    return [row[0] for row in database.query(sql, part, id)]
