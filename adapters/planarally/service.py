"""How the bridge comes by an account in a campaign: from a form, from its file, or as a setting."""

from contextlib import suppress

from pydantic import BaseModel, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from adapters.core.service import Host, Service
from adapters.planarally.account import Account
from adapters.planarally.client import Client, pair
from adapters.planarally.errors import PlanarAllyError
from adapters.planarally.forms import Invitation, PlanarAllyAccount, PlanarAllyInvitation
from adapters.planarally.live_map import LiveMap, join
from adapters.planarally.login import Campaign, log_in
from adapters.planarally.registering import register, unregister
from adapters.planarally.web_api import reach
from rules.base import Refusal, explain


class _Environment(BaseSettings):
    """These have no flags, as other users of a computer can read its command lines."""

    model_config = SettingsConfigDict(env_prefix="VTTBRIDGE_PLANARALLY_", frozen=True)

    address: str | None = None
    campaign: str | None = None
    username: str | None = None
    password: SecretStr | None = None
    table: str | None = None
    """By default the one named as the campaign is. It is created if need be."""


class PlanarAllyService:
    forms = (PlanarAllyInvitation, PlanarAllyAccount)

    async def join(self, form: BaseModel, host: Host, *, public_only: bool) -> Client:
        assert isinstance(form, self.forms)
        try:
            given = form.read()
        except ValueError as error:
            reason = explain(error) if isinstance(error, ValidationError) else str(error)
            raise Refusal(reason) from None
        if isinstance(given, Invitation):
            account, campaign = await _accept(given, host, public_only=public_only)
        else:
            account, campaign = given, await _try_out(given, host, public_only=public_only)
        # By its full name, so that an invitation to a namesake changes nothing.
        kept = account.model_copy(update={"campaign": campaign.path, "from_host": not public_only})
        return Client(kept, public_only)

    def resume(self, secret: str, *, is_hosted: bool) -> Client:
        kept = Account.model_validate_json(secret)
        return Client(kept, public_only=is_hosted and not kept.was_allowed_in_private)

    def from_environment(self) -> tuple[str, Client] | None:
        given = _Environment()
        fields = given.model_dump(exclude={"table"}, exclude_none=True)
        if not fields:
            return None
        try:
            account = Account.model_validate(fields)
        except ValidationError as error:
            raise Refusal(f"In the VTTBRIDGE_PLANARALLY_ settings: {explain(error)}") from None
        return given.table or account.campaign, Client(account, public_only=False)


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


SERVICE: Service = PlanarAllyService()
