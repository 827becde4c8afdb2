"""The bridge's account in one campaign, for as long as the two are paired."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import NoReturn

from adapters.core.service import Host
from adapters.planarally.account import Account
from adapters.planarally.errors import PlanarAllyError
from adapters.planarally.live_map import LiveMap, join
from adapters.planarally.login import Campaign
from adapters.planarally.registering import unregister
from adapters.planarally.session import Session
from rules.base import listed


async def pair(host: Host, campaign: Campaign) -> None:
    # The address is no part of it: one server may be reached by several.
    await host.pair(sha256(campaign.path.encode()).hexdigest(), campaign.name)


@dataclass(frozen=True)
class Client:
    account: Account
    public_only: bool

    @property
    def secret(self) -> str:
        password = self.account.password.get_secret_value()
        return json.dumps(self.account.model_dump() | {"password": password})

    async def play(self, host: Host) -> NoReturn:
        live_map = LiveMap(self.account)
        session = Session(live_map, host)
        async with join(live_map, public_only=self.public_only):
            await live_map.occupy()
            await pair(host, live_map.connection.login.campaign)
            with host.connected(session):
                await session.play()

    async def remove_marks(self) -> None:
        async with join(LiveMap(self.account), public_only=self.public_only) as live_map:
            if kept := await live_map.remove_all_marks():
                raise PlanarAllyError(f"PlanarAlly did not remove them from {listed(kept)}.")

    async def retire(self) -> None:
        if not self.account.is_ours:
            return
        try:
            await unregister(self.account, public_only=self.public_only)
        except PlanarAllyError as error:
            raise PlanarAllyError(
                f"The bridge could not delete its account {self.account.username}. {error} "
                "Kick it from the campaign in DM Settings."
            ) from error
