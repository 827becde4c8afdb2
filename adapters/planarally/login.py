"""The HTTP half of joining: log in and find the campaign."""

from dataclasses import dataclass
from http import HTTPStatus

from pydantic import BaseModel

from adapters.planarally.account import Account
from adapters.planarally.errors import NotDungeonMaster, UnknownCampaign, WrongPassword
from adapters.planarally.web_api import Server

TESTED_RELEASE = "2026.1.2"


class Campaign(BaseModel):
    name: str
    creator: str
    is_locked: bool

    @property
    def path(self) -> str:
        return f"{self.creator}/{self.name}"


class _Campaigns(BaseModel):
    owned: list[Campaign]
    joined: list[Campaign]


@dataclass(frozen=True)
class Login:
    campaign: Campaign
    release: str

    @property
    def warning(self) -> str | None:
        if self.release == TESTED_RELEASE:
            return None
        return (
            f"This is PlanarAlly {self.release}, and the bridge was tested with {TESTED_RELEASE}. "
            "It will play on, and tell you if a write fails."
        )


async def log_in(server: Server, account: Account) -> Login:
    await send_password(server, account)
    campaigns = server.read(_Campaigns, await server.ask("rooms"))
    return Login(_find(campaigns.owned + campaigns.joined, account), server.release)


async def send_password(server: Server, account: Account) -> None:
    credentials = {"username": account.username, "password": account.password.get_secret_value()}
    refused = WrongPassword(
        f"PlanarAlly refused the password of {account.username}, or has no such account."
    )
    await server.ask("login", credentials, {HTTPStatus.UNAUTHORIZED: refused})


def not_dungeon_master(account: Account) -> NotDungeonMaster:
    return NotDungeonMaster(
        f"{account.username} is not a DM of {account.campaign}. "
        "In PlanarAlly, open DM Settings and change that account's role to DM."
    )


def _find(campaigns: list[Campaign], account: Account) -> Campaign:
    wanted = account.campaign
    found = [c for c in campaigns if wanted in (c.name, c.path)] or [
        c for c in campaigns if wanted.casefold() in (c.name.casefold(), c.path.casefold())
    ]
    if not found:
        known = ", ".join(c.name for c in campaigns) or "none"
        raise UnknownCampaign(
            f"{account.username} is in no campaign named {wanted} (its campaigns: {known}). "
            "Open the campaign's invitation link while logged in as that account."
        )
    if len(found) > 1:
        paths = " or ".join(c.path for c in found)
        raise UnknownCampaign(f"Several campaigns are named {wanted}. Give {paths}.")
    if "=" in found[0].path:
        # The server cuts names there, and would open another campaign or none.
        raise UnknownCampaign(
            f'PlanarAlly cannot open {found[0].path}, as the name contains "=". Rename it.'
        )
    return found[0]
