"""The list of campaigns."""

import secrets
from dataclasses import dataclass

from rules import Config, folded, game_named
from rules.base import tidy_name
from vttbridge.store.database import Database, Statement, set_meta
from vttbridge.store.tables import save_part

_LAST_OPENED = "last-opened"


@dataclass(frozen=True, slots=True)
class CampaignRow:
    id: str
    name: str
    owner: str
    """Its own id if the host made it, and else that of the campaign whose GM did."""


def all_campaigns(database: Database, owner: str | None = None) -> list[CampaignRow]:
    sql = "SELECT id, name, owner FROM campaigns WHERE ? IN ('', owner) ORDER BY rowid"
    return [CampaignRow(*row) for row in database.query(sql, owner or "")]


def campaign_with_id(database: Database, id: str | None) -> CampaignRow | None:
    rows = database.query("SELECT id, name, owner FROM campaigns WHERE id = ?", id)
    return CampaignRow(*rows[0]) if rows else None


def campaign_named(database: Database, name: str) -> CampaignRow | None:
    """By id or name. What other GMs made in their consoles is theirs to name, so needs its id."""
    rows = all_campaigns(database)
    hosts = (row for row in rows if row.owner == row.id and folded(row.name) == folded(name))
    return campaign_with_id(database, name) or next(hosts, None)


def last_opened(database: Database) -> CampaignRow | None:
    opened = campaign_with_id(database, database.meta(_LAST_OPENED))
    return opened or next(iter(all_campaigns(database)), None)


def note_opened(campaign: str) -> Statement:
    return set_meta(_LAST_OPENED, campaign)


def new_campaign(
    name: str, system: str = "ffg", owner: str | None = None
) -> tuple[CampaignRow, list[Statement]]:
    id = secrets.token_hex(6)
    row = CampaignRow(id, tidy_name(name), owner or id)
    return row, [
        ("INSERT INTO campaigns (id, name, owner) VALUES (?, ?, ?)", (id, row.name, row.owner)),
        save_part(id, "config", "", Config(system=game_named(system).id)),
    ]


def campaigns_with_part(database: Database, part: str, id: str) -> list[str]:
    sql = (
        "SELECT id FROM campaigns WHERE EXISTS "
        "(SELECT 1 FROM parts WHERE campaign = campaigns.id AND part = ? AND parts.id = ?)"
    )
    return [row[0] for row in database.query(sql, part, id)]
