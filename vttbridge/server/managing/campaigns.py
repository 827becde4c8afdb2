"""Listing, creating, renaming and deleting the campaigns that a GM's key opens."""

import asyncio
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import structlog

from rules.base import Refusal
from vttbridge import limits
from vttbridge.protocol import managing as m
from vttbridge.server import door
from vttbridge.server.managing.asker import Asker
from vttbridge.server.sample import stage_sample
from vttbridge.store import backups, campaign_rows, campaigns, keys
from vttbridge.store.campaigns import CampaignRow
from vttbridge.store.database import Database, Statement

log = structlog.get_logger()


def listed(asker: Asker, created: str | None = None) -> m.CampaignsReply:
    shown = [
        m.ListedCampaign(id=row.id, name=row.name, guest=_is_guest(asker, row))
        for row in campaigns.open_to(asker.database, asker.key)
    ]
    return m.CampaignsReply(
        campaigns=shown, created=next((each for each in shown if each.id == created), None)
    )


async def create(asker: Asker, message: m.CreateCampaign) -> m.CampaignsReply:
    async with asker.changing_access():
        _check_name(message.name, names_in_sight(asker))
        row, statements = campaigns.new_campaign(message.name, message.system, new_owner(asker))
        await asker.bridge.committer.commit([*statements, *grant_to(asker, row)])
        if message.sample:
            with asker.bridge.opened(row) as live:
                await stage_sample(live)
    return listed(asker, row.id)


def new_owner(asker: Asker) -> str | None:
    """Of one more campaign, if there is room for it."""
    owner = None if asker.key.is_hosts else asker.live.campaign.owner
    if owner and len(campaigns.owned_by(asker.database, owner)) >= limits.CAMPAIGNS_AN_OWNER:
        raise Refusal(f"A GM keeps {limits.CAMPAIGNS_AN_OWNER} campaigns at most. Delete one.")
    return owner


def grant_to(asker: Asker, row: CampaignRow) -> list[Statement]:
    return [] if asker.key.is_hosts else [keys.grant(asker.key.id, row.id)]


def names_in_sight(asker: Asker, but: CampaignRow | None = None) -> list[str]:
    rows = [row for row in campaigns.open_to(asker.database, asker.key) if row != but]
    return campaigns.names_of(rows) if asker.key.is_hosts else [row.name for row in rows]


def _check_name(name: str, taken: list[str]) -> None:
    if campaigns.free_name(name, taken) != name:
        raise Refusal(f"There is already a campaign named {name}.")


async def rename(asker: Asker, message: m.RenameCampaign) -> m.CampaignsReply:
    async with asker.changing_access():
        old = _own_campaign(asker, message.campaign, "rename")
        _check_name(message.name, names_in_sight(asker, but=old))
        host_name = message.name if asker.key.is_hosts else old.host_name
        row = replace(old, name=message.name, host_name=host_name)
        await asker.bridge.committer.commit([campaigns.rename(row)])
    if live := asker.bridge.table_in_use(row.id):
        live.campaign = row
        for client in live.clients:
            live.welcome(client)
    return listed(asker)


async def delete(asker: Asker, campaign: str) -> m.DeletedReply:
    bridge, row = asker.bridge, _own_campaign(asker, campaign, "delete")
    if row.id == asker.live.campaign.id:
        raise Refusal(f"{row.name} is open here. Open another campaign, and delete it from there.")
    # Else two GMs who delete each other's campaigns would each wait for the other to leave.
    bridge.check_open(asker.live.campaign.id)
    async with bridge.emptied(row.id), asker.changing_access():
        backup = await asyncio.to_thread(_back_up, bridge.settings.data, row)
        services = (key.id for key in keys.keys_of(asker.database, row.id) if key.use == "service")
        await bridge.committer.commit(
            [*campaign_rows.delete(asker.database, row.id), *keys.remove(services)]
        )
    log.info("deleted a campaign", campaign=row.id, backup=str(backup))
    return m.DeletedReply(backup=backup.name)


def _back_up(data: Path, row: CampaignRow) -> Path:
    with closing(Database(data)) as database:
        return backups.keep_campaign(database, row)


def _own_campaign(asker: Asker, id: str, verb: str) -> CampaignRow:
    row = door.campaign_for(asker.bridge, asker.key, id)
    if _is_guest(asker, row):
        raise Refusal(f"You were invited to {row.name}, so only its own GM can {verb} it.")
    return row


def _is_guest(asker: Asker, row: CampaignRow) -> bool:
    return asker.key.maker is not None and asker.key.campaign == row.id
