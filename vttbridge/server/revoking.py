"""Ending a key, and all that came of it."""

import asyncio
from collections.abc import Iterable

from vttbridge.server.bridge import Bridge
from vttbridge.store import campaigns, keys, revocations
from vttbridge.store.keys import Key


async def revoke(bridge: Bridge, named: Iterable[Key]) -> list[Key]:
    """With `access_lock` held. Returns every key that ended."""
    ended = keys.with_all_they_made(bridge.database, (key.id for key in named))
    ids = {key.id for key in ended}
    await asyncio.to_thread(revocations.record, bridge.settings.data, ids)
    await bridge.committer.commit(keys.remove(ids))
    bridge.pairing.withdraw({key.id for key in ended if not key.is_hosts})
    for id in ids:
        for client in bridge.clients_of(id):
            client.socket.close("That key has been revoked.")
    return ended


async def stop_services(bridge: Bridge, ended: Iterable[Key]) -> None:
    """Without `access_lock`, as it waits for each tabletop's server."""
    for campaign in (key.campaign for key in ended if key.use == "service"):
        if row := campaigns.campaign_with_id(bridge.database, campaign):
            with bridge.opened(row) as live:
                await live.tabletop.unbind()
