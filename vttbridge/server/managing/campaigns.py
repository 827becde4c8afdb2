"""The campaigns that a GM's key opens."""

from rules import folded
from rules.base import Refusal
from vttbridge import limits
from vttbridge.protocol import managing as m
from vttbridge.server.managing.asker import Asker
from vttbridge.store import campaigns, keys


def listed(asker: Asker, created: str | None = None) -> m.CampaignsReply:
    rows = campaigns.open_to(asker.database, asker.key)
    shown = [m.Campaign(id=row.id, name=row.name) for row in rows]
    return m.CampaignsReply(
        campaigns=shown, created=next((each for each in shown if each.id == created), None)
    )


async def create(asker: Asker, message: m.CreateCampaign) -> m.CampaignsReply:
    async with asker.changing_access():
        owner = None if asker.key.is_hosts else asker.live.campaign.owner
        rows = campaigns.open_to(asker.database, asker.key)
        if any(folded(row.name) == folded(message.name) for row in rows):
            raise Refusal(f"There is already a campaign named {message.name}.")
        if owner and len(campaigns.owned_by(asker.database, owner)) >= limits.CAMPAIGNS_AN_OWNER:
            raise Refusal(f"A GM keeps {limits.CAMPAIGNS_AN_OWNER} campaigns at most.")
        row, statements = campaigns.new_campaign(message.name, message.system, owner)
        granted = [keys.grant(asker.key.id, row.id)] if owner else []
        await asker.bridge.committer.commit([*statements, *granted])
    return listed(asker, row.id)
