"""Trying out an account or accepting an invitation, and pairing the table with its campaign."""

from contextlib import suppress

from adapters.core.service import Host
from adapters.planarally.account import Account
from adapters.planarally.client import Client, pair
from adapters.planarally.errors import PlanarAllyError
from adapters.planarally.forms import Invitation
from adapters.planarally.live_map import LiveMap, join
from adapters.planarally.login import Campaign, log_in
from adapters.planarally.registering import register, unregister
from adapters.planarally.web_api import reach


async def join_with(given: Invitation | Account, host: Host, *, public_only: bool) -> Client:
    if isinstance(given, Invitation):
        account, campaign = await _accept(given, host, public_only=public_only)
    else:
        account, campaign = given, await _try_out(given, host, public_only=public_only)
    # By its full name, so that an invitation to a namesake changes nothing.
    kept = account.model_copy(update={"campaign": campaign.path, "from_host": not public_only})
    return Client(kept, public_only)


async def _try_out(account: Account, host: Host, *, public_only: bool) -> Campaign:
    async with join(LiveMap(account), public_only=public_only) as live_map:
        if not host.has_client:
            live_map.check_vacant()
    await pair(host, live_map.connection.login.campaign)
    return live_map.connection.login.campaign


async def _accept(
    invitation: Invitation, host: Host, *, public_only: bool
) -> tuple[Account, Campaign]:
    """The account is no DM yet, so its client will keep trying until the GM has made it one."""
    account = await register(invitation, public_only=public_only)
    try:
        async with reach(account.address, public_only=public_only) as server:
            campaign = (await log_in(server, account)).campaign
        await pair(host, campaign)
    except Exception:
        with suppress(PlanarAllyError):
            await unregister(account, public_only=public_only)
        raise
    return account, campaign
