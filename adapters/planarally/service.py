"""How the bridge comes by an account in a campaign: from a form, from its file, or as a setting.

Every command imports this file for its forms. The client's libraries are slow to load, so they
wait until there is an account.
"""

from pydantic import BaseModel, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from adapters.core.service import Client, Host, Service
from adapters.planarally.account import Account
from adapters.planarally.forms import PlanarAllyAccount, PlanarAllyInvitation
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
        from adapters.planarally.joining import join_with  # noqa: PLC0415

        assert isinstance(form, self.forms)
        try:
            given = form.read()
        except ValueError as error:
            reason = explain(error) if isinstance(error, ValidationError) else str(error)
            raise Refusal(reason) from None
        return await join_with(given, host, public_only=public_only)

    def resume(self, secret: str, *, is_hosted: bool) -> Client:
        kept = Account.model_validate_json(secret)
        return _client(kept, public_only=is_hosted and not kept.was_allowed_in_private)

    def from_environment(self) -> tuple[str, Client] | None:
        given = _Environment()
        fields = given.model_dump(exclude={"table"}, exclude_none=True)
        if not fields:
            return None
        try:
            account = Account.model_validate(fields)
        except ValidationError as error:
            raise Refusal(f"In the VTTBRIDGE_PLANARALLY_ settings: {explain(error)}") from None
        return given.table or account.campaign, _client(account, public_only=False)


def _client(account: Account, *, public_only: bool) -> Client:
    from adapters.planarally import client  # noqa: PLC0415

    return client.Client(account, public_only)


SERVICE: Service = PlanarAllyService()
