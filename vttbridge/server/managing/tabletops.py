"""Pairing a campaign with a tabletop, and freeing it again."""

from rules.base import Refusal
from vttbridge import limits
from vttbridge.protocol import managing as m
from vttbridge.protocol.platforms import Connect
from vttbridge.server import door, revoking, services
from vttbridge.server.managing.asker import Asker
from vttbridge.store import keys


async def start_pairing(asker: Asker, campaign: str | None) -> m.PairingReply:
    async with asker.changing_access():
        row = door.campaign_for(asker.bridge, asker.key, campaign or asker.live.campaign.id)
        code = asker.bridge.pairing.start(row.id, asker.key.id)
    return m.PairingReply(code=code, seconds=limits.PAIRING_SECONDS)


def check_pairing(asker: Asker, code: str) -> m.PairingReply:
    seconds = asker.bridge.pairing.seconds_left(asker.live.campaign.id, code)
    return m.PairingReply(code=code, seconds=seconds)


async def connect(asker: Asker, message: Connect) -> None:
    await services.connect(
        asker.bridge, asker.live, message.platform, message.account, by_host=asker.key.is_hosts
    )
    try:
        await _record_who_connected(asker)
    except Refusal:
        # Their key was revoked while the tabletop's server was answering.
        await asker.live.tabletop.unbind()
        raise


async def _record_who_connected(asker: Asker) -> None:
    campaign = asker.live.campaign.id
    async with asker.changing_access():
        if status := asker.live.connections.status():
            held = keys.keys_of(asker.database, campaign)
            earlier = keys.remove(key.id for key in held if key.use == "service")
            *_, saved = keys.new_key(
                campaign, "gm", status.title, use="service", maker=asker.key.id
            )
            await asker.bridge.committer.commit([*earlier, saved])


async def unpair(asker: Asker) -> None:
    async with asker.changing_access():
        held = keys.keys_of(asker.database, asker.live.campaign.id)
        await revoking.revoke(asker.bridge, [k for k in held if k.use in ("addon", "service")])
    await asker.live.tabletop.unbind()
