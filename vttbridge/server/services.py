"""Running the clients that join a tabletop's server from inside the bridge."""

import asyncio
from time import monotonic

import structlog
from pydantic import BaseModel

from adapters.core.platform import platform_named
from adapters.core.service import Client, ServiceError, services
from rules.base import Refusal
from vttbridge.protocol.playing import Notice
from vttbridge.server.bridge import Bridge
from vttbridge.server.live_table import LiveTable
from vttbridge.server.service_host import TableHost
from vttbridge.store import accounts, campaigns
from vttbridge.store.database import StoreError

log = structlog.get_logger()
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.5, 15.0
_UNREADABLE = "The file that holds the bridge's account cannot be read."


async def connect(
    bridge: Bridge, live: LiveTable, platform: str, form: BaseModel, *, by_host: bool
) -> None:
    """Joins once to see that it works, and only then keeps the account."""
    public_only = bridge.settings.is_hosted and not by_host
    host, service = TableHost(live, platform), services()[platform]
    try:
        client = await service.join(form, host, public_only=public_only)
    except ServiceError as error:
        raise Refusal(str(error)) from None
    await asyncio.to_thread(accounts.save, bridge.settings.data, live.campaign.id, client.secret)
    earlier = live.tabletop.service
    if earlier:
        await earlier.stop(detach=False)
    _Running(bridge, live, platform, client)
    if isinstance(earlier, _Running):
        await earlier.retire()


async def start(bridge: Bridge) -> None:
    """Resumes each kept account, and joins with those that the environment gives."""
    given = {id: found for id, each in services().items() if (found := each.from_environment())}
    for campaign in accounts.campaigns_with_one(bridge.settings.data):
        _resume(bridge, campaign)
    for platform, (name, client) in given.items():
        row = campaigns.campaign_named(bridge.database, name)
        if row is None:
            row, statements = campaigns.new_campaign(name)
            await bridge.committer.commit([*statements, campaigns.note_opened(row.id)])
        with bridge.opened(row) as live:
            _Running(bridge, live, platform, client)


def _resume(bridge: Bridge, campaign: str) -> None:
    data = bridge.settings.data
    if row := campaigns.campaign_with_id(bridge.database, campaign):
        with bridge.opened(row) as live:
            binding = live.world.binding
            if binding and (service := services().get(binding.platform)):
                try:
                    account = accounts.load(data, campaign)
                    client = service.resume(account, is_hosted=bridge.settings.is_hosted)
                except (OSError, ValueError):
                    client = None
                _Running(bridge, live, binding.platform, client)
                return
    # A restore has gone back to before it was paired.
    accounts.forget(data, campaign)


class _Running:
    """Keeps a table connected from the moment that it is made, in place of any earlier one."""

    def __init__(
        self, bridge: Bridge, live: LiveTable, platform: str, client: Client | None
    ) -> None:
        """There is no client where the kept account cannot be read."""
        self._data, self._live, self._client = bridge.settings.data, live, client
        self._host = TableHost(live, platform)
        self._title = platform_named(platform).title
        self._previous, live.tabletop.service = live.tabletop.service, self
        self._task = asyncio.create_task(self._run())

    async def stop(self, *, detach: bool) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._stop_previous()
        if detach:
            await asyncio.to_thread(accounts.forget, self._data, self._live.campaign.id)
            await self._remove_marks()
            await self.retire()

    async def retire(self) -> None:
        try:
            if self._client:
                await self._client.retire()
        except ServiceError as error:
            self._live.announcer.notify(Notice(text=str(error)))

    async def _remove_marks(self) -> None:
        try:
            if self._client:
                await self._client.remove_marks()
        except ServiceError as error:
            advice = "Connect and unpair again to remove them."
            text = f"The bridge's marks are still on the map. {error} {advice}"
            self._live.announcer.notify(Notice(text=text))

    async def _stop_previous(self) -> None:
        if self._previous:
            await self._previous.stop(detach=False)
            self._previous = None

    async def _run(self) -> None:
        await self._stop_previous()
        reason = await self._keep_playing(self._client) if self._client else _UNREADABLE
        self._show(f"{reason} Connect to {self._title} again.")

    async def _keep_playing(self, client: Client) -> str:
        """Returns why it has given up."""
        pause = _FIRST_RETRY_SECONDS
        while True:
            started = monotonic()
            try:
                await client.play(self._host)
            except Refusal as refusal:
                return str(refusal)
            except (ServiceError, StoreError) as error:
                if isinstance(error, ServiceError) and error.NEEDS_A_PERSON:
                    return str(error)
                self._show(str(error))
            except Exception:
                id = self._live.campaign.id
                log.exception("a tabletop's client met a fault", campaign=id, retry_seconds=pause)
                fault = f"The {self._title} client met a fault, and starts again. Please report it."
                self._show(fault)
            # Merely joining proves little, and each try may make the server send its whole map.
            if monotonic() - started > _LAST_RETRY_SECONDS:
                pause = _FIRST_RETRY_SECONDS
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RETRY_SECONDS)

    def _show(self, problem: str) -> None:
        # A table that has never joined has no place for it in the console, so the log must do.
        if problem != self._live.connections.message:
            log.warning(f"{self._title} is not connected", reason=problem)
        self._host.show_message(problem)
