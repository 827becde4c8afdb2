"""An account of the bridge's own, so that it need hold no person's password."""

import secrets
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import unquote

from pydantic import BaseModel, Field, SecretStr

from adapters.planarally.account import Account
from adapters.planarally.errors import PlanarAllyError, UnknownCampaign
from adapters.planarally.forms import Invitation
from adapters.planarally.login import send_password
from adapters.planarally.web_api import Server, reach


class _Accepted(BaseModel):
    page: str = Field(alias="sessionUrl")
    """`/game/CREATOR/NAME`."""


async def register(invitation: Invitation, *, public_only: bool) -> Account:
    """It is then a player of the campaign. Only a DM can make it one too."""
    username, password = f"vttbridge-{secrets.token_hex(3)}", secrets.token_urlsafe(32)
    closed = PlanarAllyError(
        "This PlanarAlly lets nobody register. Ask whoever runs it for an account for the bridge, "
        "and connect with that."
    )
    async with reach(invitation.address, public_only=public_only) as server:
        credentials = {"username": username, "password": password}
        await server.ask("register", credentials, {HTTPStatus.FORBIDDEN: closed})
        try:
            campaign = await _accept(server, invitation)
        except PlanarAllyError:
            with suppress(PlanarAllyError):
                await server.ask("users/delete", {})
            raise
    return Account(
        address=invitation.address,
        campaign=campaign,
        username=username,
        password=SecretStr(password),
        is_ours=True,
    )


async def _accept(server: Server, invitation: Invitation) -> str:
    unknown = UnknownCampaign(
        "PlanarAlly has no such invitation. Copy the link afresh from the campaign's DM Settings."
    )
    code = {"code": invitation.code.get_secret_value()}
    answer = await server.ask("invite", code, {HTTPStatus.NOT_FOUND: unknown})
    return unquote(server.read(_Accepted, answer).page.removeprefix("/game/"))


async def unregister(account: Account, *, public_only: bool) -> None:
    async with reach(account.address, public_only=public_only) as server:
        await send_password(server, account)
        await server.ask("users/delete", {})
